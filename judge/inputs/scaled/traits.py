"""What can be chosen about a description's inputs, and which choices are known to be hard."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from judge.inputs.scaled.marks import ODD_PLACES, SYMMETRIES, WALLS
from judge.inputs.scaled.parts import (
    as_graph,
    every_field,
    is_edge_list,
    is_free,
    is_grid,
    items_of,
)
from judge.inputs.scaled.planner import Planner
from judge.inputs.scaled.recipe import Aspect, Recipe, Trait
from judge.inputs.shapes import FORMS
from judge.model.spec import input_format as kinds
from judge.model.spec.input_format import Field, InputFormat, Scalar

Traits = Mapping[Trait, Sequence[str]]  # the options of each, without the typical one

_ANY_ITEMS = ("least", "greatest", "few", "near-zero")
_IN_ORDER = ("ascending", "descending", "organ-pipe", "alternating")
_WITH_TIES = ("equal", "either-end", "ab", "aab", "abc", "halves", "mirrored")
_WITHOUT_TIES = ("distinct", "consecutive", "rotated")

# Each is chosen for every field that has such a choice.
_HARD: list[dict[Aspect, str]] = [
    {"items": "ascending"},
    {"items": "descending"},
    {"items": "least"},
    {"items": "greatest"},
    {"items": "equal"},
    {"items": "few"},
    {"items": "either-end"},
    {"form": "path"},
    {"form": "star"},
    {"form": "broom"},
    {"form": "binary"},
    {"form": "caterpillar"},
    {"items": "distinct"},
    {"items": "consecutive"},
    {"items": "rotated"},
    {"items": "near-zero"},
    {"items": "organ-pipe"},
    {"items": "alternating"},
    {"items": "halves"},
    {"items": "mirrored"},
    {"items": "least", "mark": "last"},
    {"items": "even", "size": "prime"},  # no sum of the items is the target
    {"size": "prime"},
    {"size": "mixed", "items": "least"},
    {"form": "left"},
    {"form": "right"},
    {"form": "layered"},
    {"form": "path", "order": "forward"},
    {"form": "path", "order": "reverse"},
    {"form": "path", "order": "forward", "direction": "inward"},
    {"form": "path", "order": "reverse", "direction": "inward"},
    {"form": "star", "order": "forward"},
    {"form": "star", "order": "forward", "direction": "inward"},
    {"mark": "symmetric"},
    {"mark": "reflexive"},
    {"mark": "checkered"},
    {"mark": "winding"},
    {"mark": "winding", "items": "greatest"},
    {"mark": "walled"},
    {"mark": "walled", "items": "greatest"},
]


def traits_of(format: InputFormat, planner: Planner) -> Traits:
    traits: dict[Trait, Sequence[str]] = {}
    for field in every_field(format):
        items = [field] if isinstance(field, kinds.Text) else items_of(field)
        for item in items[2:] if is_edge_list(field) else items:
            traits[Trait(item.name, "items")] = _spreads(field, item)
        traits |= {Trait(field.name, aspect): options for aspect, options in _own(field)}
    for name, field in format.fields.items():
        earlier = list(format.fields.values())[: format.names.index(name)]
        traits[Trait(name, "copy")] = [one.name for one in earlier if _can_copy(field, one)]
    for one in planner.changing:
        # Whoever asks for a size chooses how large it is.
        if one.role == "number":
            ends = () if one.name in planner.sizes else ("least", "half", "greatest")
            traits[Trait(one.name, "size")] = (*ends, "prime")
        elif one.role in ("row", "word"):
            traits[Trait(one.items[0] if one.items else one.field.name, "size")] = ("mixed",)
    return {trait: options for trait, options in traits.items() if options}


def _spreads(field: Field, item: Scalar) -> Sequence[str]:
    if isinstance(field, kinds.Repeat) or (isinstance(item, kinds.Text) and item.pattern):
        return "least", "greatest"
    own = field.values if isinstance(field, kinds.BinaryTree) else field
    own = own.row if isinstance(own, kinds.Ragged) else own
    is_sorted = isinstance(own, kinds.Series) and own.order
    is_distinct = isinstance(own, kinds.Series | kinds.Matrix) and own.distinct
    even = ("even",) if isinstance(item, kinds.Number) else ()
    ties = () if is_distinct else (*_WITH_TIES, *_WITHOUT_TIES, *even)
    return (*_ANY_ITEMS, *(() if is_sorted else _IN_ORDER), *ties)


def _own(field: Field) -> Iterator[tuple[Aspect, Sequence[str]]]:
    if isinstance(field, kinds.Choice):
        yield "option", field.options
    elif is_grid(field):
        is_square = isinstance(field, kinds.Matrix) and field.rows == field.columns
        yield "mark", (*WALLS, *(SYMMETRIES if is_square else ()))
    elif isinstance(field, kinds.Text | kinds.Series) and is_free(field):
        yield "mark", ODD_PLACES
    elif isinstance(field, kinds.BinaryTree):
        yield "form", ("path", "binary", "left", "right")
    elif isinstance(field, kinds.Parents):
        yield "form", FORMS
    elif as_graph(field):
        yield "form", (*FORMS, "layered")
        yield "order", ("forward", "reverse")
        yield "direction", ("inward",)


def _can_copy(field: Field, source: Field) -> bool:
    if isinstance(field, kinds.Text) and isinstance(source, kinds.Text):
        return is_free(field) and set(source.alphabet) <= set(field.alphabet)
    if isinstance(field, kinds.Series) and isinstance(source, kinds.Series) and is_free(field):
        ours, theirs = field.item, source.item
        if isinstance(ours, kinds.Number) and isinstance(theirs, kinds.Number):
            return ours.range == theirs.range and not theirs.places
    return False


def for_all(traits: Traits, choices: Mapping[Aspect, str]) -> Recipe | None:
    """Makes each choice wherever it can be made. Returns None if one can be made nowhere."""
    made = {
        trait: choices[trait.aspect]
        for trait, options in traits.items()
        if choices.get(trait.aspect) in options
    }
    return Recipe.of(made) if {trait.aspect for trait in made} == choices.keys() else None


def hard_recipes(format: InputFormat, traits: Traits) -> Iterator[Recipe]:
    yield from filter(None, (for_all(traits, choices) for choices in _HARD))
    # One field is all the same and another nearly so, as is worst for a naive search.
    same = for_all(traits, {"items": "least"}) or Recipe()
    for trait, options in traits.items():
        if trait.aspect == "mark" and "last" in options:
            yield from (same.with_choice(trait, place) for place in ("last", "first"))
        elif trait.aspect in ("copy", "option"):
            yield from (Recipe().with_choice(trait, option) for option in options[:4])
    for table in (
        one for one in every_field(format) if isinstance(one, kinds.Table | kinds.Repeat)
    ):
        columns = [Trait(item.name, "items") for item in items_of(table)]
        # The widest ranges, with or without a first column that says what to do.
        for start, stop in pairwise(columns[:3]):
            yield Recipe.of({start: "least", stop: "greatest"})
