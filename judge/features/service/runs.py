"""Runs from the editor, which are not recorded: on the samples, or on the user's own input."""

from msgspec import Struct

from judge.cases.chosen import InputChoice, choose_input
from judge.features.trying.attempt import attempt
from judge.judging.grade import grade
from judge.judging.programs import Judge
from judge.model.data import Data
from judge.model.errors import BadInput
from judge.model.problem import Problem
from judge.model.result import Judgement
from judge.model.run import Run
from judge.model.source import Solution
from judge.model.submission import Details
from judge.model.wording import Wording
from judge.storage.history.details import details_of

_SHOWN_BYTES = 20_000


class Tried(Struct, frozen=True):
    details: Details
    input: Data | None  # the whole of the one that failed, of which the details hold the start


class OwnRun(Struct, frozen=True):
    details: Details | None  # None: it ran to its end, and there is no answer to compare with
    run: Run | None = None
    output: str = ""
    is_cut: bool = False
    refusal: Wording = ""  # why the problem does not allow this input
    line: int | None = None  # of the input, where the refusal names one
    line_text: str = ""


def tried(problem: Problem, judgement: Judgement) -> Tried:
    failure = judgement.first_failure or judgement.doubtful_failure
    return Tried(details_of(problem, judgement), failure.case.input if failure else None)


def run_on_samples(judge: Judge, solution: Solution) -> Tried:
    if not judge.suite.samples:
        raise BadInput.saying("{slug} has no samples", slug=judge.problem.slug)
    return tried(judge.problem, grade(judge.build(solution), judge.suite.samples))


def run_on_input(judge: Judge, solution: Solution, input: bytes) -> OwnRun:
    """Also judges the run, if the input is that of a case or the problem has a reference."""
    try:
        chosen = choose_input(judge, InputChoice(input))
    except BadInput as error:
        # A function's arguments are counted, and may have been typed on one line.
        line = None if judge.problem.has_json_cases else error.line
        text = b"".join(input.splitlines()[line - 1 : line]) if line else b""
        shown = text[:_SHOWN_BYTES].decode(errors="replace")
        return OwnRun(None, refusal=error.message, line=line, line_text=shown)
    done = attempt(judge.build(solution), chosen)
    judgement = Judgement(solution, (done.result,)) if done.result else None
    return OwnRun(
        details_of(judge.problem, judgement) if judgement else None,
        None if judge.problem.interactive else done.run,
        done.output[:_SHOWN_BYTES].decode(errors="replace"),
        done.is_cut or len(done.output) > _SHOWN_BYTES,
    )
