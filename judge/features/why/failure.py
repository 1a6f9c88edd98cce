"""Finds the failure to explain: on one of the problem's cases, or else by a search."""

from msgspec import Struct

from judge.cases.finding import find_failure
from judge.cases.oracle import Oracle
from judge.cases.search import Budget
from judge.cases.source import StructuredSource
from judge.features.stress import shrink_quickly
from judge.judging.grade import grade
from judge.judging.sanitize import with_crash_line
from judge.judging.stopping import AT_FAILURE
from judge.model.data import data_size
from judge.model.progress import OnProgress
from judge.model.result import Judgement, Result
from judge.model.wording import message

_SEED = 0
_SEARCH = Budget(work_s=6, seconds=15)
_SHRINKING_S = 3


class Tried(Struct, frozen=True):
    failure: Result | None  # on the smallest input that was found
    results: tuple[Result, ...]  # on the problem's cases, up to the first failure
    runs: int = 0  # of the search, if there was one


def smallest_failure(
    oracle: Oracle, source: StructuredSource | None, on_progress: OnProgress
) -> Tried:
    judge, solution = oracle.judge, oracle.solution
    on_progress(message("judging"))
    cases = sorted(judge.suite.cases, key=lambda case: data_size(case.input))
    is_only_searched = not cases and source and oracle.reference  # a student may see no case
    judgement = (
        Judgement(solution, ()) if is_only_searched else grade(oracle.built, cases, AT_FAILURE)
    )
    failure, runs = judgement.first_failure, 0
    if failure and source:
        smaller = shrink_quickly(judge, source, solution, failure, on_progress, _SHRINKING_S)
        failure = (smaller and smaller.failure) or failure
    elif source and oracle.reference:
        finding = find_failure(oracle, source, _SEED, _SEARCH, on_progress, _SHRINKING_S)
        if finding.interrupted:
            raise KeyboardInterrupt
        failure, runs = finding.failure, finding.runs
    if failure:
        [failure] = with_crash_line(judge, Judgement(solution, (failure,))).results
    return Tried(failure, judgement.results, runs)
