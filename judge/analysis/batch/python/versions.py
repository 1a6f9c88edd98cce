"""Runs many versions of one Python program in one sandboxed job, each on a few small inputs.

The job never sees an answer. As in any batch, a version may see what an earlier one left behind,
so this only picks out versions for the ordinary judge.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import Literal

from msgspec import DecodeError, Struct, json
from msgspec.structs import replace

from judge.analysis.batch.python.adapter import with_driver
from judge.analysis.batch.run import folder_of
from judge.judging.programs import BuiltSolution
from judge.model.data import read_data
from judge.model.limits import MB
from judge.model.problem import Case
from judge.runner.program import Job, Program

_OUTPUT_BYTES = 16 * 1024  # of one run
_JOB_CPU_S = 5
_JOB_MEMORY_BYTES = 256 * MB
_JOBS = 8  # for one batch, since a version may end its job
_LEAST_RUN_S = 0.05  # for work inside built-ins, which takes no steps

# About what each takes on one slow core.
_JOB_S, _RUN_S, _STEP_S, _COMPILED_CHARACTER_S = 0.006, 1.5e-4, 2.5e-7, 8e-7


class VersionRun(Struct, frozen=True, array_like=True, gc=False):
    # "stopped": by its steps or its output. "not run": it does not compile, or has timed out.
    ending: Literal["returned", "crashed", "stopped", "timed out", "not run"]
    text: str = ""  # its output as Latin-1, or the type of its exception
    steps: int = 0  # lines run
    last_line: int = 0
    lines: tuple[int, ...] = ()


Input = tuple[Case, int]  # with the most steps that a run may take
Version = tuple[str, Sequence[int]]  # the text of the first file, and the indexes of its inputs


class VersionDriver:
    """Any thread may use it."""

    def __init__(self, built: BuiltSolution, program: Program) -> None:
        self._built, self._program = built, program
        memory_bytes = min(built.limits.memory_bytes, _JOB_MEMORY_BYTES)
        self._limits = replace(
            built.limits, cpu_s=_JOB_CPU_S, memory_bytes=memory_bytes, output_bytes=64 * MB
        )

    def run(
        self, versions: Sequence[Version], inputs: Sequence[Input]
    ) -> tuple[list[list[VersionRun]], float]:
        """Returns each version's run on each of its inputs, and an estimate of the work."""
        used = {index: inputs[index] for _, indexes in versions for index in indexes}
        given = {
            index: (read_data(self._built.stdin(case)).decode("latin-1"), steps)
            for index, (case, steps) in used.items()
        }
        most_s = _LEAST_RUN_S + 2 * _STEP_S * max(steps for _, steps in used.values())
        opening = b"0 %d %d\n" % (most_s * 1000, _OUTPUT_BYTES)
        replies: list[list[VersionRun]] = []
        work_s = 0.0
        for _ in range(_JOBS):
            if not (left := versions[len(replies) :]):
                break
            read = list(islice(self._replies(opening + json.encode([given, left])), len(left)))
            replies += [*read, [VersionRun("timed out")]] if len(read) < len(left) else read
            work_s += _JOB_S
        replies += [[]] * (len(versions) - len(replies))
        work_s += sum(len(text) for text, _ in versions) * _COMPILED_CHARACTER_S
        for run in (run for runs in replies for run in runs):
            work_s += most_s if run.ending == "timed out" else _RUN_S + run.steps * _STEP_S
        not_run = [VersionRun("not run")] * len(inputs)
        pairs = zip(replies, versions, strict=True)
        return [(runs + not_run)[: len(indexes)] for runs, (_, indexes) in pairs], work_s

    def _replies(self, request: bytes) -> Iterator[list[VersionRun]]:
        job = Job(self._program, self._limits, request, files=self._built.given)
        with self._built.runner.run(job) as finished:
            output = finished.stdout.read(self._limits.output_bytes)
        with suppress(DecodeError):  # the last is cut short if its version ended the job
            for line in output.splitlines():
                yield json.decode(line, type=list[VersionRun])


def version_driver(built: BuiltSolution) -> VersionDriver | None:
    """Returns None for another language, or a program that can only be run the ordinary way."""
    program = with_driver(built, "", {}, "versions") if folder_of(built) == __package__ else None
    return VersionDriver(built, program) if program else None
