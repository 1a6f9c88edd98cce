"""Kinds of edit that add a statement."""

import ast
from collections.abc import Iterator

from judge.analysis.mutants.code import Edit
from judge.analysis.mutants.lines import (
    LOOPS,
    Lines,
    block_of,
    is_docstring,
    is_in_function,
    lines_of,
    movable,
)
from judge.analysis.mutants.places import Place

_JUMPS = ast.Return | ast.Break | ast.Continue | ast.Raise


def final_returns(place: Place) -> Iterator[Edit]:
    """Gives an answer where a function ran off its end."""
    is_last = isinstance(place.around, ast.FunctionDef) and place.node is place.around.body[-1]
    if (
        is_last
        and not isinstance(place.node, _JUMPS)
        and (lines := lines_of(place.code, place.node))
    ):
        yield from (lines.with_after(f"return {one}") for one in results_at(place))


def added_jumps(place: Place) -> Iterator[Edit]:
    lines = lines_of(place.code, place.node)
    if not lines or isinstance(place.node, _JUMPS) or place.node is not block_of(place)[-1]:
        return
    if any(isinstance(one.node, LOOPS) for one in [*place.outward()][1:]):
        yield from map(lines.with_after, ("break", "continue"))
    if is_in_function(place) and not isinstance(place.around, ast.FunctionDef):
        yield from (lines.with_after(f"return {one}") for one in results_at(place)[:6])


def else_branches(place: Place) -> Iterator[Edit]:
    node = place.node
    if isinstance(node, ast.If | LOOPS) and not node.orelse:
        lines = Lines(place.code, node)
        texts = ["break"] if isinstance(node, ast.If) else []
        texts += [f"return {one}" for one in results_at(place)[:8] if is_in_function(place)]
        for text in texts + _copies(place)[:4] if not lines.indent.strip() else ():
            yield lines.with_after("else:", lines.step + text)


def copied_statements(place: Place) -> Iterator[Edit]:
    yield from _inserted(place, _copies(place)[:6]) if movable(place) else ()


def new_statements(place: Place) -> Iterator[Edit]:
    if not movable(place):
        return
    names = place.variables[:5]
    collections = [*filter(place.material.is_collection, names)][:3]
    numbers = [one for one in names if one not in collections][:3]
    texts = [f"{one}.{method}()" for method in ("sort", "reverse") for one in collections]
    texts += [f"{one} {step}" for step in ("+= 1", "= 0", "-= 1") for one in numbers]
    for method in "append", "remove", "add":
        texts += [f"{items}.{method}({one})" for items in collections for one in numbers]
    for kind in numbers, collections:
        texts += [f"{one} = {other}" for one in kind for other in kind if one != other]
    parts = (one for one in ast.walk(place.node) if isinstance(one, ast.Call | ast.Subscript))
    for part in place.material.near(parts, place.line)[:3] if _is_simple(place.node) else ():
        texts += [place.written("{}.remove({})", items, part) for items in collections]
    yield from _inserted(place, texts)


def results_at(place: Place) -> list[str]:
    """Returns what a function might return here, the likeliest first."""
    names = place.variables[:6]
    lengths = [f"len({one})" for one in names if place.material.is_collection(one)]
    returns = (one for one in place.scope.nodes if isinstance(one, ast.Return))
    returned = place.material.near(filter(None, (one.value for one in returns)), place.line)
    others = ["0", "False", "True", "-1", "[]", *map(place.code.text_of, returned)]
    return list(dict.fromkeys([*names[:3], *lengths, *others, *names[3:]]))


def _inserted(place: Place, texts: list[str]) -> Iterator[Edit]:
    """Puts each after the statement, and before it too if it is the first of its block."""
    assert isinstance(place.node, ast.stmt)
    lines, is_first = Lines(place.code, place.node), place.node is block_of(place)[0]
    for text in texts:
        if not isinstance(place.node, _JUMPS):
            yield lines.with_after(text)
        if is_first:
            yield lines.with_before(text)


def _copies(place: Place) -> list[str]:
    statements = (one for one in place.scope.nodes if isinstance(one, ast.stmt))
    steps = (one for one in statements if one is not place.node and _is_simple(one))
    return [*map(place.code.text_of, place.material.near(steps, place.line))]


def _is_simple(node: ast.AST) -> bool:
    return isinstance(node, ast.Assign | ast.AugAssign | ast.Expr) and not is_docstring(node)
