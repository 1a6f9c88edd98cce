"""Reads the request of a batch, and writes a reply for each run."""

from __future__ import annotations

import io
import json
import os
import sys

from .hooks import Branches, Comparisons
from .process import Process, end_driver, ending_of
from .programs import FunctionFile, Script, TestedFile
from .streams import Streams
from .timer import Timer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

FOLDER = os.path.dirname(os.path.dirname(__file__))


def main(settings: dict[str, Any]) -> None:
    """adapter.py writes the settings."""
    batch = Batch(settings)
    most_steps, _, most_bytes = batch.opening
    program = batch.load(settings["instrumented"])
    branches = Branches(settings["branches"], most_steps)
    comparisons = Comparisons(settings["comparisons"])
    process = batch.process()
    for given in batch.inputs():
        ending, output_end = process.run(program.run, given)
        output = batch.streams.output_up_to(output_end, most_bytes + 1)
        steps, taken = branches.finish_run()
        if steps > most_steps or len(output) > most_bytes:
            ending, output = "stopped", b""
        reply = {"ending": ending, "steps": steps, "branches": taken}
        batch.reply({**reply, "comparisons": comparisons.finish_run()}, output)
    end_driver(0)


class Batch:
    def __init__(self, settings: dict[str, Any]) -> None:
        self.settings = settings
        self.request = io.BytesIO(sys.stdin.buffer.read())
        self.opening = list(map(int, self.request.readline().split()))
        # The replies have a descriptor of their own, which the program knows nothing of.
        self.replies = io.BufferedWriter(io.FileIO(os.dup(1), "w"))
        self.streams = Streams(keeps_prints=not settings["is_function"])
        self.streams.start_run(b"")
        # Now, because a run that is stopped in the middle of an import would leave half a module.
        for library in settings["libraries"]:
            ending_of(__import__, library)

    def load(self, instrumented: str) -> Script | FunctionFile:
        path = os.path.join(FOLDER, self.settings["entry"])
        if self.settings["is_doctest"]:
            return TestedFile(path, instrumented, self.streams.output)
        if self.settings["is_function"]:
            return FunctionFile(path, instrumented, self.settings["preloaded"], self.streams.output)
        return Script(path, instrumented)

    def process(self) -> Process:
        """Each run starts with the built-in names as they are now, so the hooks come first."""
        return Process(self.streams, Timer(self.opening[1] / 1000), self.settings["own_modules"])

    def inputs(self) -> Iterator[bytes]:
        while length := self.request.readline():
            yield self.request.read(int(length))

    def reply(self, fields: dict[str, Any], output: bytes) -> None:
        heading = json.dumps({**fields, "length": len(output)})
        self.replies.write(b"%b\n%b" % (heading.encode(), output))
        self.replies.flush()
