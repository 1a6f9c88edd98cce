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
    slug = write_problem(judge, root, lab, name, spec=_SPEC)
    pattern = f"year-[{os.environ.get('CPACK_YEARS') or '1-9'}]/{lab}/{name}/*-stu_*.c"
    programs = sample.of(path for kind in _RESULTS for path in (root / kind).glob(pattern))
    texts = dict.fromkeys(program.read_bytes() for program in programs)
    files = {text: f"{number}.c" for number, text in enumerate(texts)}
    for text, file in files.items():
        judge.write(f"handed-in/{slug}/{file}", "").write_bytes(text)  # it may not be UTF-8
    graded = _graded(judge, slug)
    for program in programs:
        ours = graded.get(files[program.read_bytes()], {"verdict": "JE", "cases": []})
        verdict, theirs = ours["verdict"], _RESULTS[program.relative_to(root).parts[0]]
        result = _OURS.get(verdict, "fails a test")
        miss = None if result == theirs else f"{verdict} where it {theirs}"
        failures = (case for case in ours["cases"] if miss and case["verdict"] != "AC")
        evidence = next((f"{case['name']}: {case['message']}" for case in failures), "")
        yield Trial(f"{TITLE}: we agree with the course", program, miss, evidence)


def _graded(judge: Judge, slug: str) -> dict[str, Any]:
    """Returns each file's result by its name."""
    for _ in range(_TRIES):
        reply = judge.ask_once("submit", slug, f"handed-in/{slug}", "--no-search")
        if reply.miss != "timed out":
            break
    return {Path(one["name"]).name: one for one in reply.json.get("solutions", [])}
