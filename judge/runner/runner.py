"""The runner's front door."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from msgspec import Struct

from judge.model.source import Language
from judge.runner.builder import Builder
from judge.runner.pool import Finished, Pool
from judge.runner.program import Job

if TYPE_CHECKING:
    from judge.runner.conversation import Conversation

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")

_AHEAD_A_JOB = 8  # items queued, so that one slow item does not leave the other cores idle


class RunOptions(Struct, frozen=True, kw_only=True):
    languages: tuple[Language, ...]
    jobs: int | None = None  # None: one for each usable core
    cold: bool = False
    sandbox: bool = True
    portable: bool = False
    hidden: tuple[Path, ...] = ()  # unreadable even where they lie inside a language's runtime


class Runner:
    """Builds and runs programs from any thread. No process or folder outlives its `with` block."""

    def __init__(self, options: RunOptions) -> None:
        self.options = options
        self.jobs = options.jobs or usable_cores()
        hidden = (*options.hidden, Path.home())
        self.pool = Pool(self.jobs, hidden, sandbox=options.sandbox, portable=options.portable)
        self.builder = Builder(options.languages, self.pool)
        self._workers = ThreadPoolExecutor(self.jobs)
        self._stragglers: list[Future[Any]] = []

    def __enter__(self) -> "Runner":
        return self

    def __exit__(self, *_: object) -> None:
        self._workers.shutdown(wait=False, cancel_futures=True)
        self.pool.stop()
        self._workers.shutdown()
        self.pool.close()

    def run(self, job: Job) -> AbstractContextManager[Finished]:
        return self.pool.run(job, warm=not self.options.cold)

    def converse(
        self, guest: Job, host: Job, patient: int
    ) -> "AbstractContextManager[Conversation]":
        from judge.runner.conversation import converse

        return converse(self.pool, guest, host, patient)

    def map(
        self, work: Callable[[Item], Outcome], items: Iterable[Item]
    ) -> Generator[Outcome, None, None]:
        """Works on `jobs` items at a time and yields in their order. `work` must not call `map`."""
        pending: deque[Future[Outcome]] = deque()
        try:
            for item in items:
                pending.append(self._workers.submit(work, item))
                if len(pending) >= _AHEAD_A_JOB * self.jobs:
                    yield pending.popleft().result()
            while pending:
                yield pending.popleft().result()
        finally:
            begun = [future for future in reversed(pending) if not future.cancel()]
            self._stragglers = [one for one in [*self._stragglers, *begun] if not one.done()]

    def settle(self) -> None:
        """Waits for work that an abandoned `map` had begun, so that timing can start in quiet."""
        wait(self._stragglers)


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
