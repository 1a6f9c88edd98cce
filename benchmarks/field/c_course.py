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
# A result that changes with these depends on what a variable holds before it is set.
_FILLING_FLAGS = ("-ftrivial-auto-var-init=zero", "-ftrivial-auto-var-init=pattern")
# A result that changes with these depends on what a variable holds before it is set.
_FILLING_FLAGS = ("-ftrivial-auto-var-init=zero", "-ftrivial-auto-var-init=pattern")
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

    def graded(some: list[Path], flag: str = "") -> dict[Path, Any]:
        slug = write_problem(judge, root, lab, name, spec=_SPEC.replace("-O0", f"-O0 {flag}"))
        return _graded(judge, slug, f"handed-in/{slug}{flag}", some) if some else {}

    ours = graded(programs)
    differing = [one for one in programs if _result(ours[one]) != theirs[one]]
    filled = [graded(differing, flag) for flag in _FILLING_FLAGS]
    for program, grade in ours.items():
        miss, evidence = None, ""
        if program in differing:
            miss = f"{grade['verdict']} where it {theirs[program]}"
            failures = (case for case in grade["cases"] if case["verdict"] != "AC")
            evidence = next((f"{case['name']}: {case['message']}" for case in failures), "")
            if {"passes", "fails a test"} <= {_result(one[program]) for one in (ours, *filled)}:
                miss, evidence = "decided by uninitialised memory", f"{miss}. {evidence}"
        yield Trial(f"{TITLE}: we agree with the course", program, miss, evidence)


def _result(grade: dict[str, Any]) -> str:
    return _OURS.get(grade["verdict"], "fails a test")


def _graded(judge: Judge, slug: str, folder: str, programs: list[Path]) -> dict[Path, Any]:
    """Submits the programs as one folder, in which identical ones are one file."""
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
