"""How cases earn points."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

Aggregate = Literal["all", "sum", "min", "max", "avg"]


class CaseWorth(Struct, frozen=True):
    """What one case scores where its checker names no score."""

    accepted: float | None = 1.0  # None: the checker must name one
    rejected: float = 0.0
    capped: bool = False  # the checker may not name more than `accepted`


class Group(Struct, frozen=True):
    """Cases that are scored together. By default they earn their points together or not at all."""

    name: str
    points: float | None = None  # the most it can earn; None: no bound is known
    patterns: tuple[str, ...] = ()  # globs of case names; none: whatever no other group takes
    members: tuple[str | Group, ...] | None = None  # case names and groups, in place of patterns
    aggregate: Aggregate = "all"
    worth: CaseWorth = CaseWorth()
    passes_if: Literal["all", "any", "always"] = "all"  # of its members pass
    stops: bool = True  # at the first member that fails
    counts: bool = True  # towards the points and the passing of the group around it
    requires: tuple[str, ...] = ()  # earlier groups that must pass for this one to be judged
    bounds: tuple[str, ...] = ()  # Python expressions over the fields, which `verify` checks

    @property
    def scored(self) -> bool:
        return self.points is not None or self.aggregate != "all"

    @property
    def is_by_case(self) -> bool:
        """Whether it stands for `points:`, with which each case earns its points alone."""
        return self.members is None and self.aggregate == "sum"

    def walk(self) -> Iterator[Group]:
        """This group and all within it."""
        yield self
        for member in self.members or ():
            if isinstance(member, Group):
                yield from member.walk()

    def case_names(self) -> Iterator[str]:
        for member in self.members or ():
            yield from member.case_names() if isinstance(member, Group) else [member]
