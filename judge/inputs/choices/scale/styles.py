"""The ways in which one site's values can be chosen."""

from collections.abc import Iterator
from itertools import permutations

from judge.inputs.choices.requests import Layout, Shape, Spread, Style
from judge.inputs.choices.scale.reads import Read

TYPICAL = Style()
ORDERS = (Spread.ASCENDING, Spread.DESCENDING, Spread.EQUAL)
SPREADS = (*ORDERS, Spread.ORGAN_PIPE, Spread.FEW, Spread.DISTINCT, Spread.TAME)
MOST_VALUES = 4  # that are combined in blocks
_MOST_KINDS = 8


def suits(read: Read, spread: Spread) -> bool:
    """Values can be all distinct only if there are enough of them."""
    enough = read.use == "indices" or read.site.greatest - read.site.least >= read.times - 1
    return enough or spread is not Spread.DISTINCT


def styles_of(read: Read) -> Iterator[Style]:
    """Yields each that may suit the site. The validator's checks will rule out some."""
    site, values = read.site, read.values[:MOST_VALUES]
    if read.may_be_prime:
        yield Style(spread=Spread.PRIME)
    if read.use in ("tests", "count", "rounds", "number"):
        return
    kinds = read.values[:_MOST_KINDS] if read.use == "choices" else values
    yield from (Style(block=(value,)) for value in kinds)
    if read.use in ("position", "option"):
        return
    if site.is_graph:
        yield from (Style(shape=shape) for shape in Shape if shape is not Shape.RANDOM)
    if read.use == "text":
        yield from (Style(spread=spread) for spread in ORDERS[:2])
        yield from (Style(block=(values[0], *values[:length])) for length in (2, 3) if values)
    elif read.use != "choices":
        yield from (Style(spread=spread) for spread in SPREADS if suits(read, spread))
    layouts = Layout if read.is_grid else (Layout.REPEATED, Layout.IN_PARTS)
    for pair in permutations(values, 2):
        yield from (Style(block=pair, layout=layout) for layout in layouts)
