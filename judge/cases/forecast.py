"""Forecasts a solution's cost at full size, from its work on small inputs of the same shape."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from msgspec import Struct

from judge.analysis.counts.work import Meter, Place, Work
from judge.cases.recipes import Recipe, Recipes
from judge.model.problem import Case

WORST_CASE = "worst"
SHARES = 16  # steps from a tiny input to one of full size

_LOWER = 0.7  # the share of the next smaller run, as a part of this one's
_MOST_LOWERED = 4
_BLIND_SHARE = 3 / 8
_APART = 0.85  # runs whose shares are closer differ mainly by chance
_FEW_STEPS = 8  # they are added to each count, since a rise from 1 to 5 may be chance
_MOST_GROWTH = 1e60
_BATCH_S, _MAKING_S = 0.02, 0.007  # to start a batch, and to start making its inputs
_INPUT_S, _BYTE_S = 0.001, 5e-7  # to make an input, or to find that there is none


Point = tuple[float, Work]  # a run, with the share of its input


class Forecast(Struct, frozen=True):
    """Each place is extended by its own growth, since a quadratic term may start small."""

    share: float  # of the run that it starts from
    work: Work
    growth: Mapping[Place, float]  # from there to full size

    @classmethod
    def of(cls, runs: Sequence[Point]) -> "Forecast":
        """Takes the least growth that two earlier runs show, since a count may jump by chance."""
        last = runs[-1]
        earlier = [one for one in runs if one[0] <= _APART * last[0]] or runs[:-1]
        growths = [_growth(one, last) for one in earlier[-2:]]
        places = growths[0] if growths else ()
        return cls(*last, {place: min(one[place] for one in growths) for place in places})

    @property
    def cost_s(self) -> float:
        return self.cost_of(self.work) if self.growth or self.work.ending != "stopped" else math.inf

    @property
    def hottest(self) -> Place | None:
        costs = self._costs(self.work)
        return max(sorted(costs), key=costs.__getitem__, default=None)

    def cost_of(self, work: Work) -> float:
        """Extends any run of the same share by this growth, so that chance in it cancels out."""
        return math.fsum(self._costs(work).values())

    def _costs(self, work: Work) -> dict[Place, float]:
        return {at: cost_s * self.growth.get(at, 1) for at, cost_s in work.seconds.items()}


def _growth(small: Point, large: Point) -> dict[Place, float]:
    (low, before), (share, work) = small, large
    times = (1 - share) / (share - low)
    overall = _rise(sum(before.steps.values()), sum(work.steps.values()))
    # A place that was not reached before shows no growth of its own.
    rises = {
        place: _rise(before.steps[place], count) if place in before.steps else overall
        for place, count in work.steps.items()
    }
    most = min(overall**2, _MOST_GROWTH ** (1 / max(times, 1)))
    return {place: min(rise, most) ** times for place, rise in rises.items()}


def _rise(before: int, after: int) -> float:
    return max(1, (after + _FEW_STEPS) / (before + _FEW_STEPS))


class Forecaster:
    """Measures each input once, and counts all the work that it causes."""

    def __init__(self, meter: Meter, recipes: Recipes) -> None:
        self._meter, self._recipes = meter, recipes
        self._made: dict[tuple[Recipe, float], bytes | None] = {}
        self._by_input: dict[bytes, tuple[Work, float]] = {}  # with the limit that it had
        self._runs: defaultdict[Recipe, dict[float, Work]] = defaultdict(dict)  # by share
        self.spent_s = 0.0

    def shares_up_to(self, most_bytes: int) -> list[float]:
        """Returns rising shares, up to the first at which a typical input has grown so much."""
        shares: list[float] = []
        for step in range(1, SHARES + 1):
            shares.append(step / SHARES)
            requests = [(self._recipes.typical, share) for share in (shares[0], shares[-1])]
            least, input = (len(one or b"") for one in self.make(requests))
            # Where `require:` refuses the typical input, nothing shows how long the others get.
            if input > least + most_bytes or (not input and shares[-1] >= _BLIND_SHARE):
                break
        return shares

    def make(self, requests: Sequence[tuple[Recipe, float]]) -> list[bytes | None]:
        if new := [one for one in dict.fromkeys(requests) if one not in self._made]:
            inputs, sizes = self._recipes.inputs, self._recipes.sizes
            made = inputs.make([(one.shape, sizes(one, share)) for one, share in new])
            self._made.update(zip(new, (one.input if one else None for one in made), strict=True))
            made_bytes = sum(len(one.input) for one in made if one)
            self.spent_s += _MAKING_S + _INPUT_S * len(new) + _BYTE_S * made_bytes
        return [self._made[one] for one in requests]

    def run(self, requests: Sequence[tuple[Recipe, float]], most_s: float) -> list[Work | None]:
        """Returns None where there is no such input."""
        inputs = self.make(requests)
        unique = dict.fromkeys(one for one in inputs if one is not None)
        if new := [one for one in unique if not self._is_known(one, most_s)]:
            works = self._meter.measure([Case(WORST_CASE, one) for one in new], most_s)
            self._by_input.update(zip(new, ((one, most_s) for one in works), strict=True))
            self.spent_s += _BATCH_S + sum(one.spent_s for one in works)
        found = [None if one is None else self._by_input[one][0] for one in inputs]
        for (recipe, share), work in zip(requests, found, strict=True):
            if work:
                self._runs[recipe][share] = work
        return found

    def run_pairs(self, recipes: Iterable[Recipe], share: float, most_s: float) -> None:
        """Runs each recipe at this share and below it, until two of its runs have ended."""
        recipes, shares = list(recipes), [share, share * _LOWER]
        for _ in range(_MOST_LOWERED):
            self.run([(recipe, one) for recipe in recipes for one in shares], most_s)
            recipes = [one for one in recipes if self._lacks_ended_runs(one)]
            shares = [shares[-1] * _LOWER]

    def forecast(self, recipe: Recipe) -> Forecast | None:
        """Starts from the largest run that ended, unless one that was stopped shows more."""
        runs = sorted(self._runs[recipe].items())
        ended = [run for run in runs if run[1].ending != "stopped"]
        stopped = [run for run in runs if not ended or run[0] > ended[-1][0]]
        forecasts = [Forecast.of(some) for some in (ended, ended + stopped[:1]) if some]
        return max(forecasts, key=lambda one: one.cost_s, default=None)

    def was_stopped(self, recipe: Recipe) -> bool:
        """Says so of its largest run. Then a forecast may be far too low."""
        runs = self._runs[recipe]
        return runs[max(runs)].ending == "stopped"

    def _lacks_ended_runs(self, recipe: Recipe) -> bool:
        endings = [work.ending for work in self._runs[recipe].values()]
        return 0 < endings.count("stopped") > len(endings) - 2

    def _is_known(self, input: bytes, most_s: float) -> bool:
        known = self._by_input.get(input)
        return known is not None and (known[0].ending != "stopped" or known[1] >= most_s)
