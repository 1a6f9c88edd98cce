"""What an archive holds, kept so that finding a problem need not read thousands of files."""

from collections.abc import Callable, Iterable
from pathlib import Path

from msgspec import Struct

from judge.model.errors import BadInput
from judge.model.wording import Wording, wording_of


class Entry(Struct, frozen=True, array_like=True):
    """Stored as a list in this order."""

    id: str
    title: str
    place: str  # relative to the archive
    source: str = ""
    cpu_s: float | None = None
    memory_bytes: int | None = None
    has_reference: bool = True
    number: str = ""  # by which it is known too, where its id does not end in one
    tags: tuple[str, ...] = ()  # as their source spells them
    level: str = ""  # as its site names it, such as Silver I, level 2 or Medium
    has_statement: bool = False
    lists: tuple[tuple[str, int], ...] = ()  # each ordered list that has it, and its place there


class Scan(Struct, frozen=True):
    entries: list[Entry]
    broken: list[Wording] = []  # why each of the problems that were left out does not load


def scan_each(paths: Iterable[Path], read: Callable[[Path], Entry]) -> Scan:
    entries, broken = [], []
    for path in paths:
        try:
            entries.append(read(path))
        except (BadInput, OSError) as error:
            broken.append(wording_of(error))
    return Scan(entries, broken)
