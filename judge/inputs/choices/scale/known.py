"""The shapes that are known to be hard. Each gives the styles of some sites, by their indices."""

from collections.abc import Iterator, Sequence
from itertools import chain, pairwise, permutations, zip_longest

from msgspec.structs import replace

from judge.inputs.choices.requests import ANY_LARGE, Layout, Place, Shape, Spread, Style
from judge.inputs.choices.scale.reads import Read
from judge.inputs.choices.scale.styles import SPREADS, suits

Styles = dict[int, Style]

_LEAST, _GREATEST = Style(block=(-ANY_LARGE,)), Style(block=(ANY_LARGE,))
_CELLS = 3  # kinds of cell that are combined: a floor, a wall and a start


def known_shapes(reads: Sequence[Read]) -> Iterator[Styles]:
    """Takes from each family in turn, since a search may have time for only the first few."""
    families = (_graphs, _texts, _grids, _lists, _queries, _operations, _numbers)
    return filter(None, chain(*zip_longest(*(family(reads) for family in families))))


def weight_of(reads: Sequence[Read], edge: Read) -> Read | None:
    after = reads[edge.site.partner + 1 :] if edge.site.partner >= edge.index else []
    return after[0] if after and after[0].use in ("values", "choices") else None


def _graphs(reads: Sequence[Read]) -> Iterator[Styles]:
    if not (edge := next((read for read in reads if read.site.is_graph), None)):
        return
    at, path, star = edge.index, Style(shape=Shape.PATH), Style(shape=Shape.STAR)
    weight = weight_of(reads, edge)
    # The shortest way then takes every step of the path, and each step improves all later ones.
    by_span = {weight.index: Style(spread=Spread.BY_SPAN)} if weight else {}
    yield {at: path}
    yield {at: star}
    yield {at: Style(shape=Shape.ONE_WAY, is_reversed=True)} | by_span
    yield {at: replace(star, is_turned=True)}
    yield {at: Style(shape=Shape.LAYERED)}
    yield {at: Style(shape=Shape.DENSE)} | by_span
    yield {at: replace(path, is_turned=True)}
    yield {at: replace(path, is_reversed=True)} | by_span
    if weight and edge.site.partner != at:
        # One vertex has many edges out, and is reached by many ever lighter ones.
        first, second = edge.site.least, edge.site.least + 1
        yield {
            at: Style(block=(second, first), layout=Layout.IN_PARTS),
            edge.site.partner: Style(block=(ANY_LARGE, second), layout=Layout.IN_PARTS),
            weight.index: Style(spread=Spread.DESCENDING),
        }


def _texts(reads: Sequence[Read]) -> Iterator[Styles]:
    texts = [one for one in reads if one.use == "text" and not one.is_grid and one.values[1:]]
    if not texts:
        return
    plain = {one.index: Style(block=(one.values[0],)) for one in texts}
    yield plain
    for place in (Place.LAST, Place.FIRST, Place.MIDDLE):
        odd = {
            one.index: replace(plain[one.index], odd_place=place, odd=one.values[1])
            for one in texts
        }
        yield plain | {texts[-1].index: odd[texts[-1].index]}
        yield odd
    yield {one.index: Style(block=tuple(one.values[:2])) for one in texts}
    yield from ({one.index: Style(spread=spread) for one in texts} for spread in SPREADS[:2])


def _grids(reads: Sequence[Read]) -> Iterator[Styles]:
    grids = [one for one in reads if one.is_grid and one.use in ("text", "choices")]
    for grid in grids[:1]:
        at, cells = grid.index, grid.values[: _CELLS if len(grid.values) <= 2 * _CELLS else 2]
        yield from ({at: Style(block=(floor,))} for floor in cells)
        for floor, start in permutations(cells, 2):
            yield {at: Style(block=(floor,), odd_place=Place.FIRST, odd=start)}
        for floor, wall, *starts in permutations(cells):
            odd = Style(odd_place=Place.FIRST, odd=starts[0]) if starts else Style()
            yield {at: replace(odd, block=(floor, wall), layout=Layout.WINDING)}


def _lists(reads: Sequence[Read]) -> Iterator[Styles]:
    lists = [read.index for read in lists_of(reads)]
    spreads = [Style(spread=spread) for spread in SPREADS]
    for style in (*spreads[:3], _LEAST, _GREATEST, *spreads[3:]):
        yield {index: style for index in lists if suits(reads[index], style.spread)}
    if len(lists) > 1:  # so no item of the last list is found in the others
        yield dict.fromkeys(lists, _LEAST) | {lists[-1]: _GREATEST}


def lists_of(reads: Sequence[Read]) -> list[Read]:
    """Returns the sites whose values have an order that may matter."""
    ends = {end for one in reads if one.site.is_graph for end in (one.index, one.site.partner)}
    return [one for one in reads if one.use in ("values", "indices") and one.index not in ends]


def _queries(reads: Sequence[Read]) -> Iterator[Styles]:
    pairs = [pair for pair in pairwise(reads) if pair[0].use == pair[1].use == "indices"]
    for left, right in pairs[-1:]:
        widest = {left.index: _LEAST, right.index: _GREATEST}
        yield widest
        if pairs[0][0].site.is_graph and pairs[0][1].index < left.index:
            yield widest | {pairs[0][0].index: Style(shape=Shape.PATH)}


def _operations(reads: Sequence[Read]) -> Iterator[Styles]:
    streams = [one for one in reads if one.use == "choices" and not one.is_grid]
    for stream in streams[:1]:
        first, *others = stream.values or [0]
        yield from ({stream.index: Style(block=(kind,))} for kind in (first, *others[:3]))
        for other in others[:3]:
            for block in ((first, other), (other, first)):
                yield {stream.index: Style(block=block, layout=Layout.IN_PARTS)}


def _numbers(reads: Sequence[Read]) -> Iterator[Styles]:
    numbers = [one for one in reads if one.may_be_prime]
    singles = [one for one in numbers if one.use == "number"]
    if singles or not any(one.site.is_graph for one in reads):
        yield {one.index: Style(spread=Spread.PRIME) for one in singles or numbers}
