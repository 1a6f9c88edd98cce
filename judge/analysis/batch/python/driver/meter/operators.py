"""Counts the work inside operators, slices and `del`."""

from __future__ import annotations

import operator as operators
import sys
from collections import deque
from itertools import compress

from ..hooks import NAMES
from .costs import COPY_NS, MOVE_NS, SCAN_NS
from .operator_costs import FREE, item_ns, membership_cost, operator_cost
from .sizes import SEQUENCES, TEXTS, is_sorted_container, log, size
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
        NAMES.update(__judge_sliced__=self.sliced, __judge_items__=self.items)

    def count_references(self, text: str) -> str:
        self.own_references = sys.getrefcount(text)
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
        if type(items) not in SEQUENCES or len(items) <= SHORT:
            self.note(operation, items, "in", membership_cost(item, items))
            return item in items
        tickets = iter(range(1, len(items) + 1))
        is_found = item in compress(items, tickets)
        steps = len(items) - operators.length_hint(tickets)
        self.tally.spent_ns += steps * SCAN_NS  # for the tickets
        self.note(operation, items, "in", (steps, SCAN_NS))
        return is_found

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
