"""Finds the failure to explain: on one of the problem's cases, or else by a search."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from msgspec import Struct
from msgspec.structs import replace

from judge.cases.find import can_make_inputs
from judge.cases.finding import find_failure
from judge.cases.oracle import Oracle
from judge.cases.screen import MOST_BYTES
from judge.cases.search import Budget
from judge.cases.source import StructuredSource
from judge.features.stress import shrink_quickly
from judge.judging.grade import grade
from judge.judging.programs import Judge
from judge.judging.sanitize import with_crash_line
from judge.judging.stopping import AT_FAILURE
from judge.model.data import data_size
from judge.model.errors import BadInput, JudgeFailure
from judge.model.progress import OnProgress
from judge.model.result import Judgement, Result
from judge.model.suite import smallest_first
from judge.model.verdict import Verdict
from judge.model.wording import Wording, first_line, message, wording_of

_SEED = 0  # as in `submit`, so that this search finds what that one does
_SEARCH = Budget(work_s=6, seconds=15)
_SHRINKING_S = 3
_CANDIDATE_S, _CANDIDATE_TIMES = 0.5, 3  # the time for a smaller input, beside the failure's own


class Tried(Struct, frozen=True):
    failure: Result | None  # on the smallest input that was found
    results: tuple[Result, ...]  # on the problem's cases, up to the first failure
    runs: int = 0  # of the search, if there was one
    unsearched: Wording = ""  # why there was no search, though the cases showed no failure
    worst: Wording = ""  # the shape and sizes of the input, if it is the solution's worst
    is_marginal: bool = False  # the failure passed a limit by too little to do so every time


def smallest_failure(
    oracle: Oracle,
    source: StructuredSource | None,
    on_progress: OnProgress,
    known: Sequence[Result] = (),
) -> Tried:
    """The cases of the `known` results are not run again. A certain failure is preferred."""
    solution, problem = oracle.solution, oracle.judge.problem
    has_answers = bool(oracle.reference) or problem.interactive
    can_search = has_answers and can_make_inputs(problem)
    cases = smallest_first(oracle.judge.suite.cases)
    judgement = Judgement(solution, ())
    if cases or not can_search:  # a student may see no case
        with _scoped(oracle.judge) as judge:
            judgement = grade(judge.build(solution), cases, AT_FAILURE, known=known)
    tried = Tried(judgement.first_failure, judgement.results)
    if not tried.failure:
        if can_search:
            tried = _searched(oracle, source, tried, on_progress)
        elif has_answers:
            tried = replace(tried, unsearched=message("the problem has no way to make inputs"))
        else:
            tried = replace(tried, unsearched=message("the problem has no reference"))
    elif source:
        tried = replace(tried, failure=_shrunk(oracle, source, tried.failure, on_progress))
    if failure := tried.failure or judgement.doubtful_failure:
        [failure] = with_crash_line(oracle.judge, Judgement(solution, (failure,))).results
    return replace(tried, failure=failure)


def _searched(
    oracle: Oracle, source: StructuredSource | None, tried: Tried, on_progress: OnProgress
) -> Tried:
    on_progress(message("searching for an input that it fails on"))
    try:
        with _scoped(oracle.judge) as judge:
            own = Oracle(judge, oracle.solution, oracle.reference)
            finding = find_failure(
                own, source, _SEED, _SEARCH, on_progress, _SHRINKING_S, tries_worst=True
            )
    except (BadInput, JudgeFailure) as error:
        if not tried.results:
            raise
        return replace(tried, unsearched=first_line(wording_of(error)))
    if finding.interrupted:
        raise KeyboardInterrupt
    return Tried(
        finding.failure, tried.results, finding.runs, "", finding.worst, finding.is_marginal
    )


def _shrunk(
    oracle: Oracle, source: StructuredSource, failure: Result, on_progress: OnProgress
) -> Result:
    """A smaller input must fail in the same way, so a short limit only ends endless loops early."""
    if failure.verdict not in (Verdict.WA, Verdict.RE):
        return failure
    with _scoped(oracle.judge) as judge:
        if failure.run and data_size(failure.case.input) <= MOST_BYTES:
            short_s = round(_CANDIDATE_S + _CANDIDATE_TIMES * failure.run.cpu_s, 1)
            limits = judge.problem.limits
            judge = judge.with_limits(replace(limits, cpu_s=min(limits.cpu_s, short_s)))
        found = shrink_quickly(
            judge,
            source,
            oracle.solution,
            failure,
            on_progress,
            _SHRINKING_S,
            raises_interrupt=True,
        )
    return (found and found.failure) or failure


@contextmanager
def _scoped(judge: Judge) -> Iterator[Judge]:
    """Ends the runs that are no longer needed, since each may take a whole time limit."""
    own = judge.for_one_submission()
    try:
        yield own
    finally:
        own.runner.cancel()
