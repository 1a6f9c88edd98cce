"""Kinds of edit that put another value in the place of an expression."""

import ast
from collections.abc import Iterator
from difflib import get_close_matches

from judge.analysis.mutants.code import Edit
from judge.analysis.mutants.lines import block_of
from judge.analysis.mutants.material import CAP, number_of
from judge.analysis.mutants.places import Place

_MODULI = 10**9 + 7, 998244353
_EMPTY = "[]", "0", "False", '""', "None"


def other_numbers(place: Place) -> Iterator[Edit]:
    if (number := number_of(place.node)) is None:
        return
    material = place.material
    others = [0, 1, -1, 2, -number, number + 2, number - 2]
    if abs(number) >= 10:
        bounds = [one + extra for one in material.bounds.values() for extra in (0, 1)]
        others = [number + 1, number * 10, number * 2, *bounds[:6], *others[:3]]
    if abs(number) >= CAP:
        others[3:3] = [10**18 if number > 0 else -(10**18), *_MODULI]
    yield from map(place.becomes_number, dict.fromkeys([*others, *material.numbers[:6]]))


def infinities(place: Place) -> Iterator[Edit]:
    """The best value so far must start beyond all others."""
    if number_of(place.node) is not None and isinstance(place.around, ast.Assign | ast.List):
        yield from (place.becomes(one) for one in ('float("inf")', '-float("inf")'))


def other_texts(place: Place) -> Iterator[Edit]:
    match place.node:
        case ast.Constant(str(text)) if place.is_value:
            written = place.code.text_of(place.node)
            if written[1:-1] == text and text.isalpha():
                cases = text.upper(), text.lower(), text.capitalize()
                yield from (place.becomes("{}", written.replace(text, one)) for one in cases)
            texts = [one for one in place.scope.nodes if isinstance(one, ast.Constant)]
            texts = [one for one in texts if isinstance(one.value, str)]
            for other in place.material.near(texts, place.line)[:6]:
                yield place.becomes("{}", other)
            yield from (place.becomes("{}", one) for one in ('""', '" "', '"\\n"'))
            if text.lstrip("-").isdecimal() and len(text) < 20:
                yield place.becomes("{}", str(int(text)))


def other_empty_values(place: Place) -> Iterator[Edit]:
    match place.node:
        case ast.Constant(None | False | "" | 0) | ast.List([]) | ast.Tuple([]) | ast.Dict([]):
            if place.is_value and isinstance(place.around, ast.stmt | ast.Compare):
                yield from map(place.becomes, _EMPTY)
        case ast.Tuple(items, ast.Load()) if len(items) == 1:
            yield place.becomes("[{}]", items[0])
        case ast.List([item], ast.Load()):
            yield from (place.becomes(one, item) for one in ("{}", "({},)"))
            yield place.becomes("[]")


def known_names(place: Place) -> Iterator[Edit]:
    """Replaces a misspelt name wherever it stands."""
    match place.node:
        case ast.Name(name, ast.Load()) if place.material.is_unknown(name, place.scope):
            known = [*place.variables, *(one.name for one in place.material.functions)]
            uses = _uses(place.scope.nodes, name)
            for other in dict.fromkeys([*get_close_matches(name, known), *known]):
                if uses and uses[0] is place.node:
                    yield place.edit(*(place.span(use, other) for use in uses))


def other_variables(place: Place) -> Iterator[Edit]:
    if isinstance(place.node, ast.Name) and place.field != "func":
        for other in _alike_first(place):
            yield place.edit(place.span(place.node, other))


def other_variables_throughout(place: Place) -> Iterator[Edit]:
    """Makes the same change in a whole statement, or in that one and the next."""
    if not (isinstance(place.node, ast.Name) and place.node.id in place.variables):
        return
    statement = next(one for one in place.outward() if isinstance(one.node, ast.stmt))
    block = block_of(statement)
    index = next(at for at, one in enumerate(block) if one is statement.node)
    for count in 1, 2:
        nodes = [node for one in block[index : index + count] for node in ast.walk(one)]
        uses = _uses(nodes, place.node.id)
        if 1 < len(uses) <= 3 and uses[0] is place.node:
            for other in _alike_first(place)[:6]:
                yield place.edit(*(place.span(use, other) for use in uses))


def other_attributes(place: Place) -> Iterator[Edit]:
    if isinstance(place.node, ast.Attribute) and place.field != "func":
        for other in place.material.attributes:
            yield place.renamed(place.node, other)


def variables_for_values(place: Place) -> Iterator[Edit]:
    if place.is_value and not isinstance(place.node, ast.Name):
        yield from (place.becomes("{}", one) for one in _alike_first(place)[:8])


def constants_for_values(place: Place) -> Iterator[Edit]:
    if place.is_value and not place.is_condition and number_of(place.node) is None:
        others = ["[]"] if place.material.is_collection(place.node) else ["0", "1", "-1"]
        if isinstance(place.around, ast.Return):
            others += ["0", "[]", "True", "False"]
        yield from map(place.becomes, others)


def lengths_for_values(place: Place) -> Iterator[Edit]:
    if place.is_value and not place.is_condition and not place.material.is_collection(place.node):
        for name in [*filter(place.material.is_collection, place.variables)][:3]:
            yield from (place.becomes(one, name) for one in ("len({})", "len({}) - 1", "{}[0]"))


def other_expressions(place: Place) -> Iterator[Edit]:
    """Copies an expression from nearby."""
    if not place.is_value:
        return
    material = place.material
    kinds = (ast.Compare,) if place.is_condition else (ast.Subscript, ast.BinOp, ast.Call)
    others = [one for one in place.scope.nodes if isinstance(one, kinds)]
    is_collection = material.is_collection(place.node)
    for other in material.near(others, place.line):
        if material.is_collection(other) == is_collection:
            yield place.becomes("{}", other)


def _alike_first(place: Place) -> list[str]:
    is_collection = place.material.is_collection
    own = is_collection(place.node)
    others = [one for one in place.variables if one != getattr(place.node, "id", None)]
    match place.around:
        # A list never equals a number, so that edit would only turn a branch off.
        case ast.Compare(_, [ast.Eq() | ast.NotEq()], [right]) if number_of(right) is not None:
            others = [one for one in others if not is_collection(one)]
    return sorted(others, key=lambda one: is_collection(one) != own)


def _uses(nodes: list[ast.AST], name: str) -> list[ast.Name]:
    uses = (one for one in nodes if isinstance(one, ast.Name) and one.id == name)
    return sorted(uses, key=lambda one: (one.lineno, one.col_offset))
