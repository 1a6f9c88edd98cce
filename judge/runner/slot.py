"""A slot is a watcher with its private folders. One program runs in it at a time."""

import os
import re
import shutil
import sys
import tempfile
import threading
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from pathlib import Path
from typing import BinaryIO

from msgspec.structs import replace

from judge.folders import empty
from judge.model.data import Readable, data_size, open_data
from judge.model.errors import JudgeFailure
from judge.model.limits import MB, Limits
from judge.model.run import Limit, Run
from judge.model.wording import message
from judge.runner.disk import Disk
from judge.runner.inherited import output_lost, require_not_cut_short
from judge.runner.needs import is_plain_binary, needs_of
from judge.runner.program import Job
from judge.runner.protocol import RunReport, RunRequest, Watcher

_MIN_STACK_BYTES = 256 * MB
_RUNTIME_STACKS = 16  # a runtime's own threads reserve a stack each: Java has about ten
_IN_MEMORY_BYTES = 64 * MB  # a larger input or output goes to disk
_LAST_OUTPUT_S = 10
_LAST_OUTPUT_BYTES = 1024
# Windows looks for a program's libraries on PATH, and has no usual place for them.
_SYSTEM_PATH = os.get_exec_path() if os.name == "nt" else ["/usr/local/bin", os.defpath]
_NEAR = 0.9  # of a limit: what a warm run may use, start-up included, and still be believed


class Slot:
    def __init__(self, folder: Path, watcher: type[Watcher], disk: Disk) -> None:
        self.scratch, self._program, self._spool = (folder / part for part in ("work", "src", "io"))
        for part in (self.scratch, self._program, self._spool):
            part.mkdir(parents=True)
        self.watcher = watcher(folder)
        self._disk = disk
        self.purpose: object = None  # what its warm server was started for
        self.hidden: list[str] | None = None  # set by each borrower. None: unconfined
        self.is_running = self.is_stopped = False
        self._staged: dict[str, bytes] = {}
        self._requests: deque[tuple[object, RunRequest]] = deque(maxlen=2)  # `stress` alternates

    def stop(self) -> None:
        """Ends its run and its watcher, for good. Any thread may call it."""
        if not self.is_stopped:
            self.is_stopped = True
            self.watcher.stop()

    @contextmanager
    def spool(self, most_bytes: int) -> Iterator[BinaryIO]:
        """Opens a file with no name. One in memory is several times quicker to make."""
        if sys.platform == "linux" and _fits_in_memory(most_bytes):
            with open(os.memfd_create("stream"), "w+b") as in_memory:
                yield in_memory
            return
        with tempfile.TemporaryFile(dir=self._spool) as on_disk:
            try:
                yield on_disk
            finally:
                self._disk.note_if_full()

    def clear(self) -> None:
        """Removes what the last run left in its working folder."""
        if os.listdir(self.scratch):
            self._disk.note_if_full()
            empty(self.scratch)

    def run_cold(self, job: Job, stdout: BinaryIO) -> Run:
        return self._run(job, stdout, warm=False)[0]

    def run_warm(self, job: Job, stdout: BinaryIO) -> Run | None:
        """Returns None if only a cold start can tell: near a limit, or if the server died."""
        try:
            run, report = self._run(job, stdout, warm=True)
        except JudgeFailure:
            return None
        return None if run.warm and not run.exceeded and _is_near(report, job.limits) else run

    def start(
        self, job: Job, stdin: int, stdout: int, *, warm: bool, partners: tuple[int, ...] = ()
    ) -> int:
        program = job.program
        if not program.built and program.files != self._staged:
            self._stage(program.files)
        _fill(self.scratch, job.files)
        given_bytes = sum(map(data_size, job.files.values()))
        # From one case to the next, usually only the input differs.
        setup = (replace(job, stdin=b"", files={}), given_bytes, self.hidden, warm, partners)
        request = next((made for made_for, made in self._requests if made_for == setup), None)
        if not request:
            request = self._request(job, given_bytes, warm, partners)
            self._requests.append((setup, request))
        self.is_running = True
        return self.watcher.start(request, stdin, stdout)

    def conclude(self, job: Job, report: RunReport, output_bytes: int, last_output: bytes) -> Run:
        self.is_running = False
        stderr = report["stderr"].decode(errors="replace")
        if stderr:
            stderr = job.program.in_users_terms(
                stderr.replace(os.linesep, "\n"), job.program.built or self._program
            )
        run = Run(
            cpu_s=report["cpu_s"],
            wall_s=report["wall_s"],
            memory_bytes=report["memory_bytes"],
            status=report["status"],
            exceeded=_exceeded(job, report, output_bytes, stderr),
            stderr=stderr,
            confined=self.hidden is not None,
            warm=report["startup_memory_bytes"] > 0,
        )
        require_not_cut_short(job, run, output_bytes, last_output)
        return run

    def _stage(self, files: dict[str, bytes]) -> None:
        """A warm interpreter opens its script only after forking, so it can run any program."""
        has_the_names, self._staged = files.keys() == self._staged.keys(), {}
        if has_the_names:  # as in `stress`, where making a file anew would be a tenth of each run
            for name, content in files.items():
                with open(self._program / name, "r+b") as file:
                    file.truncate(file.write(content))
        else:
            empty(self._program)
            _fill(self._program, dict(files))
        if self.hidden is not None:  # an unconfined program could rewrite itself
            self._staged = files

    def _run(self, job: Job, stdout: BinaryIO, *, warm: bool) -> tuple[Run, RunReport]:
        is_piped = needs_of(job.program).output_pipe
        with (
            self._stdin(job.stdin) as stdin,
            _pipe_into(stdout, job.limits) if is_piped else nullcontext(stdout.fileno()) as output,
        ):
            self.start(job, stdin.fileno(), output, warm=warm)
            report = self.watcher.wait()
        size = os.fstat(stdout.fileno()).st_size
        last_output = b""
        if report["status"]:
            os.lseek(stdout.fileno(), max(0, size - _LAST_OUTPUT_BYTES), os.SEEK_SET)
            last_output = os.read(stdout.fileno(), _LAST_OUTPUT_BYTES)
        os.lseek(stdout.fileno(), 0, os.SEEK_SET)
        return self.conclude(job, report, size, last_output), report

    def _request(
        self, job: Job, given_bytes: int, warm: bool, partners: tuple[int, ...]
    ) -> RunRequest:
        program = job.program
        folder = program.built or self._program
        command = program.expand(folder, job.limits, job.stack_bytes)
        arguments = [word.replace("{scratch}", str(self.scratch)) for word in job.arguments]
        stack_bytes = max(job.limits.memory_bytes, _MIN_STACK_BYTES)
        needs = needs_of(program)
        reservable_bytes = 2 * job.limits.memory_bytes + _RUNTIME_STACKS * stack_bytes
        return {
            "command": [*command, *arguments],
            "environment": self._environment(job),
            "scratch": str(self.scratch),
            "cpu_s": job.limits.cpu_s,
            "wall_s": job.limits.wall_s,
            "memory_bytes": job.limits.memory_bytes,
            "output_bytes": job.limits.output_bytes,
            # Rounded up, so that one warm checker serves cases of different sizes.
            "scratch_bytes": job.scratch_bytes * (1 + -(-given_bytes // job.scratch_bytes)),
            "stack_bytes": job.stack_bytes or stack_bytes,
            "reservable_bytes": None if needs.many_threads or needs.sanitizer else reservable_bytes,
            "shared_memory": needs.shared_memory,
            "readable": None if self.hidden is None else [*program.toolchain.readable, str(folder)],
            "hidden": self.hidden or [],
            "spool": str(self._spool),
            "warm": warm,
            "plain_binary": is_plain_binary(program),
            "keeps_first_errors": job.keeps_first_errors,
            "partners": list(partners),
        }

    def _environment(self, job: Job) -> dict[str, str]:
        toolchain = job.program.toolchain
        return {
            "PATH": os.pathsep.join([str(toolchain.tool.parent), *_SYSTEM_PATH]),
            "LANG": "C.UTF-8",
            **dict.fromkeys(["HOME", "TMPDIR", "TEMP", "TMP"], str(self.scratch)),
            # The leak check needs ptrace, which the sandbox denies. A leak is no wrong answer.
            **({"ASAN_OPTIONS": "detect_leaks=0"} if needs_of(job.program).sanitizer else {}),
            # Windows programs do not start without it.
            **{name: os.environ[name] for name in ["SYSTEMROOT"] if name in os.environ},
            **job.environment(self.scratch),
        }

    @contextmanager
    def _stdin(self, data: Readable) -> Iterator[BinaryIO]:
        """Yields a copy, which can be reopened as /dev/stdin and leads nowhere near the answer."""
        with ExitStack() as held:
            with open_data(data) as original:
                copy = held.enter_context(self.spool(original.seek(0, os.SEEK_END)))
                original.seek(0)
                shutil.copyfileobj(original, copy)
            copy.flush()
            os.lseek(copy.fileno(), 0, os.SEEK_SET)
            yield copy


@contextmanager
def _pipe_into(file: BinaryIO, limits: Limits) -> Iterator[int]:
    """Yields a pipe's writing end. The other end is closed once the output limit is passed."""
    reader, writer = os.pipe()
    errors: list[OSError] = []

    def copy() -> None:
        try:
            while file.tell() <= limits.output_bytes and (chunk := os.read(reader, 1 << 16)):
                file.write(chunk)
            file.flush()
        except OSError as error:
            errors.append(error)
        finally:
            os.close(reader)

    copying = threading.Thread(target=copy, daemon=True)
    copying.start()
    try:
        yield writer
    finally:
        os.close(writer)
        copying.join(_LAST_OUTPUT_S)
    if errors or copying.is_alive():
        raise output_lost(errors or message("a process holds it open"))


def _fits_in_memory(most_bytes: int) -> bool:
    return hasattr(os, "memfd_create") and most_bytes <= _IN_MEMORY_BYTES


def _fill(folder: Path, files: dict[str, Readable]) -> None:
    for name, data in files.items():
        path = folder / name
        (path if name.endswith("/") else path.parent).mkdir(parents=True, exist_ok=True)
        if not name.endswith("/"):
            with open_data(data) as original, open(path, "wb", opener=_executable) as copy:
                shutil.copyfileobj(original, copy)


def _executable(path: str, flags: int) -> int:
    return os.open(path, flags, 0o700)


def _exceeded(job: Job, report: RunReport, output_bytes: int, stderr: str) -> Limit | None:
    """Returns the limit that was passed, even if that happened after the last sample."""
    refusal = job.program.toolchain.language.out_of_memory
    if output_bytes > job.limits.output_bytes:
        return "output"
    if report["killed_for"]:
        return report["killed_for"]
    if report["memory_bytes"] > job.limits.memory_bytes:
        return "memory"
    if report["status"] and refusal and re.search(refusal, stderr):
        return "memory"
    return "cpu" if report["cpu_s"] > job.limits.cpu_s else None


def _is_near(report: RunReport, limits: Limits) -> bool:
    return (
        report["cpu_s"] + report["startup_cpu_s"] > _NEAR * limits.cpu_s
        or report["memory_bytes"] + report["startup_memory_bytes"] > _NEAR * limits.memory_bytes
    )
