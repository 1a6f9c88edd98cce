"""Lends slots to jobs, and sees that nothing of them outlives the judge."""

import copy
import os
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO

from msgspec import Struct

from judge.folders import remove_tree, temporary_folder
from judge.model.errors import JudgeFailure
from judge.model.run import Run
from judge.model.wording import message
from judge.runner.cancellation import Cancellation
from judge.runner.disk import Disk
from judge.runner.memory import MemoryBudget, available_bytes
from judge.runner.needs import is_plain_binary, needs_of
from judge.runner.program import Job
from judge.runner.protocol import Watcher
from judge.runner.slot import Slot

_SLOTS_A_JOB = 3  # a solution, its checker and a generator each keep a warm server


class Finished(Struct, frozen=True):
    """A run and what it wrote, there to be read until the slot is given back."""

    run: Run
    stdout: BinaryIO
    scratch: Path


class Pool:
    def __init__(self, jobs: int, *, cold: bool, sandbox: bool, portable: bool) -> None:
        self._watcher = _choose_watcher(portable)
        self._forks = self._watcher.can_fork and not cold
        self.why_no_sandbox = (
            self._watcher.why_no_sandbox() if sandbox else message("it is turned off")
        )
        self.confined = not self.why_no_sandbox
        self.memory = MemoryBudget(available_bytes)
        self._jobs = jobs
        self._held = ExitStack()
        self.folder = self._held.enter_context(temporary_folder())  # removed with the pool
        self._disk = Disk(self.folder)
        self._numbers = count()
        self._lock = threading.Lock()
        self._closed = threading.Event()
        self._all: list[Slot] = []
        self._idle: list[Slot] = []
        # Each scope has these two of its own.
        self._hidden: list[str] = []
        self.cancellation = Cancellation()

    def scope(self, hidden: Sequence[Path]) -> "Pool":
        """Shares the slots with runs that are cancelled together and cannot read `hidden`."""
        scoped = copy.copy(self)
        scoped._hidden = sorted({*self._hidden, *map(os.path.realpath, hidden)})
        scoped.cancellation = Cancellation()
        return scoped

    def use_bubblewrap(self) -> bool:
        """Uses bubblewrap in this scope and later ones. Returns False if it does not work."""
        from judge.runner.linux.watcher import IsolatedWatcher

        if works := IsolatedWatcher.works():
            self._watcher = IsolatedWatcher
        return works

    def start_slots(self, count: int) -> None:
        """Lets supervisors start while the judge is still busy with other things."""
        with self._lock:
            self._idle += [self._new_slot() for _ in range(min(count, self._jobs) - len(self._all))]

    @contextmanager
    def run(self, job: Job) -> Iterator[Finished]:
        toolchain, needs = job.program.toolchain, needs_of(job.program)
        may_be_warm = self._forks and not job.cold and not needs.cold_start
        if may_be_warm and (toolchain.forks or is_plain_binary(job.program)):
            interpreter = (toolchain, job.program.entry, job.limits, job.arguments, needs)
            purpose = interpreter if toolchain.forks else job.program.built
            with self.slot(purpose) as slot, slot.spool(job.limits.output_bytes) as stdout:
                with self.room_for(slot, job):
                    run = slot.run_warm(job, stdout)
                if run:
                    yield Finished(run, stdout, slot.scratch)
                    return
        with self.slot(None) as slot, slot.spool(job.limits.output_bytes) as stdout:
            with self.room_for(slot, job):
                run = slot.run_cold(job, stdout)
            yield Finished(run, stdout, slot.scratch)

    @contextmanager
    def room_for(self, slot: Slot, *jobs: Job) -> Iterator[None]:
        """Waits until the jobs' memory fits beside the other runs'. A full disk is an error."""
        size = sum(job.limits.memory_bytes for job in jobs)
        with self.memory.reserve(size, lambda: slot.is_stopped), self._disk.required():
            yield

    @contextmanager
    def slot(self, purpose: object) -> Iterator[Slot]:
        slot = self._take(purpose)
        slot.purpose, slot.hidden = purpose, self._hidden if self.confined else None
        try:
            with self.cancellation.stopped_by(slot.stop):
                yield slot
        finally:
            self._give_back(slot)

    def stop(self) -> None:
        """Ends every run, and refuses new ones."""
        with self._lock:
            self._closed.set()
            for slot in self._all:
                slot.stop()

    def close(self) -> None:
        for slot in self._all:
            slot.watcher.join()
        self._held.close()

    def _give_back(self, slot: Slot) -> None:
        if not (slot.is_running or slot.is_stopped):
            with suppress(OSError):  # on Windows, a virus scanner may have a file open
                slot.clear()  # now, since the temporary folder may be in memory
                with self._lock:
                    self._idle.append(slot)
                return
        self._discard(slot)

    def _discard(self, slot: Slot) -> None:
        with self._lock:
            if self._closed.is_set():
                return
            self._all.remove(slot)
        slot.stop()
        slot.watcher.join()
        self._disk.note_if_full()
        remove_tree(slot.scratch.parent)

    def _take(self, purpose: object) -> Slot:
        with self._lock:
            if self._closed.is_set():
                raise JudgeFailure.saying("the runner was closed")
            suitable = [slot for slot in self._idle if slot.purpose == purpose]
            suitable = suitable or [slot for slot in self._idle if slot.purpose is None]
            if not suitable and len(self._all) >= _SLOTS_A_JOB * self._jobs:
                suitable = self._idle[:1]
            if not suitable:
                return self._new_slot()
            self._idle.remove(suitable[-1])
            return suitable[-1]

    def _new_slot(self) -> Slot:
        self._all.append(Slot(self.folder / str(next(self._numbers)), self._watcher, self._disk))
        return self._all[-1]


def _choose_watcher(portable: bool) -> type[Watcher]:
    if sys.platform == "linux" and not portable:
        with suppress(ImportError):  # a Python built without ctypes
            from judge.runner.linux import watcher

            if watcher.is_supported():
                return watcher.LinuxWatcher
    from judge.runner.portable.watcher import PortableWatcher

    return PortableWatcher
