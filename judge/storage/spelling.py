"""Finds a name however its Hangul and its spaces are stored.

macOS stores each syllable as separate letters, and an archive made there keeps them so. The name
looks the same, but on Linux and Windows it differs from the one that people type.
"""

import os
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from judge.model.source import NAME_SPACE


def stored_name(typed: str, names: Iterable[str]) -> str:
    """Returns the name that reads like `typed`, or `typed` itself if it is there or none does."""
    wanted = _as_typed(typed)
    alike = [name for name in names if _as_typed(name) == wanted]
    return alike[0] if alike and typed not in alike else typed


def stored_path(typed: str) -> str:
    """Returns the path with each of its parts as the disk spells it."""
    if (typed.isascii() and " " not in typed) or os.path.lexists(typed):
        return typed
    head, name = os.path.split(typed)
    if head == typed:  # a drive that is not there
        return typed
    parent = stored_path(head)
    with suppress(OSError, ValueError):
        name = stored_name(name, os.listdir(parent or "."))
    return typed if (parent, name) == os.path.split(typed) else os.path.join(parent, name)


def stored_at(path: Path) -> Path:
    return Path(stored_path(str(path)))


def _as_typed(name: str) -> str:
    return unicodedata.normalize("NFC", name).replace(NAME_SPACE, " ")
