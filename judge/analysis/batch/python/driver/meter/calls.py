"""Notes each call of the program's own functions, for a profile."""

from __future__ import annotations

from ..hooks import NAMES
from .tally import Tally

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Hashable
    from typing import Any

PLAIN = {int, str, float, bool, bytes, type(None), frozenset}
SMALL = 32  # items; a container up to this size is compared by value, a larger one by identity
MOST_OBJECTS = 100  # compared by identity, and so kept alive, for one function
MOST_ARGUMENTS = 300_000
CALL_NS, KEY_NS = 1200, 200


class Function:
    def __init__(self, name: str, line: int, tally: Tally) -> None:
        self.name, self.line, self.tally = name, line, tally
        self.calls = self.depth = self.deepest = 0
        self.results: dict[Hashable, Hashable] = {}
        self.objects: dict[int, object] = {}
        self.comparable = self.repeatable = True

    def enter(self, values: tuple[Any, ...]) -> Hashable:
        self.calls += 1
        self.comparable = len(self.objects) <= MOST_OBJECTS and len(self.results) < MOST_ARGUMENTS
        if not self.comparable:
            return None
        arguments = tuple(map(self.key, values))
        self.results.setdefault(arguments)
        return arguments

    def leave(self, arguments: Hashable, value: object) -> None:
        if self.repeatable and self.comparable:
            result = self.key(value)
            self.repeatable = value is not None and self.results[arguments] in (None, result)
            self.results[arguments] = result

    def key(self, value: Any, nesting: int = 3) -> Hashable:
        """Calls nothing of the program's, such as an `__eq__`."""
        self.tally.spent_ns += KEY_NS
        kind = type(value)
        if kind in PLAIN:
            return value  # type: ignore[no-any-return]
        if kind in (tuple, list, set, dict) and len(value) <= SMALL and nesting:
            items = value.items() if kind is dict else value
            return tuple([self.key(item, nesting - 1) for item in items])
        self.objects[id(value)] = value
        return id(value), object

    def summary(self) -> dict[str, object]:
        return {
            "name": self.name,
            "line": self.line,
            "calls": self.calls,
            "distinct_arguments": len(self.results) if self.comparable else None,
            "deepest": max(1, self.deepest),
            "repeatable": self.repeatable and self.comparable,
        }


class Calls:
    def __init__(self, tally: Tally, definitions: list[tuple[str, int]]) -> None:
        self.tally, self.definitions = tally, definitions
        self.start_run()
        NAMES.update(__judge_enter__=self.enter, __judge_leave__=self.leave)
        NAMES.update(__judge_result__=self.result, __judge_generate__=self.generate)

    def start_run(self) -> None:
        self.functions = [Function(name, line, self.tally) for name, line in self.definitions]
        self.running: list[tuple[Function, Hashable]] = []
        self.deepest = 0

    def enter(self, number: int, *values: Any) -> None:
        function = self.functions[number]
        self.running.append((function, function.enter(values)))
        function.depth += 1
        if function.depth > function.deepest:
            function.deepest = function.depth
        if len(self.running) > self.deepest:
            self.deepest = len(self.running)
        self.tally.spent_ns += CALL_NS

    def generate(self, number: int, *values: Any) -> None:
        """A generator leaves the stack at each `yield`, so it has no depth."""
        self.functions[number].enter(values)
        self.functions[number].repeatable = False

    def result(self, value: Any) -> Any:
        function, arguments = self.running[-1]
        if arguments is not None:
            function.leave(arguments, value)
        return value

    def leave(self) -> None:
        self.running.pop()[0].depth -= 1

    def finish_run(self) -> dict[str, Any]:
        called = [function.summary() for function in self.functions if function.calls]
        return {"functions": called, "deepest": self.deepest}
