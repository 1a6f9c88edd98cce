"""What an input holds, in its order. Whatever is not known to be true is left empty."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Literal, TypeAlias

from msgspec import Struct

from judge.model.wording import Wording


class Value(Struct, frozen=True):
    """For a word or a text, the bounds are those of its length. Only a text may have spaces."""

    name: str
    kind: Literal["integer", "decimal", "word", "text"]
    least: str = ""
    most: str = ""
    letters: tuple[str, ...] = ()  # single ones, and ranges such as a-z
    options: tuple[str, ...] = ()
    pattern: str = ""


class Condition(Struct, frozen=True):
    """It holds for the values that were read before it."""

    text: Wording


class Repeat(Struct, frozen=True):
    body: tuple[Step, ...]
    times: str = ""
    index: str = ""  # the name by which the body refers to the round, from 1
    may_stop: bool = False  # before `times` is reached
    until: Wording = ""


class Branch(Struct, frozen=True):
    condition: Wording
    then: tuple[Step, ...]
    otherwise: tuple[Step, ...] | None  # None: the condition must hold


class Line(Struct, frozen=True):
    items: tuple[Step, ...]


class Mark(Struct, frozen=True):
    kind: Literal["line end", "last line end", "break", "continue", "return", "unknown"]


LINE_END = Mark("line end")
LAST_LINE_END = Mark("last line end")  # only in the last round of its loop
BREAK, CONTINUE, RETURN = Mark("break"), Mark("continue"), Mark("return")
UNKNOWN = Mark("unknown")  # we cannot tell what is read from here on

Step: TypeAlias = Value | Condition | Repeat | Branch | Line | Mark


class Outline(Struct, frozen=True):
    steps: tuple[Step, ...]
    has_more_checks: bool = False
    complaints: tuple[str, ...] = ()  # what the validator says when one of those checks fails

    @property
    def is_whole(self) -> bool:
        return UNKNOWN not in every_step(self.steps)


def every_step(steps: Iterable[Step]) -> Iterator[Step]:
    for step in steps:
        yield step
        match step:
            case Repeat(body=inner) | Line(items=inner):
                yield from every_step(inner)
            case Branch():
                yield from every_step(step.then + (step.otherwise or ()))


def has_values(*steps: Step) -> bool:
    return any(isinstance(step, Value) for step in every_step(steps))
