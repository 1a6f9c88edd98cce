"""Proposes simpler values of the same types: fewer items first, then smaller ones."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from judge.inputs.calls.call import CONTAINERS, items_of, scalars_in, written
from judge.inputs.calls.shape import Shape

_MOST_CUTS = 64  # of one length
_MOST_VALUES = 50  # that are each changed wherever they stand
_SMALL = range(4)


def with_fewer_items(shape: Shape | None, value: Any) -> Iterator[Any]:
    if isinstance(value, str):
        yield from _cuts(value)
    elif isinstance(value, CONTAINERS):
        if not (shape and shape.fields):
            yield from map(type(value), _cuts(items_of(value)))
        yield from _in_each_item(shape, value, with_fewer_items)


def with_one_simpler(shape: Shape | None, value: Any) -> Iterator[Any]:
    if isinstance(value, CONTAINERS):
        yield from _in_each_item(shape, value, with_one_simpler)
    elif isinstance(value, str) and shape:
        yield from sorted(shape.words, key=len)[:3]
        for letter in sorted(set(value)) if shape.letters else ():
            yield value.replace(letter, shape.letters[0])
    elif type(value) in (int, float):
        least = [min(shape.numbers, key=abs)] if shape and shape.numbers else []
        yield from _simpler_numbers(value, *least)


def with_equal_ones_simpler(_: Shape | None, value: Any) -> Iterator[Any]:
    """A failure may need two numbers to be equal, or only to be in some order."""
    numbers = sorted({one for one in scalars_in(value) if type(one) is int})
    for first in 0, 1:
        yield _with_integers(value, {number: rank for rank, number in enumerate(numbers, first)})
    for number in numbers[:_MOST_VALUES]:
        yield from (_with_integers(value, {number: one}) for one in _simpler_numbers(number))


def _cuts(items: Any) -> Iterator[Any]:
    length = len(items)
    while length:
        starts = range(0, len(items), length)[:_MOST_CUTS]
        yield from (items[:start] + items[start + length :] for start in starts)
        length //= 2


def _simpler_numbers(number: Any, *others: float) -> Iterator[Any]:
    sign = -1 if number < 0 else 1
    nearer = -number, int(number), sign * (abs(number) // 2), number - sign, -1
    simpler = (type(number)(one) for one in (*_SMALL, *others, *nearer))
    return (
        one
        for one in simpler
        if (len(written(one)), abs(one)) < (len(written(number)), abs(number))
    )


def _in_each_item(
    shape: Shape | None, value: Any, propose: Callable[[Shape | None, Any], Iterator[Any]]
) -> Iterator[Any]:
    items, shapes = items_of(value), [one for one, _ in shape.parts(value)] if shape else []
    for at, item in enumerate(items):
        for other in propose(shapes[at] if at < len(shapes) else None, item):
            with suppress(ValueError):  # a dict's pair has lost a half
                yield type(value)([*items[:at], other, *items[at + 1 :]])


def _with_integers(value: Any, changes: dict[int, int]) -> Any:
    if isinstance(value, CONTAINERS):
        return type(value)(_with_integers(one, changes) for one in items_of(value))
    return changes.get(value, value) if type(value) is int else value
