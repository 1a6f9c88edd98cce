"""Judges Python solutions on one input, and records what each does on it."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from msgspec import Struct

from judge.analysis.trace.recording import NotRecorded
from judge.analysis.trace.trace import MOST_EVENTS, Trace, trace
from judge.cases.chosen import ChosenInput, InputChoice, choose_input, small_cases
from judge.features.prepare.problem import prepare_to_watch
from judge.features.session import Session
from judge.judging.programs import BuiltSolution, Judge
from judge.judging.python_source import is_python
from judge.model.data import data_size
from judge.model.errors import BadInput
from judge.model.problem import Case, Problem
from judge.model.result import Result
from judge.model.source import Solution
from judge.model.verdict import Verdict
from judge.model.wording import Wording, message, wording_of

_CASES_TRIED, _MORE_TRIED = 4, 8
_SMALL_BYTES = 500
_TELLING_STEPS = 12  # a sample such as n = 1 takes fewer, and shows nothing


class TracedSolution(Struct, frozen=True):
    solution: Solution
    result: Result | None  # None: it ran to its end, and there is no answer to compare with
    trace: Trace | None
    why_not: Wording = ""  # where there is no trace, and the result does not say why


class Tracing(Struct, frozen=True):
    problem: Problem
    input: ChosenInput
    solutions: tuple[TracedSolution, ...]


def trace_solutions(
    session: Session,
    problem: Problem,
    solutions: Sequence[Solution],
    choice: InputChoice,
    most_events: int = MOST_EVENTS,
) -> Tracing:
    """Traces all solutions on one input. If the user chose none, the first solution decides."""
    for solution in solutions:
        if not is_python(solution):
            raise BadInput.saying(
                "{solution} is not Python, and only Python can be traced", solution=solution.name
            )
    if problem.interactive:
        raise BadInput.saying(
            "{slug} is interactive, and only a fixed input can be traced", slug=problem.slug
        )
    judge = prepare_to_watch(session, problem)
    first, *others = map(judge.build, solutions)
    if choice == InputChoice():
        input, traced = _best_example(session, judge, first, most_events)
    else:
        input = choose_input(judge, choice)
        traced = _traced(session, first, input, most_events)
    rest = (_traced(session, built, input, most_events) for built in others)
    return Tracing(judge.problem, input, (traced, *rest))


def trace_case(judge: Judge, solution: Solution, case: Case) -> Tracing:
    """Traces a Python solution on a case that has its answer already."""
    input = ChosenInput(case)
    return Tracing(judge.problem, input, (_recorded(judge.build(solution), input, MOST_EVENTS),))


def _best_example(
    session: Session, judge: Judge, built: BuiltSolution, most_events: int
) -> tuple[ChosenInput, TracedSolution]:
    samples, tried = small_cases(judge)[:_CASES_TRIED], []
    for input in map(ChosenInput, samples):
        traced = _traced(session, built, input, most_events)
        tried.append((input, traced))
        if not traced.trace or min(_merits(traced)) == 1:
            break
    input, traced = max(tried, key=lambda pair: _merits(pair[1]))
    if traced.trace and _lacks_repeats(traced.trace):
        others = (case for case in judge.suite.counted if case not in samples)
        if case := _first_with_repeats(built, others, most_events):
            return ChosenInput(case), _traced(session, built, ChosenInput(case), most_events)
    return input, traced


def _first_with_repeats(
    built: BuiltSolution, cases: Iterable[Case], most_events: int
) -> Case | None:
    """Samples are often too small for two paths to meet, and would say that a memo is useless."""
    small = (case for case in cases if data_size(case.input) <= _SMALL_BYTES)
    with suppress(NotRecorded):
        for case in sorted(small, key=lambda case: data_size(case.input))[:_MORE_TRIED]:
            job = built.job(case)
            found = trace(built.runner, built.solution, job, most_events, stops_when_full=True)
            if not found.complete:
                break
            if found.main_function and not _lacks_repeats(found):
                return case
    return None


def _lacks_repeats(found: Trace) -> bool:
    function = found.main_function
    return bool(function and function.counts.distinct_calls == function.counts.calls)


def _merits(traced: TracedSolution) -> tuple[float, ...]:
    """Returns scores for how good an example the input is, the most important score first."""
    if not (found := traced.trace):
        return ()
    return (
        found.events == found.recorded_events,
        min(1, found.events / _TELLING_STEPS),
        not _lacks_repeats(found),
    )


def _traced(
    session: Session, built: BuiltSolution, input: ChosenInput, most_events: int
) -> TracedSolution:
    session.on_progress(message("tracing {solution}", solution=built.solution.name))
    return _recorded(built, input, most_events)


def _recorded(built: BuiltSolution, input: ChosenInput, most_events: int) -> TracedSolution:
    solution = built.solution
    result = input.result_of(built)
    if result and (result.verdict is Verdict.CE or not result.run):
        return TracedSolution(solution, result, None)
    try:
        job = built.job(input.case)
        return TracedSolution(solution, result, trace(built.runner, solution, job, most_events))
    except NotRecorded as error:
        return TracedSolution(solution, result, None, wording_of(error))
