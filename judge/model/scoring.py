"""Points."""

from msgspec import Struct


class Group(Struct, frozen=True):
    """Cases that earn their points together or not at all."""

    name: str
    points: float
    patterns: tuple[str, ...] = ()  # globs of case names; none: whatever no other group takes
