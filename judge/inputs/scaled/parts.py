"""What the fields of a description hold, as far as that matters to their sizes and shapes."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from judge.inputs.bounds import names_in, plus, size_names
from judge.model.spec import input_format as kinds
from judge.model.spec.input_format import Field, InputFormat, Number, Scalar, is_int

_MOST_COLUMNS = 3  # a matrix of a fixed width up to this holds records, and is no grid


def with_tables(format: InputFormat) -> InputFormat:
    """Turns each narrow matrix into a table, so that a column can have a shape of its own."""
    fields = dict(format.fields)
    for name, field in fields.items():
        if isinstance(field, kinds.Repeat):
            fields[name] = replace(field, block=with_tables(field.block))
        elif isinstance(field, kinds.Matrix) and not (field.distinct or field.counts):
            width = field.columns.expression
            if (
                isinstance(width, int)
                and 0 < width <= _MOST_COLUMNS
                and width != field.rows.expression
            ):
                names = (f"{field.name}[i][{at}]" for at in range(width))
                columns = {one: replace(field.item, name=one) for one in names}
                fields[name] = kinds.Table(field.name, field.rows, columns)
    return replace(format, fields=fields, lookups={})


def holds_tests(repeat: kinds.Repeat) -> bool:
    """Says whether a block has lists of its own. If not, it is more like a row of a table."""
    return bool(size_names(repeat.block) & repeat.block.fields.keys()) or any(
        isinstance(field, kinds.Series) and not field.length.exact
        for field in repeat.block.leaves()
    )


def items_of(field: Field) -> list[Scalar]:
    """Returns the kinds of item that a collection holds."""
    match field:
        case kinds.Series() | kinds.Matrix():
            return [field.item]
        case kinds.Ragged(row=series) | kinds.BinaryTree(values=series):
            return [series.item]
        case kinds.Table():
            return list(field.columns.values())
        case kinds.Graph(weight=Number() as weight):
            return [weight]
        case kinds.Repeat() if not holds_tests(field):
            return [one for one in field.block.fields.values() if is_int(one)]
    return []


def columns_of(field: Field, value: Any) -> list[list[Any]]:
    """Returns the values of each of `items_of`."""
    match field:
        case kinds.Series():
            return [value]
        case kinds.Matrix() | kinds.Ragged():
            return [[cell for row in value for cell in row]]
        case kinds.BinaryTree():
            places = [0]
        case kinds.Table():
            places = list(range(len(field.columns)))
        case kinds.Graph() if field.weight:
            places = [2]
        case kinds.Repeat() if not holds_tests(field):
            places = [at for at, one in enumerate(field.block.fields.values()) if is_int(one)]
        case _:
            return []
    return [[row[at] for row in value] for at in places]


def every_field(format: InputFormat) -> Iterator[Field]:
    """Yields each field, and then those of its block, except for those that count as items."""
    for field in format.fields.values():
        yield field
        if isinstance(field, kinds.Repeat):
            items = items_of(field)
            yield from (one for one in every_field(field.block) if one not in items)


def as_graph(field: Field) -> kinds.Graph | None:
    """Returns a graph whose edges fit the first two columns, if these may be nodes."""
    if isinstance(field, kinds.Graph):
        return field
    if not isinstance(field, kinds.Table) or len(field.columns) < 2 or field.single:
        return None
    (name, tail), (_, head), *others = field.columns.items()
    if not (is_int(tail) and is_int(head)):
        return None
    first, last = tail.range.min.expression, head.range.max
    later = [one.range for _, one in others if isinstance(one, Number)]
    if any(names_in(one.min, one.max) & field.columns.keys() for one in later):
        return None
    is_ordered = head.range.min.expression in (name, ("+", name, 1))
    tops = (last.expression, _minus_one(last.expression)) if is_ordered else (last.expression,)
    if first not in (0, 1) or not names_in(last) or tail.range.max.expression not in tops:
        return None
    if not (is_ordered or head.range.min.expression == first) or tail.other_than:
        return None
    if head.other_than and head.other_than.expression != name:
        return None
    assert isinstance(first, int)
    nodes = plus(last, 1 - first)
    return kinds.Graph(field.name, nodes, field.rows, first, directed=True, acyclic=is_ordered)


def is_edge_list(field: Field) -> bool:
    """Says whether a table is surely edges. Other pairs of nodes may be queries, or ranges."""
    if not isinstance(field, kinds.Table) or not as_graph(field):
        return False
    _, head, *_ = field.columns.values()
    return field.distinct or (is_int(head) and head.other_than is not None)


def _minus_one(expression: kinds.Expression) -> kinds.Expression:
    match expression:
        case ("-", left, int(step)):
            return "-", left, step + 1
    return "-", expression, 1


def rectangle(field: Field) -> tuple[kinds.Bound, ...]:
    """Returns the numbers of rows and of columns, if the field has both."""
    match field:
        case kinds.Matrix():
            return field.rows, field.columns
        case kinds.Series(item=kinds.Text() as row) | kinds.Ragged(row=row) if row.length.exact:
            return *kinds.extents(field), row.length.max
    return ()


def is_grid(field: Field) -> bool:
    """Says whether it is a rectangle whose cells may each be set freely."""
    if isinstance(field, kinds.Series) and isinstance(field.item, kinds.Text):
        return field.item.length.exact and is_free(field) and bool(names_in(field.item.length.max))
    if isinstance(field, kinds.Matrix) and isinstance(field.item, kinds.Text):
        return is_free(field) and field.item.length.max.expression == 1
    return isinstance(field, kinds.Matrix) and is_free(field)


def is_free(field: Field) -> bool:
    """Says whether any item may stand anywhere, apart from what `count:` says."""
    match field:
        case kinds.Text():
            return field.pattern is None
        case kinds.Number():
            return not field.places
        case kinds.Series():
            has_total = field.total and isinstance(field.item, Number)
            return not (field.distinct or field.order or has_total) and is_free(field.item)
        case kinds.Matrix():
            return not field.distinct and is_free(field.item)
    return isinstance(field, kinds.Choice)
