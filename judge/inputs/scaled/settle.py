"""Moves the sizes that were asked for to the nearest that a description allows together."""

from bisect import bisect
from collections.abc import Mapping, Sequence
from contextlib import suppress

from msgspec import Struct

from judge.inputs.bounds import Known, NoValue, ends, evaluate, names_in
from judge.inputs.generate.draw import room_in, value_count
from judge.inputs.parse.links import edge_range
from judge.inputs.scaled.dimensions import Dimension
from judge.inputs.scaled.parts import as_graph, every_field, items_of, rectangle
from judge.model.spec import input_format as kinds
from judge.model.spec.input_format import MAX_VALUES, InputFormat, Number, extents, is_int

Numbers = Mapping[str, int]  # by the name of each dimension

_MOST_CELLS = MAX_VALUES // 2  # in one field


class Settled(Struct, frozen=True):
    numbers: dict[str, int]
    spans: dict[str, tuple[int, int]]  # what the earlier numbers left for each
    overlap: int  # how far lower bounds are above upper bounds, in all


class Settler:
    def __init__(self, format: InputFormat, dimensions: Sequence[Dimension]) -> None:
        self._dimensions = dimensions
        self._counts = [one.name for one in dimensions if one.is_count]
        self._limiting = {one.name for one in dimensions if not one.items}
        self._fields = list(every_field(format))
        self._graphs = list(filter(None, map(_limited_graph, self._fields)))
        self._repeats = [one for one in self._fields if isinstance(one, kinds.Repeat)]
        self._item_ranges = [
            item.range
            for field in self._fields
            for item in items_of(field)
            if isinstance(item, Number) and names_in(item.range.min, item.range.max)
        ]

    def settle(self, wishes: Numbers, asked: Sequence[str] = ()) -> dict[str, int] | None:
        """Returns None if nothing fits. What was `asked` for comes first, in that order.

        Bounds only look back. So where a number has no room, we move an earlier one.
        """
        wishes = dict(wishes)
        settled = self._in_order(wishes)
        for name in asked:
            if settled.numbers[name] < wishes[name] and name in self._counts:
                wishes |= self._shared(name, settled, wishes)
                settled = self._in_order(wishes)
        free = [name for name in reversed(settled.numbers) if name not in asked]
        for name in [*free, *reversed(asked)]:
            before = asked[: asked.index(name)] if name in asked else asked
            if name in self._limiting and any(_misses(settled, wishes, before)):
                wishes[name] = self._moved(name, settled, wishes, before)
                settled = self._in_order(wishes)
        return None if settled.overlap else settled.numbers

    def _shared(self, name: str, settled: Settled, wishes: Numbers) -> dict[str, int]:
        """Where counts take room from each other, as rows and columns may, the larger gives way."""
        rivals = [
            other
            for other in self._counts[: self._counts.index(name)]
            if self._in_order({**wishes, other: 1}).numbers[name] > settled.numbers[name]
        ]

        def capped(cap: int) -> dict[str, int]:
            return {one: min(wishes[one], cap) for one in (*rivals, name)}

        def is_short(cap: int) -> bool:
            numbers = self._in_order({**wishes, **capped(cap)}).numbers
            return numbers[name] < min(wishes[name], cap)

        if not rivals:
            return {}
        most = min(max(wishes[one] for one in (*rivals, name)), MAX_VALUES)
        return capped(bisect(range(1, most + 1), False, key=is_short))

    def _moved(self, name: str, settled: Settled, wishes: Numbers, before: Sequence[str]) -> int:
        """Returns the nearest value that does the most for the numbers `before` this one."""

        def misses(value: int) -> tuple[int, ...]:
            return _misses(self._in_order({**wishes, name: value}), wishes, before)

        near, (low, high) = settled.numbers[name], settled.spans[name]
        tried = {one: misses(one) for one in (low, high, max(near // 2, low), min(near * 2, high))}
        far = min(tried, key=tried.__getitem__)
        if tried[far] >= _misses(settled, wishes, before):
            return wishes[name]
        best = tried[far]
        while abs(far - near) > 1:
            middle = (far + near) // 2
            if (found := misses(middle)) <= best:
                far, best = middle, found
            else:
                near = middle
        return far

    def _in_order(self, wishes: Numbers) -> Settled:
        known: dict[str, int] = {}
        numbers, spans, overlap = {}, {}, 0
        for one in self._dimensions:
            try:
                low, high = self._span(one, known)
            except NoValue:
                low, high = 1, 0
            overlap += max(low - high, 0)
            value = max(low, min(wishes[one.name], high))
            if is_int(one.field) and one.field.other_than:
                with suppress(NoValue):
                    if value == evaluate(one.field.other_than, known):
                        value += -1 if value > low else 1
                        overlap += value > high
            numbers[one.name] = known[one.variable] = value
            spans[one.name] = low, high
        return Settled(numbers, spans, overlap + self._lack(known))

    def _span(self, dimension: Dimension, known: Known) -> tuple[int, int]:
        low, high = ends(dimension.range, known)
        if dimension.role == "value":
            return max(low, -high, 0), max(high, -low)
        if dimension.is_count:
            low = max(low, 0)
        for fewest, most in self._rooms(dimension, known):
            low = low if fewest is None else max(low, fewest)
            high = high if most is None else min(high, most)
        return low, high

    def _rooms(self, dimension: Dimension, known: Known) -> list[tuple[int | None, int | None]]:
        """Returns what other rules leave for a dimension, beyond its own bounds."""
        field, rooms = dimension.field, []
        if is_int(field):
            for other in self._fields if dimension.is_count else ():
                with suppress(KeyError):  # its bounds use a later number
                    rooms.append(_room_in(other, dimension.variable, known))
            for repeat in self._repeats:
                total = repeat.totals.get(dimension.variable)
                if total and field in repeat.block.fields.values():
                    times = max(evaluate(repeat.times, known), 1)
                    rooms.append((None, evaluate(total, known) // times))
            return rooms
        series = _series_in(field)
        if dimension.role != "word" and series and series.distinct:
            rooms.append((None, value_count(series.item, known)))
        if dimension.role != "length" and isinstance(field, kinds.Series | kinds.Ragged):
            count = max(self._length(field, known), 1)
            rooms.append((None, _MOST_CELLS // count))
            if field.total and (dimension.role == "row" or field is series):
                rooms.append((None, evaluate(field.total, known) // count))
            if field is series and series.distinct and isinstance(series.item, kinds.Text):
                rooms.append((_digits(count, len(series.item.alphabet)), None))
        return rooms

    def _length(self, field: kinds.Field, known: Known) -> int:
        for one in self._dimensions:
            if one.field is field and one.role == "length":
                return int(known[one.variable])
        return evaluate(extents(field)[0], known)

    def _lack(self, known: Known) -> int:
        """Returns how many more values or pairs of nodes the items would need to choose from."""
        lack = 0
        for span in self._item_ranges:
            with suppress(KeyError, NoValue):  # it uses another column
                low, high = ends(span, known)
                lack += max(low - high, 0)
        for field in self._fields:
            if isinstance(field, kinds.Series) and field.distinct and is_int(field.item):
                with suppress(NoValue):
                    values = value_count(field.item, known) or 0
                    lack += max(self._length(field, known) - values, 0)
        for graph in self._graphs:  # its edges may come before its nodes
            with suppress(NoValue):
                fewest, most = edge_range(graph, evaluate(graph.nodes, known))
                edges = evaluate(graph.edges, known)
                lack += max(fewest - edges, 0 if most is None else edges - most, 0)
        return lack


def _room_in(field: kinds.Field, count: str, known: Known) -> tuple[int | None, int | None]:
    """Returns what a field needs of an int that counts its items."""
    sides = [one.expression for one in rectangle(field)]
    if count in sides and sides[0] != sides[1]:
        other = rectangle(field)[1 - sides.index(count)]
        return None, _MOST_CELLS // max(evaluate(other, known), 1)
    return room_in(_limited_graph(field) or field, count, known)


def _limited_graph(field: kinds.Field) -> kinds.Graph | None:
    """A table may repeat an edge unless it is distinct, so its nodes do not limit its rows."""
    return None if isinstance(field, kinds.Table) and not field.distinct else as_graph(field)


def _series_in(field: kinds.Field) -> kinds.Series | None:
    match field:
        case kinds.Ragged(row=series) | kinds.BinaryTree(values=series):
            return series
    return field if isinstance(field, kinds.Series) else None


def _misses(settled: Settled, wishes: Numbers, names: Sequence[str]) -> tuple[int, ...]:
    return settled.overlap, *(abs(settled.numbers[name] - wishes[name]) for name in names)


def _digits(count: int, base: int) -> int:
    """Returns how long strings must be for `count` of them to differ."""
    length = 0
    while base > 1 and base**length < count:
        length += 1
    return length
