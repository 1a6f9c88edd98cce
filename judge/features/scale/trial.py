"""Grows the sizes of one shape of input: all together, and then each alone."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence

from judge.analysis.counts.work import Place, Work
from judge.analysis.growth.predict import FEWEST_POINTS
from judge.analysis.growth.samples import Sample, Samples
from judge.cases.worst import Worst, scaled
from judge.features.scale.ladder import Ladder, hard_value
from judge.features.scale.runs import Climb, Run, Runs
from judge.inputs.scaling import Size, Sizes

Costs = Callable[[Work], Mapping[Place, float]]

_ROOM = 8  # a size grows alone from a run that leaves room for this many times its cost
_SHORT = 8  # the items of a short input
_WITHIN = 4  # a size that another one limits is kept this many times below its bound
_WIDE = 1000  # a cheap number that may pass this grows in long strides
_MOVED = 0.1  # the share by which a held size may differ from what was asked


class Trial:
    def __init__(self, runs: Runs, worst: Worst, *, holds_numbers: bool = True) -> None:
        self._runs, self._sizes = runs, runs.inputs.sizes
        self.description = worst.description
        [self.together] = runs.climb([self._ladder(worst, holds_numbers)])
        self.held = [*self.together.ladder.held] if runs.meter.is_exact else []
        self.alone: dict[str, Climb] = {}
        self._numbers: list[Run] = []
        self._lowered: list[Run] = []
        self._corners: list[Run] = []
        self._checks = [*filter(None, [self.together.stopped, *self._beside_the_top(worst)])]

    @property
    def reach(self) -> int:
        """Returns the largest main size that was run."""
        runs = self.together.returned.values()
        return max((run.made.sizes[self._sizes[0].name] for run in runs), default=0)

    def samples(self, costs: Costs) -> Samples:
        def of(runs: Iterable[Run]) -> list[Sample]:
            return [Sample(run.made.sizes, found) for run in runs if (found := costs(run.work))]

        alone = {name: of(climb.returned.values()) for name, climb in self.alone.items()}
        alone = {name: line for name, line in alone.items() if len(line) >= FEWEST_POINTS}
        together = of(self.together.returned.values())
        digits = [one.name for one in self._sizes if one.kind != "count" and one != self._sizes[0]]
        return Samples(
            alone,
            together,
            of(self._checks),
            self.held,
            of(self._numbers),
            of(self._lowered),
            of(self._corners),
            digits,
        )

    def grow_each(self) -> None:
        ladder, rung = self.together.ladder, self._base_rung()
        if not rung:
            return
        # On a short input, values fill a set at once, so only a true cost of theirs still grows.
        numbers, short = [one for one in self._sizes if one.name in self.held], self._at(_SHORT)
        if len(ladder.growing) == 1:
            self.alone[ladder.lead.name] = self.together
        sizes = [one for one in ladder.growing if one.name not in self.alone]
        self._climb(self._alone(sizes, self._at(rung)) + self._alone(numbers, short))
        # A size that cannot go below another one has more room if that one is smaller.
        missing = [one for one in ladder.growing if one.name not in self.alone]
        self._climb(self._alone(missing, self._at(rung / _ROOM)))
        self._corners = self._below_the_top()
        if numbers:
            [climb] = self._runs.climb([Ladder(ladder.shape, numbers, ladder.held, short, True)])
            self._numbers = [*climb.returned.values()]
            lowered = {
                **self._at(max(self.together.returned)),
                **{one.name: max(2, one.least) for one in numbers},
            }
            self._lowered = [*filter(None, self._runs.of([(ladder.shape, lowered)]))]

    def grow_only(self, size: Size) -> None:
        if rung := self._base_rung():
            self.held, self._checks = [], []
            self._climb(self._alone([size], self._at(rung)))
            self.together = self.alone.get(size.name, self.together)

    def _ladder(self, worst: Worst, holds_numbers: bool) -> Ladder:
        """A number stays at its top if that is cheap, since small values would fill a set early."""
        main = self._sizes[0]
        tops = {**worst.sizes, main.name: max(worst.sizes[main.name], main.most // _WITHIN)}
        short = {one.name: max(one.least, min(_SHORT, tops[one.name])) for one in self._sizes}
        numbers = [one for one in self._sizes if one.kind != "count"]
        large = {one.name: hard_value(one, tops[one.name]) for one in numbers}
        if not self._runs.meter.is_exact:  # the clock has few runs, and cannot see a logarithm
            values = {one.name: large[one.name] for one in numbers if one.kind == "value"}
            rest = [one for one in self._sizes if one.name not in values]
            return Ladder(worst.shape, rest or numbers, tops, values if rest else {})
        [least] = self._runs.of([(worst.shape, short)])
        requests = [short | large, *({**short, name: large[name]} for name in large)]
        full, *probes = self._runs.of([(worst.shape, one) for one in requests], 1 / _ROOM)

        def is_cheap(run: Run | None) -> bool:
            if not (least and run) or run.work.ending == "stopped":
                return False
            return run.spent_s - least.spent_s < self._runs.most_s / _ROOM

        if len(numbers) == len(self._sizes):
            return Ladder(worst.shape, numbers, tops, {}, is_cheap(full) and main.most > _WIDE)
        if least and full and 2 * full.steps < least.steps:  # large numbers let it leave early
            holds_numbers = False
        growing, held = [one for one in self._sizes if one not in numbers], {}
        for size, probe in zip(numbers, probes, strict=True):
            if not full or 2 * full.made.sizes[size.name] < large[size.name]:
                # A short input has no room for so large a number, as where k <= n.
                tops[size.name] = max(size.least, min(tops[size.name], size.most // _WITHIN))
                growing += [size] if size.kind == "number" else []
            elif holds_numbers and size != main and is_cheap(probe):
                held[size.name] = large[size.name]
            else:
                growing.append(size)
        return Ladder(worst.shape, growing, tops, held)

    def _beside_the_top(self, worst: Worst) -> list[Run | None]:
        """Our counts are even and our numbers prime. A program may leave early on just those."""
        if not (self.together.returned and self._runs.meter.is_exact):
            return []
        ladder, name = self.together.ladder, self._sizes[0].name
        sizes = ladder.at(max(self.together.returned))
        share = math.log(max(1, self.reach)) / math.log(max(2, worst.sizes[name]))
        odd = {**sizes, name: max(1, self.reach - 1)}
        searched = scaled(self._runs.inputs, worst, share)
        numbers = {one.name: searched[one.name] for one in ladder.growing if one.kind == "number"}
        return self._runs.of([(ladder.shape, odd), (ladder.shape, {**sizes, **numbers})])

    def _below_the_top(self) -> list[Run]:
        """Makes one size after another smaller, from the largest run whose memory is known."""
        ladder, runs = self.together.ladder, self.together.returned
        rungs = [at for at in runs if runs[at].work.memory_bytes is not None]
        sizes = [one for one in ladder.growing if one.kind != "value"]
        if len(sizes) < 2 or not rungs:
            return []
        top = self._at(max(rungs))
        corners = ({**top, one.name: max(one.least, 1, top[one.name] // _WITHIN)} for one in sizes)
        found = self._runs.of([(ladder.shape, one) for one in corners])
        return [run for run in found if run and run.work.ending == "returned"]

    def _base_rung(self) -> int | None:
        if not (runs := self.together.returned):
            return None
        affordable_s = min(run.spent_s for run in runs.values()) + self._runs.most_s / _ROOM
        low = (at for at in [*runs][:-2] if at <= max(2 * _SHORT, max(runs) / _WITHIN))
        return max([min(runs), *(at for at in low if runs[at].spent_s <= affordable_s)])

    def _at(self, rung: float) -> Sizes:
        ladder, runs = self.together.ladder, self.together.returned
        made = runs[min(runs, key=lambda at: abs(at - rung))].made.sizes
        return {**ladder.held, **{one.name: made[one.name] for one in ladder.growing}}

    def _alone(self, sizes: Sequence[Size], held: Sizes) -> list[Ladder]:
        shape, is_sparse = self.together.ladder.shape, self.together.ladder.is_sparse
        return [
            Ladder(shape, [one], {one.name: one.most}, held, is_sparse or one.name in self.held)
            for one in sizes
        ]

    def _climb(self, ladders: Sequence[Ladder]) -> None:
        for climb in self._runs.climb(ladders):
            climb.returned = self._unmoved(climb)
            if len(climb.returned) >= FEWEST_POINTS:
                self.alone[climb.ladder.lead.name] = climb

    def _unmoved(self, climb: Climb) -> dict[int, Run]:
        """Drops the runs in which another size had to move, or this one could not."""
        lead, held = climb.ladder.lead, climb.ladder.held
        others = [one.name for one in self._sizes if one != lead and one.kind != "value"]
        kept, reached = {}, 0
        for rung, run in climb.returned.items():
            sizes = run.made.sizes
            is_held = all(abs(sizes[name] - held[name]) <= _MOVED * held[name] for name in others)
            if is_held and sizes[lead.name] > (1 + _MOVED) * reached:
                kept[rung], reached = run, sizes[lead.name]
        return kept
