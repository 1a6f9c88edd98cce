"""Counts the work inside the library functions that a program calls."""

from __future__ import annotations

from functools import partial
from itertools import compress
from operator import length_hint
from types import BuiltinFunctionType, FunctionType, MethodDescriptorType, MethodType, ModuleType

from ..hooks import NAMES
from .costs import CONSUMERS, COPY_NS, IO, Cost, cost_of
from .sizes import size
from .tally import Tally

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

ITERATOR_NS = 40  # to make one item, as `map` or `accumulate` does
CALLABLE = {BuiltinFunctionType, FunctionType, MethodDescriptorType, MethodType}
TAKE_A_FUNCTION = {"map", "filter", "reduce"}


class Rule:
    """How one function is counted."""

    def __init__(self, cost: Cost, owner: str, name: str, is_bound: bool) -> None:
        self.cost, self.is_bound = cost, is_bound
        self.name = f"{owner}.{name}" if owner and name not in IO else name
        self.consumes, self.stops_early = name in CONSUMERS, name in ("any", "all")
        self.takes_function = name in TAKE_A_FUNCTION
        self.iterated = int(name in ("reduce", "nlargest", "nsmallest"))  # which argument


class BuiltIns:
    def __init__(self, tally: Tally, own_modules: list[str]) -> None:
        self.tally, self.own_modules = tally, set(own_modules)
        self.rules: dict[object, Rule | None] = {}
        NAMES.update(__judge_callee__=self.callee, __judge_spread__=self.spread)

    def callee(self, operation: int, function: Any) -> Any:
        """Returns what to call in its place. The program's own functions get no extra frame."""
        kind = type(function)
        if kind is not BuiltinFunctionType:
            if kind not in CALLABLE and not issubclass(kind, type):
                return function
            if getattr(function, "__module__", "") in self.own_modules:
                return function
        owner = getattr(function, "__self__", None)
        is_bound = owner is not None and type(owner) is not ModuleType
        key = (type(owner), function.__name__) if is_bound else function
        try:
            rule = self.rules[key]
        except KeyError:
            rule = self.rules[key] = rule_for(function, type(owner) if is_bound else None)
        return partial(self.call, operation, rule, function) if rule else function

    def call(self, operation: int, rule: Rule, function: Any, /, *given: Any, **named: Any) -> Any:
        arguments, tickets, at = given, None, rule.iterated
        if named and named.get("key"):
            named["key"] = self.passed(operation, named["key"])
        if rule.takes_function and given:
            arguments = (self.passed(operation, given[0]), *given[1:])
        if rule.consumes and is_iterated(rule, given):
            most = self.most_items()
            tickets = iter(range(1, most + 1))
            arguments = (*arguments[:at], compress(given[at], tickets), *arguments[at + 1 :])
        try:
            result = function(*arguments, **named)
        finally:
            # This stops the run if the tickets ran out, before it can use a wrong result.
            if tickets and (items := most - length_hint(tickets)):
                self.tally.charge(operation, rule.name, 0, items * ITERATOR_NS)
        if tickets:
            given = (*given[:at], range(items), *given[at + 1 :])
        cost = rule.cost
        try:
            steps = cost.steps((function.__self__, *given) if rule.is_bound else given, result)
        except (TypeError, ValueError, IndexError):  # it only has the name of one that we know
            return result
        if steps:
            self.tally.charge(operation, rule.name, steps, cost.call_ns + steps * cost.step_ns)
        return result

    def passed(self, operation: int, function: Any) -> Any:
        """Converting each item counts as a part of iterating, which is far quicker to count."""
        return function if function is int or function is str else self.callee(operation, function)

    def spread(self, operation: int, values: Any) -> Any:
        """Counts `*values`."""
        if is_lazy(values):
            return self.callee(operation, list)(values)
        if items := size(values):
            self.tally.charge(operation, "list", items, items * COPY_NS)
        return values

    def most_items(self) -> int:
        """Returns how many items of an iterator it takes to pass the run's limit."""
        return max(0, int((self.tally.most_ns - self.tally.spent_ns) / ITERATOR_NS)) + 1


def rule_for(function: Any, bound_to: type | None) -> Rule | None:
    name, kind = function.__name__, bound_to or getattr(function, "__objclass__", None)
    owner = kind.__name__ if kind and kind is not type else ""
    if kind and kind.__name__ != "PriorityQueue":  # whose methods are those of any queue
        owner = next((one.__name__ for one in kind.__mro__ if name in vars(one)), owner)
    cost = cost_of(getattr(function, "__module__", None) or "", owner, name)
    return Rule(cost, owner, name, bool(bound_to)) if cost else None


def is_iterated(rule: Rule, arguments: tuple[Any, ...]) -> bool:
    """Says whether only counting can tell how many items the call reads."""
    if len(arguments) <= rule.iterated or (len(arguments) > 1 and rule.name in ("min", "max")):
        return False
    return rule.stops_early or is_lazy(arguments[rule.iterated])


def is_lazy(values: object) -> bool:
    return type(values) is range or hasattr(type(values), "__next__")
