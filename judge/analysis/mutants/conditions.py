"""Kinds of edit that change when something is done."""

import ast
from collections.abc import Iterator
from itertools import combinations

from judge.analysis.mutants.code import Edit
from judge.analysis.mutants.lines import block_of, is_elif, lines_of
from judge.analysis.mutants.places import Place

_RESULTS = "0", "[]", "1", "-1", "False", "True", '""', "None"


def negations(place: Place) -> Iterator[Edit]:
    is_returned = isinstance(place.around, ast.Return) and isinstance(place.node, ast.Call)
    if (place.is_condition or is_returned) and not isinstance(place.node, ast.Compare):
        yield place.becomes("not {}", place.node)


def added_conditions(place: Place) -> Iterator[Edit]:
    """The new test comes first, so that it can keep the old one from failing."""
    if place.field in ("test", "ifs"):
        for test, opposite in _tests(place):
            yield place.becomes("{} or {}", test, place.node)
            yield place.becomes("{} and {}", opposite, place.node)
            yield place.becomes("{} and {}", test, place.node)


def other_conditions(place: Place) -> Iterator[Edit]:
    is_truth = isinstance(place.node, ast.Constant) and isinstance(place.node.value, bool)
    if place.is_condition or (is_truth and isinstance(place.around, ast.Return)):
        yield from (place.becomes("{}", one) for pair in _tests(place) for one in pair)


def other_keywords(place: Place) -> Iterator[Edit]:
    if not isinstance(node := place.node, ast.If | ast.While):
        return
    start = place.code.start(node)
    if isinstance(node, ast.While):
        yield place.edit((start, start + len("while"), "if"))
    elif is_elif(place.code, node):
        yield place.edit((start, start + len("elif"), "if"))
        if not node.orelse:
            yield place.edit((start, place.code.text.index(":", place.code.end(node.test)), "else"))
    else:
        block = block_of(place)
        if (index := block.index(node)) and isinstance(block[index - 1], ast.If):
            yield place.edit((start, start, "el"))
        if not node.orelse:
            yield place.edit((start, start + len("if"), "while"))


def guards(place: Place) -> Iterator[Edit]:
    """Answers at once for an empty or a least input: in a function, or after a script's read."""
    match place.node:
        case ast.FunctionDef(body=body):
            start = int(ast.get_docstring(place.node) is not None)
            if not (lines := lines_of(place.code, body[start] if body[start:] else None)):
                return
            for test, name in _boundaries(place, place.scope.parameters[:4]):
                for result in *_RESULTS, name:
                    yield lines.with_before(f"if {test}:", f"{lines.step}return {result}")
        case ast.Assign([target], value) if "input" in place.code.text_of(value):
            if not (lines := lines_of(place.code, place.node)):
                return
            names = [one.id for one in ast.walk(target) if isinstance(one, ast.Name)]
            for test, name in _boundaries(place, names[:3]):
                for result in "0", "1", "-1", name:
                    answer = f"{lines.step}print({result})"
                    yield lines.with_after(f"if {test}:", answer, f"{lines.step}raise SystemExit")


def conditional_statements(place: Place) -> Iterator[Edit]:
    """Does a step of a loop only if a test holds."""
    is_step = isinstance(place.node, ast.Assign | ast.AugAssign | ast.Expr)
    is_in_loop = isinstance(place.around, ast.For | ast.While)
    if is_step and is_in_loop and (lines := lines_of(place.code, place.node)):
        body = lines.text_at(lines.indent + lines.step)
        for pair in _tests(place):
            yield from (
                place.edit(lines.replaced([f"{lines.indent}if {one}:", *body])) for one in pair
            )


def _boundaries(place: Place, names: list[str]) -> Iterator[tuple[str, str]]:
    for name in names:
        yield (f"not {name}" if place.material.is_collection(name) else f"{name} == 0"), name
    for name in names:
        yield (f"len({name}) == 1" if place.material.is_collection(name) else f"{name} == 1"), name


def _tests(place: Place) -> Iterator[tuple[str, str]]:
    """Yields simple tests of the nearest variables, each with its opposite."""
    names = place.variables[:5]
    collections = [*filter(place.material.is_collection, names)]
    numbers = [one for one in names if one not in collections]
    yield from ((f"not {one}", one) for one in collections)
    yield from ((f"{one} == 0", f"{one} != 0") for one in numbers)
    yield from ((f"{one} < 0", f"{one} >= 0") for one in numbers)
    yield from ((f"{one} == 1", f"{one} != 1") for one in numbers)
    for one, other in combinations(numbers[:3], 2):
        yield f"{one} == {other}", f"{one} != {other}"
        yield f"{one} > {other}", f"{one} <= {other}"
        yield f"{one} < {other}", f"{one} >= {other}"
    for number in numbers[:3]:
        for items in collections[:3]:
            yield f"{number} in {items}", f"{number} not in {items}"
            yield f"{number} >= len({items})", f"{number} < len({items})"
            yield f"len({items}) >= {number}", f"len({items}) < {number}"
