"""Answers requests for a shape at some sizes."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from random import Random

from msgspec.structs import replace

from judge.inputs.choices.chooser import Chooser
from judge.inputs.choices.requests import ANY_LARGE, Check, Draw, Place, Shape, Spread, Style
from judge.inputs.choices.scale.known import Styles, known_shapes, weight_of
from judge.inputs.choices.scale.reads import PROBE_SIZE, Read
from judge.inputs.choices.scale.sizes import InputSizes
from judge.inputs.choices.scale.styles import MOST_VALUES, TYPICAL, styles_of
from judge.inputs.choices.scale.words import described
from judge.inputs.scaling import Scalable, Size, Sized, Sizes
from judge.model.wording import Wording

SiteStyles = tuple[Style, ...]  # a shape: one style for each site
AreValid = Callable[[Sequence[bytes]], list[bool]]

# The engine's work for repairs. It is enough for a few tokens, and too little to undo a shape.
_EFFORT, _EFFORT_AN_ITEM, _MOST_EFFORT = 10_000, 200, 5_000_000


class ChosenScaling(Scalable[SiteStyles]):
    def __init__(
        self, chooser: Chooser, reads: Sequence[Read], sizes: InputSizes, are_valid: AreValid
    ) -> None:
        """`are_valid` asks the real validators."""
        self._chooser, self._reads, self._sizes, self._are_valid = chooser, reads, sizes, are_valid
        self._typical = (TYPICAL,) * len(reads)

    @property
    def sizes(self) -> Sequence[Size]:
        return self._sizes.all

    def shapes(self) -> list[SiteStyles]:
        return list(self._known)

    def varied(self, shape: SiteStyles, random: Random) -> SiteStyles:
        # First a kind of change, so that a kind with many variants does not crowd out the others.
        kinds = [
            (read.index, others)
            for read in self._reads
            for kind in self._changes(read, shape)
            if (others := [style for style in kind if style != shape[read.index]])
        ]
        if not kinds:
            return shape
        index, styles = random.choice(kinds)
        return _with(shape, {index: random.choice(styles)})

    def simpler(self, shape: SiteStyles) -> list[SiteStyles]:
        shapes = (
            _with(shape, {index: plainer})
            for index, style in enumerate(shape)
            for plainer in (
                TYPICAL,
                replace(style, odd_place=Place.NOWHERE, odd=0),
                replace(style, is_reversed=False),
                replace(style, is_turned=False),
            )
        )
        return [one for one in dict.fromkeys(shapes) if one != shape]

    def describe(self, shape: SiteStyles) -> Wording:
        return described(self._reads, shape)

    def make(self, requests: Sequence[tuple[SiteStyles, Sizes]]) -> list[Sized | None]:
        draws = [self._request(*request) for request in requests]
        made = self._chooser.make(draws)
        if failed := [at for at, drawn in enumerate(made) if not drawn]:
            # A limit on the answer, for one, may be met only by small values.
            tame = [replace(draws[at].recipe, spread=Spread.TAME) for at in failed]
            again = self._chooser.make([Draw(recipe, effort=0) for recipe in tame])
            for at, drawn in zip(failed, again, strict=True):
                made[at] = drawn
        inputs = list({drawn.data: None for drawn in made if drawn})
        is_valid = dict(zip(inputs, self._are_valid(inputs), strict=True))
        return [
            Sized(one.data, self._sizes.measured(one)) if one and is_valid[one.data] else None
            for one in made
        ]

    def sizes_of(self, input: bytes) -> Sizes | None:
        [drawn] = self._chooser.make([Check(input)])
        return self._sizes.measured(drawn) if drawn else None

    @cached_property
    def _known(self) -> list[SiteStyles]:
        shapes = [_with(self._typical, styles) for styles in known_shapes(self._reads)]
        return [self._typical, *self._usable(shapes)]

    @cached_property
    def _styles(self) -> dict[int, list[list[Style]]]:
        """Returns the styles that each site can take, in groups of one kind."""
        tried = [(read.index, style) for read in self._reads for style in styles_of(read)]
        edges = (read for read in self._reads if read.site.is_graph)
        weights = filter(None, (weight_of(self._reads, edge) for edge in edges))
        tried += [(weight.index, Style(spread=Spread.BY_SPAN)) for weight in weights]
        shapes = {_with(self._typical, {index: style}): (index, style) for index, style in tried}
        kinds: dict[int, dict[object, list[Style]]] = {read.index: {} for read in self._reads}
        for index, style in map(shapes.__getitem__, self._usable(list(shapes))):
            kind = style.spread, style.shape, style.layout, len(style.block)
            kinds[index].setdefault(kind, []).append(style)
        return {index: list(groups.values()) for index, groups in kinds.items()}

    def _changes(self, read: Read, shape: SiteStyles) -> Iterator[list[Style]]:
        """Yields the styles that are one step from the site's present one, by kind."""
        style = shape[read.index]
        for kind in self._styles[read.index]:
            yield [_with_details_of(style, other) for other in kind]
        yield [TYPICAL]
        yield [
            shape[other.index]
            for other in self._reads
            if other.use == read.use == "text" and other.values == read.values
        ]
        if style.shape is not Shape.RANDOM and read.site.partner >= 0:
            yield [replace(style, is_reversed=not style.is_reversed)]
            yield [replace(style, is_turned=not style.is_turned)]
        if style.block and read.use not in ("position", "option"):
            odd = [one for one in read.values[:MOST_VALUES] if one != style.block[0]]
            for place in (Place.FIRST, Place.MIDDLE, Place.LAST):
                yield [replace(style, odd_place=place, odd=value) for value in odd]

    def _usable(self, shapes: Sequence[SiteStyles]) -> list[SiteStyles]:
        """Keeps the shapes that give a valid small input which no earlier one gives."""
        counts = [size.name for size in self.sizes if size.kind == "count"]
        sizes = {name: PROBE_SIZE + 9 * at for at, name in enumerate(counts)}
        requests = [self._request(shape, sizes) for shape in (self._typical, *shapes)]
        # A shape that needs a repair is not what its description says, unless every input does.
        typical, *made = self._chooser.make([replace(one, effort=0) for one in requests])
        if not typical:
            typical, *made = self._chooser.make(requests)
        first: dict[bytes, SiteStyles] = {}
        for shape, drawn in zip(shapes, made, strict=True):
            if drawn and drawn != typical:
                first.setdefault(drawn.data, shape)
        return list(first.values())

    def _request(self, shape: SiteStyles, sizes: Sizes) -> Draw:
        styles = [
            replace(style, is_grid=True) if read.is_grid else style
            for read, style in zip(self._reads, shape, strict=True)
        ]
        if any(read.site.is_graph for read in self._reads):
            # A way through a graph goes from its first vertex to its last.
            ends = [read.index for read in self._reads if read.use == "position"]
            for index, end in zip(ends, (-ANY_LARGE, ANY_LARGE), strict=False):
                styles[index] = Style(block=shape[index].block or (end,))
        recipe = self._sizes.recipe(styles, sizes)
        items = sum(recipe.goals[read.index] for read in self._reads if read.use == "count")
        return Draw(recipe, min(_EFFORT + _EFFORT_AN_ITEM * items, _MOST_EFFORT))


def _with_details_of(old: Style, new: Style) -> Style:
    """Keeps the order of the edges, or the odd item, where the new style can have it too."""
    if new.shape is not Shape.RANDOM:
        return replace(new, is_reversed=old.is_reversed, is_turned=old.is_turned)
    if new.block and new.block[0] != old.odd:
        return replace(new, odd_place=old.odd_place, odd=old.odd)
    return new


def _with(shape: SiteStyles, styles: Styles) -> SiteStyles:
    return tuple(styles.get(index, style) for index, style in enumerate(shape))
