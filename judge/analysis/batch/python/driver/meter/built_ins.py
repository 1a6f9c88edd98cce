"""Counts the work inside the library functions that a program calls."""

from __future__ import annotations

from functools import partial
from types import BuiltinFunctionType, FunctionType, MethodDescriptorType, MethodType, ModuleType

from ..hooks import NAMES
from .costs import CONSUMERS, COPY_NS, IO, Cost, cost_of
from .reading import Reading
from .sizes import is_lazy, size
from .tally import Tally

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

CALLABLE = {BuiltinFunctionType, FunctionType, MethodDescriptorType, MethodType}
TAKE_A_FUNCTION = {"map", "filter", "reduce"}
TAKE_A_KEY = {"sorted", "sort", "min", "max", "nlargest", "nsmallest"}
# Elsewhere, as in numpy, a function of the same name may not take an iterator.
KNOWN_MODULES = {"builtins", "collections", "functools", "heapq", "math", "sortedcontainers"}


class Rule:
    """How one function is counted."""

    def __init__(self, cost: Cost, module: str, owner: str, name: str, is_bound: bool) -> None:
        self.cost, self.is_bound = cost, is_bound
        self.name = f"{owner}.{name}" if owner and name not in IO else name
        known = name if module in KNOWN_MODULES else ""
        self.consumes, self.stops_early = known in CONSUMERS, known in ("any", "all")
        self.takes_function, self.takes_key = known in TAKE_A_FUNCTION, known in TAKE_A_KEY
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
        if rule.takes_key and "key" in named:
            named["key"] = self.passed(operation, named["key"])
        if rule.takes_function and given:
            given = (self.passed(operation, given[0]), *given[1:])
        if rule.consumes and is_iterated(rule, given):
            before, (values, *after) = given[: rule.iterated], given[rule.iterated :]
            with Reading(self.tally, operation, rule.name, values) as reading:
                result = function(*before, reading.items, *after, **named)
            given = (*before, range(reading.count), *after)
        else:
            result = function(*given, **named)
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


def rule_for(function: Any, bound_to: type | None) -> Rule | None:
    name, kind = function.__name__, bound_to or getattr(function, "__objclass__", None)
    if kind and kind.__name__ != "PriorityQueue":  # whose methods are those of any queue
        kind = next((one for one in kind.__mro__ if name in vars(one)), None)
    owner = kind.__name__ if kind else ""
    module = str(getattr(kind or function, "__module__", "")).lstrip("_").partition(".")[0]
    cost = cost_of(module, owner, name)
    return Rule(cost, module, owner, name, bool(bound_to)) if cost else None


def is_iterated(rule: Rule, arguments: tuple[Any, ...]) -> bool:
    """Says whether only counting can tell how many items the call reads."""
    if len(arguments) <= rule.iterated or (len(arguments) > 1 and rule.name in ("min", "max")):
        return False
    return rule.stops_early or is_lazy(arguments[rule.iterated])
