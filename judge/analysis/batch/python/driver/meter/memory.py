"""Measures the peak of heap and stack, in a second run of the program as it was written."""

from __future__ import annotations

import gc
import sys

from ..hooks import stop
from .sizes import parts_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import FrameType
    from typing import Any

CAN_MEASURE = sys.implementation.name == "cpython"
if CAN_MEASURE:
    import _tracemalloc  # all that we need of tracemalloc, which is slow to import

CALL_NS = 2000
FRAME_NS = 15  # tracemalloc walks the whole stack at each allocation, and a call makes a few
READ_BYTES = 256


class Memory:
    def __init__(self, most_ns: float) -> None:
        self.most_ns, self.spent_ns, self.depth = most_ns, 0.0, 0
        self.peak_bytes = self.answer_bytes = 0
        self.on_return: Any = self.leave  # bound once, or each frame would hold a copy

    def start(self) -> None:
        """Tracing gives each call a frame object on the heap, so the stack is measured too."""
        if threading := sys.modules.get("threading"):
            threading.settrace(self.enter)
        sys.settrace(self.enter)
        _tracemalloc.start()

    def finish(self) -> None:
        """May be called again."""
        self.peak_bytes = self.peak_bytes or _tracemalloc.get_traced_memory()[1]
        _tracemalloc.stop()
        sys.settrace(None)
        if threading := sys.modules.get("threading"):
            threading.settrace(None)

    def enter(self, frame: FrameType, event: str, argument: object) -> Any:
        frame.f_trace_lines = False
        self.depth += 1
        self.spent_ns += CALL_NS + self.depth * FRAME_NS
        if self.spent_ns > self.most_ns:
            stop()
        return self.on_return

    def leave(self, frame: FrameType, event: str, argument: object) -> Any:
        self.depth -= event == "return"
        return self.on_return

    def of_script(self, run: Callable[[], None]) -> None:
        """The streams' buffers fill as the input and the output grow, so they are kept small."""
        sys.stdout.reconfigure(write_through=True)  # type: ignore[union-attr]
        sys.stdin._CHUNK_SIZE = READ_BYTES  # type: ignore[union-attr]
        self.start()
        run()

    def of_call(self, function: Any, arguments: list[Any]) -> tuple[object, float]:
        """Takes the place of `timed` in call.py."""
        sys.stdout.reconfigure(write_through=True)  # type: ignore[union-attr]
        self.start()
        result = function(*arguments)
        self.peak_bytes = _tracemalloc.get_traced_memory()[1]
        gc.collect()
        kept_bytes = _tracemalloc.get_traced_memory()[0]
        self.finish()
        # What is kept may be a cache too, and what is returned may be an argument.
        self.answer_bytes = min(kept_bytes, sum(map(sys.getsizeof, parts_of(result))))
        return result, 0
