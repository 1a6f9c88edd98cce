"""A survey tries `judge` on some real sets, and yields how each trial ended."""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

WORKERS = 2


@dataclass(frozen=True)
class Trial:
    """One page or solution, counted in one row. A row exists once a trial names it."""

    row: str
    subject: Path
    miss: str | None  # None is a success. Otherwise it is a word or two, such as "WA".
    evidence: str = ""  # It is printed for a reader to check, also after a success.
    seconds: float | None = None  # A row of these shows their median.


@dataclass(frozen=True)
class Survey:
    """`trials` is called with a `Judge`, a `Sample`, and the path in each variable of `needs`."""

    name: str
    needs: tuple[str, ...]
    trials: Callable[..., Iterator[Trial]]

    @property
    def unset(self) -> list[str]:
        return [variable for variable in self.needs if not os.environ.get(variable)]

    @property
    def paths(self) -> list[Path]:
        return [Path(os.environ[variable]).absolute() for variable in self.needs]


def in_parallel(tried: Callable[[Path], list[Trial]], subjects: Iterable[Path]) -> Iterator[Trial]:
    """Yields the trials of each subject, in order. `tried` must keep to one core."""
    with ThreadPoolExecutor(WORKERS) as pool:
        for trials in pool.map(tried, subjects):
            yield from trials
