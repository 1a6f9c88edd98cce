"""Searches for the shape of input on which a solution does the most work.

As in PerfFuzz, a shape is kept if it raises the count of any one place. As in Singularity, shapes
are compared by how their counts grow, and the winner is then made at full size.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from judge.analysis.counts.work import Meter, Place, Work
from judge.cases.forecast import WORST_CASE, Forecast, Forecaster, Recipe, at_share
from judge.inputs.scaling import Scalable, Size, Sized, Sizes
from judge.model.problem import Case
from judge.model.wording import Wording

_SHARES = 16  # steps from a tiny input to a full one
_SMALL_BYTES, _MIDDLE_BYTES = 500, 50_000  # of an input whose steps are counted, or that is timed
# The work of one run, beyond what the program does on any input.
_SETUP_S, _TYPICAL_S, _SMALL_S, _FINAL_S, _TIMED_S = 0.3, 0.002, 0.008, 0.05, 0.3
_SEARCHING = 0.7  # of the work. The rest is for the finalists
_GENERATION, _TIMED_GENERATION = 24, 4
_LEADERS, _FINALISTS, _RETURNED = 2, 4, 3
_LARGER = 1.25  # the finalists' share, as a part of the others'
_AS_COSTLY = 0.7  # a simpler recipe wins with this part of the cost
_SLOWER, _SLOWER_S = 2, 0.02  # by the clock, a smaller difference may be noise
_BISECTIONS = 3


class Worst(Struct, frozen=True):
    shape: Any  # of the Scalable that was searched
    sizes: Sizes  # within the bounds, where that shape should cost the most
    description: Wording
    cost_s: float = math.inf  # a rough forecast of an ordinary run there, if the counts give one
    is_typical: bool = False  # no shape costs much more than the typical one


def find_worst(meter: Meter, inputs: Scalable[Any], work_s: float = 1.0) -> list[Worst]:
    """Returns a few, the worst first. With an exact meter, it repeats on every machine."""
    search = _Search(meter, inputs, work_s)
    return search.by_counts() if meter.is_exact else search.by_clock()


def scaled(inputs: Scalable[Any], worst: Worst, share: float) -> Sizes:
    """Shrinks all the sizes together. A share of 1 keeps them, and 0 gives a tiny input."""
    return {size.name: at_share(size, worst.sizes[size.name], share) for size in inputs.sizes}


def largest_within(
    meter: Meter, inputs: Scalable[Any], worst: Worst, most_s: float
) -> tuple[Sized, Work] | None:
    """Returns the largest input of this shape whose run is not stopped at `most_s`."""
    largest = None

    def ends(share: float) -> bool:
        nonlocal largest
        [made] = inputs.make([(worst.shape, scaled(inputs, worst, share))])
        if made and not (largest and made.input == largest[0].input):
            [work] = meter.measure([Case(WORST_CASE, made.input)], most_s)
            if work.ending == "stopped":
                return False
            largest = made, work
        return True

    share, step = 0.0, 2 / _SHARES
    while share < 1 and ends(share + step):
        share += step
    for _ in range(_BISECTIONS if share < 1 else 0):
        step /= 2
        share += step * ends(share + step)
    return largest


class _Search:
    def __init__(self, meter: Meter, inputs: Scalable[Any], work_s: float) -> None:
        self._inputs, self._work_s, self._random = inputs, work_s, Random(0)
        self._runs = Forecaster(meter, inputs)
        self._typical = Recipe(inputs.shapes()[0], tuple(size.most for size in inputs.sizes))
        self._forecasts: dict[Recipe, Forecast] = {}
        self._tried: set[Recipe] = set()
        self._share = self._setup_s = 0.0

    def by_counts(self) -> list[Worst]:
        if not self._choose_share():
            return [self._worst(self._typical)]
        known = self._known_recipes()
        while self._runs.spent_s < _SEARCHING * self._work_s:
            new = (one for one in self._next_recipes(known) if one not in self._tried)
            if not (generation := self._taken(new)):
                break
            self._try(generation)
        found: dict[Place | None, Worst] = {}
        for recipe, forecast in self._finalists():
            if forecast.hottest not in found and len(found) < _RETURNED:
                cost_s = math.inf if self._runs.was_stopped(recipe) else forecast.cost_s
                worst = self._worst(self._simplified(recipe), cost_s)
                if all(one.shape != worst.shape for one in found.values()):
                    found[forecast.hottest] = worst
        return list(found.values())

    def by_clock(self) -> list[Worst]:
        """Times the known shapes on one input each. Only a clear difference counts."""
        share, typical = self._shares_up_to(_MIDDLE_BYTES)[-1], self._typical
        [usual] = self._runs.run([(typical, share)], _TIMED_S)
        if usual and usual.ending == "stopped":
            return [self._worst(typical)]
        least_s = _SLOWER * usual.cost_s + _SLOWER_S if usual else 0
        slow: dict[Recipe, float] = {}
        known = (self._halved(shape) for shape in self._inputs.shapes())
        while self._runs.spent_s < self._work_s and (some := [*islice(known, _TIMED_GENERATION)]):
            works = self._runs.run([(one, share) for one in some], _TIMED_S)
            slow |= {one: work.cost_s for one, work in zip(some, works, strict=True) if work}
        ranked = sorted((one for one in slow if slow[one] > least_s), key=lambda one: -slow[one])
        return [self._worst(one) for one in [*ranked[: _RETURNED - 1], typical]]

    def _shares_up_to(self, most_bytes: int) -> list[float]:
        shares: list[float] = []
        for share in (step / _SHARES for step in range(1, _SHARES + 1)):
            [input] = self._runs.make([(self._typical, share)])
            # Lower bounds may make even the least input long.
            [least] = self._runs.make([(self._typical, 1 / _SHARES)])
            shares.append(share)
            if input and len(input) > most_bytes + len(least or b""):
                break
        return shares

    def _choose_share(self) -> bool:
        """Finds how large a cheap input can be. Returns False if not even the least is cheap."""
        shares = self._shares_up_to(_SMALL_BYTES)
        [least] = self._runs.run([(self._typical, shares[0])], _SETUP_S)
        if least and least.ending == "stopped":
            return False
        self._setup_s, self._share = least.spent_s if least else 0, shares[0]
        while some := shares[:4]:
            requests = [(self._typical, share) for share in some]
            works = self._runs.run(requests, 1.2 * self._setup_s + _TYPICAL_S)
            for share, work in zip(some, works, strict=True):
                if work and work.ending == "stopped":
                    return True
                self._share = share
            del shares[:4]
        return True

    def _known_recipes(self) -> Iterator[Recipe]:
        shapes = self._inputs.shapes()
        yield self._typical
        yield from map(self._halved, shapes)
        yield from self._resized(self._typical)

    def _halved(self, shape: Any) -> Recipe:
        """Halves all counts but the main one: a pattern as long as its text is no work."""
        main, *others = self._inputs.sizes
        halves = (_half(size) if size.kind == "count" else size.most for size in others)
        return Recipe(shape, (main.most, *halves))

    def _resized(self, recipe: Recipe) -> Iterator[Recipe]:
        for at, size in enumerate(self._inputs.sizes):
            root = max(size.least, math.isqrt(max(size.most, 0)))
            for value in (size.most, _half(size), min(root, size.most), size.least):
                yield Recipe(recipe.shape, (*recipe.sizes[:at], value, *recipe.sizes[at + 1 :]))

    def _next_recipes(self, known: Iterator[Recipe]) -> Iterator[Recipe]:
        yield from islice(known, None)
        leaders, random = self._ranked()[:_LEADERS], self._random
        parents = [*leaders, *leaders, *self._best_at_a_place()] or [self._typical]
        resized = [one for one in self._resized(parents[0]) if one not in self._tried]
        yield from resized[: _GENERATION // 2]
        for _ in range(4 * _GENERATION):
            child = random.choice(parents)
            if random.random() < 0.2:
                child = random.choice(list(self._resized(child)))
            for _ in range(random.choice((1, 1, 2))):
                child = replace(child, shape=self._inputs.varied(child.shape, random))
            yield child

    def _taken(self, recipes: Iterator[Recipe]) -> list[Recipe]:
        """Takes a generation. It is smaller where each run is costly."""
        left_s = _SEARCHING * self._work_s - self._runs.spent_s
        most = min(_GENERATION, math.ceil(left_s / (2 * self._setup_s + _SMALL_S)))
        taken = []
        for recipe in islice(recipes, most):
            self._tried.add(recipe)
            taken.append(recipe)
        return taken

    def _try(self, recipes: Sequence[Recipe]) -> None:
        self._runs.run_pairs(recipes, self._share, self._most_s(_SMALL_S))
        self._forecasts |= {one: it for one in recipes if (it := self._runs.forecast(one))}

    def _ranked(self) -> list[Recipe]:
        return sorted(self._forecasts, key=lambda one: -self._forecasts[one].cost_s)

    def _best_at_a_place(self) -> list[Recipe]:
        best: dict[Place, tuple[int, Recipe]] = {}
        for recipe, forecast in self._forecasts.items():
            for place, count in forecast.work.steps.items():
                if place not in best or count > best[place][0]:
                    best[place] = count, recipe
        return list(dict.fromkeys(best[place][1] for place in sorted(best)))

    def _finalists(self) -> list[tuple[Recipe, Forecast]]:
        """Runs the leaders on larger inputs, since the best of many forecasts is often luck."""
        by_place: dict[Place | None, list[Recipe]] = {}
        for recipe in self._ranked():
            by_place.setdefault(self._forecasts[recipe].hottest, []).append(recipe)
        leaders = [one for some in by_place.values() for one in some[:_LEADERS]][:_FINALISTS]
        share = min(1, _LARGER * self._share)
        self._runs.run([(one, share) for one in leaders], self._most_s(_FINAL_S))
        final = [(one, forecast) for one in leaders if (forecast := self._runs.forecast(one))]
        return sorted(final, key=lambda one: -one[1].cost_s)

    def _simplified(self, recipe: Recipe) -> Recipe:
        """Makes one thing after another typical again, for as long as the cost stays."""
        forecast, seen = self._forecasts[recipe], {recipe}
        least_s = _AS_COSTLY * forecast.cost_s
        while simpler := [one for one in self._simpler(recipe) if one not in seen]:
            requests = [(one, forecast.share) for one in simpler]
            works = self._runs.run(requests, self._most_s(_SMALL_S))
            costly = (
                one
                for one, work in zip(simpler, works, strict=True)
                if work and (work.ending == "stopped" or forecast.cost_of(work) >= least_s)
            )
            if not (chosen := next(costly, None)):
                break
            seen.add(recipe := chosen)
        return recipe

    def _simpler(self, recipe: Recipe) -> Iterator[Recipe]:
        typical, sizes = self._typical, recipe.sizes
        yield from (typical, Recipe(typical.shape, sizes), Recipe(recipe.shape, typical.sizes))
        yield from (Recipe(shape, sizes) for shape in self._inputs.simpler(recipe.shape))
        for at, most in enumerate(typical.sizes):
            yield Recipe(recipe.shape, (*sizes[:at], most, *sizes[at + 1 :]))

    def _most_s(self, work_s: float) -> float:
        return 1.2 * self._setup_s + work_s

    def _worst(self, recipe: Recipe, cost_s: float = math.inf) -> Worst:
        shape, sizes = recipe.shape, self._runs.sizes(recipe)
        return Worst(
            shape, sizes, self._inputs.describe(shape), cost_s, shape == self._typical.shape
        )


def _half(size: Size) -> int:
    return min(size.most, max(size.least, size.most // 2))
