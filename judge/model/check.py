"""The ways to decide whether an output is right."""

from typing import Literal

from msgspec import Struct

from judge.model.source import Source

Order = Literal["given", "any", "any-depth"]


class Exact(Struct, frozen=True):
    """Byte for byte."""


class Lines(Struct, frozen=True):
    """Ignores line-end style, trailing blanks and trailing empty lines."""

    joinable: bool = False  # a line end and a single space count as the same


class Tolerance(Struct, frozen=True):
    """Either bound suffices. `relative` is a fraction of the expected number."""

    absolute: float = 0.0
    relative: float = 0.0
    covers_integers: bool = False  # ICPC's rule. Otherwise two integers must be equal.


class Tokens(Struct, frozen=True):
    """Compares what stands between runs of ASCII whitespace."""

    tolerance: Tolerance | None = None
    case_sensitive: bool = True
    space_sensitive: bool = False


class JsonValues(Struct, frozen=True):
    """Compares one JSON value with another."""

    tolerance: Tolerance | None = None
    order: Order = "given"  # "any": of the outer list's items; "any-depth": of every list's


class Doctest(Struct, frozen=True):
    """Compares what each statement of a doctest shows, as Python's values."""

    tolerance: Tolerance | None = None
    order: Order = "given"
    is_exact: bool = False  # compares the texts, as Python's own doctest does
    flags: tuple[int, ...] = ()  # none, or for each statement the options of its directive


class Unchecked(Struct, frozen=True):
    """There is no answer to compare with, so only a limit or a crash can fail the case."""


class Checker(Struct, frozen=True):
    """A program decides: after the run, or in conversation with it."""

    source: Source
    arguments: tuple[str, ...] = ()
    # The last is testlib's, on trimmed texts.
    protocol: Literal["icpc", "testlib", "testcase-ac"] = "icpc"
    interactive: bool = False
    passes: int = 1  # the most times it may have the solution run on one case
    full_score: float = 1.0  # what testlib's `quitp` is given for an output that earns all


BuiltInCheck = Exact | Lines | Tokens | JsonValues | Doctest | Unchecked
Check = BuiltInCheck | Checker
