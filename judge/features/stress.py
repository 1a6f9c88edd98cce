"""Finds an input on which a solution fails, or takes a failing case, and has it shrunk."""

from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from judge.cases.accepted import with_second_opinion, with_trusted_reference
from judge.cases.answer import Disputed, Invalid, ReferenceFailed, reference_of
from judge.cases.find import (
    has_structured_source,
    require_inputs,
    structured_source,
)
from judge.cases.finding import find_failure
from judge.cases.oracle import Oracle, is_failure
from judge.cases.search import Budget, Search
from judge.cases.shrinking import Finding, Shrinking
from judge.cases.source import StructuredSource
from judge.cases.suite import answered_by, require_check
from judge.cases.validity import misfit
from judge.features.session import Session
from judge.judging.programs import Judge
from judge.model.data import data_size, read_data
from judge.model.errors import BadInput, JudgeFailure
from judge.model.problem import Case, Problem
from judge.model.progress import OnProgress
from judge.model.result import Result
from judge.model.source import Solution
from judge.model.verdict import Verdict
from judge.model.wording import message
from judge.storage.problems.generated import save_counterexample

_SEARCH = Budget(work_s=15, seconds=60)
_QUICK_S = 2.0
# Before a longer input is shrunk in a hurry, so many small ones are tried: one may fail alike.
_QUICK_BYTES, _QUICK_SEARCH = 300, Budget(runs=60, size=8, seconds=_QUICK_S)


def stress(
    session: Session,
    name: str,
    file: str,
    against: str | None,
    *,
    seed: int,
    runs: int | None,
    save: bool,
) -> Finding:
    problem, [solution] = session.workspace.load_with_solutions(name, [file])
    if against:
        problem = answered_by(problem, session.workspace.find_solution(problem, against))
    testcases = session.workspace.own_folder(problem, "testcases") if save else None
    require_inputs(problem)
    require_check(problem)
    session.on_progress(message("building"))
    session.runner.pool.start_slots(session.runner.jobs)
    # Not `prepare`, since no case needs to be built.
    judge = with_second_opinion(with_trusted_reference(Judge(problem, session.runner)))
    judge = judge.with_limits(session.settings.limits(problem.limits))
    reference = reference_of(
        judge.problem,
        message("Name one with `reference:` in problem.yaml, or pass --against FILE."),
    )
    source = structured_source(judge)
    builds = [partial(judge.build, one) for one in (solution, reference) if one]
    list(judge.runner.map(lambda build: build(), [*builds, *(source.builds() if source else ())]))
    oracle, budget = Oracle(judge, solution, reference), Budget(runs) if runs else _SEARCH
    finding = find_failure(oracle, source, seed, budget, session.on_progress, tries_worst=not runs)
    failure = finding.failure
    if not (testcases and failure and failure.counts) or failure.verdict is Verdict.CE:
        return finding
    session.workspace.create_for(problem)
    return replace(finding, saved=save_counterexample(testcases, failure.case))


def require_shrinkable(problem: Problem) -> None:
    if not has_structured_source(problem):
        raise BadInput.saying(
            "--shrink needs an `input:` description or a testlib validator, and {slug} has neither",
            slug=problem.slug,
        )
    reference_of(problem)


def shrink_case(judge: Judge, solution: Solution, case: Case, on_progress: OnProgress) -> Finding:
    """The finding has no failure if the case does not fail when the reference answers it."""
    input, oracle = read_data(case.input), Oracle(judge, solution, reference_of(judge.problem))
    outcome = Invalid(why) if (why := misfit(judge.problem, input)) else oracle.examine(input)
    shrinking = Shrinking(oracle, structured_source(judge), on_progress)
    match outcome:
        case Disputed():
            return replace(shrinking.finding(), disputed=1)
        case ReferenceFailed(result=own):
            return replace(shrinking.finding(), reference_failures=1, first_reference_failure=own)
        case Invalid(reason):
            raise BadInput.saying(
                "case {case} is invalid, so it cannot be shrunk: {reason}",
                case.path,
                case=case.name,
                reason=reason,
            )
    with shrinking:
        if is_failure(outcome):
            shrinking.start(outcome)
        shrinking.run()
    return shrinking.finding()


def shrink_quickly(
    judge: Judge,
    source: StructuredSource,
    solution: Solution,
    failure: Result,
    on_progress: OnProgress,
    seconds: float = _QUICK_S,
    *,
    raises_interrupt: bool = False,
) -> Finding | None:
    """Returns a shorter input with the same WA or RE, to show beside a verdict, or else None.

    It never raises for a fault of the problem's own programs, since the verdict stands without it.
    Ctrl-C ends only the shrinking, unless `raises_interrupt` is set.
    """
    reference = judge.problem.reference
    if not reference or failure.verdict not in (Verdict.WA, Verdict.RE):
        return None
    with suppress(BadInput, JudgeFailure):
        oracle = Oracle(judge, solution, reference, batches=False)
        shrinking = Shrinking(oracle, source, on_progress, seconds)
        shrinking.start(failure)
        with shrinking:
            is_long = data_size(failure.case.input) > _QUICK_BYTES
            small = Search(oracle, [source], 0, _QUICK_SEARCH).failures() if is_long else ()
            is_replaced = any(map(shrinking.consider, small))
            del small  # drops the rounds that were queued
            if is_replaced or not misfit(judge.problem, read_data(failure.case.input)):
                shrinking.run()
        finding = shrinking.finding()
        if finding.interrupted and raises_interrupt:
            raise KeyboardInterrupt
        # The verdict above it has said what our inputs may break.
        return None if finding.failure is failure else replace(finding, loose_problem=None)
    return None
