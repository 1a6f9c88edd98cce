"""Predicts the size, within the bounds, at which a solution breaks a limit."""

from typing import Any

from judge.analysis.growth.formula import Formula
from judge.features.scale.ladder import Ladder
from judge.inputs.scaling import Scalable, Sizes

_REACHED = 0.8  # the part of a predicted cost that a real input of those sizes must have


def sizes_reaching(
    inputs: Scalable[Any], ladder: Ladder, formula: Formula, start: Sizes, times: float
) -> Sizes | None:
    """Returns the least sizes that cost `times` as much as `start`, if the bounds allow them."""
    wanted = times * formula.at(start)
    low, high = ladder.rungs[0] - 1, ladder.rungs[-1]
    if not formula.terms or formula.at({**start, **ladder.at(high)}) < wanted:
        return None
    while high - low > 1:
        middle = (low + high) // 2
        if formula.at({**start, **ladder.at(middle)}) < wanted:
            low = middle
        else:
            high = middle
    if len(ladder.growing) == 1:
        return {**start, **ladder.at(high)}
    # Sizes may limit each other, as where n·m <= 10^5.
    [made] = inputs.make([(ladder.shape, ladder.at(high))])
    return made.sizes if made and formula.at(made.sizes) >= _REACHED * wanted else None
