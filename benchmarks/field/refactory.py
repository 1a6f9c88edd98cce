"""Grades Refactory's programs on the course's own tests, and compares with the course's marks."""

import os
from collections.abc import Iterator
from pathlib import Path

from benchmarks.field import exercises
from benchmarks.field.command import Judge
from benchmarks.field.sample import Sample
from benchmarks.field.survey import Trial

_CLASS_LIMIT_S = 3600  # for the thousand programs of one question, of which some never end
_NO_FAILURES = "AC", "JE", "not judged"


def grades(judge: Judge, sample: Sample, data: Path) -> Iterator[Trial]:
    for folder in sorted(data.glob("question_*")):
        slug = exercises.refactory_question(judge, folder, with_rules=True).slug
        programs = [one for mark in ("correct", "wrong") for one in _marked(folder, mark, sample)]
        copies = [judge.copy_in(one, f"{slug}-class/{one.name}") for one in programs]
        reply = judge.ask_once(
            "submit", slug, copies[0].parent, "--no-search", seconds=_CLASS_LIMIT_S
        )
        graded = {one["name"]: one for one in reply.json.get("solutions", [])}
        for program in programs:
            mark, result = program.parent.name, graded.get(program.name)
            verdict = result["verdict"] if result else "not judged"
            agrees = verdict == "AC" if mark == "correct" else verdict not in _NO_FAILURES
            miss = None if agrees else f"{verdict} for a {mark} one"
            failed = [one for one in result["cases"] if one["verdict"] != "AC"] if result else []
            evidence = failed[0]["message"] if miss and failed else ""
            yield Trial("Refactory: our verdict agrees with the course", program, miss, evidence)


def _marked(folder: Path, mark: str, sample: Sample) -> list[Path]:
    """Takes them all, unless a size is asked for."""
    programs = sorted(folder.glob(f"code/{mark}/*.py"))
    is_sampled = os.environ.get("SAMPLE") or os.environ.get("SAMPLE_REFACTORY")
    return sample.for_site("refactory").of(programs) if is_sampled else programs
