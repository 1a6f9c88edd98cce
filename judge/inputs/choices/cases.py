"""Which inputs to ask for: edge cases, cases at the bounds, a search's trials, and one size."""

from collections.abc import Sequence
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from judge.inputs.choices.record import Site
from judge.inputs.choices.requests import ANY_LARGE, NO_GOAL, Draw, Grow, Recipe, Shape, Spread
from judge.inputs.clues import Constants
from judge.inputs.generate.trials import thinned, trial_sizes
from judge.inputs.rng import QuickRng

Item = TypeVar("Item")

MOST_BYTES = 20_000_000
_EDGE_SIZE = 6
_LARGEST_TRIAL = 200_000
_REPAIRED_SIZE = 8  # up to here, repairs alone can meet most checks
_SHORT = 20
_TRIAL_SPREADS = (Spread.TAME, Spread.TAME, Spread.NEGATIVE, *[Spread.LISTED, Spread.MIXED] * 3)
_MOST_CONSTANTS = 40
SMALL_TRIAL = 128  # up to this size, many inputs come from one run
_EXACT_SIZES = 6  # trials in a sweep whose size is a constant
_FILLS = 3  # constants in a sweep that fill a whole input


def edge_requests() -> dict[str, Draw]:
    def edge(spread: Spread) -> Draw:
        return Draw(Recipe(size=_EDGE_SIZE, spread=spread, is_exact=True))

    named = {
        "least": Draw(Recipe(spread=Spread.LEAST, is_exact=True)),
        "least-size": Draw(Recipe(spread=Spread.GREATEST, is_exact=True)),
        "least-values": edge(Spread.LEAST),
        "greatest-values": edge(Spread.GREATEST),
        "equal": edge(Spread.EQUAL),
        "ascending": edge(Spread.ASCENDING),
        "descending": edge(Spread.DESCENDING),
    }
    spreads = (Spread.TAME, Spread.TAME, Spread.NEGATIVE, Spread.EXTREMES, Spread.RANDOM)
    for number, spread in enumerate(spreads, 1):
        recipe = Recipe(seed=number, size=2 + 3 * number, spread=spread)
        named[f"small-{number}"] = Draw(recipe)
    return named


def bound_requests(sites: Sequence[Site]) -> dict[str, Grow]:
    """The most telling first."""

    named = {"max-random": _large(Spread.RANDOM), "max-greatest": _large(Spread.GREATEST)}
    if any(site.is_graph for site in sites):
        named["max-path"] = _large(Spread.RANDOM, Shape.PATH)
        named["max-star"] = _large(Spread.RANDOM, Shape.STAR)
    elif _has_items(sites):
        named["max-ascending"] = _large(Spread.ASCENDING)
        named["max-descending"] = _large(Spread.DESCENDING)
    if any(site.is_outer and site.counts for site in sites):
        named["max-many"] = many_tests_request()
    return named


def largest_request(*, many: bool = False) -> Grow:
    return _large(Spread.GREATEST, many=many)


def many_tests_request() -> Grow:
    return _large(Spread.RANDOM, many=True)


def _large(spread: Spread, shape: Shape = Shape.RANDOM, *, many: bool = False) -> Grow:
    recipe = Recipe(size=8, spread=spread, shape=shape, is_exact=True, most_bytes=MOST_BYTES)
    return Grow(recipe, many)


def trial_requests(
    sites: Sequence[Site], seed: str, most: int, constants: Constants
) -> list[Draw | Grow]:
    """The inputs of one sweep of a search, at the sizes that a description's sweep has."""
    sizes = [site.greatest for site in sites if site.role == "size" or site.has_free_length]
    greatest = min(max([*sizes, _EDGE_SIZE]), _LARGEST_TRIAL)
    rng = QuickRng(seed)
    numbers = [one for one in constants.numbers if abs(one) < ANY_LARGE][:_MOST_CONSTANTS]
    words = [text.encode() for text in constants.texts if text.isascii() and text.isprintable()]
    usable = _Usable(numbers, [word for word in words if word][:_MOST_CONSTANTS])
    trials = [
        _trial(rng, sites, size, usable)
        for size, count in trial_sizes(greatest)
        for _ in range(count)
    ]
    for size in _some(rng, [one for one in numbers if _EDGE_SIZE < one <= greatest], _EXACT_SIZES):
        trial = _trial(rng, sites, size + rng.pick((0, 0, 1, -1)), usable)
        trials.append(replace(trial, recipe=replace(trial.recipe, is_exact=True)))
    trials.sort(key=lambda trial: trial.recipe.size)
    filled = _filled(rng, sites, greatest, numbers) if _has_items(sites) else []
    return thinned([Draw(Recipe(is_exact=True)), *trials, *filled], most)


def is_tame(trial: Draw | Grow) -> bool:
    recipe = trial.recipe
    is_near_zero = all(abs(number) <= _SHORT for number in recipe.numbers)
    return recipe.spread is not Spread.MIXED and is_near_zero


class _Usable(Struct, frozen=True):
    """The constants that the engine can take."""

    numbers: list[int]
    words: list[bytes]


def _some(rng: QuickRng, options: list[Item], most: int) -> list[Item]:
    return options if len(options) <= most else list(dict.fromkeys(rng.picks(options, most)))


def _filled(
    rng: QuickRng, sites: Sequence[Site], size: int, numbers: list[int]
) -> Sequence[Draw | Grow]:
    """Inputs of full size in which all items have one value, as an overflow often needs."""
    items = [site for site in sites if site.role == "item" and site.kind == "integer"]

    def is_inner(number: int) -> bool:
        return any(site.least < number < site.greatest for site in items)

    own = _some(rng, [one for one in numbers if abs(one) > 1 and is_inner(one)], _FILLS)
    values = [-ANY_LARGE, ANY_LARGE, *filter(is_inner, (0, 1, -1)), *own]
    full = _large(Spread.LISTED).recipe
    recipes = [replace(full, seed=rng.between(0, 2**31), numbers=(value,)) for value in values]
    if size > SMALL_TRIAL:
        return [Grow(recipe) for recipe in recipes]
    # Growing would repeat a small test very many times.
    return [Draw(replace(recipe, size=size, goals=_few_tests(sites))) for recipe in recipes]


def _few_tests(sites: Sequence[Site]) -> tuple[int, ...]:
    """Many large tests cost much, and show no more than two do."""
    return tuple(2 if site.is_outer else NO_GOAL for site in sites)


def _trial(rng: QuickRng, sites: Sequence[Site], size: int, usable: _Usable) -> Draw:
    spread = rng.pick(_TRIAL_SPREADS)
    numbers, words = list[int](), list[bytes]()
    if spread is Spread.LISTED:
        # Each input has few of the constants, so that they meet each other and repeat.
        chosen = _some(rng, usable.numbers, rng.between(0, 3))
        numbers = [one + step for one in (0, *chosen) for step in (0, 1, -1)] + chosen
        words = _some(rng, usable.words, rng.between(1, 3))
    recipe = Recipe(
        seed=rng.between(0, 2**31),
        size=size,
        spread=spread,
        numbers=tuple(numbers),
        words=tuple(words),
        shape=rng.pick((Shape.RANDOM, Shape.PATH, Shape.STAR, Shape.RANDOM, Shape.RANDOM)),
        uses_methods=size > _REPAIRED_SIZE or rng.pick((True, False)),
        most_bytes=min(1_000_000 + 100 * size, MOST_BYTES),
        goals=_few_tests(sites) if size > _SHORT else (),
    )
    return Draw(recipe, effort=100_000 + 300 * size)


def _has_items(sites: Sequence[Site]) -> bool:
    return any(site.role == "item" or site.has_free_length for site in sites)
