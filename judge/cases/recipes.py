"""What the search for the worst input varies: a shape, and the ratio of the sizes."""

import math
from collections.abc import Iterator
from itertools import takewhile
from typing import Any

from msgspec import Struct

from judge.inputs.scaling import Scalable, Size, Sizes

_LARGEST_LOG = 700  # that a float can hold


class Recipe(Struct, frozen=True):
    shape: Any
    sizes: tuple[int, ...]  # at full size, in the order of `Scalable.sizes`

    def with_size(self, at: int, value: int) -> "Recipe":
        return Recipe(self.shape, (*self.sizes[:at], value, *self.sizes[at + 1 :]))


class Recipes:
    def __init__(self, inputs: Scalable[Any]) -> None:
        self.inputs, self._sizes = inputs, inputs.sizes
        self.typical = Recipe(inputs.shapes()[0], tuple(size.most for size in self._sizes))

    def sizes(self, recipe: Recipe, share: float = 1) -> Sizes:
        pairs = zip(self._sizes, recipe.sizes, strict=True)
        return {size.name: at_share(size, full, share) for size, full in pairs}

    def known(self) -> list[Recipe]:
        """Halves all counts but the main one, since a pattern as long as its text is no work."""
        main, *others = self._sizes
        halves = [_half(size) if size.kind == "count" else size.most for size in others]
        return [Recipe(shape, (main.most, *halves)) for shape in self.inputs.shapes()]

    def resized(self, recipe: Recipe) -> list[Recipe]:
        """Returns those that differ in one size."""
        return [
            recipe.with_size(at, value)
            for at, size in enumerate(self._sizes)
            for value in (size.most, _half(size), _root(size), size.least)
        ]

    def simpler(self, recipe: Recipe) -> Iterator[Recipe]:
        """Yields those that are plainer to describe, the plainest first."""
        typical = self.typical
        yield typical
        yield Recipe(typical.shape, recipe.sizes)
        yield from takewhile(lambda one: one.shape != recipe.shape, self.known())
        yield Recipe(recipe.shape, typical.sizes)
        yield from (Recipe(shape, recipe.sizes) for shape in self.inputs.simpler(recipe.shape))
        yield from (recipe.with_size(at, most) for at, most in enumerate(typical.sizes))


def at_share(size: Size, full: int, share: float) -> int:
    """Returns about `full ** share`, so that the logarithm of any term is linear in the share.

    A size near its bound keeps its ratio to the bound, as a pattern half as long as the text must.
    """
    if full <= 1 or share >= 1:
        return full
    base = size.most if 3 * full >= size.most else full
    log = share * math.log(base) + math.log(full / base)
    return min(full, max(size.least, 1, round(math.exp(min(log, _LARGEST_LOG)))))


def _half(size: Size) -> int:
    return min(size.most, max(size.least, size.most // 2))


def _root(size: Size) -> int:
    return min(size.most, max(size.least, math.isqrt(abs(size.most))))
