"""What an operator costs, from its operands. Operators have the names that `ast` gives them."""

from __future__ import annotations

from .costs import BYTE_NS, COPY_NS, HASH_NS, SCAN_NS
from .sizes import (
    DIGIT_BITS,
    HASHED,
    SEQUENCES,
    SIZED,
    SMALL_BITS,
    TEXTS,
    digits,
    is_sorted_container,
    log,
    size,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

DIGIT_NS = 1.5
KARATSUBA = 1.585  # the exponent of multiplying big integers
COMPARISONS = {"Eq", "NotEq", "Lt", "LtE", "Gt", "GtE"}
FREE = 0, 0


def operator_cost(operator: str, left: Any, right: Any, in_place: bool) -> tuple[float, float]:
    """Returns its steps and the nanoseconds of each, or FREE for operands that are never large."""
    kind = type(left)
    if kind is int and type(right) is int:
        steps = integer_steps(operator, left, right)
        return (steps, DIGIT_NS) if steps else FREE
    lefts, rights = size(left), size(right)
    if not (lefts or rights or issubclass(kind, SIZED)):
        return FREE
    if operator in COMPARISONS:
        if kind is str and lefts == rights == 1:
            return FREE
        is_decided = lefts != rights and operator in ("Eq", "NotEq")
        return 0 if is_decided else min(lefts, rights), item_ns(kind, SCAN_NS)
    if issubclass(kind, HASHED):
        if operator == "BitAnd":
            return min(lefts, rights), HASH_NS
        return rights if in_place else lefts if operator == "Sub" else lefts + rights, HASH_NS
    if operator == "Mult" and isinstance(right, int):
        return lefts * max(0, right), item_ns(kind, COPY_NS / 2)
    if operator == "Mult" and isinstance(left, int):
        return rights * max(0, left), item_ns(type(right), COPY_NS / 2)
    return rights if in_place else lefts + rights, item_ns(kind, COPY_NS)


def item_ns(kind: type, usual_ns: float) -> float:
    return BYTE_NS if issubclass(kind, TEXTS) else 1 if kind.__name__ == "ndarray" else usual_ns


def integer_steps(operator: str, left: int, right: int) -> float:
    bits = max(left.bit_length(), right.bit_length())
    if operator in ("LShift", "Pow"):
        right = min(right, 1 << 60)  # so that it fits a float
        bits = left.bit_length() + right if operator == "LShift" else log_power(left, right)
    if bits <= SMALL_BITS or operator in COMPARISONS:
        return 0
    shorter, longer = sorted((digits(left), digits(right)))
    if operator == "Mult":
        return float(longer * shorter ** (KARATSUBA - 1))
    if operator in ("FloorDiv", "Mod"):
        return 4 * max(1, digits(left) - digits(right) + 1) * shorter
    if operator == "Pow":
        return float((bits / DIGIT_BITS) ** KARATSUBA)
    return shorter if operator == "BitAnd" else bits / DIGIT_BITS


def log_power(base: int, exponent: int) -> int:
    return max(0, base.bit_length() - 1) * exponent


def membership_cost(item: Any, items: Any) -> tuple[float, float]:
    """For `in`, except on a sequence, whose items are counted as they are read."""
    kind = type(items)
    if kind is str and type(item) is str:
        at = items.find(item)
        return len(items) if at < 0 else at + len(item), 0.5
    if is_sorted_container(kind):
        return log(len(items)), 50
    is_scanned = issubclass(kind, (*TEXTS, *SEQUENCES)) or kind.__name__ == "dict_values"
    return (len(items), item_ns(kind, SCAN_NS)) if is_scanned else FREE
