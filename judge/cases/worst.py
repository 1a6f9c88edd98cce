"""Searches for the shape of input on which a solution does the most work."""

from typing import Any

from msgspec import Struct

from judge.analysis.counts.work import Meter
from judge.inputs.scaling import Scalable, Sizes
from judge.model.wording import Wording


class Worst(Struct, frozen=True):
    shape: Any  # of the Scalable that was searched
    sizes: Sizes  # within the bounds, where that shape should cost the most
    description: Wording


def find_worst(meter: Meter, inputs: Scalable[Any], work_s: float) -> list[Worst]:
    """Returns a few, the worst first. With an exact meter, it repeats on every machine."""
    raise NotImplementedError
