"""The values that a size takes as it grows, alone or with the others."""

import math
from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from judge.cases.recipes import at_share
from judge.inputs.scaling import Size, Sizes

# An exponential cost is decided among these.
_SMALL = (1, 2, 3, 4, 5, 6, 8, 10, 12, 16, 20, 24, 32, 48, 64)
# Exact doublings meet a growing container at the same point between two of its jumps.
_COUNTS = (*_SMALL, *(2**power for power in range(7, 30)))
# A number costs nothing to write down, and a logarithm needs a wide range to show.
_DECADES = tuple(10**power for power in (1, 2, 3, 4, 5, 6, 9, 12, 15, 18))
_HALF_DECADES = (1, 3, 10, 30, 100, 300, 1000, 3000)
_NUMBERS = (*_SMALL, 300, 3000, 30_000, *_DECADES)
_NEAR = 0.7  # the top takes the place of a value that lies this close below it


class Ladder(Struct, frozen=True):
    """Some sizes grow together on one shape, each towards its top. The rest are held."""

    shape: Any
    growing: Sequence[Size]
    tops: Sizes
    held: Sizes
    is_sparse: bool = False  # the cost is known to be small at the top

    @property
    def lead(self) -> Size:
        """Returns the size with the farthest to go. The others keep pace with it."""
        return max(self.growing, key=lambda size: self.tops[size.name])

    @property
    def rungs(self) -> list[int]:
        lead, top = self.lead, self.tops[self.lead.name]
        values, near = self._values(top), _NEAR * top
        if top <= _SMALL[-1] // 2:
            near = top
        elif values not in (_COUNTS, _NUMBERS):
            near = top / 2.5
        inner = (value for value in values if lead.least < value < near)
        return sorted({value for value in (lead.least, *inner, top) if value > 0})

    def _values(self, top: int) -> tuple[int, ...]:
        if self.lead.kind == "count":
            return _COUNTS
        if not self.is_sparse or top <= _SMALL[-1]:
            return _NUMBERS
        return (1, 3, *_DECADES[1:]) if top >= _DECADES[3] else _HALF_DECADES

    def at(self, rung: int) -> Sizes:
        share = math.log(rung) / math.log(max(2, self.tops[self.lead.name]))
        grown = {
            size.name: hard_value(
                size, rung if size == self.lead else at_share(size, self.tops[size.name], share)
            )
            for size in self.growing
        }
        return {**self.held, **grown}


def hard_value(size: Size, value: int) -> int:
    """A round number is easy to factor, so it gives way to a prime. Fermat's test is enough."""
    if size.kind == "count" or value <= _SMALL[-1]:
        return value
    odd = range(value - 1 + value % 2, size.least - 1, -2)
    return next((one for one in odd if pow(3, one - 1, one) == 1), value)
