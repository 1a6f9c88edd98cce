"""The sizes and shapes of the inputs that an `input:` description allows."""

from collections.abc import Callable, Sequence
from functools import cached_property
from random import Random

from judge.inputs.bounds import NoValue
from judge.inputs.generate.draw_items import Unsatisfiable
from judge.inputs.parse.parser import InvalidInput, parse
from judge.inputs.parse.render import render
from judge.inputs.scaled import words
from judge.inputs.scaled.dimensions import measure
from judge.inputs.scaled.drawing import Drawing
from judge.inputs.scaled.parts import with_tables
from judge.inputs.scaled.planner import Planner
from judge.inputs.scaled.recipe import Recipe
from judge.inputs.scaled.traits import hard_recipes, traits_of
from judge.inputs.scaling import Scalable, Size, Sized, Sizes
from judge.model.spec.input_format import InputFormat, Text, Values
from judge.model.wording import Wording, message

Allowed = Callable[[Sequence[bytes]], Sequence[bool]]  # says which inputs meet `require:`

_TRIED_COUNTS = 15, 80  # two, since one input may pass by luck
_COSTLY_BYTES = 50_000


class ScalableFormat(Scalable[Recipe]):
    def __init__(self, format: InputFormat, allowed: Allowed | None = None) -> None:
        self._written, self._format, self._allowed = format, with_tables(format), allowed
        self._planner = Planner(self._format)
        self._traits = traits_of(self._format, self._planner)
        self._texts = {one.name: one for one in self._format.walk() if isinstance(one, Text)}
        alphabets = [set(text.alphabet) for text in self._texts.values()]
        shared = set.intersection(*alphabets) if len(alphabets) > 1 else set()
        self._shared_letters = "".join(sorted(shared))
        self._refused: list[tuple[Recipe, Sizes]] = []  # by `require:`, and costly to make

    @property
    def sizes(self) -> Sequence[Size]:
        return list(self._planner.sizes.values())

    def shapes(self) -> list[Recipe]:
        return list(self._shapes)

    @cached_property
    def _shapes(self) -> list[Recipe]:
        """Random items seldom meet `require:`. Then the most varied shape that does is typical."""
        shapes = list(dict.fromkeys([Recipe(), *hard_recipes(self._format, self._traits)]))
        if not self._written.require:
            return shapes
        counts = [size.name for size in self.sizes if size.kind == "count"]
        made = self.make([(one, dict.fromkeys(counts, n)) for one in shapes for n in _TRIED_COUNTS])
        pairs = zip(shapes, made[::2], made[1::2], strict=True)
        variety = {shape: _variety(large.input) for shape, small, large in pairs if small and large}
        if shapes[0] in variety:
            return shapes
        return sorted(shapes, key=lambda shape: -variety.get(shape, 0))

    def varied(self, shape: Recipe, random: Random) -> Recipe:
        if not self._traits:
            return shape
        # Only `random()` gives the same numbers on every Python.
        trait = list(self._traits)[int(random.random() * len(self._traits))]
        options = [one for one in ("", *self._traits[trait]) if one != shape.get(*trait)]
        option = options[int(random.random() * len(options))]
        return shape.with_choice(trait, option) if option else shape.without(trait)

    def simpler(self, shape: Recipe) -> list[Recipe]:
        return [shape.without(trait) for trait, _ in shape.choices]

    def describe(self, shape: Recipe) -> Wording:
        return words.describe(shape, self._texts) if shape.choices else message("random")

    def make(self, requests: Sequence[tuple[Recipe, Sizes]]) -> list[Sized | None]:
        made = [self._made(shape, sizes) for shape, sizes in requests]
        if not self._allowed:
            return made
        inputs = list(dict.fromkeys(one.input for one in made if one))
        is_allowed = dict(zip(inputs, self._allowed(inputs), strict=True))
        for request, one in zip(requests, made, strict=True):
            if one and len(one.input) > _COSTLY_BYTES and not is_allowed[one.input]:
                self._refused.append(request)
        return [one if one and is_allowed[one.input] else None for one in made]

    def sizes_of(self, input: bytes) -> Sizes | None:
        try:
            return self._measured(parse(self._written, input))
        except InvalidInput:
            return None

    def _made(self, shape: Recipe, sizes: Sizes) -> Sized | None:
        numbers = self._planner.numbers(shape, sizes)
        if numbers is None or self._is_hopeless(shape, sizes):
            return None
        drawing = Drawing(shape, self._planner.dimensions, numbers, self._shared_letters)
        try:
            values = drawing.block(self._format, {}, {})
        except (Unsatisfiable, NoValue):
            return None
        return Sized(render(self._written, values), self._measured(values))

    def _is_hopeless(self, shape: Recipe, sizes: Sizes) -> bool:
        """Nothing runs on a refused input, so no budget would stop it from growing for minutes."""
        return any(
            shape == refused and all(sizes.get(name, size) >= size for name, size in at.items())
            for refused, at in self._refused
        )

    def _measured(self, values: Values) -> Sizes:
        sized = (one for one in self._planner.changing if one.name in self._planner.sizes)
        return {one.name: measure(one, self._format, values) for one in sized}


def _variety(input: bytes) -> int:
    """Counts the different runs of four bytes."""
    return len({input[at : at + 4] for at in range(len(input))})
