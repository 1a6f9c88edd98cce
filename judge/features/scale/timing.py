"""Times ordinary runs on growing inputs, to find seconds, crashes and uncounted work."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from judge.analysis.counts.clock import Clock
from judge.analysis.counts.stopwatch import TimedRun, timed_run
from judge.analysis.counts.work import Work
from judge.analysis.growth.formula import Formula
from judge.cases.answer import Answerer, Invalid, ReferenceFailed, Refusal, TooSlow
from judge.cases.doubts import doubts_about
from judge.features.scale.runs import BYTE_S, Climb
from judge.inputs.scaling import Scalable, Sized, Sizes
from judge.judging.programs import BuiltSolution
from judge.model.data import data_size
from judge.model.errors import MissingToolchain, ToolFailure
from judge.model.problem import Case
from judge.model.result import Result
from judge.model.verdict import Verdict
from judge.model.wording import Wording, joined

NOISE_S = 0.005
_COUNTED_POINTS = 5  # of the sizes that were counted, this many are timed too
_SHORTEST_LIMIT_S = 0.5  # time enough for any runtime to start
# Work is hidden if a run is this much slower than its steps, and if its time also grows faster.
_SLOWER, _FASTER = 8, 1.6


class Point(Struct, frozen=True):
    size: int  # of the field that the curve is drawn against
    sizes: Sizes
    cpu_s: float
    memory_bytes: int
    start_up_s: float
    start_up_bytes: int
    work: Work | None = None  # where its steps were counted

    @property
    def own_s(self) -> float:
        return max(0.0, self.cpu_s - self.start_up_s)

    @property
    def is_timed(self) -> bool:
        return self.own_s > NOISE_S


class Timing:
    """Follows a ladder that a meter has climbed, and goes on beyond it."""

    def __init__(
        self, built: BuiltSolution, inputs: Scalable[Any], field: str, budget_s: float
    ) -> None:
        self._limit_s = limit_s = min(built.limits.cpu_s, max(_SHORTEST_LIMIT_S, budget_s))
        judge = built.judge.changed(limits=replace(built.limits, cpu_s=limit_s), allowances={})
        self._built, self._limited, self._clock = built, judge.build(built.solution), Clock(built)
        self._inputs, self._field, self._budget_s = inputs, field, budget_s
        self._spent_s = 0.0
        self._cases: list[Case] = []
        self.points: list[Point] = []
        self.failure: tuple[int, Result] | None = None
        self.refusal: Wording = ""  # why the last input that was left out is not valid

    def follow(self, climb: Climb, shape: Wording, is_counted: bool) -> None:
        """Stops at the first failure on a valid input."""
        for made, work in self._inputs_of(climb, is_counted):
            case = Case(str(joined(", ", [shape, sizes_text(made.sizes)])), made.input)
            size = made.sizes[self._field]
            if self.points and not is_counted and work and work.ending == "returned":
                self._add_timed(case, made, work)
                continue
            timed = self._run(case)
            if timed.failure:
                if not (failure := self._confirmed(timed.failure, case)):
                    self._spent_s += timed.run.cpu_s + len(made.input) * BYTE_S
                    continue
                self.failure = size, failure
                return
            run, (idle_s, idle_bytes) = timed.run, self._clock.start_up(case)
            self._spent_s += run.cpu_s + idle_s + len(made.input) * BYTE_S
            start_up_s = max(0.0, run.cpu_s - timed.call_s) if timed.call_s else idle_s
            start_up = min(start_up_s, run.cpu_s), min(idle_bytes, run.memory_bytes)
            counted = work if is_counted else None
            self._cases.append(case)
            self.points.append(
                Point(size, made.sizes, run.cpu_s, run.memory_bytes, *start_up, counted)
            )

    def is_only_the_end(self, failure: Result) -> bool:
        """To pass our own short limit is no failure, if there is a curve to show."""
        is_ours = failure.verdict is Verdict.TLE and self._limit_s < self._built.limits.cpu_s
        return is_ours and bool(self.points)

    def _confirmed(self, failure: Result, case: Case) -> Result | None:
        """Returns None if the input is at fault."""
        problem = self._built.problem
        doubtful = bool(doubts_about(problem, case.input))
        match None if self.is_only_the_end(failure) else self._answered(case):
            case Case() as answered:
                doubtful = answered.doubtful
            case TooSlow() | ReferenceFailed(result=Result(verdict=Verdict.CE)):
                pass  # that says nothing about the input
            case ReferenceFailed() if not (doubtful or problem.case_sources):
                pass  # the description allows the input, so both programs are at fault
            case Invalid(reason=reason) | ReferenceFailed(reason=reason):
                self.refusal = reason
                return None
        return replace(failure, case=replace(failure.case, doubtful=doubtful))

    def _answered(self, case: Case) -> Case | Refusal | None:
        """`scale` needs no answers, so it does without a reference or validator that is broken."""
        judge = self._limited.judge
        with suppress(MissingToolchain, ToolFailure):
            return Answerer(judge, judge.problem.reference).answer(case)
        return None

    def _add_timed(self, case: Case, made: Sized, work: Work) -> None:
        """The clock has already run this input, and has left start-up out."""
        first = self.points[0]
        self._cases.append(case)
        self.points.append(
            replace(
                first,
                size=made.sizes[self._field],
                sizes=made.sizes,
                cpu_s=first.start_up_s + work.cost_s,
                memory_bytes=first.start_up_bytes + (work.memory_bytes or 0),
            )
        )

    def _run(self, case: Case) -> TimedRun:
        """The least input gets the whole limit, since a program may start by filling a table."""
        return timed_run(self._limited if self.points else self._built, case)

    def hides_work(self, formula: Formula) -> bool:
        """Noise only ever adds time, so the run must be too slow twice."""
        if not self._outgrows(formula):
            return False
        last, again = self.points[-1], self._run(self._cases[-1]).run
        self.points[-1] = replace(last, cpu_s=min(last.cpu_s, again.cpu_s))
        return self._outgrows(formula)

    def _outgrows(self, formula: Formula) -> bool:
        counted = [(one.sizes, one.work.cost_s) for one in self.points if one.work]
        if len(self.points) < 3 or not counted:
            return False
        (sizes, cost_s), before, last = counted[-1], self.points[-3], self.points[-1]
        steps_s = cost_s * formula.at(last.sizes) / formula.at(sizes)
        timed_s = max(before.own_s, NOISE_S) * formula.at(last.sizes) / formula.at(before.sizes)
        return last.own_s > max(_SLOWER * max(steps_s, NOISE_S), _FASTER * timed_s)

    def _inputs_of(self, climb: Climb, is_counted: bool) -> Iterator[tuple[Sized, Work | None]]:
        rungs = sorted(climb.returned)
        stride = max(1, len(rungs) // _COUNTED_POINTS) if is_counted else 1
        chosen = sorted({*rungs[:1], *rungs[::-stride], *sorted(climb.crashed)[:1]})
        runs = climb.returned | climb.crashed
        for rung in chosen:
            if rung == chosen[-1] or not is_counted or self._spent_s < self._budget_s / 2:
                yield runs[rung].made, runs[rung].work
        for rung in (one for one in climb.ladder.rungs if one > max(chosen, default=0)):
            if not self._has_room():
                return
            [made] = self._inputs.make([(climb.ladder.shape, climb.ladder.at(rung))])
            if made and all(made.sizes != one.sizes for one in self.points):
                yield made, None

    def _has_room(self) -> bool:
        """Expects the next run to cost as many times more as the last one did."""
        costs = [
            point.own_s + NOISE_S + data_size(case.input) * BYTE_S
            for point, case in zip(self.points[-2:], self._cases[-2:], strict=True)
        ]
        next_s = costs[-1] * max(2, costs[-1] / costs[0]) if costs else 0
        return next_s < min(self._budget_s / 2, self._budget_s - self._spent_s)


def sizes_text(sizes: Sizes) -> str:
    return ", ".join(f"{name} = {value:,}" for name, value in sizes.items())
