"""Asks `why` for the faulty line of students' C programs, from C-Pack-IPAs."""

import difflib
import os
import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from benchmarks.field.command import Judge
from benchmarks.field.fixes import line_trial
from benchmarks.field.sample import Sample
from benchmarks.field.survey import Trial

_PROGRAMS = 50
_YEARS = "2-9"  # The first year's programs were used to develop the ranking.
TITLE = "C-Pack-IPAs"
# The course compares bytes, so a missing newline is a fault there.
_SPEC = "check: exact\nfinal_newline: keep\n"


def lines(judge: Judge, sample: Sample, root: Path) -> Iterator[Trial]:
    faults = dict(one_line_faults(root, os.environ.get("CPACK_YEARS") or _YEARS))
    for program in replace(sample, size=_PROGRAMS).for_site("cpack").of(faults):
        slug = write_problem(judge, root, *program.parts[-3:-1])
        file = judge.write("wrong.c", _text(program))
        started = time.monotonic()
        reply = judge.ask_once("why", slug, file)
        seconds = time.monotonic() - started
        miss = None if reply.miss == "rejected" else reply.miss or "AC"
        yield Trial(f"{TITLE}: a wrong program fails here too", program, miss)
        yield line_trial(TITLE, program, reply, faults[program])
        yield Trial(f"{TITLE}: the median time of `why`", program, None, seconds=seconds)


def one_line_faults(root: Path, years: str) -> Iterator[tuple[Path, set[int]]]:
    """Yields each wrong program whose student's next one is correct, and differs in one line."""
    for wrong in root.glob(f"semantically_incorrect_submissions/year-[{years}]/*/*/*.c"):
        exercise, student = wrong.parts[-4:-1], wrong.stem.split("-")[1]
        own = root.joinpath("all_submissions", *exercise, student).glob("*/*.c")
        following = min((one.name for one in own if one.name > wrong.name), default="")
        right = root.joinpath("correct_submissions", *exercise, following)
        if right.is_file() and (line := _changed_line(wrong, right)):
            yield wrong, {line}


def write_problem(judge: Judge, root: Path, lab: str, exercise: str, *, spec: str = _SPEC) -> str:
    slug = f"{lab}-{exercise}"
    judge.write(f"problems/{slug}/problem.yaml", f"{spec}reference: reference.c\n")
    reference = root / "reference_implementations" / lab / f"{exercise}.c"
    judge.write(f"solutions/{slug}/reference.c", _text(reference))
    for file in (root / "tests" / lab / exercise).glob("ex*"):
        judge.write(f"problems/{slug}/cases/{file.name}", _text(file))
    return slug


def _changed_line(wrong: Path, right: Path) -> int | None:
    """Returns None unless one line is replaced by one other, apart from blanks and indentation."""
    old, new = _code_lines(wrong), _code_lines(right)
    matcher = difflib.SequenceMatcher(None, [*old.values()], [*new.values()], autojunk=False)
    match [change for change in matcher.get_opcodes() if change[0] != "equal"]:
        case [("replace", start, end, new_start, new_end)]:
            return list(old)[start] if end - start == new_end - new_start == 1 else None
    return None


def _code_lines(program: Path) -> dict[int, str]:
    numbered = enumerate(_text(program).split("\n"), 1)
    return {number: line.strip() for number, line in numbered if line.strip()}


def _text(path: Path) -> str:
    return path.read_bytes().decode(errors="replace")
