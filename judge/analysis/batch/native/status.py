"""Runs a C++ program on many inputs with no second build, by loading our driver as a library."""

from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from judge.analysis.batch.native.linking import can_link, with_variable
from judge.inputs.replies import read_replies
from judge.runner.build.cached import built_folder
from judge.runner.pool import Pool
from judge.runner.program import CompileError, Job, Program

_LIBRARY = "judge_driver.so"
_SOURCES = ("driver.c", "status.c")
_RUN_MS, _RUN_OUTPUT_BYTES = 250, 4096


class _Reply(Struct):
    length: int
    ending: str
    status: int


def exit_statuses(pool: Pool, job: Job, inputs: Sequence[bytes]) -> list[int | None]:
    """Returns None for each input that needs an ordinary run, such as one that takes long."""
    statuses: list[int | None] = []
    if library := _library(job.program, pool):
        program = with_variable(job.program, f"LD_PRELOAD=./{_LIBRARY}")
        # Each fork would otherwise look up the C++ library's functions again.
        program = with_variable(program, "LD_BIND_NOW=1")
        request = b"0 %d %d\n" % (_RUN_MS, _RUN_OUTPUT_BYTES)
        request += b"".join(b"%d\n%b" % (len(input), input) for input in inputs)
        batch = replace(job, program=program, stdin=request, files=job.files | {_LIBRARY: library})
        with pool.run(batch) as finished:
            replies = read_replies(finished.stdout.read(job.limits.output_bytes), _Reply)
        statuses = [
            None if reply.ending == "stopped" or reply.status < 0 else reply.status
            for reply, _ in replies
        ]
    return (statuses + [None] * len(inputs))[: len(inputs)]


def _library(like: Program, pool: Pool) -> bytes | None:
    """All programs share its cached build."""
    if like.toolchain.language.name != "cpp" or not can_link(like):
        return None
    files = {name: Path(__file__).with_name(name).read_bytes() for name in (*_SOURCES, "driver.h")}
    sources = (word for name in _SOURCES for word in ("-x", "c", name))
    command = ("{tool}", "-O2", "-shared", "-fPIC", "-o", _LIBRARY, *sources)
    toolchain = replace(like.toolchain, language=replace(like.toolchain.language, build=command))
    ours = replace(like, toolchain=toolchain, files=files, entry=_SOURCES[0], shown={}, built=None)
    try:
        return (built_folder(ours, pool, None) / _LIBRARY).read_bytes()
    except CompileError:
        return None
