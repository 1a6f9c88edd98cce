"""Counts the work inside slices, `del`, and the subscripts of sorted containers."""

from __future__ import annotations

from collections import deque

from ..hooks import NAMES
from .costs import COPY_NS, MOVE_NS
from .operator_costs import item_ns
from .sizes import SEQUENCES, TEXTS, is_sorted_container, log, size
from .tally import Tally

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Subscripts:
    def __init__(self, tally: Tally) -> None:
        self.tally = tally
        NAMES.update(__judge_sliced__=self.sliced, __judge_items__=self.items)

    def sliced(self, operation: int, part: Any) -> Any:
        """Slicing a range or an array of numpy copies nothing."""
        kind = type(part)
        if issubclass(kind, (*TEXTS, *SEQUENCES)) and (steps := len(part)):
            ns = steps * item_ns(kind, COPY_NS)
            self.tally.charge(operation, f"{kind.__name__} slice", steps, ns)
        return part

    def items(self, operation: int, holder: Any) -> Any:
        kind = type(holder)
        is_counted = kind in (list, deque, bytearray) or is_sorted_container(kind)
        return CountedItems(self.tally, operation, holder) if is_counted else holder


class CountedItems:
    """Stands for a container in one subscript."""

    def __init__(self, tally: Tally, operation: int, holder: Any) -> None:
        self.tally, self.operation, self.holder = tally, operation, holder

    def __getitem__(self, key: Any) -> Any:
        self.charge("[]", 0, 0)
        return self.holder[key]

    def __setitem__(self, key: Any, value: Any) -> None:
        before = len(self.holder)
        self.holder[key] = value
        if type(key) is slice:
            start, end, _ = key.indices(before)
            moved = 0 if len(self.holder) == before else before - end
            self.charge("slice", size(value) or abs(end - start), moved)
        else:
            self.charge("[]", 0, 0)

    def __delitem__(self, key: Any) -> None:
        before = len(self.holder)
        del self.holder[key]
        end = key.indices(before)[1] if type(key) is slice else 0
        if type(key) is int and not is_sorted_container(type(self.holder)):
            end = key % before + 1
        moved = min(end, before - end) if type(self.holder) is deque else before - end
        self.charge("del", before - len(self.holder), moved)

    def charge(self, what: str, copied: int, moved: int) -> None:
        kind, steps = type(self.holder), float(copied + moved)
        ns = copied * COPY_NS + moved * MOVE_NS
        if is_sorted_container(kind):
            steps = log(len(self.holder))
            ns = 50 * steps
        if steps:
            self.tally.charge(self.operation, f"{kind.__name__} {what}", steps, ns)
