"""Climbs ladders of sizes with a meter, for as long as each run is cheap."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from msgspec import Struct

from judge.analysis.counts.work import Meter, Work
from judge.analysis.growth.predict import FEWEST_POINTS, MICROSECONDS, RESIDENT_BYTES
from judge.features.scale.ladder import Ladder
from judge.inputs.scaling import Scalable, Sized, Sizes
from judge.model.problem import Case

BYTE_S = 1e-6  # to make a byte of input, and to hand it over
_SETUP_SHARE = 1 / 8  # of the work, for what a program does on any input
_RUN_SHARE, _TIMED_RUN_SHARE = 1 / 6, 1  # of a ladder's part of the work
_AHEAD = 4  # rungs in one batch
_STEEP = 2.5  # a cost that grows by a higher power may be exponential, and gets one rung at a time
_OVERSHOOT = 3  # a run is stopped at this many times the cost that we allow
_QUICK_S, _QUICK_STRIDE = 0.05, 3  # the clock skips rungs while a run is too quick to time
_GAP = 2.5  # the clock tries a size between two whose costs differ by this factor


class Run(Struct, frozen=True):
    made: Sized
    work: Work

    @property
    def steps(self) -> int:
        return sum(self.work.steps.values())

    @property
    def spent_s(self) -> float:
        return self.work.spent_s + len(self.made.input) * BYTE_S


class Climb:
    """Holds the runs on one ladder, by their rungs."""

    def __init__(self, ladder: Ladder) -> None:
        self.ladder = ladder
        self.returned: dict[int, Run] = {}
        self.stopped: Run | None = None
        self.stopped_at = 0
        self.crashed: dict[int, Run] = {}
        self.left = ladder.rungs
        self.highest = 0  # of the rungs that were tried

    def next_rungs(self, most_s: float) -> list[int]:
        """Returns those that should cost at most `most_s` more than the cheapest run."""
        if self.stopped:
            return []
        runs = self.returned | self.crashed
        if len(runs) < 2:
            return self.left[:_AHEAD]
        least_s = min(run.spent_s for run in runs.values())
        before, last = sorted(runs)[-2:]
        lower_s, upper_s = (runs[one].spent_s - least_s + BYTE_S for one in (before, last))
        power = math.log(upper_s / lower_s) / math.log(last / before)
        room = math.log(most_s / upper_s)
        ahead = self.left[: _AHEAD if power <= _STEEP else 1]
        return [one for one in ahead if max(0, power) * math.log(one / last) <= room]

    def add(self, rung: int, run: Run | None) -> None:
        self.highest = max(self.highest, rung)
        self.left = [one for one in self.left if one > rung]
        if not run or (self.stopped and rung > self.stopped_at):
            return
        if run.work.ending == "stopped":
            self.stopped, self.stopped_at = run, rung
        elif run.work.ending == "crashed":
            self.crashed[rung] = run
        elif all(run.made.sizes != one.made.sizes for one in self.returned.values()):
            self.returned = dict(sorted({**self.returned, rung: run}.items()))

    def missing_rung(self) -> int | None:
        """Returns a rung between two of the largest runs, if they lie too far apart to fit."""
        if not self.returned:
            return None
        runs = [*self.returned.items()]
        runs += [(self.stopped_at, self.stopped)] if self.stopped else []
        last = FEWEST_POINTS if self.stopped else FEWEST_POINTS - 1
        for precision in (MICROSECONDS, RESIDENT_BYTES):
            costs = {
                rung: run.steps if precision is MICROSECONDS else run.work.memory_bytes or 0
                for rung, run in runs
            }
            least = min(costs[rung] for rung in self.returned)
            rises = [(rung, cost - least) for rung, cost in costs.items()][-last:]
            if precision.shows(rises[-1][1]):
                for (low, lower), (high, higher) in reversed([*pairwise(rises)]):
                    if (higher > _GAP * lower or high > 2 * low) and high > low + 1:
                        return max(low + 1, math.isqrt(low * high))
        return None


class Runs:
    """Makes and measures each input once. The budget is counted work, so load changes nothing."""

    def __init__(self, meter: Meter, inputs: Scalable[Any], work_s: float) -> None:
        self.meter, self.inputs, self.left_s = meter, inputs, work_s
        self.start_ups_s: list[float] = []  # of the clock's runs
        self._setup_s = _SETUP_SHARE * work_s
        share = _RUN_SHARE if meter.is_exact else _TIMED_RUN_SHARE
        grown = [one for one in inputs.sizes if meter.is_exact or one.kind != "value"]
        self.most_s = share * work_s / (1 + max(1, len(grown)))  # for a run, beyond its set-up
        self._overshoot = _OVERSHOOT if meter.is_exact else 1
        self.tried: list[tuple[Sizes, Sizes]] = []  # as they were asked for, and as they came out
        self._runs: dict[object, Run | None] = {}

    def of(self, requests: Sequence[tuple[Any, Sizes]], share: float = 1) -> list[Run | None]:
        """A run is stopped when it is well past that share of the longest run."""
        keys = [(shape, frozenset(sizes.items())) for shape, sizes in requests]
        new = {key: one for key, one in zip(keys, requests, strict=True) if key not in self._runs}
        inputs = zip(new, self.inputs.make([*new.values()]) if new else [], strict=True)
        made = {key: one for key, one in inputs if one}
        self._runs |= dict.fromkeys(new)
        if cases := [Case("", one.input) for one in made.values()]:
            works = self.meter.measure(
                cases, self._setup_s + share * self._overshoot * self.most_s, memory=True
            )
            for (key, one), work in zip(made.items(), works, strict=True):
                self._runs[key] = run = Run(one, work)
                self.left_s -= run.spent_s
                if not self.meter.is_exact:
                    self.start_ups_s.append(work.spent_s - work.cost_s)
                if work.ending == "returned" and self.meter.is_exact:
                    self._setup_s = min(self._setup_s, 2 * work.spent_s)
                self.tried.append((new[key][1], one.sizes))
        return [self._runs[key] for key in keys]

    def climb(self, ladders: Sequence[Ladder]) -> list[Climb]:
        climbs = list(map(Climb, ladders))
        while self._may_climb and (
            steps := [(one, rung) for one in climbs for rung in self._next_rungs(one)]
        ):
            runs = self.of([(one.ladder.shape, one.ladder.at(rung)) for one, rung in steps])
            for (climb, rung), run in zip(steps, runs, strict=True):
                climb.add(rung, run)
        if not self.meter.is_exact:
            for climb in climbs:
                self._fill_in(climb)
        return climbs

    @property
    def _may_climb(self) -> bool:
        """A slow start-up means fewer shapes, but it must not end a ladder at its small sizes."""
        return self.left_s + sum(self.start_ups_s) > 0

    def _next_rungs(self, climb: Climb) -> list[int]:
        if self.meter.is_exact:
            return climb.next_rungs(self.most_s)
        costs = [run.work.cost_s for run in climb.returned.values()] or [0]
        quick_s = _QUICK_S + min(self.start_ups_s, default=0)
        if not climb.stopped and costs[-1] - min(costs) < quick_s:
            return climb.left[:_QUICK_STRIDE][-1:]
        if (rungs := climb.next_rungs(self.most_s)) or climb.stopped or not climb.left:
            return rungs[:1]
        # Only a long run outweighs a warm-up, so it takes half a step if a whole one is too dear.
        half = math.isqrt(max(climb.returned, default=0) * climb.left[0])
        return [half] if costs[-1] < self.most_s / 2 and half > climb.highest else []

    def _fill_in(self, climb: Climb) -> None:
        ladder, tried = climb.ladder, set()
        while self._may_climb and (rung := climb.missing_rung()) and rung not in tried:
            tried.add(rung)
            climb.add(rung, *self.of([(ladder.shape, ladder.at(rung))]))
