"""Searches for the recipe whose counted work grows most.

As in PerfFuzz, a recipe is kept if it has the highest count of any one place. As in Singularity,
recipes are compared by how their counts grow, and not by the counts alone.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random

from judge.analysis.counts.work import Place
from judge.cases.forecast import Forecast, Forecaster
from judge.cases.recipes import Recipe, Recipes

_SMALL_BYTES = 800
# The work of one run: on the least input, and then beyond that, in each stage of the search.
_SETUP_S, _TYPICAL_S, _SMALL_S, _FINAL_S = 0.3, 0.002, 0.008, 0.04
_SEARCHING = 0.7  # of all the work. The rest is for the finalists
_GENERATION = 32
_LEADERS = 3
_LARGER = (1.25, 1.5)  # the finalists' shares, as multiples of the others'
_AS_MANY, _AS_COSTLY = 0.7, 0.125  # of the steps and the forecast, that a simpler recipe must keep
_ENDLESS_S = 1e4  # beyond it, forecasts differ mainly by chance


class ShapeSearch:
    def __init__(self, runs: Forecaster, recipes: Recipes, work_s: float) -> None:
        self._runs, self._recipes, self._random = runs, recipes, Random(0)
        self._searching_s = _SEARCHING * work_s
        self._forecasts: dict[Recipe, Forecast] = {}
        self._tried: set[Recipe] = set()
        self._share = self._setup_s = 0.0

    def winners(self) -> Iterator[tuple[Recipe, float]]:
        """Yields the worst for each of a few places, the worst first, with its cost if known."""
        recipes = self._recipes
        if not self._choose_share():
            yield recipes.typical, math.inf
            return
        known = iter([recipes.typical, *recipes.known(), *recipes.resized(recipes.typical)])
        while generation := self._generation(known):
            self._try(generation)
        places = set()
        for recipe, forecast in self._finalists():
            if forecast.hottest not in places:
                places.add(forecast.hottest)
                simplest = self._simplified(recipe, forecast)
                cost_s = max(forecast.cost_s, (self._runs.forecast(simplest) or forecast).cost_s)
                yield simplest, math.inf if self._runs.was_stopped(recipe) else cost_s

    def _choose_share(self) -> bool:
        """Finds how large a cheap input can be. Returns False if not even the least is cheap."""
        typical = self._recipes.typical
        shares = self._runs.shares_up_to(_SMALL_BYTES)
        [least] = self._runs.run([(typical, shares[0])], _SETUP_S)
        if least and least.ending == "stopped":
            return False
        self._setup_s, self._share = 1.2 * least.spent_s if least else 0, shares[0]
        works = self._runs.run([(typical, one) for one in shares], self._setup_s + _TYPICAL_S)
        for share, work in zip(shares, works, strict=True):
            if work and work.ending == "stopped":
                break
            self._share = share
        return True

    def _generation(self, known: Iterator[Recipe]) -> list[Recipe]:
        """Takes fewer recipes as the work runs out, but always the first."""
        left_s = self._searching_s - self._runs.spent_s
        most = min(_GENERATION, math.ceil(left_s / (2 * self._setup_s + _SMALL_S)))
        new = (one for some in (known, self._children()) for one in some if one not in self._tried)
        taken = []
        for recipe in islice(new, max(most, 0 if self._tried else 1)):
            self._tried.add(recipe)
            taken.append(recipe)
        return taken

    def _children(self) -> Iterator[Recipe]:
        recipes, random, leaders = self._recipes, self._random, self._ranked()[:_LEADERS]
        kept = self._best_at_a_place() or [recipes.typical]
        resized = (one for leader in leaders[:1] for one in recipes.resized(leader))
        yield from islice((one for one in resized if one not in self._tried), _GENERATION // 2)
        for _ in range(2 * _GENERATION):
            child = random.choice(random.choice([leaders or kept, kept]))
            if random.random() < 0.2:
                child = random.choice(recipes.resized(child))
            for _ in range(random.choice((1, 1, 2))):
                child = Recipe(recipes.inputs.varied(child.shape, random), child.sizes)
            yield child

    def _try(self, recipes: Sequence[Recipe]) -> None:
        new = [one for one in recipes if one not in self._forecasts]
        self._runs.run_pairs(new, self._share, self._setup_s + _SMALL_S)
        self._forecasts |= {one: it for one in new if (it := self._runs.forecast(one))}

    def _ranked(self) -> list[Recipe]:
        """Keeps the first of those with like forecasts, or one lucky family would lead alone."""
        firsts: dict[object, Recipe] = {}
        for recipe, forecast in self._forecasts.items():
            level = round(math.log2(min(max(forecast.cost_s, 1e-9), 1e99)))
            firsts.setdefault((level, forecast.hottest), recipe)
        return sorted(firsts.values(), key=lambda one: -self._forecasts[one].cost_s)

    def _best_at_a_place(self) -> list[Recipe]:
        best: dict[Place, tuple[int, Recipe]] = {}
        for recipe, forecast in self._forecasts.items():
            for place, count in forecast.work.steps.items():
                if place not in best or count > best[place][0]:
                    best[place] = count, recipe
        return list(dict.fromkeys(best[place][1] for place in sorted(best)))

    def _finalists(self) -> list[tuple[Recipe, Forecast]]:
        """Runs the leaders on larger inputs, since the best of many forecasts is often luck."""
        ranked, known = self._ranked(), self._forecasts
        costliest = sorted(known, key=lambda one: -known[one].work.cost_s)
        elsewhere = [one for one in ranked if known[one].hottest != known[ranked[0]].hottest]
        leaders = list(dict.fromkeys([*ranked[:_LEADERS], *costliest[:1], *elsewhere[:1]]))
        cheap = leaders
        for larger in _LARGER:
            requests = [(one, min(1, larger * self._share)) for one in cheap]
            works = zip(cheap, self._runs.run(requests, self._setup_s + _FINAL_S), strict=True)
            cheap = [one for one, it in works if it and it.spent_s < self._setup_s + _TYPICAL_S]
        final = [(one, forecast) for one in leaders if (forecast := self._runs.forecast(one))]
        return sorted(final, key=lambda one: -one[1].cost_s)

    def _simplified(self, recipe: Recipe, final: Forecast) -> Recipe:
        """Makes one thing after another typical again, for as long as the cost stays."""
        first, seen = self._forecasts[recipe], {recipe}

        def is_as_costly(other: Recipe) -> bool:
            # Counts are the finer test. Its own forecast only shows that they grow alike.
            [work] = self._runs.run([(other, first.share)], self._setup_s + _SMALL_S)
            if not work or other not in self._forecasts:
                return False
            has_steps = final.cost_of(work) >= _AS_MANY * final.cost_of(first.work)
            grows = self._forecasts[other].cost_s >= _AS_COSTLY * min(final.cost_s, _ENDLESS_S)
            return grows and (has_steps or work.ending == "stopped")

        while simpler := [one for one in self._recipes.simpler(recipe) if one not in seen]:
            self._try(simpler)
            if not (chosen := next(filter(is_as_costly, simpler), None)):
                break
            seen.add(recipe := chosen)
        return recipe
