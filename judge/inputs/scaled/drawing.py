"""Draws an input whose sizes are settled, and whose items follow a recipe."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import cycle, islice
from math import ceil
from typing import Any, TypeVar

from msgspec.structs import replace

from judge.inputs.bounds import constant, evaluate, exactly
from judge.inputs.generate.draw import Attempt, Style
from judge.inputs.generate.draw_items import draw_items
from judge.inputs.parse.links import edge_range
from judge.inputs.scaled import marks
from judge.inputs.scaled.dimensions import Dimension, Role
from judge.inputs.scaled.links import edges_of, scrambled
from judge.inputs.scaled.parts import as_graph, is_edge_list, is_grid, items_of
from judge.inputs.scaled.recipe import Recipe
from judge.inputs.scaled.spreads import BLOCKS, ORDERS, PatternRng
from judge.inputs.shapes import Shape
from judge.model.spec import input_format as kinds
from judge.model.spec.input_format import Bound, Field, InputFormat, Range, Values

Sequential = TypeVar("Sequential", kinds.Text, kinds.Series)

_SPARE_ROWS = 4


class Drawing(Attempt):
    """`numbers` has no entry for a largest value that is left to the recipe."""

    def __init__(
        self,
        recipe: Recipe,
        dimensions: Sequence[Dimension],
        numbers: Mapping[str, int],
        shared_letters: str,
    ) -> None:
        super().__init__(PatternRng(""), Style(partial(_shape_of, recipe)), set(), None, 0)
        self._recipe, self._shared_letters = recipe, shared_letters
        self._settled = {
            (owner, one.role): numbers[one.name]
            for one in dimensions
            for owner in one.items or [one.field.name]
            if one.name in numbers
        }
        self._tops = {name: one.range.max.expression for one in dimensions for name in one.items}
        self._fields_drawn = 0

    def _integer(
        self, name: str, field: kinds.Number, format: InputFormat, known: Values, share: int | None
    ) -> int:
        for role in "count", "number":
            if (field.name, role) in self._settled:
                return self._settled[field.name, role]
        return super()._integer(name, self._item(field), format, known, share)

    def _field(self, field: Field, known: Values) -> Any:
        # Each field has its own numbers, so that growing one size leaves the others' items alone.
        self._fields_drawn += 1
        to_the_top = any((item.name, "value") in self._settled for item in items_of(field))
        is_repeat = isinstance(field, kinds.Repeat)
        self._rng = PatternRng(str(self._fields_drawn), to_the_top and not is_repeat)
        if option := self._recipe.get(field.name, "option"):
            return option
        sized = self._at_size(field, known)
        return self._marked(sized, self._copied(sized, super()._field(sized, known), known), known)

    def _at_size(self, field: Field, known: Values) -> Field:
        match field:
            case kinds.Text():
                return self._with_letters(self._with_length(field, "length"))
            case kinds.Series():
                return self._list(field, "length", known)
            case kinds.Ragged():
                return replace(field, row=self._list(field.row, "row", known))
            case kinds.BinaryTree():
                return replace(field, values=self._list(field.values, "length", known))
            case kinds.Matrix():
                cells = evaluate(field.rows, known) * evaluate(field.columns, known)
                return replace(field, item=self._item(field.item, cells * field.distinct))
            case kinds.Table():
                # Distinct rows are drawn at random, so there must be several times as many.
                rows = _SPARE_ROWS * evaluate(field.rows, known) * field.distinct
                free = sum((one.name, "value") in self._settled for one in field.columns.values())
                room = 0 if is_edge_list(field) else ceil(rows ** (1 / max(free, 1)))
                columns = {name: self._item(one, room) for name, one in field.columns.items()}
                return replace(field, columns=columns)
            case kinds.Graph() if field.weight:
                return replace(field, weight=self._item(field.weight))
        return field

    def _list(self, series: kinds.Series, role: Role, known: Values) -> kinds.Series:
        series = self._with_length(series, role)
        room = evaluate(series.length.max, known) if series.distinct else 0
        return replace(series, item=self._item(series.item, room))

    def _with_length(self, field: Sequential, role: Role) -> Sequential:
        length = self._settled.get((field.name, role))
        if length is None:
            return field
        span = exactly(constant(length))
        # A pattern may have no match of just that length.
        is_loose = isinstance(field, kinds.Text) and field.pattern is not None
        if is_loose or (role != "length" and self._recipe.get(field.name, "size") == "mixed"):
            span = Range(field.length.min, span.max)
        return replace(field, length=span)

    def _with_letters(self, text: kinds.Text) -> kinds.Text:
        """A repeated block has the same letters in every string, even if their alphabets differ."""
        if text.pattern is not None or self._recipe.get(text.name, "items") not in BLOCKS:
            return text
        letters = dict.fromkeys(self._shared_letters + text.alphabet)
        return replace(text, alphabet="".join(filter(text.alphabet.__contains__, letters)))

    def _item(self, item: Any, distinct: int = 0) -> Any:
        """Limits an item to its settled size, but leaves room for so many `distinct` values."""
        if isinstance(item, kinds.Text):
            return self._with_letters(self._with_length(item, "word"))
        top = self._settled.get((item.name, "value"))
        if top is None:
            return item
        low, high = item.range.min.expression, item.range.max.expression
        if self._tops[item.name] == (high + 1 if isinstance(high, int) else None):
            top -= 1  # a start, whose end must be greater
        room = max(distinct - 1, item.other_than is not None)
        high = ("min", high, ("max", top, ("+", low, room)))
        low = ("max", low, ("min", -top, ("-", high, room)))
        span = Range(Bound(low, item.range.min.text), Bound(high, item.range.max.text))
        return replace(item, range=span)

    def _extent(self, name: str, low: int, high: int) -> int:
        return self._rng.between(low, high) if self._recipe.get(name, "size") == "mixed" else high

    def _series(self, series: kinds.Series, known: Values, room: int | None = None) -> list[Any]:
        items = super()._series(series, known, room)
        spread = self._recipe.get(series.name, "items")
        if series.distinct and not series.order and spread in ORDERS:
            heights = self._rng.spread(spread, 0, len(items) ** 2, len(items))
            places = sorted(range(len(items)), key=heights.__getitem__)
            for place, item in zip(places, sorted(items), strict=True):
                items[place] = item
        return items

    def _table(self, table: kinds.Table, known: Values) -> list[list[Any]]:
        graph = as_graph(table)
        is_shaped = any(self._recipe.get(table.name, one) for one in ("form", "order", "direction"))
        if not graph or not (is_shaped or is_edge_list(table)):
            return super()._table(table, known)
        count, most = (
            evaluate(graph.edges, known),
            edge_range(graph, evaluate(graph.nodes, known))[1],
        )
        if most is not None and count > most:
            return super()._table(table, known)
        others = dict(islice(table.columns.items(), 2, None))
        rest = super()._table(replace(table, columns=others, distinct=False), known)
        return self._edges(graph, rest, known, is_ordered=graph.acyclic)

    def _graph(self, graph: kinds.Graph, shape: Shape, known: Values) -> list[list[Any]]:
        nodes, count = (self._count(graph, one, known) for one in (graph.nodes, graph.edges))
        fewest, most = edge_range(graph, nodes)
        if count < fewest or (most is not None and count > most):
            return super()._graph(graph, shape, known)  # which says why there is none
        self._spend(nodes + 3 * count)
        if not graph.weight:
            return self._edges(graph, [], known)
        spread = self._recipe.get(graph.weight.name, "items", "random")
        weights = draw_items(self._rng, graph.weight, spread, count, known)
        return self._edges(graph, list(zip(weights)), known)

    def _edges(
        self, graph: kinds.Graph, rest: Sequence[Any], known: Values, is_ordered: bool = False
    ) -> list[list[Any]]:
        """`rest` has what follows the nodes in each row. `is_ordered` keeps the smaller first."""
        chosen, first = partial(self._recipe.get, graph.name), graph.first
        nodes, count = evaluate(graph.nodes, known), evaluate(graph.edges, known)
        edges = edges_of(self._rng, graph, chosen("form", "random"), nodes, count)
        if not chosen("order"):
            edges = scrambled(self._rng, edges, nodes, keeps_numbers=is_ordered)
        if chosen("direction") and not is_ordered:
            edges = [(head, tail) for tail, head in edges]
        rows = [
            [tail + first, head + first, *more]
            for (tail, head), more in zip(edges, rest or [()] * count, strict=True)
        ]
        return rows[::-1] if chosen("order") == "reverse" else rows

    def _copied(self, field: Field, value: Any, known: Values) -> Any:
        source = self._recipe.get(field.name, "copy")
        if not source or not known[source]:
            return value
        items = list(islice(cycle(known[source]), len(value)))
        return "".join(items) if isinstance(value, str) else items

    def _marked(self, field: Field, value: Any, known: Values) -> Any:
        mark = self._recipe.get(field.name, "mark")
        if not value or not (mark or is_grid(field)):
            return value
        [item] = [field] if isinstance(field, kinds.Text) else items_of(field)
        symbols = marks.symbols_of(field, item, known)
        if mark in marks.WALLS:
            is_swapped = self._recipe.get(field.name, "items") == "greatest"
            value = marks.with_walls(value, mark, symbols, is_swapped)
        elif mark in marks.SYMMETRIES:
            value = marks.with_symmetry(value, mark, symbols)
        elif mark and isinstance(field, kinds.Series) and isinstance(item, kinds.Text):
            value = [marks.with_odd_item(word, mark, symbols) for word in value]
        elif mark:
            value = marks.with_odd_item(value, mark, symbols)
        return marks.with_rare_at_corners(field, value, symbols[0]) if is_grid(field) else value


def _shape_of(recipe: Recipe, name: str) -> Shape:
    items = recipe.get(name, "items", "random")
    singles = items if items in ("least", "greatest") else "random"
    return Shape(singles=singles, items=items, form=recipe.get(name, "form", "random"))
