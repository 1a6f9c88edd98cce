"""How a solution's time and memory grow with the size of its input."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from judge.judging import explain
from judge.judging.judge import Judge
from judge.lab import compare, evidence
from judge.lab.climb import LONGEST_RUN, Climb
from judge.lab.evidence import Point
from judge.lab.growth import Growth, size_reaching
from judge.lab.ladder import Ladder
from judge.lab.rungs import Rungs
from judge.lab.session import OnProgress
from judge.lab.stopwatch import Stopwatch
from judge.model.errors import BadInput
from judge.model.limits import Limits
from judge.model.problem import Case, Problem
from judge.model.result import Result
from judge.model.source import Solution
from judge.model.verdict import Verdict
from judge.runner.program import CompileError

__all__ = ["BUDGET_S", "Curve", "Growth", "Point", "Scaling", "scale", "scale_compared"]

BUDGET_S = 5.0
_SHORTEST_LIMIT_S = 0.5  # time enough for any runtime to start

Failures = Sequence[tuple[int, Result]]  # each with its size, smallest first


class Curve(Struct, frozen=True):
    """One solution's costs, on the shape of input that is worst for it."""

    solution: Solution
    shape: str = ""
    points: tuple[Point, ...] = ()
    time: Growth = Growth()
    memory: Growth = Growth()
    steps: Growth | None = None  # what the counts alone suggest
    time_limit_at: int | None = None
    memory_limit_at: int | None = None
    # The smallest input on which it failed; by time only where it has no points.
    failure: Result | None = None
    failure_at: int | None = None
    untried_shapes: tuple[str, ...] = ()
    label: str = ""  # its name, or its path where another has the same name

    @property
    def hides_work(self) -> bool:
        """Whether its time grows faster than its count of steps."""
        return self.steps is not None and evidence.outgrows(self.time, self.steps)


class Scaling(Struct, frozen=True):
    problem: Problem
    field: str
    most: int
    curves: tuple[Curve, ...]


def scale(
    judge: Judge, solutions: Sequence[Solution], budget_s: float, on_progress: OnProgress
) -> Scaling:
    """Raises BadInput where the problem does not say how to make inputs, or is interactive."""
    ladder = Ladder(judge.problem)
    judge.runner.settle()
    curves = [
        replace(_curve(judge, solution, ladder, budget_s, on_progress), label=label)
        for solution, label in zip(solutions, compare.labels(solutions), strict=True)
    ]
    return Scaling(judge.problem, ladder.field, ladder.most, tuple(curves))


def scale_compared(
    judge: Judge, comparison: compare.Comparison, compare_budget_s: float, on_progress: OnProgress
) -> Scaling | None:
    """Those whose cost is of interest. None where the problem cannot make growing inputs."""
    judgements = (one.judgement for one in comparison.best_first)
    solutions = [one.solution for one in judgements if one.verdict in compare.COSTED]
    try:
        return scale(judge, solutions, BUDGET_S * compare_budget_s / compare.BUDGET_S, on_progress)
    except BadInput:
        return None


def _curve(
    judge: Judge, solution: Solution, ladder: Ladder, budget_s: float, on_progress: OnProgress
) -> Curve:
    limits = judge.problem.limits
    longest_s = max(_SHORTEST_LIMIT_S, LONGEST_RUN * budget_s)
    stopwatch = Stopwatch(judge, replace(limits, cpu_s=longest_s))
    rungs = Rungs(stopwatch, solution, ladder, budget_s, on_progress)
    try:
        shape, points = Climb(rungs, ladder).measure()
    except CompileError as error:
        return Curve(solution, failure=explain.compile_error(solution, Case("", b""), str(error)))
    failures = rungs.failures(*ladder.shapes)
    if not (points or failures):
        raise BadInput(f"no input fits the bounds of `input:` at any `{ladder.field}`")
    # To run out of our short time is no failure, if there is a curve to show.
    told = [(size, one) for size, one in failures if one.verdict is not Verdict.TLE or not points]
    failure_at, failure = told[0] if told else (None, None)
    failure = failure and _explained(stopwatch.judge, solution, failure)
    if not points:
        return Curve(solution, failure=failure, failure_at=failure_at)
    time, memory = evidence.time_growth(points), evidence.memory_growth(points)
    return Curve(
        solution,
        shape,
        tuple(points),
        time,
        memory,
        evidence.step_growth(points),
        _time_limit_at(points, failures, time, limits),
        _memory_limit_at(points, failures, memory, limits),
        failure,
        failure_at,
        rungs.untried_shapes(),
    )


def _explained(judge: Judge, solution: Solution, failure: Result) -> Result:
    """Only judging tells a syntax error from a crash."""
    if failure.verdict is not Verdict.RE:
        return failure
    again, _ = judge.enter(solution).produce(failure.case)
    return failure if again.verdict is Verdict.AC else again


def _time_limit_at(
    points: Sequence[Point], failures: Failures, growth: Growth, limits: Limits
) -> int | None:
    """The size predicted from the last run within the limit, or a smaller one seen to break it."""
    sizes = [point.size for point in points if point.cpu_s > limits.cpu_s]
    sizes += [size for size, one in failures if one.run and one.run.cpu_s > limits.cpu_s]
    within = [point for point in points if all(point.size < size for size in sizes)]
    if within and (top := within[-1]).is_timed:
        room_s = limits.cpu_s - top.start_up_s
        sizes += filter(None, [size_reaching(growth, top.size, top.own_s, room_s)])
    return min(sizes, default=None)


def _memory_limit_at(
    points: Sequence[Point], failures: Failures, growth: Growth, limits: Limits
) -> int | None:
    sizes = [size for size, failure in failures if failure.verdict is Verdict.MLE]
    if (top := points[-1]).own_bytes > 2 * evidence.RESIDENT_NOISE_BYTES:
        room_bytes = limits.memory_bytes - top.start_up_bytes
        sizes += filter(None, [size_reaching(growth, top.size, top.own_bytes, room_bytes)])
    return min(sizes, default=None)
