"""What the engine can be asked for. engine.cpp reads these, field by field."""

from collections.abc import Collection, Mapping, Sequence
from enum import IntEnum

from msgspec import Struct

NO_GOAL = -1
ANY_LARGE = 2**63 - 1  # as a goal: near the bound, whatever it is


class Spread(IntEnum):
    """How values lie within their bounds. The numbers are those of attempt.h."""

    TAME = 0  # near zero
    RANDOM = 1
    LEAST = 2
    GREATEST = 3
    EQUAL = 4
    ASCENDING = 5
    DESCENDING = 6
    NEGATIVE = 7
    EXTREMES = 8
    MAGNITUDES = 9
    FEW = 10
    MIXED = 11  # another for each site
    LISTED = 12  # the recipe's own numbers and words. A single number fills the whole input
    ORGAN_PIPE = 13  # up, then down
    DISTINCT = 14
    PRIME = 15
    BY_SPAN = 16  # an edge's weight is the square of the distance between the numbers of its ends


class Shape(IntEnum):
    """Of a graph. Its first edges are a spanning tree."""

    RANDOM = 0
    PATH = 1
    STAR = 2
    BINARY = 3
    BROOM = 4  # a path that ends in a star
    ONE_WAY = 5  # a path whose other edges all lead back
    DENSE = 6  # a path whose other edges join all of its first vertices
    LAYERED = 7


class Layout(IntEnum):
    """How a block of values covers a list, a text or a grid."""

    REPEATED = 0
    IN_PARTS = 1  # each value fills an equal part
    WINDING = 2  # the first value is the floor, and the last is the wall
    WALLED = 3  # one wall cuts off the last row


class Place(IntEnum):
    NOWHERE = 0
    FIRST = 1
    MIDDLE = 2
    LAST = 3


class Style(Struct, frozen=True, kw_only=True):
    """How one site's values are chosen. Where it says RANDOM, the recipe decides."""

    spread: Spread = Spread.RANDOM
    shape: Shape = Shape.RANDOM
    is_reversed: bool = False  # the spanning tree is listed from its last edge
    is_turned: bool = False  # the ends of each edge are swapped
    # Numbers, codes of letters, or indices of the site's words. They replace any spread or rule.
    block: tuple[int, ...] = ()
    layout: Layout = Layout.REPEATED
    odd_place: Place = Place.NOWHERE  # of one value that differs from the others
    odd: int = 0
    is_grid: bool = False
    greatest: int = ANY_LARGE  # of the values' magnitudes

    def encoded(self) -> bytes:
        edges = (self.shape, self.is_reversed, self.is_turned)
        laid = (self.layout, self.odd_place, self.odd, self.is_grid)
        return _numbers(self.spread, *edges, *laid, self.greatest) + _list(self.block)


class Recipe(Struct, frozen=True, kw_only=True):
    seed: int = 0
    size: int = 0
    spread: Spread = Spread.TAME
    shape: Shape = Shape.RANDOM
    is_exact: bool = False  # otherwise sizes vary below `size`
    # A learnt method may make less than the validator allows: only connected graphs, say.
    uses_methods: bool = True
    most_bytes: int = 200_000
    rounds: int = NO_GOAL  # of each loop that no count ends
    goals: tuple[int, ...] = ()  # by site, in place of `size`
    numbers: tuple[int, ...] = ()
    words: tuple[bytes, ...] = ()
    styles: tuple[Style, ...] = ()  # by site

    def encoded(self) -> bytes:
        style = (self.spread, self.shape, self.is_exact, self.uses_methods)
        limits = (self.most_bytes, self.rounds)
        lists = _list(self.goals) + _list(self.numbers) + _texts(self.words)
        lists += _numbers(len(self.styles)) + b"".join(one.encoded() for one in self.styles)
        return _numbers(self.seed, self.size, *style, *limits) + lists


class Draw(Struct, frozen=True):
    recipe: Recipe
    effort: int = 300_000  # for repairs and retries, in the engine's units of work

    def encoded(self) -> bytes:
        return b"draw " + self.recipe.encoded() + _numbers(self.effort)


class Grow(Struct, frozen=True):
    """As large as the validator allows."""

    recipe: Recipe
    many: bool = False  # raise the number of tests before the size of each

    def encoded(self) -> bytes:
        return b"grow " + self.recipe.encoded() + _numbers(self.many)


class Base(Struct, frozen=True):
    """Records the input that the next edits start from. It gets no reply."""

    data: bytes

    def encoded(self) -> bytes:
        return b"base " + encoded_text(self.data)


class Edit(Struct, frozen=True):
    """Replays a recorded input with changes. Values that fall out of bounds are moved within."""

    removed: Sequence[range] = ()
    changed: Mapping[int, bytes] = {}
    repairs: int = 0  # how many other tokens may be tried, if the result is not valid
    repeated: Sequence[range] = ()  # each is followed by a copy, which `changed` leaves alone
    seed: int = 0  # for repairs, and for values that the recorded input does not have
    most_bytes: int = 0  # 0: about twice the recorded input

    def encoded(self) -> bytes:
        parts = _ranges(self.removed) + _ranges(self.repeated)
        changes = _list(list(self.changed)) + _texts(self.changed.values())
        return b"edit " + parts + changes + _numbers(self.repairs, self.seed, self.most_bytes)


class Check(Struct, frozen=True):
    """Gives the input back if it is valid."""

    data: bytes

    def encoded(self) -> bytes:
        return b"check " + encoded_text(self.data)


Request = Draw | Grow | Base | Edit | Check


def encoded_text(text: bytes) -> bytes:
    return b"%d %b " % (len(text), text)


def _numbers(*numbers: int) -> bytes:
    return b"%d " * len(numbers) % numbers


def _list(numbers: Sequence[int]) -> bytes:
    return _numbers(len(numbers), *numbers)


def _ranges(parts: Sequence[range]) -> bytes:
    return _list([end for part in parts for end in (part.start, part.stop)])


def _texts(texts: Collection[bytes]) -> bytes:
    return _numbers(len(texts)) + b"".join(map(encoded_text, texts))
