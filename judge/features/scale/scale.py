"""Measures how a solution's time and memory grow with the sizes of its input."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from judge.analysis.counts.clock import Clock
from judge.analysis.counts.meters import meter_of
from judge.analysis.counts.stopwatch import DoesNotCompile, is_dialogue, timed_run
from judge.analysis.counts.work import Meter
from judge.analysis.growth.fit import Growth
from judge.analysis.growth.formula import Forced, Formula
from judge.cases.find import structured_source
from judge.cases.worst import Worst, find_worst
from judge.features.prepare.problem import prepare_to_watch
from judge.features.prepare.variants import Skipped, build_named_or_variants, labels
from judge.features.scale.fields import size_named
from judge.features.scale.ladder import Ladder
from judge.features.scale.limits import sizes_reaching
from judge.features.scale.sampling import Sampler
from judge.features.scale.timing import Point, Timing
from judge.features.session import Session
from judge.inputs.scaling import Scalable, Size, Sizes
from judge.judging.programs import BuiltSolution, Judge
from judge.model.data import data_size, read_data
from judge.model.errors import BadInput
from judge.model.limits import Limits
from judge.model.problem import Case, Problem
from judge.model.result import Result
from judge.model.source import Solution
from judge.model.verdict import Verdict
from judge.model.wording import Wording, joined, message

BUDGET_S = 5.0
_SEARCHING, _COUNTING, _TIMING = 0.15, 0.4, 0.15  # of the budget. Builds take the rest
_CLOCKING = 0.7  # in place of counting, where there is no meter to build
_WEIGHING = 0.3  # for resident memory, where the meter counts none
_LEAST_COUNTING_S = 0.5
_CONTRADICTS = 20  # a case that is this many times slower than predicted refutes the class


class Curve(Struct, frozen=True):
    """Holds one solution's costs, on the shapes of input that are worst for it."""

    solution: Solution
    shape: Wording = ""
    points: tuple[Point, ...] = ()
    time: Growth = Growth()
    memory: Growth = Growth()
    working_memory: Growth = Growth()  # apart from what a function returns
    steps: Growth | None = None  # what the counts say, or None where there is only the clock
    held: Sizes = {}  # the sizes that did not grow, and so appear in no formula
    forced: Forced = ()
    time_limit_at: int | None = None
    memory_limit_at: int | None = None
    # The smallest input on which it failed.
    failure: Result | None = None
    failure_at: int | None = None
    refusal: Wording = ""  # why an input on which it failed was left out
    untried_shapes: tuple[Wording, ...] = ()
    label: str = ""  # its name, or its path where another has the same name
    limits: Limits | None = None  # with its language's allowance


class Scaling(Struct, frozen=True):
    problem: Problem
    sizes: Sequence[Size]
    curves: tuple[Curve, ...]
    field: str | None = None  # the only size that grew, where the user named one
    skipped: tuple[Skipped, ...] = ()

    @property
    def size(self) -> Size:
        """Returns the size that the curves are drawn against."""
        return size_named(self.sizes, self.field) if self.field else self.sizes[0]

    @property
    def limits(self) -> Limits | None:
        """Returns None where the solutions' languages have different limits."""
        first, *others = {one.limits or self.problem.limits for one in self.curves} or [None]
        return None if others else first


def scale(
    session: Session, name: str, files: Sequence[str], budget_s: float, field: str | None = None
) -> Scaling:
    """Measures the files or, if there are none, all of the problem's variants."""
    problem, named = session.workspace.load_with_solutions(name, files)
    judge = prepare_to_watch(session, problem, needs_suite=False)
    inputs = _inputs_of(judge)
    if field:
        size_named(inputs.sizes, field)
    built, skipped = build_named_or_variants(judge, named)
    curves = []
    for one, label in zip(built, labels([one.solution for one in built]), strict=True):
        session.on_progress(joined("  ", [label, message("finding its worst input")]))
        try:
            meter = meter_of(one)
            worst = find_worst(meter, inputs, _SEARCHING * budget_s)
            session.on_progress(joined("  ", [label, message("growing each size")]))
            curve = curve_of(one, inputs, meter, worst, budget_s, field=field)
            if curve.points and not (curve.failure or curve.time_limit_at):
                curve = _with_cases(curve, inputs, field, _largest_case(one))
        except DoesNotCompile as error:
            curve = Curve(one.solution, failure=error.args[0])
        curves.append(replace(curve, label=label))
    return Scaling(judge.problem, inputs.sizes, tuple(curves), field, tuple(skipped))


def growth_of(
    meter: Meter, inputs: Scalable[Any], worst: Sequence[Worst], work_s: float
) -> tuple[Growth, Growth]:
    """Returns the growth of time and of memory, with no check by the clock."""
    sampler = Sampler(meter, inputs, work_s)
    sampler.measure(worst)
    return sampler.time(), sampler.memory()


def curve_of(
    built: BuiltSolution,
    inputs: Scalable[Any],
    meter: Meter,
    worst: Sequence[Worst],
    budget_s: float = BUDGET_S,
    *,
    field: str | None = None,
    seen: Sequence[Result] = (),
) -> Curve:
    """`seen` are the results of cases, which no prediction may contradict."""
    only = size_named(inputs.sizes, field) if field else None
    main = (only or inputs.sizes[0]).name
    work_s = (_COUNTING if meter.is_exact else _CLOCKING) * budget_s
    sampler = Sampler(meter, inputs, max(_LEAST_COUNTING_S, work_s), only)
    sampler.measure(worst)
    first, timing = sampler.trials[0], Timing(built, inputs, main, _TIMING * budget_s)
    timing.follow(first.together, first.description, meter.is_exact)
    if not (timing.points or timing.failure):
        if timing.refusal:
            raise BadInput.saying(
                "scale cannot make inputs for {slug}: {why}.",
                slug=built.problem.slug,
                why=message("those that it made are not valid ({reason})", reason=timing.refusal),
            )
        raise BadInput.saying("no input fits the bounds of `input:` at any `{field}`", field=main)
    time = steps = sampler.time()
    weighed = sampler
    if timing.points and not sampler.has_memory:
        weighed = Sampler(Clock(built), inputs, _WEIGHING * budget_s, only)
        weighed.measure(worst[:1])
    if meter.is_exact and time.formula and timing.hides_work(time.formula):
        time = Growth(None, "hidden work")
    grown = {name for trial in sampler.trials for name in trial.alone}
    last = timing.points[-1].sizes if timing.points else {}
    curve = Curve(
        built.solution,
        first.description,
        tuple(timing.points),
        time,
        weighed.memory(),
        weighed.memory(with_answer=False),
        steps if meter.is_exact else None,
        {
            name: value
            for name, value in last.items()
            if name not in grown and all(one.sizes[name] == value for one in timing.points[-2:])
        },
        sampler.forced(),
        refusal=timing.refusal,
        untried_shapes=tuple(sampler.untried),
        label=built.solution.name,
        limits=built.limits,
    )
    if curve.points:
        curve = _with_predictions(curve, inputs, first.together.ladder, main, built.limits)
    if timing.failure:
        size, failure = timing.failure
        if not timing.is_only_the_end(failure):
            curve = _with_failure(curve, size, failure)
    return _with_cases(curve, inputs, field, seen)


def _inputs_of(judge: Judge) -> Scalable[Any]:
    problem = judge.problem
    if is_dialogue(problem, Case("", b"")):
        raise BadInput.saying(
            "scale cannot measure {slug}, which is interactive or has several "
            "passes: its cost depends on what the problem's own program replies. "
            "`judge compare` times it on its cases.",
            slug=problem.slug,
        )
    if not (source := structured_source(judge)):
        raise BadInput.saying(
            "scale cannot make inputs for {slug}, which has no `input:` in a "
            "problem.yaml and no testlib validator. Describe the input there, and "
            "name the field to grow as its `size`.",
            slug=problem.slug,
        )
    return source.scaling()


def _with_predictions(
    curve: Curve, inputs: Scalable[Any], ladder: Ladder, main: str, limits: Limits
) -> Curve:
    def reaching(formula: Formula | None, start: Sizes, cost: float, room: float) -> int | None:
        if not (formula and cost):
            return None
        sizes = sizes_reaching(inputs, ladder, formula, start, room / cost)
        return sizes[main] if sizes else None

    last = curve.points[-1]
    heaps = [(one.sizes, one.work.memory_bytes or 0) for one in curve.points if one.work]
    heaps = [(sizes, used) for sizes, used in heaps if used]
    start, used = heaps[-1] if heaps else (last.sizes, last.memory_bytes - last.start_up_bytes)
    room_bytes = limits.memory_bytes - last.start_up_bytes
    return replace(
        curve,
        time_limit_at=reaching(curve.time.formula, *_anchor(curve), limits.cpu_s - last.start_up_s),
        memory_limit_at=reaching(curve.memory.formula, start, used, room_bytes),
    )


def _anchor(curve: Curve) -> tuple[Sizes, float]:
    """Returns the largest sizes whose seconds are known, by the clock or else by their steps."""
    last = curve.points[-1]
    counted = [(one.sizes, one.work.cost_s) for one in curve.points if one.work]
    return (last.sizes, last.own_s) if last.is_timed or not counted else counted[-1]


def _with_failure(curve: Curve, size: int, failure: Result) -> Curve:
    if not curve.failure_at or size < curve.failure_at:
        curve = replace(curve, failure=failure, failure_at=size)
    if failure.verdict is Verdict.TLE:
        return replace(curve, time_limit_at=min(size, curve.time_limit_at or size))
    if failure.verdict is Verdict.MLE:
        return replace(curve, memory_limit_at=min(size, curve.memory_limit_at or size))
    return curve


def _largest_case(built: BuiltSolution) -> list[Result]:
    """A problem's author may know a worse input than any of our shapes."""
    case = max(built.problem.cases, key=lambda case: data_size(case.input), default=None)
    failure = timed_run(built, case).failure if case else None
    return [failure] if failure else []


def _with_cases(
    curve: Curve, inputs: Scalable[Any], field: str | None, seen: Sequence[Result]
) -> Curve:
    main = (size_named(inputs.sizes, field) if field else inputs.sizes[0]).name
    for result in (one for one in seen if one.verdict in (Verdict.TLE, Verdict.MLE)):
        if not (sizes := inputs.sizes_of(read_data(result.case.input))):
            continue
        curve, formula = _with_failure(curve, sizes[main], result), curve.time.formula
        if formula and curve.points and result.run and result.verdict is Verdict.TLE and not field:
            start, cost_s = _anchor(curve)
            if result.run.cpu_s > _CONTRADICTS * cost_s * formula.at(sizes) / formula.at(start):
                curve = replace(curve, time=Growth(None, "a slower case"))
    return curve
