"""Counts the work inside operators."""

from __future__ import annotations

import operator as operators
import sys
from collections import deque
from itertools import compress

from ..hooks import NAMES
from .costs import SCAN_NS
from .operator_costs import FREE, membership_cost, operator_cost
from .reading import Reading
from .sizes import SEQUENCES
from .tally import LOOKS, Tally

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType
    from typing import Any

# For each name in `ast`: how it is written, and its function in `operator`.
OPERATORS = {
    "Add": ("+", "add"),
    "Sub": ("-", "sub"),
    "Mult": ("*", "mul"),
    "FloorDiv": ("//", "floordiv"),
    "Mod": ("%", "mod"),
    "Pow": ("**", "pow"),
    "LShift": ("<<", "lshift"),
    "RShift": (">>", "rshift"),
    "BitOr": ("|", "or"),
    "BitXor": ("^", "xor"),
    "BitAnd": ("&", "and"),
    "Eq": ("==", "eq"),
    "NotEq": ("!=", "ne"),
    "Lt": ("<", "lt"),
    "LtE": ("<=", "le"),
    "Gt": (">", "gt"),
    "GtE": (">=", "ge"),
}
NAMES_BY_NUMBER = list(OPERATORS)
LOOK_NS = 600
SHORT = 8  # items
FUNCTION = 0x1  # among the flags of a code object
# Since 3.14, a reference on the stack may be borrowed, and then it is not counted.
BORROWED = 1 if sys.version_info >= (3, 14) else 0
references = getattr(sys, "getrefcount", None)


class Operators:
    def __init__(self, tally: Tally, variables: dict[int, str]) -> None:
        self.tally, self.variables = tally, variables
        self.own_references = 0
        if references:  # of a text that only its variable holds, as `assigned` sees it
            text = str(id(self))
            text += self.count_references(text)
        NAMES.update(__judge_operate__=self.operate, __judge_contains__=self.contains)
        NAMES.update(__judge_assigned__=self.assigned, __judge_update__=self.update)
        NAMES.update(__judge_item__=item_target, __judge_attribute__=attribute_target)

    def count_references(self, text: str) -> str:
        self.own_references = sys.getrefcount(text) + BORROWED
        return ""

    def note(self, operation: int, holder: Any, sign: str, cost: tuple[float, float]) -> None:
        tally, (steps, step_ns) = self.tally, cost
        tally.spent_ns += LOOK_NS
        is_free = cost is FREE
        tally.watched[operation] = max(0, tally.watched[operation] - 1) if is_free else LOOKS
        if steps:
            tally.charge(operation, f"{type(holder).__name__} {sign}", steps, steps * step_ns)

    def operate(self, operation: int, number: int, left: Any, right: Any) -> Any:
        sign, function = OPERATORS[name := NAMES_BY_NUMBER[number]]
        holder = right if type(left) is int else left
        self.note(operation, holder, sign, operator_cost(name, left, right, False))
        return getattr(operators, f"__{function}__")(left, right)

    def assigned(self, operation: int, number: int, is_augmented: bool, old: Any, new: Any) -> Any:
        """Sees `name += new` or `name = name + new`, and leaves the operation to Python."""
        name, in_place = NAMES_BY_NUMBER[number], is_augmented and is_mutable(old)
        if type(old) is str and references and references(old) <= self.own_references:
            in_place = can_extend_text(sys._getframe(1).f_code, self.variables[operation])
        sign = OPERATORS[name][0] + "=" * is_augmented
        self.note(operation, old, sign, operator_cost(name, old, new, in_place))
        return new

    def update(self, operation: int, number: int, target: tuple[Any, ...], new: Any) -> None:
        """Does `a[i] += new` or `a.b += new`."""
        store, holder, key, old = target
        sign, function = OPERATORS[name := NAMES_BY_NUMBER[number]]
        self.note(operation, old, f"{sign}=", operator_cost(name, old, new, is_mutable(old)))
        store(holder, key, getattr(operators, f"__i{function}__")(old, new))

    def contains(self, operation: int, item: Any, items: Any) -> bool:
        kind = type(items)
        if kind in SEQUENCES and len(items) > SHORT:
            numbers = iter(range(1, len(items) + 1))  # as in `Reading`, but these never run out
            is_found = item in compress(items, numbers)
            steps = len(items) - operators.length_hint(numbers)
            self.tally.spent_ns += 2 * steps * SCAN_NS
        elif hasattr(kind, "__next__") and not hasattr(kind, "__contains__"):
            with Reading(self.tally, operation, f"{kind.__name__} in", items) as reading:
                is_found = item in reading.items
            steps = reading.count
        else:
            self.note(operation, items, "in", membership_cost(item, items))
            return item in items
        self.note(operation, items, "in", (steps, SCAN_NS))
        return is_found


def item_target(holder: Any, key: Any) -> tuple[Any, ...]:
    return operators.setitem, holder, key, holder[key]


def attribute_target(holder: Any, name: str) -> tuple[Any, ...]:
    return setattr, holder, name, getattr(holder, name)


def is_mutable(value: object) -> bool:
    return issubclass(type(value), (list, deque, bytearray, set, dict))


def can_extend_text(code: CodeType, variable: str) -> bool:
    """CPython extends a text in place only for some variables, and since 3.11 for fewer."""
    if sys.version_info >= (3, 11):
        return variable in code.co_varnames and variable not in code.co_cellvars
    own = code.co_varnames + code.co_cellvars + code.co_freevars
    return variable in own or not code.co_flags & FUNCTION
