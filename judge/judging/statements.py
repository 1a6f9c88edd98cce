"""Tells a doctest's failure as the statement that failed."""

import ast
import io
import re
from typing import BinaryIO

from msgspec.structs import replace

from judge.judging.checks.doctests import first_difference
from judge.judging.checks.excerpt import excerpt
from judge.judging.hints.crashes import crash_hint
from judge.model.check import Doctest
from judge.model.doctests import (
    BLANK_LINE,
    NOTHING,
    PRINTED,
    RAISED,
    exception_in,
    statements_in,
)
from judge.model.messages import Hint, Reason
from judge.model.problem import Case, Problem
from judge.model.python_text import parse_text
from judge.model.result import Excerpt, Result
from judge.model.run import Run
from judge.model.verdict import Verdict
from judge.model.wording import Wording
from judge.runner.pool import Finished

_CALL_CHARACTERS, _VALUE_CHARACTERS = 200, 100


def wrong_statement(
    problem: Problem, case: Case, check: Doctest, answer: BinaryIO, finished: Finished
) -> Result:
    """An exception where none should be raised is RE. Any other difference is WA."""
    run, output = finished.run, finished.stdout
    difference, statements = first_difference(check, answer, output), statements_in(case.input)
    assert difference
    if not difference.got or difference.index >= len(statements):
        return Result(case, Verdict.WA, run, Reason.NO_OUTPUT(), detail=run.stderr)
    statement, wanted, got = statements[difference.index], difference.wanted, difference.got
    call = _clipped(re.sub(r"\s*# *doctest:.*", "", statement).rstrip(), _CALL_CHARACTERS)
    wanted, raised = wanted or NOTHING, exception_in(got)
    shown = {"call": call, "wanted": _in_short(wanted), "got": _in_short(got)}
    if raised:
        run = replace(run, stderr=_up_to(run.stderr, raised))
        verdict = Verdict.WA if exception_in(wanted) else Verdict.RE
        hint = _undefined(raised, statement, run) or crash_hint(run)
        return Result(case, verdict, run, Reason.RAISED(**shown), hint, run.stderr, call=call)
    reason = Reason.PRINTED if got.startswith(PRINTED) else Reason.RETURNED
    hint = _wrong_kind(problem, statement, wanted, got)
    texts = _excerpts(wanted, got.removeprefix(PRINTED))
    return Result(case, Verdict.WA, run, reason(**shown), hint, run.stderr, *texts, call=call)


def _in_short(shown: str) -> str:
    text = exception_in(shown) or shown.removeprefix(PRINTED).replace(BLANK_LINE, "")
    return _clipped(text.removesuffix("\n"), _VALUE_CHARACTERS)


def _clipped(text: str, most: int) -> str:
    line = text[: most + 1].replace("\n", "\\n")
    return line if len(text) <= most else line[:most] + "…"


def _excerpts(wanted: str, got: str) -> tuple[Excerpt, Excerpt]:
    one, other = ((exception_in(text) or text).encode() for text in (wanted, got))
    pairs = enumerate(zip(one, other, strict=False))
    offset = next((index for index, (left, right) in pairs if left != right), len(one))
    offset = min(offset, len(other))
    return excerpt(io.BytesIO(one), offset), excerpt(io.BytesIO(other), offset)


def _up_to(stderr: str, raised: str) -> str:
    """Drops the tracebacks of later statements, which would draw the eye from this one."""
    last_line = re.search(rf"(?m)^[\w.]*{re.escape(raised.splitlines()[0][:200])}.*\n", stderr)
    return stderr[: last_line.end()] if last_line else stderr


def _undefined(raised: str, statement: str, run: Run) -> Wording | None:
    name = re.match(r"NameError: name '(\w+)' is not defined", raised)
    # Where the statement itself raised the error, no frame of the solution comes before it.
    is_in_statement = not re.search(r"(?m)^  .*\nNameError.*\n\Z", run.stderr)
    if not (name and is_in_statement and name[1] in statement):
        return None
    ended_early = re.search(r"(?m)^(?:EOFError|SystemExit)", run.stderr)
    return (Hint.ENDED_BEFORE if ended_early else Hint.NOT_DEFINED)(name=name[1])


def _wrong_kind(problem: Problem, statement: str, wanted: str, got: str) -> Wording | None:
    called = re.match(r"([\w.]+)\(", statement)
    if got == NOTHING:  # where prints count, the answer may be one that it should have printed
        should_return = problem.ignores_prints and not wanted.startswith(RAISED)
        return Hint.RETURNED_NOTHING(name=called[1]) if called and should_return else None
    kinds = _type_of(wanted), _type_of(got)
    if all(kinds) and kinds[0] != kinds[1] and not got.startswith(PRINTED):
        return Hint.OTHER_TYPE(wanted=kinds[0], got=kinds[1])
    return None


def _type_of(shown: str) -> str:
    """Returns "" unless it is one short literal."""
    tree = parse_text(shown) if len(shown) <= 10 * _VALUE_CHARACTERS else None
    match tree and tree.body:
        case [ast.Expr(value)]:
            try:
                return type(ast.literal_eval(value)).__name__
            except (ValueError, TypeError, RecursionError):
                return ""
    return ""
