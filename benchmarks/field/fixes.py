"""Asks `why` for the line and the fix of wrong Python programs, one at a time and on every core."""

import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.field import exercises, outcome
from benchmarks.field.command import Judge, Reply
from benchmarks.field.exercises import Exercise
from benchmarks.field.sample import Sample
from benchmarks.field.survey import Trial

_LINES_READ = 3


def refactory(judge: Judge, sample: Sample, data: Path) -> Iterator[Trial]:
    return _questions(judge, sample, data, "Refactory 1, 3 and 5", (1, 3, 5))


def refactory_held_out(judge: Judge, sample: Sample, data: Path) -> Iterator[Trial]:
    return _questions(judge, sample, data, "Refactory 2 and 4", (2, 4))


def quixbugs(judge: Judge, sample: Sample, root: Path) -> Iterator[Trial]:
    for name in exercises.quixbugs_names():
        exercise = exercises.quixbugs_program(judge, root, name)
        wrong, right = (root / f"{one}python_programs/{name}.py" for one in ("", "correct_"))
        faulty = exercises.faulty_lines(wrong, right)
        yield from _explained(judge, sample, "QuixBugs", exercise, wrong, faulty)


def _questions(
    judge: Judge, sample: Sample, data: Path, title: str, numbers: tuple[int, ...]
) -> Iterator[Trial]:
    for number in numbers:
        folder = data / f"question_{number}"
        exercise = exercises.refactory_question(judge, folder)
        for program in sample.for_site("refactory").of(folder.glob("code/wrong/*.py")):
            yield from _explained(judge, sample, title, exercise, program)


def _explained(
    judge: Judge,
    sample: Sample,
    title: str,
    exercise: Exercise,
    program: Path,
    faulty: set[int] | None = None,
) -> Iterator[Trial]:
    judge.ask_once("run", exercise.slug, "reference.py")  # so that the cases are made
    file = judge.write("wrong.py", exercise.completed(program))
    started = time.monotonic()
    reply = judge.ask_once("why", exercise.slug, file, "--fix")
    seconds = time.monotonic() - started
    yield Trial(f"{title}: a wrong program fails here too", program, None if reply.miss else "AC")
    if not reply.miss:
        return
    fix = reply.json.get("fix")
    miss = None if fix else "with none" if reply.miss == "rejected" else reply.miss
    if fix and exercise.suffix not in fix["source"]:
        miss = "outside the program"
    yield Trial(f"{title}: it gets a fix", program, miss, fix["diff"] if fix else "")
    if fix and not miss:
        later = outcome.stress(
            judge, exercise.slug, judge.write("fixed.py", fix["source"]), sample.seed
        )
        miss = None if later.word == "AC" else later.word
        yield Trial(f"{title}: the fix passes a later `stress`", program, miss, later.evidence)
    if faulty:
        yield line_trial(title, program, reply, faulty)
    yield Trial(f"{title}: the median time of `why`", program, None, seconds=seconds)


def line_trial(title: str, program: Path, reply: Reply, faulty: set[int]) -> Trial:
    named = {one["line"] for one in reply.json.get("lines", [])[:_LINES_READ]}
    miss = None if named & faulty else "not among them"
    return Trial(f"{title}: a faulty line is among the first three", program, miss)
