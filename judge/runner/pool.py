"""Lends slots to jobs, and sees that nothing of them outlives the judge."""

import os
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from msgspec import Struct

from judge.model.errors import JudgeFailure
from judge.model.run import Run
from judge.runner.program import Job
from judge.runner.protocol import Watcher
from judge.runner.scratch import make_session_folder, remove_tree
from judge.runner.slot import Slot

_SLOTS_A_JOB = 3  # a solution, its checker and a generator each keep a warm interpreter


class Finished(Struct, frozen=True):
    """A run and what it wrote, there to be read until the slot is given back."""

    run: Run
    stdout: BinaryIO
    scratch: Path


class Pool:
    def __init__(self, jobs: int, hidden: Sequence[Path], *, sandbox: bool, portable: bool) -> None:
        self._watcher = _choose_watcher(portable)
        self.can_fork = self._watcher.can_fork
        self.confined = sandbox and self._watcher.can_confine()
        self._hidden = [os.path.realpath(path) for path in hidden] if self.confined else None
        self._jobs = jobs
        self._folder = make_session_folder()
        self._lock = threading.Lock()
        self._closed = False
        self._all: list[Slot] = []
        self._idle: list[Slot] = []

    def start_slots(self, count: int) -> None:
        """Lets supervisors boot while the judge is still busy with other things."""
        with self._lock:
            self._idle += [self._new_slot() for _ in range(min(count, self._jobs) - len(self._all))]

    @contextmanager
    def run(self, job: Job, *, warm: bool) -> Iterator[Finished]:
        warm = warm and job.program.toolchain.forks and self.can_fork
        purpose = (job.program.toolchain.tool, job.program.entry, job.limits, job.arguments)
        if warm:
            with self.slot(purpose) as slot, slot.spool(job.limits.output_bytes) as stdout:
                run = slot.run_warm(job, stdout)
                if run:
                    yield Finished(run, stdout, slot.scratch)
                    return
        with self.slot(None) as slot, slot.spool(job.limits.output_bytes) as stdout:
            yield Finished(slot.run_cold(job, stdout), stdout, slot.scratch)

    @contextmanager
    def slot(self, purpose: object) -> Iterator[Slot]:
        slot = self._take(purpose)
        slot.serves = purpose
        try:
            yield slot
        finally:
            if slot.is_running:  # abandoned midway
                slot.watcher.stop()
            else:
                with self._lock:
                    self._idle.append(slot)

    def stop(self) -> None:
        """Ends every run, and refuses new ones."""
        with self._lock:
            self._closed = True
        for slot in self._all:
            slot.watcher.stop()

    def close(self) -> None:
        for slot in self._all:
            slot.watcher.join()
        remove_tree(self._folder)

    def _take(self, purpose: object) -> Slot:
        with self._lock:
            if self._closed:
                raise JudgeFailure("the runner was closed")
            suitable = [slot for slot in self._idle if slot.serves == purpose]
            suitable = suitable or [slot for slot in self._idle if slot.serves is None]
            if not suitable and len(self._all) >= _SLOTS_A_JOB * self._jobs:
                suitable = self._idle[:1]
            if not suitable:
                return self._new_slot()
            self._idle.remove(suitable[-1])
            return suitable[-1]

    def _new_slot(self) -> Slot:
        self._all.append(Slot(self._folder / str(len(self._all)), self._watcher, self._hidden))
        return self._all[-1]


def _choose_watcher(portable: bool) -> type[Watcher]:
    if sys.platform == "linux" and not portable:
        from judge.runner.linux import watcher

        if watcher.is_supported():
            return watcher.LinuxWatcher
    from judge.runner.portable.watcher import PortableWatcher

    return PortableWatcher
