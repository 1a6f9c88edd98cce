"""The parts of one input, under the names that its problem gives them."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from judge.model.spec import input_format as kinds
from judge.model.spec.input_format import Field, InputFormat, Values


class Part(Struct, frozen=True, gc=False):
    """Holds numbers or strings. The values of a "bag", such as a grid's cells, have no order."""

    name: str
    form: Literal["single", "list", "bag"]
    values: Sequence[Any]
    table: str = ""  # the same for the columns of one table
    bounds: tuple[int, ...] = ()  # of a single number, where they are constants


def parts_of(format: InputFormat, values: Values) -> list[Part]:
    """Leaves out the counts that a function is not given, and names its lists' lengths instead."""
    is_call = format.arguments is not None
    parts: list[Part] = []
    for name in format.arguments or format.fields:
        field, value = format.fields[name], values[name]
        if is_call or (isinstance(field, kinds.Series) and not field.length.exact):
            parts += _lengths(field, value)
        parts += _parts(field, value, is_call)
    return parts


def _lengths(field: Field, value: Any) -> Iterator[Part]:
    is_row = isinstance(field, kinds.Table) and field.single
    if not (is_row or isinstance(field, kinds.Scalar | kinds.BinaryTree)):
        yield Part(f"len({field.name})", "single", [len(value)])
    if isinstance(field, kinds.Matrix) and value:
        yield Part(f"len({field.name}[0])", "single", [len(value[0])])


def _parts(field: Field, value: Any, is_call: bool) -> Iterator[Part]:
    name = field.name
    match field:
        case kinds.Number(places=0):
            ends = field.range.min.expression, field.range.max.expression
            yield Part(name, "single", [value], bounds=tuple(e for e in ends if isinstance(e, int)))
        case kinds.Number() | kinds.Choice() | kinds.Text():
            yield Part(name, "single", _items(field, [value]))
        case kinds.Series():
            yield Part(name, "list", _items(field.item, value))
        case kinds.Parents():
            yield Part(name, "list", value)
        case kinds.Matrix(item=item) | kinds.Ragged(row=kinds.Series(item=item)):
            yield Part(name, "bag", _items(item, [*chain(*value)]))
        case kinds.BinaryTree():
            yield Part(name, "bag", _items(field.values.item, [item for item, _ in value]))
        case kinds.Table():
            for at, column in enumerate(field.columns.values()):
                items = _items(column, [row[at] for row in value])
                if field.single:
                    yield Part(f"{name}[{at}]" if is_call else column.name, "single", items)
                else:
                    yield Part(f"{name}[i][{at}]" if is_call else column.name, "list", items, name)
        case kinds.Graph():
            for at in range(3 if field.weight else 2):
                yield Part(f"{name}[i][{at}]", "list", [edge[at] for edge in value], name)
        case kinds.Repeat():
            yield from _repeated(field, value)


def _repeated(field: kinds.Repeat, rows: Sequence[Any]) -> Iterator[Part]:
    """Joins the blocks. A single value of each becomes a column, and their lists become one."""
    blocks = [parts_of(field.block, field.block.named(row)) for row in rows]
    for same in zip(*blocks, strict=True):
        first, values = same[0], [value for part in same for value in part.values]
        if first.form == "single":
            yield Part(first.name, "list", values, field.name)
        else:
            yield replace(first, form="bag", values=values)


def _items(scalar: kinds.Scalar, values: Sequence[Any]) -> Sequence[Any]:
    if isinstance(scalar, kinds.Choice) and scalar.literal:
        return [one if one.isalpha() else int(one) for one in values]
    return values
