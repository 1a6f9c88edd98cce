"""Says how large a value is. It calls nothing of the program's."""

from __future__ import annotations

import gc
from collections import deque
from math import log2
from types import BuiltinFunctionType, FunctionType, ModuleType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

TEXTS = str, bytes, bytearray
SEQUENCES = list, tuple, deque
_NO_ITEMS: dict[None, None] = {}
HASHED = set, frozenset, dict, type(_NO_ITEMS.keys()), type(_NO_ITEMS.items())
SIZED = (*TEXTS, *SEQUENCES, *HASHED, type(_NO_ITEMS.values()))
SMALL_BITS = 256  # arithmetic on a number up to this size counts as one step
DIGIT_BITS = 30
_CODE = type, ModuleType, FunctionType, BuiltinFunctionType


def size(value: Any) -> int:
    """Returns its items, or the digits of a big integer. Anything else has none."""
    kind = type(value)
    if kind is int:
        return digits(value) if value.bit_length() > SMALL_BITS else 0
    if issubclass(kind, SIZED) or is_sorted_container(kind):
        return len(value)
    if kind is range:
        return max(0, int(-((value.start - value.stop) // value.step)))  # too large for `len`
    return int(value.size) if kind.__name__ == "ndarray" else 0


def digits(number: int) -> int:
    return number.bit_length() // DIGIT_BITS + 1


def is_lazy(values: object) -> bool:
    return type(values) is range or hasattr(type(values), "__next__")


def is_sorted_container(kind: type) -> bool:
    return kind.__module__.startswith("sortedcontainers")


def log(items: float) -> float:
    return log2(items + 1)


def parts_of(value: object) -> Iterator[object]:
    """Yields the value and all the data that it holds, each object once."""
    seen, waiting = {id(value)}, [value]
    while waiting:
        yield (part := waiting.pop())
        for held in gc.get_referents(part):
            if id(held) not in seen and not issubclass(type(held), _CODE):
                seen.add(id(held))
                waiting.append(held)
