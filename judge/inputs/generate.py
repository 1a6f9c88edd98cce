"""Inputs from a seed: for a plan, and at a given size."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from msgspec.structs import replace

from judge.inputs.bounds import constant, ends, evaluate, exactly, names_in
from judge.inputs.dice import Dice
from judge.inputs.draw import Style, draw
from judge.inputs.draw_items import Unsatisfiable
from judge.inputs.render import render
from judge.inputs.shapes import SHAPES, Shape, shapes_for
from judge.model.input_format import (
    Bound,
    Field,
    Graph,
    InputFormat,
    Number,
    Range,
    Repeat,
    Series,
    Text,
    is_int,
)
from judge.model.plan import Recipe

__all__ = ["Unsatisfiable", "generate", "generate_at_size", "shapes_at_size", "size_bounds"]

_SPARSE = 10  # edges a node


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
    for field in _fields(format):
        if field.name == format.size and isinstance(field, Number | Series | Text):
            return ends(field.range if isinstance(field, Number) else field.length, greatest)
        if is_int(field):
            greatest[field.name.rpartition(".")[2]] = ends(field.range, greatest)[1]
    raise ValueError("the format has no `size`")


def generate_at_size(format: InputFormat, size: int, shape: str, seed: int) -> bytes:
    """The `size` field is pinned, even beyond its bounds; other single numbers are greatest.

    A value with `often_in` is drawn freely, so that a search for it seldom ends early.
    """
    if format.size is None:
        raise ValueError("the format has no `size`")
    sized = _pinned(format, format.size, size, size_bounds(format)[1])
    costly = replace(SHAPES[shape], sizes="greatest", singles="greatest")
    return render(sized, draw(sized, Dice(str(seed)), Style(lambda _: costly)))


def _fields(format: InputFormat) -> Iterator[Field]:
    for field in format.fields.values():
        yield from _fields(field.block) if isinstance(field, Repeat) else [field]


def _pinned(block: InputFormat, dotted: str, size: int, most: int) -> InputFormat:
    name, _, inner = dotted.partition(".")
    field = block.fields[name]
    changed: dict[str, Field]
    if isinstance(field, Repeat):  # as few blocks as may be, so that one can take the whole total
        changed = {name: replace(field, block=_pinned(field.block, inner, size, most))}
        for counter in names_in(field.times) & block.fields.keys():
            if is_int(times := block.fields[counter]):
                changed[counter] = _capped(times, 1)
    else:
        key = "range" if isinstance(field, Number) else "length"
        changed = {name: replace(field, **{key: exactly(constant(size))})}
        changed |= _edge_counts(block, name, size, most)
    return replace(block, fields=block.fields | changed, lookups={})


def _edge_counts(block: InputFormat, nodes: str, size: int, most: int) -> dict[str, Field]:
    """Edges keep pace with nodes. At their own greatest, every small graph would be complete."""
    counts: dict[str, Field] = {}
    for graph in block.fields.values():
        if isinstance(graph, Graph) and graph.nodes.expression == nodes:
            name = graph.edges.expression
            if (
                isinstance(name, str)
                and name != nodes
                and is_int(edges := block.fields.get(name, graph))
            ):
                with suppress(KeyError):  # its bound uses other fields
                    greatest = evaluate(edges.range.max, {nodes: most})
                    power = 1 if greatest <= _SPARSE * most else 2
                    counts[name] = _capped(edges, max(size, greatest * size**power // most**power))
    return counts


def _capped(number: Number, cap: int) -> Number:
    low, high = number.range.min, number.range.max
    capped = Bound(("max", low.expression, ("min", high.expression, cap)), high.text)
    return replace(number, range=Range(low, capped))
