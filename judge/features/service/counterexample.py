"""A small input on which a submission fails, found within seconds."""

import secrets

from msgspec.structs import replace

from judge.cases.find import has_structured_source, structured_source
from judge.cases.oracle import Oracle
from judge.cases.search import Budget, Search
from judge.features.service.runs import Tried, tried
from judge.features.stress import shrink_quickly
from judge.judging.judge import judge_case
from judge.judging.programs import Judge
from judge.model.problem import Problem
from judge.model.progress import OnProgress
from judge.model.result import Judgement
from judge.model.source import Solution
from judge.model.verdict import Verdict

_SHRINKABLE = (Verdict.WA, Verdict.RE)
_SEARCH = Budget(work_s=3, seconds=5, size=50)


def can_search(problem: Problem) -> bool:
    return bool(problem.reference) and has_structured_source(problem)


def can_have_counterexample(problem: Problem, verdict: Verdict) -> bool:
    return verdict in _SHRINKABLE and can_search(problem)


def counterexample(
    judge: Judge, solution: Solution, failed_case: str | None, on_progress: OnProgress
) -> Tried | None:
    """Shrinks the failed case. Without one, it searches for a new input and reveals no case."""
    source = structured_source(judge)
    if not source:
        return None
    case = next((case for case in judge.suite.cases if case.name == failed_case), None)
    oracle = Oracle(judge, solution, judge.problem.reference)
    search = Search(oracle, [source], secrets.randbits(64), _SEARCH)
    failure = judge_case(oracle.built, case) if case else next(search.failures(), None)
    if not failure or failure.verdict not in _SHRINKABLE:
        return None
    finding = shrink_quickly(judge, source, solution, failure, on_progress)
    smallest = finding.failure if finding else None if case else failure
    if not smallest:
        return None
    drawn = replace(smallest, case=replace(smallest.case, drawn=True))
    return tried(judge.problem, Judgement(solution, (drawn,)))
