"""Keeps what was learnt of a validator beside its build, so that a later command starts at once."""

from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Generic, TypeVar

from msgspec import DecodeError, msgpack

from judge.runner.build import cache
from judge.runner.pool import Pool
from judge.runner.program import Program

Learnt = TypeVar("Learnt")

_FILE = "learnt"


class LearntStore(Generic[Learnt]):
    def __init__(self, pool: Pool, chooser: Program, origins: object, kind: type[Learnt]) -> None:
        """`origins` is all that it comes from, besides the build."""
        self._key = cache.key_of(chooser, (_FILE, chooser.built, origins), pool)
        self._kind = kind

    def load(self) -> Learnt | None:
        with suppress(OSError, DecodeError):
            if entry := cache.find(self._key):
                return msgpack.decode((entry.folder / _FILE).read_bytes(), type=self._kind)
        return None

    def save(self, learnt: Learnt) -> None:
        with suppress(OSError), TemporaryDirectory() as folder:
            Path(folder, _FILE).write_bytes(msgpack.encode(learnt))
            cache.store(self._key, cache.Record(), Path(folder))
