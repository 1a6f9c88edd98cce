"""Notices a full disk. A program that cannot write may not say so, and must not be judged."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from judge.model.limits import MB
from judge.model.wording import message
from judge.runner.inherited import output_lost


class Disk:
    """The disk that a pool's runs share."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._times_full = 0

    def note_if_full(self) -> None:
        """Call it before freeing space, or a run that is still going would not learn of it."""
        usage = shutil.disk_usage(self._folder)
        if usage.total and usage.free < MB:  # a disk in memory may have no stated size
            self._times_full += 1

    @contextmanager
    def required(self) -> Iterator[None]:
        """Raises JudgeFailure after the block if the disk was full meanwhile."""
        before = self._times_full
        yield
        self.note_if_full()
        if self._times_full != before:
            raise output_lost(message("the disk is full"))
