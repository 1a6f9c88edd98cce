"""Finds the shape of input on which a solution does the most work."""

import math
from itertools import islice
from typing import Any

from msgspec import Struct

from judge.analysis.counts.work import Meter, Work
from judge.cases.forecast import SHARES, WORST_CASE, Forecaster
from judge.cases.recipes import Recipe, Recipes, at_share
from judge.cases.shape_search import ShapeSearch
from judge.inputs.scaling import Scalable, Sized, Sizes
from judge.model.problem import Case
from judge.model.wording import Wording

_RETURNED = 3
_MOST_BYTES = 20_000_000
_BISECTIONS = 3
_TIMED_BYTES, _TIMED_S = 100_000, 0.3  # of one run that is timed
_CLOCK_PATIENCE = 1.5  # times the work that was asked for, since each run starts a process
_SLOWER, _SLOWER_S = 2, 0.02  # by the clock, a smaller difference may be noise


class Worst(Struct, frozen=True):
    shape: Any  # of the Scalable that was searched
    sizes: Sizes  # within the bounds, where that shape should cost the most
    description: Wording
    cost_s: float = math.inf  # a rough forecast of an ordinary run there, if the counts give one
    is_typical: bool = False  # no shape costs much more than the typical one


def find_worst(meter: Meter, inputs: Scalable[Any], work_s: float = 1.0) -> list[Worst]:
    """Returns a few, the worst first. With an exact meter, it repeats on every machine."""
    recipes = Recipes(inputs)
    runs = Forecaster(meter, recipes)
    if meter.is_exact:
        winners = ShapeSearch(runs, recipes, work_s).winners()
    else:
        winners = ((one, math.inf) for one in _slowest_by_clock(runs, recipes, work_s))
    found: dict[object, Worst] = {}
    for recipe, cost_s in islice(winners, _RETURNED):
        shape, is_typical = recipe.shape, recipe.shape == recipes.typical.shape
        worst = Worst(shape, recipes.sizes(recipe), inputs.describe(shape), cost_s, is_typical)
        found.setdefault(shape, worst)
    return list(found.values())


def scaled(inputs: Scalable[Any], worst: Worst, share: float) -> Sizes:
    """Shrinks all the sizes together. A share of 1 keeps them, and 0 gives a tiny input."""
    return {size.name: at_share(size, worst.sizes[size.name], share) for size in inputs.sizes}


def largest_share(inputs: Scalable[Any], worst: Worst) -> float:
    """Returns 1, unless an input of full size would be too long to make and to keep."""
    before, step = 0, 0.2
    for share in (0.2, 0.4, 0.6, 0.8):
        [made] = inputs.make([(worst.shape, scaled(inputs, worst, share))])
        length = len(made.input) if made else 0
        if 0 < before < length and length * length / before > _MOST_BYTES:
            return share + step * math.log(_MOST_BYTES / length, length / before)
        before = length
    return 1


def largest_within(
    meter: Meter, inputs: Scalable[Any], worst: Worst, most_s: float
) -> tuple[Sized, Work] | None:
    """Returns the largest input of this shape whose run is not stopped at `most_s`."""
    largest, top = None, largest_share(inputs, worst)

    def ends(share: float) -> bool:
        nonlocal largest
        [made] = inputs.make([(worst.shape, scaled(inputs, worst, top * share))])
        if made and not (largest and made.input == largest[0].input):
            [work] = meter.measure([Case(WORST_CASE, made.input)], most_s)
            if work.ending == "stopped":
                return False
            largest = made, work
        return True

    share, step = 0.0, 2 / SHARES
    while share < 1 and ends(share + step):
        share += step
    for _ in range(_BISECTIONS if share < 1 else 0):
        step /= 2
        share += step * ends(share + step)
    return largest


def _slowest_by_clock(runs: Forecaster, recipes: Recipes, work_s: float) -> list[Recipe]:
    """Times the known shapes once each. A later one must be clearly slower than all before it."""
    share, least_s = runs.shares_up_to(_TIMED_BYTES)[-1], 0.0
    slowest: list[Recipe] = []
    for recipe in [recipes.typical, *recipes.known()]:
        [work] = runs.run([(recipe, share)], _TIMED_S)
        if work and work.cost_s >= least_s:
            slowest.insert(0, recipe)
            least_s = _SLOWER * work.cost_s + _SLOWER_S
        if (work and work.ending == "stopped") or runs.spent_s > _CLOCK_PATIENCE * work_s:
            break
    return slowest
