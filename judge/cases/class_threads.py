"""Does one step for each program of a class, side by side."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from msgspec import Struct

from judge.model.progress import OnProgress
from judge.model.wording import Wording

Item = TypeVar("Item")
Done = TypeVar("Done")


class Threads(Struct, frozen=True):
    """They are not the runner's, since the step may itself use the runner's `map`."""

    jobs: int
    on_progress: OnProgress

    def map(self, doing: Wording, do: Callable[[Item], Done], items: Sequence[Item]) -> list[Done]:
        executor, done = ThreadPoolExecutor(self.jobs + 1), list[Done]()
        try:
            for outcome in executor.map(do, items):
                done.append(outcome)
                self.on_progress(doing, len(done), len(items))
        finally:
            executor.shutdown(wait=False, cancel_futures=True)
        return done
