"""Counts the items that a built-in reads from an iterator, at the speed of C."""

from __future__ import annotations

from itertools import compress
from operator import length_hint

from .tally import Tally

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

ITEM_NS = 40  # to make one item, as `map` or `accumulate` does


class Reading:
    """`items` ends early if reading more would pass the run's limit. The run is then stopped."""

    def __init__(self, tally: Tally, operation: int, name: str, values: Any) -> None:
        self.tally, self.operation, self.name = tally, operation, name
        self.most = max(0, int((tally.most_ns - tally.spent_ns) / ITEM_NS)) + 1
        self.numbers = iter(range(1, self.most + 1))  # each is true, so every item is let through
        self.items = compress(values, self.numbers)
        self.count = 0

    def __enter__(self) -> Reading:
        return self

    def __exit__(self, *_: object) -> None:
        """The caller counts the steps, unless the run is stopped here."""
        self.count = self.most - length_hint(self.numbers)
        steps = self.count if self.count == self.most else 0
        self.tally.charge(self.operation, self.name, steps, self.count * ITEM_NS)
