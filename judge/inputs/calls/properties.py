"""Properties that a question may demand of its input, such as a sorted list or an index in range.

Each function yields the names of those that a value lacks. An empty list lacks none, so it says
nothing about a question, and a new value may lack only what some example lacks too.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise, permutations
from typing import Any

from judge.inputs.calls.call import CONTAINERS, items_of, written

# A name, and then the columns or fields that it is about. The column None is the whole item.
Property = tuple[object, ...]

ASCENDING, DESCENDING, DISTINCT, RECTANGULAR = "ascending", "descending", "distinct", "rectangular"


def lacked_by_scalar(value: Any) -> Iterator[Property]:
    if type(value) is int:
        yield ("even",) if value % 2 else ("odd",)
    elif isinstance(value, str) and value:
        has = {
            "lower": value == value.lower(),
            "upper": value == value.upper(),
            "title": value == value.title(),
            "stripped": value == " ".join(value.split()),
            "no leading zero": value == "0" or value[0] != "0",
            ASCENDING: list(value) == sorted(value),
            DISTINCT: len(set(value)) == len(value),
        }
        yield from ((name,) for name, holds in has.items() if not holds)


def lacked_by_items(items: Sequence[Any], columns: int) -> Iterator[Property]:
    """`columns` is the length of each item, if they are records."""
    for column in None, *range(columns):
        values = column_of(items, column)
        if len(set(map(written, values))) < len(values):
            yield DISTINCT, column
        if not all(_is_at_most(one, other) for one, other in pairwise(values)):
            yield ASCENDING, column
        if not all(_is_at_most(other, one) for one, other in pairwise(values)):
            yield DESCENDING, column
    lengths = {len(one) for one in items if isinstance(one, (*CONTAINERS, str))}
    if len(lengths) > 1:
        yield (RECTANGULAR,)
    if lengths - {len(items)}:
        yield ("square",)
    for first in 0, 1:
        if not all(first <= one < first + len(items) for one in _numbers_in(items)):
            yield "indexes itself", first


def lacked_by_record(fields: Sequence[Any]) -> Iterator[Property]:
    """Compares each field with each other: a number by its value, and the rest by their length."""
    for (place, one), (other_place, other) in permutations(enumerate(fields), 2):
        limit, inner = _size(other), list(_numbers_in(one)) if _is_container(one) else []
        has = {
            "less": _size(one) < limit,
            "at most": _size(one) <= limit,
            "items less": all(number < limit for number in inner),
            "items at most": all(number <= limit for number in inner),
            "inside": not _is_container(other) or _is_inside(one, other),
        }
        yield from ((name, place, other_place) for name, holds in has.items() if not holds)


def column_of(items: Sequence[Any], column: int | None) -> Sequence[Any]:
    if column is None:
        return items
    rows = (items_of(one) for one in items if _is_container(one))
    return [row[column] for row in rows if column < len(row)]


def _is_container(value: Any) -> bool:
    return isinstance(value, CONTAINERS)


def _is_at_most(one: Any, other: Any) -> bool:
    try:
        return bool(one <= other)
    except TypeError:
        return False


def _size(value: Any) -> float:
    return value if isinstance(value, int | float) else len(value or ())


def _numbers_in(items: Any) -> Iterator[float]:
    for item in items_of(items):
        if _is_container(item):
            yield from _numbers_in(item)
        elif isinstance(item, int | float):
            yield item


def _is_inside(value: Any, container: Any) -> bool:
    items = items_of(container)
    return value in items or any(_is_inside(value, one) for one in items if _is_container(one))
