"""Tries the shapes that may be a solution's worst, and names its growth on all of them."""

from collections.abc import Sequence
from itertools import permutations
from typing import Any

from msgspec.structs import replace

from judge.analysis.counts.clock import WHOLE_PROGRAM
from judge.analysis.counts.work import Meter, Place, Work
from judge.analysis.growth.fit import Growth, growth, with_unseen_log
from judge.analysis.growth.formula import LINEAR, Forced, Formula
from judge.analysis.growth.predict import BYTES, MICROSECONDS, RESIDENT_BYTES, STEPS, Precision
from judge.cases.worst import Worst
from judge.features.scale.rivals import Rivals
from judge.features.scale.runs import Runs
from judge.features.scale.trial import Costs, Trial
from judge.inputs.scaling import Scalable, Size
from judge.model.wording import Wording

_RUNS_FOR_A_SHAPE = 6  # another shape is tried if the work that is left allows this many long runs
_CONVERSIONS = {"int", "str", "split", "join", "strip", "rstrip", "trim"}
_REGROWN = 1.6  # an answer that grows holds its old array and its new one for a moment
_WARM_UP = 1.5  # start-ups, that a runtime may go on to spend on compiling
_SHORT_REACH = 32  # an exponential cost stops a ladder below this size


class Sampler:
    def __init__(
        self, meter: Meter, inputs: Scalable[Any], work_s: float, field: Size | None = None
    ) -> None:
        self._runs, self._sizes, self._field = Runs(meter, inputs, work_s), inputs.sizes, field
        self.trials: list[Trial] = []
        self._heaviest: list[Trial] = []  # on a shape that was tried only for its memory
        self.untried: list[Wording] = []

    def measure(self, worst: Sequence[Worst]) -> None:
        """Tries the worst shape in full, and each other one as far as it may change the answer."""
        first, *others = self._with_typical(worst)
        self._add(first, holds_numbers=True)
        holds_numbers = not self._needs_smaller_numbers(first)
        for one in others:
            if self._has_room:
                self._add(one, holds_numbers)
            else:
                self.untried.append(one.description)
        if self._runs.meter.is_exact and self._has_room:
            self._try_rivals(first, holds_numbers)

    @property
    def has_memory(self) -> bool:
        runs = (run for trial in self.trials for run in trial.together.returned.values())
        return any(run.work.memory_bytes is not None for run in runs)

    def time(self) -> Growth:
        if self._runs.meter.is_exact:
            return self._growth(self.trials, _own_steps, STEPS)
        warm_up = _WARM_UP * 1e6 * min(self._runs.start_ups_s, default=0)
        precision = replace(MICROSECONDS, noise=max(MICROSECONDS.noise, warm_up))
        found = self._growth(self.trials, lambda work: work.steps, precision)
        return with_unseen_log(found, [size.name for size in self._sizes])

    def memory(self, *, with_answer: bool = True) -> Growth:
        def costs(work: Work) -> dict[Place, float]:
            left_out = 0 if with_answer else _REGROWN * work.answer_bytes
            return (
                {}
                if work.memory_bytes is None
                else {WHOLE_PROGRAM: max(0, work.memory_bytes - left_out)}
            )

        precision = BYTES if self._runs.meter.is_exact else RESIDENT_BYTES
        found = self._growth(self.trials + self._heaviest, costs, precision)
        # A run that ends at a small size shows only the start of what memory does.
        reach = max((trial.reach for trial in self.trials), default=0)
        is_short = not self._field and reach <= min(_SHORT_REACH, self._sizes[0].most / 2)
        time = self.time().formula
        if is_short and (found.formula == Formula() or not time):
            return Growth()
        if found.formula and time and _outgrows(found.formula, time):
            return Growth(None, "no class fits")
        return found

    def forced(self) -> Forced:
        """A size cannot pass another if it was asked to, and never did."""
        tried = self._runs.tried
        return [
            (small, large)
            for small, large in permutations((size.name for size in self._sizes), 2)
            if all(made[small] <= made[large] + 1 for _, made in tried)
            and any(
                asked.get(small, 0) > 2 * asked.get(large, made[large]) for asked, made in tried
            )
        ]

    @property
    def _has_room(self) -> bool:
        # The clock's longest run is a large part of its budget.
        runs = _RUNS_FOR_A_SHAPE if self._runs.meter.is_exact else 1
        return self._runs.left_s >= runs * self._runs.most_s

    def _add(self, worst: Worst, holds_numbers: bool, *, for_memory: bool = False) -> None:
        def named() -> list[Growth]:
            return [self.memory()] if for_memory else [self.time(), self.memory()]

        known = [one.formula for one in named()]
        trial = Trial(self._runs, worst, holds_numbers=holds_numbers)
        (self._heaviest if for_memory else self.trials).append(trial)
        found = named()
        # While all sizes grow together, more memory for one size passes for another's.
        may_differ = for_memory or not all(known) or known != [one.formula for one in found]
        if self._field:
            trial.grow_only(self._field)
        elif may_differ and not all(one.reason == "too small" for one in found):
            trial.grow_each()

    def _try_rivals(self, worst: Worst, holds_numbers: bool) -> None:
        """The slowest shape may not be the one that fills a heap, or that recurses the deepest."""
        rivals = Rivals(self._runs, self.trials)

        def add(shape: Any, *, for_memory: bool = False) -> None:
            rival = Worst(shape, worst.sizes, self._runs.inputs.describe(shape))
            self._add(rival, holds_numbers, for_memory=for_memory)

        for shape in rivals.above(_memory, Formula()):
            add(shape, for_memory=True)
        for shape in rivals.above(_own_steps, self.time().formula or Formula()):
            if self._has_room:
                add(shape)
                if not self.time().formula:  # it is not the slowest, so it may only add a term
                    self.trials.pop()

    def _needs_smaller_numbers(self, worst: Worst) -> bool:
        """Lets the numbers grow with the rest, and keeps that trial if it tells more.

        A memoized search looks exponential until it has filled its table, which a number sizes.
        Smaller numbers then let it go much farther.
        """
        [held], formula = self.trials, self.time().formula
        is_steep = not formula or formula.factor_of(self._sizes[0].name).is_exponential
        if self._field or not (is_steep and held.held):
            return False
        self.trials = [grown := Trial(self._runs, worst, holds_numbers=False)]
        goes_farther = grown.reach >= 2 * held.reach and held.reach < _SHORT_REACH
        if goes_farther or not formula:
            grown.grow_each()
        if not (goes_farther or (not formula and self.time().formula)):
            self.trials = [held]
        return self.trials == [grown]

    def _growth(self, trials: Sequence[Trial], costs: Costs, precision: Precision) -> Growth:
        return growth([trial.samples(costs) for trial in trials], precision, self.forced())

    def _with_typical(self, worst: Sequence[Worst]) -> list[Worst]:
        """The worst for time is often the best for memory, as equal items are for a set."""
        inputs = self._runs.inputs
        shape, bounds = inputs.shapes()[0], {size.name: size.most for size in self._sizes}
        ordered = [*worst[:1], Worst(shape, bounds, inputs.describe(shape)), *worst[1:]]
        return [*{(one.shape, *sorted(one.sizes.items())): one for one in ordered}.values()]


def _outgrows(memory: Formula, time: Formula) -> bool:
    """It takes steps to fill memory, so only a jump of a container can look steeper than time."""
    return any(memory.factor_of(name) > max(LINEAR, time.factor_of(name)) for name in memory.names)


def _memory(work: Work) -> dict[Place, int]:
    return {WHOLE_PROGRAM: work.memory_bytes or 0}


def _own_steps(work: Work) -> dict[Place, int]:
    """Leaves out the text that is read, parsed and written, since a number's digits are no cost."""
    is_script = any(place.is_io for place in work.steps)

    def handles_text(place: Place) -> bool:
        name = place.built_in.rpartition(".")[2]
        return bool(name) and (place.is_io or (is_script and name in _CONVERSIONS))

    return {place: count for place, count in work.steps.items() if not handles_text(place)}
