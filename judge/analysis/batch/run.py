"""Sends inputs to a program's driver, and reads its replies."""

import math
from collections.abc import Sequence
from importlib import import_module
from itertools import islice
from typing import Protocol, cast

from msgspec.structs import replace

from judge.analysis.batch.observation import Observation
from judge.inputs.replies import Heading, read_replies
from judge.judging.programs import BuiltSolution
from judge.model.data import read_data
from judge.model.errors import JudgeFailure
from judge.model.limits import MB, Limits
from judge.model.problem import Case
from judge.runner.program import CompileError, Job, Program

# By the language's name.
_FOLDERS = {
    "python": "python",
    "pypy": "python",
    "c": "native",
    "cpp": "native",
    "java": "java",
    "javascript": "javascript",
}
_RUN_MS = 250  # for a loop that no step is counted in
_RUN_OUTPUT_BYTES = 64 * 1024
_START_CPU_S, _EACH_CPU_S = 2, 0.012  # for a whole batch
_DRIVERS = 3  # for one batch. A program that ends so many is better run the ordinary way


class Adapter(Protocol):
    """What each language's `adapter.py` provides."""

    STEP_S: float  # about what one step takes, instrumented; 0 where none is counted
    RUN_S: float  # about what a run takes before its first step

    def build(self, built: BuiltSolution) -> Program | None:
        """Returns the driver, or None if the program cannot run in one. Raises CompileError."""


class _Reply(Observation, frozen=True, gc=False):
    length: int = 0


class Driver:
    """A solution that is ready to run in batches. Any thread may use it."""

    def __init__(self, built: BuiltSolution, adapter: Adapter, program: Program) -> None:
        self._built, self._adapter, self._program = built, adapter, program

    def run(self, cases: Sequence[Case], run_s: float) -> list[Observation]:
        """Returns an observation for each case. A run is stopped after about `run_s` of steps."""
        step_s = self._adapter.STEP_S
        most_steps = int(run_s / step_s) if step_s else 0
        opening = most_steps, _RUN_MS, _RUN_OUTPUT_BYTES
        # A warm Python serves one limit.
        cpu_s = math.ceil(_START_CPU_S + len(cases) * _EACH_CPU_S)
        limits = replace(self._built.limits, cpu_s=cpu_s)
        replies = run_batch(self._built, self._program, limits, opening, cases, _Reply)
        return [
            replace(one[0], output=one[1]) if one else Observation("stopped") for one in replies
        ]

    def work_s(self, observed: Observation) -> float:
        """Estimates the time of a run from its counts, which are the same on any machine."""
        return self._adapter.RUN_S + observed.steps * self._adapter.STEP_S


def run_batch(
    built: BuiltSolution,
    program: Program,
    limits: Limits,
    opening: Sequence[int],
    cases: Sequence[Case],
    kind: type[Heading],
) -> list[tuple[Heading, bytes] | None]:
    """Returns each run's reply and output, or None if it ended its driver or was not reached."""
    first_line = " ".join(map(str, opening)).encode() + b"\n"
    inputs = (read_data(built.stdin(case)) for case in cases)
    requests = [b"%d\n%b" % (len(input), input) for input in inputs]
    limits = replace(limits, output_bytes=64 * MB)
    replies: list[tuple[Heading, bytes] | None] = []
    for _ in range(_DRIVERS):
        if not (left := requests[len(replies) :]):
            break
        request = first_line + b"".join(left)
        # Not `execute`, which drops the replies that came before a limit was passed.
        with built.runner.run(Job(program, limits, request, files=built.given)) as finished:
            output, exceeded = finished.stdout.read(limits.output_bytes), finished.run.exceeded
        read = list(islice(read_replies(output, kind), len(left)))
        replies += [*read, None] if len(read) < len(left) else read
        if exceeded in ("cpu", "wall"):
            break
    return replies + [None] * (len(cases) - len(replies))


def folder_of(built: BuiltSolution) -> str | None:
    """Returns the package of its language's driver, or None if it cannot run in batches."""
    problem = built.problem
    folder = _FOLDERS.get(built.runner.builder.language_of(built.solution).name)
    needs_more = problem.interactive or problem.io.input or problem.io.output
    return f"{__package__}.{folder}" if folder and built.compiles and not needs_more else None


def driver_of(built: BuiltSolution) -> Driver | None:
    """Returns None for a program that can only be run the ordinary way."""
    if not (folder := folder_of(built)):
        return None
    adapter = cast(Adapter, import_module(f"{folder}.adapter"))
    try:
        program = adapter.build(built)
    except (CompileError, JudgeFailure):
        return None
    return Driver(built, adapter, program) if program else None
