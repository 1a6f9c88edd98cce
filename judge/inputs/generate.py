"""Inputs from a seed: for a plan, and at a given size."""

from __future__ import annotations

from msgspec.structs import replace

from judge.inputs.bounds import constant, ends, exactly
from judge.inputs.dice import Dice
from judge.inputs.draw import Style, draw
from judge.inputs.draw_items import Unsatisfiable
from judge.inputs.render import render
from judge.inputs.shapes import SHAPES, Shape, shapes_for
from judge.model.input_format import InputFormat, Number, Repeat, Series, Text, is_int
from judge.model.plan import Recipe

__all__ = ["Unsatisfiable", "generate", "generate_at_size", "shapes_at_size", "size_bounds"]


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


def shapes_at_size(format: InputFormat) -> list[str]:
    """The shapes that differ from each other once `generate_at_size` has fixed the numbers."""
    return [shape for shape in shapes_for(format) if shape not in ("smallest", "small", "largest")]


def size_bounds(format: InputFormat) -> tuple[int, int]:
    """The least and greatest value of the `size` field, with earlier fields at their greatest."""
    greatest: dict[str, int] = {}
    for name, field in format.fields.items():
        if name == format.size and isinstance(field, Number | Series | Text):
            return ends(field.range if isinstance(field, Number) else field.length, greatest)
        if is_int(field):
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
