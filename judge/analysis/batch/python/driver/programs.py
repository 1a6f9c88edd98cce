"""The three kinds of program. Each is compiled once, and runs with new globals."""

from __future__ import annotations

import builtins
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, BinaryIO

GIVEN = os.path.join(os.path.dirname(os.path.dirname(__file__)), "judge_given.py")


class Script:
    def __init__(self, path: str, instrumented: str) -> None:
        self.code = compiled(path, instrumented, 0)
        self.given = compiled(GIVEN, "", 0) if os.path.exists(GIVEN) else ""
        sys.argv[0], sys.path[0] = path, os.path.dirname(path)

    def run(self) -> None:
        module = sys.modules["__main__"] = type(sys)("__main__")
        vars(module).update(__file__=self.code.co_filename, __builtins__=builtins)
        if self.given:
            exec(self.given, vars(module))
        exec(self.code, vars(module))


class TestedFile(Script):
    """A file that the statements of a doctest follow."""

    def __init__(self, path: str, instrumented: str, output: BinaryIO) -> None:
        self.harness = __import__("judge_statements")
        self.code, self.output = compiled(path, instrumented, 0), output

    def run(self) -> None:
        self.output.write(self.harness.answer(self.code))


class FunctionFile:
    def __init__(self, path: str, instrumented: str, preloaded: Any, output: BinaryIO) -> None:
        self.harness = __import__("judge_call")
        self.names, flags = self.harness.prepare(preloaded)
        self.code, self.output = compiled(path, instrumented, flags), output

    def run(self, call: Any = None) -> None:
        harness = self.harness
        request, *arguments = harness.read_request()
        namespace = harness.load(self.code, self.names)
        result, _ = harness.answer(namespace, request, arguments, call or harness.timed)
        self.output.write(harness.written(result, request))


def compiled(path: str, instrumented: str, flags: int) -> Any:
    """Falls back on the file as it was written, since this Python may be older than the judge's."""
    if instrumented:
        try:
            return compile(instrumented, path, "exec", flags, dont_inherit=True)
        except (SyntaxError, RecursionError, MemoryError):
            pass
    with open(path, "rb") as file:
        return compile(file.read(), path, "exec", flags, dont_inherit=True)
