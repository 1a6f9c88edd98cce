"""Grows each size alone and all together, on the shapes that may be a solution's worst."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from itertools import permutations
from typing import Any

from msgspec import Struct

from judge.analysis.counts.work import Meter, Work
from judge.analysis.growth.fit import Growth, growth, with_unseen_log
from judge.analysis.growth.formula import Forced
from judge.analysis.growth.predict import (
    BYTES,
    FEWEST_POINTS,
    MICROSECONDS,
    RESIDENT_BYTES,
    STEPS,
    Precision,
)
from judge.analysis.growth.samples import Sample, Samples
from judge.cases.worst import Worst
from judge.features.scale.ladder import Ladder, hard_value
from judge.features.scale.runs import Climb, Run, Runs
from judge.inputs.scaling import Scalable, Size, Sizes
from judge.model.wording import Wording

_LADDER_SHARE, _TIMED_LADDER_SHARE = 1 / 6, 1 / 2  # the longest run, of a ladder's part of the work
_ROOM = 8  # a size grows alone from a run that leaves room for this many times its cost
_SMALL = 8
_WITHIN = 4  # a size that another one limits is kept this many times below its bound
_MOVED = 0.1  # the share by which a held size may differ from what was asked


class Trial(Struct):
    """Holds the runs on one shape."""

    description: Wording
    together: Climb
    alone: dict[str, Climb] = {}
    numbers: Climb | None = None


class Sampler:
    def __init__(
        self, meter: Meter, inputs: Scalable[Any], work_s: float, field: Size | None = None
    ) -> None:
        self._runs, self._sizes, self._field = Runs(meter, inputs, work_s), inputs.sizes, field
        share = _LADDER_SHARE if meter.is_exact else _TIMED_LADDER_SHARE
        self._most_s = share * work_s / (1 + len(inputs.sizes))
        self.trials: list[Trial] = []
        self.untried: list[Wording] = []

    def measure(self, worst: Sequence[Worst]) -> None:
        """Tries the worst shape in full, and each other one as far as it may change the answer."""
        for one in self._with_typical(worst):
            if self.trials and self._runs.left_s < _ROOM * self._most_s:
                self.untried.append(one.description)
                continue
            known = self.time(), self.memory()
            [together] = self._runs.climb([self._together(one)], self._most_s)
            self.trials.append(trial := Trial(one.description, together))
            if self._field or len(self.trials) == 1 or known != (self.time(), self.memory()):
                self._grow_alone(trial)

    def time(self) -> Growth:
        if self._runs.meter.is_exact:
            return self._growth(lambda work: work.steps, STEPS)
        found = self._growth(lambda work: work.steps, MICROSECONDS)
        return with_unseen_log(found, [size.name for size in self._sizes])

    def memory(self, *, with_answer: bool = True) -> Growth:
        def costs(work: Work) -> dict[Hashable, float]:
            left_out = 0 if with_answer else work.answer_bytes
            return {} if work.memory_bytes is None else {"": max(0, work.memory_bytes - left_out)}

        return self._growth(costs, BYTES if self._runs.meter.is_exact else RESIDENT_BYTES)

    def _growth(self, costs: Callable[[Work], Mapping[Any, float]], precision: Precision) -> Growth:
        def sample(run: Run) -> Sample:
            return Sample(run.made.sizes, costs(run.work))

        shapes = [
            Samples(
                {name: [*map(sample, one.returned.values())] for name, one in trial.alone.items()},
                [*map(sample, trial.together.returned.values())],
                sample(trial.together.stopped) if trial.together.stopped else None,
                [] if self._field else [*trial.together.ladder.held],
                [*map(sample, trial.numbers.returned.values())] if trial.numbers else [],
            )
            for trial in self.trials
        ]
        return growth(shapes, precision, self.forced())

    def _with_typical(self, worst: Sequence[Worst]) -> Iterator[Worst]:
        """The worst for time is often the best for memory, as equal items are for a set."""
        inputs = self._runs.inputs
        shape, bounds = inputs.shapes()[0], {size.name: size.most for size in self._sizes}
        typical = Worst(shape, bounds, inputs.describe(shape))
        yield from worst[:1]
        if not any((one.shape, one.sizes) == (shape, bounds) for one in worst[:1]):
            yield typical
        yield from (one for one in worst[1:] if (one.shape, one.sizes) != (shape, bounds))

    def _together(self, worst: Worst) -> Ladder:
        """A number stays at its top if that is cheap, since small values would fill a set early."""
        main, *others = self._sizes
        tops = {**worst.sizes, main.name: max(worst.sizes[main.name], main.most // _WITHIN)}
        small = {one.name: max(one.least, min(_SMALL, tops[one.name])) for one in self._sizes}
        numbers = {one: hard_value(one, tops[one.name]) for one in others if one.kind != "count"}
        if all(one.kind != "count" for one in self._sizes):
            numbers = {}
        requests = [small, small | {one.name: top for one, top in numbers.items()}]
        requests += [{**small, one.name: top} for one, top in numbers.items()]
        least, full, *probes = self._runs.of([(worst.shape, one) for one in requests], self._most_s)
        growing, held = [one for one in self._sizes if one not in numbers], {}
        for (size, top), probe in zip(numbers.items(), probes, strict=True):
            if not (least and full and probe) or 2 * full.made.sizes[size.name] < top:
                # A short input has no room for so large a number, as where k <= n.
                tops[size.name] = max(size.least, min(top, size.most // _WITHIN))
                growing += [size] if size.kind == "number" else []
            elif probe.spent_s - least.spent_s < self._most_s / _ROOM:
                held[size.name] = top
            else:
                growing.append(size)
        return Ladder(worst.shape, growing, tops, held)

    def _grow_alone(self, trial: Trial) -> None:
        """A size that another one limits may need that one small, so it gets a second try."""
        together, runs = trial.together.ladder, trial.together.returned
        if not runs:
            return
        affordable_s = min(run.spent_s for run in runs.values()) + self._most_s / _ROOM
        rung = max([min(runs), *(at for at in [*runs][:-2] if runs[at].spent_s <= affordable_s)])

        def base(wanted: float) -> Sizes:
            made = runs[min(runs, key=lambda at: abs(at - wanted))].made.sizes
            return {**together.held, **{one.name: made[one.name] for one in together.growing}}

        def alone(sizes: Sequence[Size], held: Sizes) -> list[Ladder]:
            return [
                Ladder(together.shape, [one], {one.name: one.most}, held, one.name in together.held)
                for one in sizes
            ]

        if self._field:
            self._climb(trial, alone([self._field], base(rung)))
            trial.together = trial.alone.get(self._field.name, trial.together)
            return
        # On a short input, values fill a set at once, so only a true cost of theirs still grows.
        numbers, short = [one for one in self._sizes if one.name in together.held], base(_SMALL)
        self._climb(trial, [*alone(together.growing, base(rung)), *alone(numbers, short)])
        missing = [one for one in together.growing if one.name not in trial.alone]
        self._climb(trial, alone(missing, base(rung / _ROOM)))
        if numbers:
            ladder = Ladder(together.shape, numbers, together.held, short, is_sparse=True)
            [trial.numbers] = self._runs.climb([ladder], self._most_s)

    def _climb(self, trial: Trial, ladders: Sequence[Ladder]) -> None:
        for climb in self._runs.climb(ladders, self._most_s):
            self._keep_held(climb)
            if len(climb.returned) >= FEWEST_POINTS:
                trial.alone[climb.ladder.lead.name] = climb

    def _keep_held(self, climb: Climb) -> None:
        """Drops the runs in which another size had to move, or this one could not."""
        lead, held = climb.ladder.lead, climb.ladder.held
        others = [one for one in self._sizes if one != lead and one.kind != "value"]
        kept: dict[int, Run] = {}
        for rung, run in climb.returned.items():
            sizes = run.made.sizes
            is_held = all(
                abs(sizes[one.name] - held[one.name]) <= _MOVED * held[one.name] for one in others
            )
            reached = max((one.made.sizes[lead.name] for one in kept.values()), default=0)
            if is_held and sizes[lead.name] > (1 + _MOVED) * reached:
                kept[rung] = run
        climb.returned = kept

    def forced(self) -> Forced:
        """A size cannot pass another if it was asked to, and never did."""
        tried = self._runs.tried
        return [
            (smaller, larger)
            for smaller, larger in permutations((size.name for size in self._sizes), 2)
            if all(made[smaller] <= made[larger] + 1 for _, made in tried)
            and any(
                asked.get(smaller, 0) > 2 * asked.get(larger, made[larger]) for asked, made in tried
            )
        ]
