"""Finds what can grow in a description, names it, and measures it in an input."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any, Literal

from msgspec import Struct

from judge.inputs.bounds import names_in, size_names
from judge.inputs.counters import counters
from judge.inputs.scaled.parts import as_graph, columns_of, every_field, items_of
from judge.model.spec import input_format as kinds
from judge.model.spec.input_format import Field, InputFormat, Number, Range, Values, is_int

# An int field, a field's unstated length, the length of its rows or strings, or its largest item.
Role = Literal["count", "number", "length", "row", "word", "value"]

_MADE_UP = re.compile(r"_(length|width)_*$|^(groups|width)_of_")


class Dimension(Struct, frozen=True):
    """A number that is decided before any item is drawn."""

    name: str
    role: Role
    field: Field
    range: Range
    items: tuple[str, ...] = ()  # the names of the strings or numbers that it is about
    unit: int = 1  # 2 if it counts pairs of items, while its name is about the items

    @property
    def variable(self) -> str:
        """Returns what bounds call it."""
        return short_name(self.field) if is_int(self.field) else self.name

    @property
    def is_count(self) -> bool:
        return self.role not in ("number", "value")


def short_name(field: Field) -> str:
    return field.name.rpartition(".")[2]


def dimensions_of(format: InputFormat) -> list[Dimension]:
    """Returns them in an order in which each depends only on earlier ones."""
    fields = list(every_field(format))
    uses = Counter(map(short_name, fields))
    names = {
        one.name: short_name(one) if uses[short_name(one)] == 1 else one.name for one in fields
    }
    graphs = filter(None, map(as_graph, fields))
    counts = size_names(format) | names_in(*(graph.nodes for graph in graphs))
    lengths = _unnamed_lengths(format)
    found = []
    for number in filter(is_int, fields):
        name, unit = lengths.get(number.name, (names[number.name], 1))
        role: Role = "count" if short_name(number) in counts else "number"
        found.append(Dimension(name, role, number, number.range, unit=unit))
    for field in fields:
        found += _lengths(field, names[field.name])
        found += _values(field, names[field.name])
    return found


def _unnamed_lengths(format: InputFormat) -> dict[str, tuple[str, int]]:
    """Returns a name and a unit for each length that a draft had to make up a name for."""
    return {
        name: (f"len({one.argument}{'[0]' * one.of_row})", one.factor)
        for name, one in counters(format).items()
        if _MADE_UP.search(name)
    }


def _lengths(field: Field, name: str) -> Iterator[Dimension]:
    own = field.values if isinstance(field, kinds.BinaryTree) else field
    if isinstance(own, kinds.Text | kinds.Series) and not own.length.exact:
        yield Dimension(f"len({name})", "length", field, own.length)
    if isinstance(field, kinds.Ragged) and not field.row.length.exact:
        yield Dimension(f"len({name}[i])", "row", field, field.row.length)
    inner = f"{name}[i][j]" if isinstance(field, kinds.Ragged | kinds.Matrix) else f"{name}[i]"
    for item in items_of(field):
        if isinstance(item, kinds.Text) and not item.length.exact:
            shown = short_name(item) if isinstance(field, kinds.Table) else inner
            yield Dimension(f"len({shown})", "word", field, item.length, (item.name,))


def _values(field: Field, name: str) -> Iterator[Dimension]:
    """Columns that bound each other, or have the same bounds, are one size."""
    groups: list[list[Number]] = []
    for item in filter(is_int, items_of(field)):
        used = names_in(item.range.min, item.range.max)
        for group in groups:
            if any(short_name(one) in used or one.range == item.range for one in group):
                group.append(item)
                break
        else:
            groups.append([item])
    for group in groups:
        # Where another field bounds the items, that field is the size.
        own = set(map(short_name, group))
        if all(own.issuperset(names_in(one.range.max)) for one in group):
            shown = name if len(group) == len(items_of(field)) else short_name(group[0])
            names = tuple(one.name for one in group)
            yield Dimension(f"max({shown})", "value", field, _widest(group), names)


def _widest(group: list[Number]) -> Range:
    tops = [one.range.max for one in group if isinstance(one.range.max.expression, int)]
    return Range(group[0].range.min, max(tops, key=lambda top: top.expression))


def measure(dimension: Dimension, format: InputFormat, values: Values) -> int:
    """Returns the greatest, where there are several blocks, rows or strings."""
    field = dimension.field
    return max((_measured(dimension, one) for one in _found(field, format, values)), default=0)


def _found(field: Field, format: InputFormat, values: Values) -> Iterator[Any]:
    for name, one in format.fields.items():
        if one is field:
            yield values[name]
        elif isinstance(one, kinds.Repeat) and field.name.startswith(f"{one.name}."):
            for row in values[name]:
                yield from _found(field, one.block, one.block.named(row))


def _measured(dimension: Dimension, value: Any) -> int:
    field = dimension.field
    if is_int(field):
        return int(value) * dimension.unit
    if dimension.role == "length":
        return len(value)
    if dimension.role == "row":
        return max(map(len, value), default=0)
    pairs = zip(items_of(field), columns_of(field, value), strict=True)
    columns = [column for item, column in pairs if item.name in dimension.items and column]
    if dimension.role == "word":
        return max((max(map(len, column)) for column in columns), default=0)
    return max((max(max(column), -min(column)) for column in columns), default=0)
