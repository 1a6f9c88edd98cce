"""Grades students' C programs from C-Pack-IPAs as their course did, and compares the results."""

import os
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from benchmarks.field.c_pack import TITLE, write_problem
from benchmarks.field.command import Judge
from benchmarks.field.sample import Sample
from benchmarks.field.survey import Trial

_EXERCISES = 3  # of each lab
_TRIES = 10  # a command that is stopped carries on where it was
# The course's flags, and -O0, since it does not optimise. It feeds each file to the program as it
# is, and compares the output by `diff`.
_SPEC = """\
check: exact
final_newline: keep
limits: {time: 0.5s, output: 1MB}
rules:
  languages: [c]
  flags: [-O0, -Wall, -Wextra, -Werror, -ansi, -pedantic]
"""
_MEMORY_ERROR = 97
_UNDER_VALGRIND = f"""\
c:
  runtime: [valgrind]
  run: >-
    {{runtime}} -q --vgdb=no --exit-on-first-error=yes --error-exitcode={_MEMORY_ERROR}
    {{folder}}/main.exe
  environment: ["TMPDIR={{scratch}}"]
"""
_RESULTS = {
    "correct_submissions": "passes",
    "semantically_incorrect_submissions": "fails a test",
    "syntactically_incorrect_submissions": "does not compile",
}
_OURS = {"AC": "passes", "CE": "does not compile", "JE": "is not judged"}


def agreement(judge: Judge, sample: Sample, root: Path) -> Iterator[Trial]:
    for lab in sorted(root.glob("tests/lab*")):
        for exercise in replace(sample, size=_EXERCISES).of(lab.glob("ex*")):
            yield from _exercise(judge, sample.for_site("course"), root, lab.name, exercise.name)


def _exercise(judge: Judge, sample: Sample, root: Path, lab: str, name: str) -> Iterator[Trial]:
    pattern = f"year-[{os.environ.get('CPACK_YEARS') or '1-9'}]/{lab}/{name}/*-stu_*.c"
    programs = sample.of(path for kind in _RESULTS for path in (root / kind).glob(pattern))
    theirs = {program: _RESULTS[program.relative_to(root).parts[0]] for program in programs}
    slug = write_problem(judge, root, lab, name, spec=_SPEC)
    for program, grade in _graded(judge, slug, programs).items():
        miss, evidence = None, ""
        if _OURS.get(grade["verdict"], "fails a test") != theirs[program]:
            miss = f"{grade['verdict']} where it {theirs[program]}"
            failures = (case for case in grade["cases"] if case["verdict"] != "AC")
            evidence = next((f"{case['name']}: {case['message']}" for case in failures), "")
            if _has_memory_error(judge, slug, program):
                miss, evidence = "with a memory error", f"{miss}. {evidence}"
        yield Trial(f"{TITLE}: we agree with the course", program, miss, evidence)


def _has_memory_error(judge: Judge, slug: str, program: Path) -> bool:
    """The result of such a program depends on the machine. Without valgrind, it says no."""
    with judge.copy() as other:
        other.write("../CONFIG/judge/languages.yaml", _UNDER_VALGRIND)
        reply = other.ask_once("run", slug, program, "--time-limit=10", "--memory-limit=1GB")
    cases = (case for one in reply.json.get("solutions", []) for case in one["cases"])
    return any(case["message"] == f"exited with status {_MEMORY_ERROR}" for case in cases)


def _graded(judge: Judge, slug: str, programs: list[Path]) -> dict[Path, Any]:
    """Submits the programs as one folder, in which identical ones are one file."""
    folder = f"handed-in/{slug}"
    texts = dict.fromkeys(program.read_bytes() for program in programs)
    files = {text: f"{number}.c" for number, text in enumerate(texts)}
    for text, file in files.items():
        judge.write(f"{folder}/{file}", "").write_bytes(text)  # it may not be UTF-8
    for _ in range(_TRIES):
        reply = judge.ask_once("submit", slug, folder, "--no-search")
        if reply.miss != "timed out":
            break
    grades = {Path(one["name"]).name: one for one in reply.json.get("solutions", [])}
    lost = {"verdict": "JE", "cases": []}
    return {program: grades.get(files[program.read_bytes()], lost) for program in programs}
