"""Two programs, each reading what the other writes.

The judge stands between them, to record what is said and to know for certain who ended first:
neither sees the end of its input until the other's end has been noted.
"""

import os
import threading
from collections import deque
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path

from msgspec import Struct

from judge.model.run import Run
from judge.runner.pool import Pool
from judge.runner.program import Job
from judge.runner.protocol import RunReport
from judge.runner.slot import Slot

_KEPT_CHUNKS = 200
_KEPT_CHUNK_BYTES = 4096


class Conversation(Struct, frozen=True):
    solution: Run
    interactor: Run
    interactor_ended_first: bool
    said: tuple[tuple[bool, bytes], ...]  # the last chunks; True where the interactor spoke
    interactor_scratch: Path


@contextmanager
def converse(
    pool: Pool, solution_job: Job, interactor_job: Job, accepting_status: int
) -> Iterator[Conversation]:
    """The solution is not charged for the time it waits while the interactor computes.

    It is killed if it outlives an interactor that did not exit with `accepting_status`.
    """
    said: deque[tuple[bool, bytes]] = deque(maxlen=_KEPT_CHUNKS)
    ended: list[_Party] = []
    with pool.slot(None) as solution_slot, pool.slot(None) as interactor_slot:
        solution, interactor = (
            _Party(solution_job, solution_slot, False),
            _Party(interactor_job, interactor_slot, True),
        )
        threads = ThreadPoolExecutor(3)

        def wait_for_interactor() -> RunReport:
            report = interactor.wait(ended)
            if report["status"] != accepting_status:
                solution_slot.watcher.kill()
            return report

        try:
            relays = [
                threads.submit(a.relay_to, b, said)
                for a, b in [(solution, interactor), (interactor, solution)]
            ]
            with pool.room_for(solution_slot, solution_job, interactor_job):
                interactor_pid = interactor.start()
                solution.start(interactor_pid, solution.relay_thread(), interactor.relay_thread())
                interactor_end = threads.submit(wait_for_interactor)
                solution_report, interactor_report = solution.wait(ended), interactor_end.result()
            for relay in relays:
                relay.result()
        finally:
            solution.close_streams()
            interactor.close_streams()
            threads.shutdown(wait=False)
        runs = solution.conclude(solution_report), interactor.conclude(interactor_report)
        yield Conversation(*runs, ended[0] is interactor, tuple(said), interactor_slot.scratch)


class _Party:
    def __init__(self, job: Job, slot: Slot, is_interactor: bool) -> None:
        self._job, self._slot, self._is_interactor = job, slot, is_interactor
        stdin, self._to_stdin = os.pipe()
        self._from_stdout, stdout = os.pipe()
        self._held = [stdin, stdout]
        self._output_bytes, self._last_output = 0, b""
        self._relay_id = 0
        self._relaying = threading.Event()

    def start(self, *partners: int) -> int:
        stdin, stdout = self._held
        return self._slot.start(self._job, stdin, stdout, warm=False, partners=partners)

    def wait(self, ended: list["_Party"]) -> RunReport:
        try:
            return self._slot.watcher.wait()
        finally:
            ended.append(self)
            self.close_streams()

    def conclude(self, report: RunReport) -> Run:
        return self._slot.conclude(self._job, report, self._output_bytes, self._last_output)

    def close_streams(self) -> None:
        with suppress(IndexError):
            while True:
                os.close(self._held.pop())

    def relay_thread(self) -> int:
        self._relaying.wait()
        return self._relay_id

    def relay_to(self, listener: "_Party", said: deque[tuple[bool, bytes]]) -> None:
        self._relay_id = threading.get_native_id()
        self._relaying.set()
        try:
            while self._output_bytes <= self._job.limits.output_bytes:
                chunk = os.read(self._from_stdout, 1 << 16)
                if not chunk:
                    break
                self._output_bytes += len(chunk)
                self._last_output = (self._last_output + chunk)[-_KEPT_CHUNK_BYTES:]
                said.append((self._is_interactor, chunk[:_KEPT_CHUNK_BYTES]))
                with suppress(OSError):  # the listener has ended, which is no fault of the speaker
                    while chunk:
                        chunk = chunk[os.write(listener._to_stdin, chunk) :]
        finally:
            os.close(self._from_stdout)
            os.close(listener._to_stdin)
