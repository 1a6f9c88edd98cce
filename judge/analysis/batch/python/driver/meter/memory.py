"""Measures the peak of heap and stack, in a second run of the program as it was written."""

from __future__ import annotations

import gc
import io
import sys

from ..hooks import NAMES, stop

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType
    from typing import Any, NoReturn

CAN_MEASURE = sys.implementation.name == "cpython"
if CAN_MEASURE:
    import _tracemalloc  # all that we need of tracemalloc, which is slow to import

CALL_NS = 2000
FRAME_NS = 45  # tracemalloc walks the whole stack at each allocation, and a call makes a few
READ_BYTES = 256


class Memory:
    def __init__(self, most_ns: float) -> None:
        # Python reuses floats, where it would allocate each new integer.
        self.most_ns, self.spent_ns, self.depth = float(most_ns), 0.0, 0.0
        self.peak_bytes: int | None = None
        self.answer_bytes = 0
        self.on_return: Any = self.leave  # bound once, or each frame would hold a copy

    def start(self) -> None:
        """The streams' buffers fill as the input and the output grow, so they are kept small."""
        sys.stdout.reconfigure(write_through=True)  # type: ignore[union-attr]
        sys.stdin._CHUNK_SIZE = READ_BYTES  # type: ignore[union-attr]
        NAMES["open"] = open_with_small_buffer
        _tracemalloc.start()

    def start_stack(self) -> None:
        """Tracing gives each call a frame object on the heap, so the stack is measured too."""
        trace_calls(self.enter)

    def finish(self) -> None:
        if self.peak_bytes is None:
            self.peak_bytes = _tracemalloc.get_traced_memory()[1]
        _tracemalloc.stop()
        trace_calls(None)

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

    def of_call(self, function: Any, arguments: list[Any]) -> NoReturn:
        """Takes the place of `timed` in call.py, and ends the run.

        The size of a value is what letting go of it frees.
        """
        start_bytes = held_bytes()
        _tracemalloc.reset_peak()
        self.start_stack()
        result = function(*arguments)
        peak_bytes = _tracemalloc.get_traced_memory()[1]
        trace_calls(None)
        getattr(getattr(function, "__self__", None), "__dict__", {}).clear()
        with_result = held_bytes()
        del result
        with_arguments = held_bytes()
        for argument in arguments:
            if type(argument) is list:
                argument.clear()
        # Work in place makes them grow, since a small integer is shared and a larger one is not.
        grown_bytes = max(0, with_arguments - held_bytes() - start_bytes)
        self.peak_bytes = max(0, peak_bytes - start_bytes - grown_bytes)
        self.answer_bytes = min(self.peak_bytes, max(0, with_result - with_arguments))
        sys.exit()


def open_with_small_buffer(
    file: Any, mode: str = "r", buffering: int = -1, *rest: Any, **options: Any
) -> Any:
    """Since Python 3.14, the usual buffer has 128 KB, which would hide any smaller peak."""
    return io.open(file, mode, READ_BYTES if buffering < 0 else buffering, *rest, **options)  # noqa: UP020


def held_bytes() -> int:
    gc.collect()  # which also empties the lists of spare objects
    return _tracemalloc.get_traced_memory()[0]


def trace_calls(trace: Any) -> None:
    if threading := sys.modules.get("threading"):
        threading.settrace(trace)
    sys.settrace(trace)
