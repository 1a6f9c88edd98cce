"""After the usual first line, the request is JSON. Each version gets one line of JSON in reply."""

from __future__ import annotations
import __future__

import json
import sys

from ..hooks import NAMES, stop
from ..main import Batch
from ..process import end_driver

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Tracer:
    """Counts the lines that run. To instrument each version would take longer than to run it."""

    def __init__(self, program: Any) -> None:
        self.program, self.path = program, program.code.co_filename
        self.lines: list[int] = []
        self.most_steps, self.error = 0, ""

    def start_run(self, most_steps: int) -> None:
        self.lines, self.most_steps, self.error = [], most_steps, ""

    def run(self) -> None:
        lines, most_steps, path = self.lines, self.most_steps, self.path

        def on_event(frame: Any, event: str, _: object) -> Any:
            if event == "line":
                lines.append(frame.f_lineno or 0)
                if len(lines) > most_steps:
                    stop()
            return on_event

        def on_call(frame: Any, *_: object) -> Any:
            return on_event if frame.f_code.co_filename == path else None

        if threading := sys.modules.get("threading"):
            threading.settrace(on_call)
        sys.settrace(on_call)
        try:
            self.program.run()
        except Exception as error:
            self.error = type(error).__name__
            raise
        finally:
            sys.settrace(None)


def main(settings: dict[str, Any]) -> None:
    batch = Batch(settings)
    inputs, versions = json.load(batch.request)
    program = batch.load("")
    flags = program.code.co_flags & __future__.annotations.compiler_flag
    tracer, most_bytes = Tracer(program), batch.opening[2]
    NAMES["__judge_most__"] = 0  # `stop` makes it negative
    process = batch.process()

    def run(given: str, most_steps: int) -> list[Any]:
        tracer.start_run(most_steps)
        ending, output_end = process.run(tracer.run, given.encode("latin-1"))
        output, lines = batch.streams.output_up_to(output_end, most_bytes + 1), tracer.lines
        if len(lines) > most_steps or len(output) > most_bytes:
            ending = "stopped"
        elif ending == "stopped":
            ending = "timed out"
        text = output.decode("latin-1") if ending == "returned" else tracer.error
        return [ending, text, len(lines), lines[-1] if lines else 0, sorted(set(lines))]

    for text, numbers in versions:
        runs = []
        try:
            program.code = compile(text, tracer.path, "exec", flags, dont_inherit=True)
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            numbers = []
        for number in numbers:
            runs.append(run(*inputs[str(number)]))
            if runs[-1][0] == "timed out":
                break
        batch.replies.write(json.dumps(runs).encode() + b"\n")
        batch.replies.flush()
    end_driver(0)
