"""Replies to each run of a batch with its counts. See analysis/counts/counted.py."""

from __future__ import annotations

import sys
from functools import partial

from ..main import Batch
from ..process import end_driver
from ..programs import FunctionFile, Script
from .built_ins import BuiltIns
from .calls import Calls
from .memory import CAN_MEASURE, Memory
from .operators import Operators
from .subscripts import Subscripts
from .tally import Tally

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

OWN_FRAMES = 50  # that the driver and its hooks may add to the program's
BYTE_NS = 25  # to pass an input to the program
TRACED_RATIO = 1.5  # of a run under tracemalloc to a counted one
SMALL_PEAK_BYTES = 20_000


def main(settings: dict[str, Any]) -> None:
    """counting.py writes the settings."""
    batch = Batch(settings)
    most_ns, _, most_bytes, wants_memory = batch.opening
    program = batch.load(settings["instrumented"])
    as_written = batch.load("") if wants_memory and CAN_MEASURE else None
    tally = Tally(settings["block_ns"], settings["operations"], most_ns)
    calls = Calls(tally, settings["functions"])
    BuiltIns(tally, settings["own_modules"])
    Operators(tally, settings["variables"])
    Subscripts(tally)
    process = batch.process()
    allow_own_frames()
    is_warm = False
    for given in batch.inputs():
        tally.start_run()
        calls.start_run()
        ending, output_end = process.run(program.run, given)
        output = batch.streams.output_up_to(output_end, most_bytes)
        reply = {"ending": ending, **tally.finish_run(), **calls.finish_run()}
        spent_ns = tally.spent_ns + len(given) * BYTE_NS
        if as_written and ending == "returned":
            # A first run also fills Python's own caches, which would hide a small peak.
            for _ in range(1 if is_warm else 2):
                memory = Memory(most_ns)
                ending = process.run(partial(run_measured, as_written, memory), given)[0]
                memory.finish()
                if ending != "returned" or (memory.peak_bytes or 0) > SMALL_PEAK_BYTES:
                    break
            is_warm = True
            if ending == "returned":
                reply.update(memory_bytes=memory.peak_bytes, answer_bytes=memory.answer_bytes)
            spent_ns += TRACED_RATIO * spent_ns + memory.spent_ns
        batch.reply({**reply, "spent_steps": int(spent_ns)}, output)
    end_driver(0)


def run_measured(program: Script | FunctionFile, memory: Memory) -> None:
    memory.start()
    if isinstance(program, Script):
        memory.start_stack()
        program.run()
    else:
        program.run(memory.of_call)


def allow_own_frames() -> None:
    set_limit, get_limit = sys.setrecursionlimit, sys.getrecursionlimit
    vars(sys).update(
        setrecursionlimit=lambda limit: set_limit(min(limit + OWN_FRAMES, 2**31 - 1)),
        getrecursionlimit=lambda: get_limit() - OWN_FRAMES,
    )
