"""Asks a problem's own program for the verdict."""

import re
from pathlib import Path

from msgspec import Struct

from judge.judging.failures import describe_failure
from judge.judging.programs import own_files
from judge.model.check import Checker
from judge.model.data import Data, Readable, open_data, read_data
from judge.model.errors import JudgeFailure, ToolFailure
from judge.model.limits import TOOL_LIMITS
from judge.model.problem import Case
from judge.model.run import Run
from judge.model.wording import joined, message
from judge.runner.program import Job, Program

NEXT_PASS = "nextpass.in"
ACCEPTED = 42

_TESTLIB = {0: True, 1: False, 2: False}
_ACCEPTING = {"icpc": {ACCEPTED: True, 43: False}, "testlib": _TESTLIB, "testcase-ac": _TESTLIB}
# testlib begins its last message with one of these. Later lines may quote the solution's output.
_TESTLIB_OUTCOME = re.compile(
    r"(?m)^(?:points (?P<points>\S+)|partially correct \((?P<percent>\d{1,9})\)"
    r"|ok |wrong answer |wrong output format |unexpected eof |FAIL )"
)
_POINTS_STATUS = 7
_PERCENT_BASES = (0, 50)  # `_pc(n)` exits with n, or with 50 + n where TESTSYS is defined
_FEEDBACK_FILES = ("judgemessage.txt", "teammessage.txt", "score.txt", "score_multiplier.txt")
_ROUNDING = 1e-9  # testlib prints ten places
_FEEDBACK_BYTES = 4096
_BATCH_BYTES = 1 << 18  # a list of all the lines would take many times the size of the text


class CheckerReply(Struct, frozen=True):
    accepted: bool
    message: str
    feedback: dict[str, str]
    carried: dict[str, Data]  # the feedback folder, where it asks for another pass
    share: float = 0.0  # of the points, for an output that it rejects as only partly right


def checker_job(
    checker: Checker, program: Program, case: Case, output: Readable, carried: dict[str, Data]
) -> Job:
    files = own_files(checker.source) | {
        "input": case.input,
        "answer": case.answer,
        "feedback/": b"",
    }
    files |= carried
    if checker.protocol == "icpc":
        names = ("input", "answer", "feedback/")
    else:
        if checker.protocol == "testcase-ac":  # its checkers count on its runner to trim
            output, files["answer"] = trimmed(output), trimmed(case.answer)
        files["output"], output, names = output, b"", ("input", "output", "answer")
    # Absolute, since a checker may change its folder before it opens them.
    paths = (f"{{scratch}}/{name}" for name in names)
    return Job(program, TOOL_LIMITS, output, (*paths, *checker.arguments), files)


def trimmed(data: Readable) -> bytes:
    """Returns the text with no blanks at the end of any line, and no line end after the last."""
    with open_data(data) as file:
        batches = iter(lambda: file.readlines(_BATCH_BYTES), [])
        parts = (b"\n".join([line.rstrip(b" \t\r\n") for line in lines]) for lines in batches)
        return b"\n".join(parts).rstrip(b"\n")


def read_reply(checker: Checker, run: Run, scratch: Path) -> CheckerReply:
    """Raises JudgeFailure unless the checker ended as its protocol says."""
    folder = scratch / "feedback"
    feedback = {
        name: read_data(folder / name, _FEEDBACK_BYTES).decode(errors="replace")
        for name in _FEEDBACK_FILES
        if (folder / name).is_file()
    }
    said = feedback.get("judgemessage.txt") or feedback.get("teammessage.txt") or run.stderr
    outcomes = _ACCEPTING[checker.protocol]
    if checker.protocol == "testlib" and (share := _testlib_share(checker, run)) is not None:
        return CheckerReply(share == 1, _in_one_line(said), feedback, {}, share % 1)
    if run.exceeded or run.status not in outcomes:
        role = "interactor" if checker.interactive else "checker"
        how = describe_failure(run, TOOL_LIMITS)[1]
        codes = ", ".join(map(str, outcomes))
        raise (JudgeFailure if run.was_killed or run.timed_out_while_busy else ToolFailure)(
            joined(
                "\n",
                [
                    message(
                        "the {role} {source} failed: {how} (it must exit with one of {codes})",
                        role=role,
                        source=checker.source.name,
                        how=how,
                        codes=codes,
                    ),
                    run.stderr or said,
                ],
            )
        )
    carried: dict[str, Data] = {}
    if (folder / NEXT_PASS).is_file():
        files = (path for path in folder.rglob("*") if path.is_file())
        carried = {path.relative_to(scratch).as_posix(): path.read_bytes() for path in files}
    return CheckerReply(outcomes[run.status], _in_one_line(said), feedback, carried)


def _testlib_share(checker: Checker, run: Run) -> float | None:
    """Reads `quitp` and `_pc`. The exit status alone cannot tell: `_pc(0)` exits as `_ok` does."""
    if run.exceeded or not (said := _TESTLIB_OUTCOME.search(run.stderr)):
        return None
    if said["percent"] and run.status - int(said["percent"]) in _PERCENT_BASES:
        score, most = said["percent"], 100.0
    elif said["points"] and run.status == _POINTS_STATUS:
        score, most = said["points"], checker.full_score
    else:
        return None
    if not re.fullmatch(r"[0-9]+(?:\.[0-9]*)?", score) or float(score) > most + _ROUNDING:
        raise ToolFailure(
            message(
                "the checker {source} gave the score '{score:.40}', not a number from 0 to "
                "{most:g}. `full_score` in problem.yaml sets the most that quitp gives.",
                source=checker.source.name,
                score=score,
                most=most,
            )
        )
    return 1.0 if float(score) >= most - _ROUNDING else float(score) / most


def _in_one_line(said: str) -> str:
    return re.sub(r"\s+", " ", said).strip()[:500]
