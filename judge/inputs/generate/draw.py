"""Draws one whole input, field by field."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from math import prod
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from judge.inputs.bounds import Known, NoValue, constant, ends, evaluate, size_names
from judge.inputs.counts import counts_of, first_broken, holds_counted, with_counts
from judge.inputs.generate.draw_items import (
    Unsatisfiable,
    draw_column,
    draw_distinct,
    draw_items,
    draw_strings,
    feasible,
    neighbour,
    text_lengths,
    within_total,
)
from judge.inputs.generate.draw_links import draw_depths, draw_edges, draw_parents
from judge.inputs.parse.links import edge_range
from judge.inputs.parse.tokens import BadItem, read_column
from judge.inputs.rng import Rng
from judge.inputs.shapes import Shape
from judge.model.spec import input_format as kinds
from judge.model.spec.input_format import (
    MAX_VALUES,
    Bound,
    Field,
    InputFormat,
    Range,
    Scalar,
    Values,
    is_int,
)
from judge.model.wording import message

_ATTEMPTS = 200
_CLOSE_ATTEMPTS = 12  # these stay close to the shape; later ones take sizes of any magnitude


class Style(Struct, frozen=True):
    shape_of: Callable[[str], Shape]  # by the field's dotted name
    max_size: int | None = None  # unless a field's own minimum is higher
    max_values: int = MAX_VALUES


def draw(format: InputFormat, rng: Rng, style: Style) -> Values:
    """Draws a random input. Raises `Unsatisfiable` if the bounds seem to allow none."""
    sizes = size_names(format)
    failures = []
    for attempt in range(_ATTEMPTS):
        try:
            return Attempt(rng, style, sizes, format.size, attempt).block(format, {}, {})
        except (Unsatisfiable, NoValue) as failure:
            failures.append(str(failure))
    raise Unsatisfiable(
        message("found no input within the bounds: {failures}", failures=failures[0])
    )


class Attempt:
    """Bounds only look back, so an early value can leave a later field none: then we try again."""

    def __init__(
        self, rng: Rng, style: Style, sizes: set[str], size: str | None, number: int
    ) -> None:
        self._rng, self._style, self._number = rng, style, number
        self._sizes, self._size = sizes, size
        self._values_left = style.max_values

    def block(self, format: InputFormat, outer: Values, shares: dict[str, int]) -> Values:
        """Draws one block. `shares` limits the fields whose sum over all blocks is bounded."""
        known = dict(outer)
        # Integers first: they are cheap, and decide whether the rest is possible.
        for name, field in format.fields.items():
            if is_int(field):
                known[name] = self._integer(name, field, format, known, shares.get(name))
        self._spend(len(format.fields))
        for name, field in format.fields.items():
            if name not in known:
                known[name] = self._counted(field, self._field(field, known), known)
        for name in format.lookups:
            self._look_up(name, format, known)
        return {name: known[name] for name in format.fields}

    def _integer(
        self, name: str, field: kinds.Number, format: InputFormat, known: Values, share: int | None
    ) -> int:
        low, high = ends(field.range, known)
        for other in format.fields.values():
            with suppress(KeyError):  # the other field's bounds use one that is not drawn yet
                fewest, most = room_in(other, name, known)
                low = low if fewest is None else max(low, fewest)
                high = high if most is None else min(high, most)
        low, high = feasible(field.name, low, high)
        if share is not None:
            high = max(low, min(high, share))
        if name in self._sizes or field.name == self._size:
            value = self._extent(field.name, low, high)
        else:
            value = self._one(self._style.shape_of(field.name).singles, low, high)
        if field.other_than and value == evaluate(field.other_than, known):
            return neighbour(field.name, value, low, high)
        return value

    def _extent(self, name: str, low: int, high: int) -> int:
        if self._style.max_size is not None and self._number < _ATTEMPTS // 2:
            high = max(low, min(high, self._style.max_size))
        return self._one(self._style.shape_of(name).sizes, low, high)

    def _one(self, spread: str, low: int, high: int) -> int:
        if self._number > _CLOSE_ATTEMPTS:
            spread = self._rng.pick(("any-magnitude", "any-magnitude", spread))
        elif self._number and spread in ("least", "greatest"):
            offset = self._rng.between(0, min(high - low, 1 + self._number // 4))
            return low + offset if spread == "least" else high - offset
        return self._rng.spread(spread, low, high, 1)[0]

    def _spend(self, values: int) -> None:
        self._values_left -= values
        if self._values_left < 0:
            raise Unsatisfiable(
                message(
                    "it would hold more than {max_values:,} values",
                    max_values=self._style.max_values,
                )
            )

    def _count(self, field: Field, bound: Bound, known: Values) -> int:
        count = evaluate(bound, known)
        if not 0 <= count <= MAX_VALUES:
            raise Unsatisfiable(
                message("{field} cannot have {count} items", field=field.name, count=count)
            )
        return count

    def _sized(self, item: Scalar, count: int, known: Values) -> Scalar:
        """Reserves room for `count` items, and limits strings so that all of them fit."""
        if not isinstance(item, kinds.Text) or not count:
            self._spend(count)
            return item
        shortest, longest = text_lengths(item, known)
        affordable = min(self._style.max_size or MAX_VALUES, self._values_left // (2 * count))
        longest = max(shortest, min(longest, affordable))
        self._spend(count * max(longest, 1))
        length = Range(constant(shortest), constant(longest))
        return replace(item, length=length)

    def _counted(self, field: Field, value: Any, known: Values) -> Any:
        if not counts_of(field):
            return value
        value = with_counts(field, value, known, self._rng)
        if first_broken(field, value) or not holds_counted(field, known):
            raise Unsatisfiable(message("{field} has no room for its `count`", field=field.name))
        return value

    def _field(self, field: Field, known: Values) -> Any:
        rng, shape = self._rng, self._style.shape_of(field.name)
        match field:
            case kinds.Number() | kinds.Choice():
                spread = shape.singles if isinstance(field, kinds.Number) else _choosing(shape)
                return draw_items(rng, field, spread, 1, known)[0]
            case kinds.Text():
                length = self._extent(field.name, *text_lengths(field, known))
                self._spend(length)
                return draw_strings(rng, field, shape.items, [length], known)[0]
            case kinds.Series():
                return self._series(field, known)
            case kinds.Ragged():
                rows = self._count(field, field.rows, known)
                self._spend(rows)
                room = self._values_left // 2
                room = min(room, evaluate(field.total, known)) if field.total else room
                return [self._series(field.row, known, room // rows) for _ in range(rows)]
            case kinds.BinaryTree():
                values = self._series(field.values, known)
                depths = draw_depths(rng, shape.form, len(values))
                return list(map(list, zip(values, depths, strict=True)))
            case kinds.Matrix():
                rows, width = (self._count(field, n, known) for n in (field.rows, field.columns))
                item = self._sized(field.item, rows * width, known)
                method = draw_distinct if field.distinct else draw_items
                cells = method(rng, item, shape.items, rows * width, known)
                return [cells[row * width : (row + 1) * width] for row in range(rows)]
            case kinds.Table():
                return self._table(field, known)
            case kinds.Parents():
                nodes = feasible(field.name, 1, self._count(field, field.nodes, known))[1]
                self._spend(nodes)
                return [parent + field.first for parent in draw_parents(rng, shape.form, nodes)]
            case kinds.Graph():
                return self._graph(field, shape, known)
            case kinds.Repeat():
                return self._blocks(field, known)

    def _series(self, series: kinds.Series, known: Values, room: int | None = None) -> list[Any]:
        """Draws a list. `room` is an extra limit on the number of its items."""
        low, high = ends(series.length, known)
        if room is not None:
            high = min(high, room, _most_distinct(series, known) or high)
        count = self._extent(series.name, *feasible(series.name, max(low, 0), high))
        item = series.item
        if series.total:
            item = within_total(item, count, evaluate(series.total, known), known)
        method = draw_distinct if series.distinct else draw_items
        spread = self._style.shape_of(series.name).items
        items = method(self._rng, self._sized(item, count, known), spread, count, known)
        return sorted(items, reverse=series.order == "descending") if series.order else items

    def _table(self, table: kinds.Table, known: Values) -> list[list[Any]]:
        rows = self._count(table, table.rows, known)
        sized = {name: self._sized(column, rows, known) for name, column in table.columns.items()}

        def drawn(spread: str | None = None) -> Iterator[tuple[Any, ...]]:
            columns: dict[str, list[Any]] = {}
            for name, column in sized.items():
                own = spread or self._style.shape_of(column.name).items
                columns[name] = draw_column(self._rng, column, own, rows, known, columns)
            return zip(*columns.values(), strict=True)

        if not table.distinct:
            return list(map(list, drawn()))
        distinct = dict.fromkeys(drawn())
        for spread in ("near-zero", "random", "random", "random"):
            if len(distinct) < rows:
                distinct |= dict.fromkeys(drawn(spread))
        if len(distinct) < rows:
            raise Unsatisfiable(
                message("{table} cannot have {rows} distinct rows", table=table.name, rows=rows)
            )
        return list(map(list, distinct))[:rows]

    def _graph(self, graph: kinds.Graph, shape: Shape, known: Values) -> list[list[Any]]:
        nodes, count = (self._count(graph, n, known) for n in (graph.nodes, graph.edges))
        self._spend(nodes + count * (3 if graph.weight else 2))
        edges = draw_edges(self._rng, graph, shape.form, nodes, count)
        if graph.weight:
            weights = draw_items(self._rng, graph.weight, shape.items, count, known)
            for edge, weight in zip(edges, weights, strict=True):
                edge.append(weight)
        return edges

    def _blocks(self, repeat: kinds.Repeat, known: Values) -> list[list[Any]]:
        unspent = {name: evaluate(total, known) for name, total in repeat.totals.items()}
        times, before = self._count(repeat, repeat.times, known), self._values_left
        blocks = []
        for done in range(times):
            shares = {name: rest // (times - done) for name, rest in unspent.items()}
            block = self.block(repeat.block, known, shares)
            for name in unspent:
                unspent[name] -= block[name]
                if unspent[name] < 0:
                    raise Unsatisfiable(
                        message(
                            "{repeat}.{name} would exceed its total", repeat=repeat.name, name=name
                        )
                    )
            if done == 0 and (before - self._values_left) * times > before:
                self._spend(before)  # give up now, not after millions of values
            blocks.append(list(block.values()))
        return blocks

    def _look_up(self, name: str, format: InputFormat, known: Values) -> None:
        field, lookup = format.fields[name], format.lookups[name]
        items = known[lookup.among]
        pick = (
            self._rng.pick(("any", "any", "any", "none")) if lookup.pick == "often" else lookup.pick
        )
        if pick == "none" or not items:
            return
        item = self._rng.pick(items) if pick == "any" else items[0 if pick == "first" else -1]
        assert isinstance(field, kinds.Number | kinds.Choice | kinds.Text)
        with suppress(BadItem):  # the field's own bounds come first
            [known[name]] = read_column(field, [str(item).encode()], known, set())


def _choosing(shape: Shape) -> str:
    """Returns how to pick an option. Options have no size, so only the smallest input fixes one."""
    return "least" if shape.sizes == "least" else "random"


def room_in(field: Field, name: str, known: Known) -> tuple[int | None, int | None]:
    """Returns what `field` needs of the size `name`, beyond that size's own bounds."""
    if isinstance(field, kinds.Graph) and field.edges.expression == name:
        return edge_range(field, evaluate(field.nodes, known))
    if isinstance(field, kinds.Table) and field.distinct and field.rows.expression == name:
        counts = [value_count(column, known) for column in field.columns.values()]
        if all(counts):  # rows are drawn at random, which seldom finds the last few
            return None, prod(filter(None, counts)) * 3 // 4 + 1
    series = field.values if isinstance(field, kinds.BinaryTree) else field
    if isinstance(series, kinds.Series) and series.length.min.expression == name:
        return None, _most_distinct(series, known)
    return None, None


def _most_distinct(series: kinds.Series, known: Known) -> int | None:
    return value_count(series.item, known) if series.distinct else None


def value_count(item: Scalar, known: Known) -> int | None:
    if isinstance(item, kinds.Number):
        low, high = ends(item.range, known)
        return high - low + 1
    return len(item.options) if isinstance(item, kinds.Choice) else None
