"""Measures a solution by the CPU time and the resident memory of ordinary runs."""

import copy
import math
from collections.abc import Sequence
from functools import cached_property

from msgspec.structs import replace

from judge.analysis.counts.stopwatch import empty_program, start_up_run, timed_run
from judge.analysis.counts.work import Place, Work
from judge.judging.programs import BuiltSolution
from judge.model.limits import MAX_SECONDS
from judge.model.problem import Case
from judge.model.run import Run

WHOLE_PROGRAM = Place(0)

_START_UPS = 3  # we take the least of them, since noise only ever adds
_LAUNCH_S = 0.003  # the runner's own work for a run
_LEAST_LIMIT_S = 0.1


class Clock:
    """A `Meter` for any program. Its `cost_s` leaves start-up out, and `spent_s` includes it."""

    is_exact = False

    def __init__(self, built: BuiltSolution) -> None:
        self._built = built
        self._start_ups: list[Run | None] = []

    def measure(self, cases: Sequence[Case], most_s: float, *, memory: bool = False) -> list[Work]:
        """A run may always take its start-up besides `most_s`. Raises DoesNotCompile."""
        return [self._work(case, most_s, memory) for case in cases]

    def start_up(self, case: Case) -> tuple[float, int]:
        """Returns the CPU time and the memory that a program which does nothing takes."""
        if self._built.definition:  # a function pays for its arguments, and more as they grow
            runs = [start_up_run(self._empty, case)]
        else:
            runs = self._start_ups = self._start_ups or [
                start_up_run(self._empty, case) for _ in range(_START_UPS)
            ]
        return (
            min((run.cpu_s for run in runs if run), default=0.0),
            min((run.memory_bytes for run in runs if run), default=0),
        )

    def _work(self, case: Case, most_s: float, memory: bool) -> Work:
        idle_s, idle_bytes = self.start_up(case)
        timed = timed_run(self._limited(most_s + idle_s), case)
        run = timed.run
        cost_s = max(0.0, run.cpu_s - idle_s) if timed.call_s is None else timed.call_s
        return Work(
            "stopped" if run.exceeded else "returned" if run.succeeded else "crashed",
            {WHOLE_PROGRAM: math.ceil(cost_s * 1e6)},
            cost_s,
            run.cpu_s + _LAUNCH_S + (idle_s + _LAUNCH_S if self._built.definition else 0),
            memory_bytes=max(0, run.memory_bytes - idle_bytes) if memory else None,
        )

    def _limited(self, cpu_s: float) -> BuiltSolution:
        limited = copy.copy(self._built)
        # A warm Python serves one limit, so we use few different ones.
        cpu_s = min(max(cpu_s, _LEAST_LIMIT_S), MAX_SECONDS)
        rounded_s = min(2 ** math.ceil(math.log2(cpu_s)), math.ceil(cpu_s))
        limited.limits = replace(limited.limits, cpu_s=rounded_s)
        return limited

    @cached_property
    def _empty(self) -> BuiltSolution:
        return self._built.judge.build_own(empty_program(self._built))
