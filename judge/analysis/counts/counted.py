"""Measures a program with a driver that counts its steps.

The request is that of any batch (see analysis/batch/), with a fourth number on its first line:
1 if memory is wanted, or else 0. Each reply has the fields of `Counted`.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import Literal, Protocol

from msgspec import Struct
from msgspec.structs import replace

from judge.analysis.batch.places import Site
from judge.analysis.batch.run import run_batch
from judge.analysis.counts.work import FunctionCounts, Place, Work
from judge.judging.programs import BuiltSolution
from judge.model.limits import MB
from judge.model.problem import Case
from judge.runner.program import Program

_OUTPUT_BYTES = 64 * 1024  # that are kept. A run may write more
_START_CPU_S = 2
# The clock stops a run only where no step is counted, so it leaves room for a slow machine.
_LEAST_RUN_S, _PATIENCE = 0.25, 4
_COUNTERS_BYTES = 512 * MB


class Counted(Struct, frozen=True, gc=False):
    ending: Literal["returned", "crashed", "stopped"]
    length: int = 0
    counts: dict[str, int] = {}  # by the driver's own keys
    memory_bytes: int | None = None
    answer_bytes: int = 0
    seconds: dict[str, float] = {}  # the cost of the keys that the driver weighs itself
    functions: tuple[FunctionCounts, ...] = ()
    deepest: int = 0
    spent_steps: int = 0  # of `step_s` each, for what the sites' own `spent_s` leaves out


class CountingProgram(Protocol):
    """What `build(built)` returns in a language's `counting.py`. It may also return None."""

    program: Program
    step_s: float  # the driver's limit on steps is `most_s` divided by this
    run_s: float  # what a run spends before its first step

    def sites(self, keys: Collection[str]) -> Mapping[str, Site]:
        """Is called once for a batch. A key that it leaves out is not counted."""


class CountingMeter:
    is_exact = True

    def __init__(self, built: BuiltSolution, counting: CountingProgram) -> None:
        self._built, self._counting = built, counting

    def measure(self, cases: Sequence[Case], most_s: float, *, memory: bool = False) -> list[Work]:
        built, counting = self._built, self._counting
        run_s = _LEAST_RUN_S + _PATIENCE * most_s
        opening = int(most_s / counting.step_s), int(1000 * run_s), _OUTPUT_BYTES, int(memory)
        # A warm Python serves one limit, so there are few different ones.
        cpu_s = 2 ** math.ceil(math.log2(_START_CPU_S + run_s + 2 * most_s * len(cases)))
        memory_bytes = built.limits.memory_bytes + _COUNTERS_BYTES
        limits = replace(built.limits, cpu_s=cpu_s, memory_bytes=memory_bytes)
        replies = run_batch(built, counting.program, limits, opening, cases, Counted)
        sites = counting.sites({key for one in replies if one for key in one[0].counts})
        lost = Work("stopped", {}, spent_s=most_s)
        return [self._work(*reply, sites) if reply else lost for reply in replies]

    def _work(self, counted: Counted, output: bytes, sites: Mapping[str, Site]) -> Work:
        steps: Counter[Place] = Counter()
        seconds: defaultdict[Place, float] = defaultdict(float)
        spent_s = self._counting.run_s + counted.spent_steps * self._counting.step_s
        for key, count in counted.counts.items():
            if count and (site := sites.get(key)):
                steps[site.place] += count
                seconds[site.place] += count * site.cost_s + counted.seconds.get(key, 0)
                spent_s += count * site.spent_s
        return Work(
            counted.ending,
            dict(steps),
            cost_s=sum(seconds.values()),
            spent_s=spent_s,
            output=output,
            memory_bytes=counted.memory_bytes,
            answer_bytes=counted.answer_bytes,
            seconds=dict(seconds),
            functions=counted.functions,
            deepest=counted.deepest,
        )
