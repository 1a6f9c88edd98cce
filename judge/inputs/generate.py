"""Inputs from a seed: for a plan, for a search for failures, and at a given size."""

from __future__ import annotations

from functools import cache

from msgspec.structs import replace

from judge.inputs.bounds import constant, ends, exactly
from judge.inputs.dice import Dice
from judge.inputs.draw import Style, draw
from judge.inputs.draw_items import Unsatisfiable
from judge.inputs.render import render
from judge.inputs.shapes import FORMS, SHAPES, Shape, shapes_for
from judge.model.input_format import InputFormat, Number, Repeat, Series, Text
from judge.model.plan import Recipe

__all__ = [
    "Unsatisfiable",
    "generate",
    "generate_at_size",
    "generate_trial",
    "shapes_at_size",
    "size_bounds",
]

# A trial holds at most this many values: enough for the usual 200,000 weighted edges.
TRIAL_VALUES = 1_000_000

# What a trial chooses from. Repeats are weights: ties and small values expose most bugs.
_TAME = ("near-zero", "near-zero", "near-zero", "negative")
_WILD_SINGLES = (*_TAME, "random", "any-magnitude", "either-end", "near-least", "near-greatest")
_WILD_ITEMS = (*_WILD_SINGLES, "random", "greatest", "equal", "few", "ascending", "descending")
_TRIAL_FORMS = (*FORMS, "path", *["random", "deep"] * 5)


def generate(recipe: Recipe, seed: int) -> bytes:
    format = recipe.format
    # With a bounded total, many blocks and a large block exclude each other. `largest` has the
    # many, so the shapes that are about items have the large one.
    repeats = (field for field in format.walk() if isinstance(field, Repeat) and field.totals)
    counters = {repeat.times.expression for repeat in repeats}

    def shape_of(name: str) -> Shape:
        for owner in name, name.rpartition(".")[0]:
            if owner in recipe.field_shapes:
                return SHAPES[recipe.field_shapes[owner]]
        shape = SHAPES[recipe.shape]
        if name in counters and shape.sizes == "greatest" and recipe.shape != "largest":
            return replace(shape, sizes="least")
        return shape

    return render(format, draw(format, Dice(str(seed)), Style(shape_of)))


def generate_trial(format: InputFormat, seed: str, max_size: int, tame: bool = False) -> bytes:
    """An input with no size above `max_size`, whose fields each take a shape at random.

    In a `tame` one every number is small too, for programs whose time grows with the values.
    """
    dice = Dice(seed)
    tame = tame or dice.between(0, 2) == 0
    dice.reach = dice.pick((2, 3, min(max_size, 50) + 2, 2 * min(max_size, 50) + 4))

    @cache
    def shape_of(name: str) -> Shape:
        return Shape(
            dice.pick(("greatest", "greatest", "random")),
            dice.pick(_TAME if tame else _WILD_SINGLES),
            dice.pick(_TAME if tame else _WILD_ITEMS),
            dice.pick(_TRIAL_FORMS),
        )

    return render(format, draw(format, dice, Style(shape_of, max_size, TRIAL_VALUES)))


def shapes_at_size(format: InputFormat) -> list[str]:
    """The shapes that differ from each other once `generate_at_size` has fixed the numbers."""
    return [shape for shape in shapes_for(format) if shape not in ("smallest", "small", "largest")]


def size_bounds(format: InputFormat) -> tuple[int, int]:
    """The least and greatest value of the `size` field, with earlier fields at their greatest."""
    greatest: dict[str, int] = {}
    for name, field in format.fields.items():
        if name == format.size and isinstance(field, Number | Series | Text):
            return ends(field.range if isinstance(field, Number) else field.length, greatest)
        if isinstance(field, Number) and not field.places:
            greatest[name] = ends(field.range, greatest)[1]
    raise ValueError("the format has no `size`")


def generate_at_size(format: InputFormat, size: int, shape: str, seed: int) -> bytes:
    """The `size` field is pinned, even beyond its bounds; other single numbers are greatest.

    A value with `often_in` is drawn freely, so that a search for it seldom ends early.
    """
    if format.size is None:
        raise ValueError("the format has no `size`")
    field, pinned = format.fields[format.size], exactly(constant(size))
    field = replace(field, **{"range" if isinstance(field, Number) else "length": pinned})
    sized = replace(format, fields=format.fields | {format.size: field}, lookups={})
    costly = replace(SHAPES[shape], sizes="greatest", singles="greatest")
    return render(sized, draw(sized, Dice(str(seed)), Style(lambda _: costly)))
