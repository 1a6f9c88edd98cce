"""What an archive holds, kept so that finding a problem need not read thousands of files."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Literal, get_args

from msgspec import Struct

from judge.model.errors import BadInput
from judge.model.wording import Wording, wording_of

# What an archive brings, in the order in which the layers of one id are joined.
Kind = Literal["programs", "saved", "lists"]
KINDS = get_args(Kind)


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
    has_answers: bool = True  # some input comes with its answer
    has_inputs: bool = True  # more inputs can be made, for a reference to answer
    needs_checker: bool = False

    @property
    def can_be_judged(self) -> bool:
        has_cases = self.has_answers or (self.has_reference and self.has_inputs)
        return has_cases and not self.needs_checker


class Contents(Struct, frozen=True):
    """What a saved folder adds to a problem.

    It is a copy, so that a user who edits a solution there does not change the reference.
    """

    statement: str = ""
    examples: list[tuple[bytes, bytes]] = []
    solutions: dict[str, bytes] = {}  # by the file's name


class Scan(Struct, frozen=True):
    entries: list[Entry]
    broken: list[Wording] = []  # why each of the problems that were left out does not load
    skipped: int = 0  # problems of a site or a kind that we do not judge, such as SQL
    contents: dict[str, Contents] = {}  # by place
    kind: Kind = "programs"


def scan_each(paths: Iterable[Path], read: Callable[[Path], Entry]) -> Scan:
    entries, broken = [], []
    for path in paths:
        try:
            entries.append(read(path))
        except (BadInput, OSError) as error:
            broken.append(wording_of(error))
    return Scan(entries, broken)
