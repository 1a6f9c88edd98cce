"""Kinds of edit that change, move, add or delete a statement."""

import ast
from collections.abc import Iterator

from judge.analysis.mutants.code import Edit
from judge.analysis.mutants.lines import Lines, block_of, lines_of
from judge.analysis.mutants.places import Place

_DEFINITIONS = ast.FunctionDef | ast.ClassDef | ast.Import | ast.ImportFrom | ast.Global
_JUMPS = ast.Return | ast.Break | ast.Continue | ast.Raise
_LOOPS = ast.For | ast.While


def other_uses(place: Place) -> Iterator[Edit]:
    """Returns, prints, keeps or drops the value that a statement works out."""
    texts: list[str] = []
    text_of = place.code.text_of
    match place.node:
        case ast.Expr(ast.Call(ast.Name("print"), [value])):
            texts = [f"return {text_of(value)}"]
        case ast.Expr(ast.Call(ast.Attribute(ast.Name(name))) | ast.Call(_, [ast.Name(name), *_])):
            texts = [f"return {text_of(place.node)}", f"{name} = {text_of(place.node)}"]
        case ast.Expr(ast.BinOp(ast.Name(name))):
            texts = [f"{name} = {text_of(place.node)}"]
        case ast.Expr(value) if not isinstance(value, ast.Constant):
            texts = [f"return {text_of(value)}", f"print({text_of(value)})"]
        case ast.Return(ast.Call(ast.Attribute(ast.Name(name))) as call):
            if lines := lines_of(place.code, place.node):  # as in `return items.sort()`
                both = f"{text_of(call)}{place.code.newline}{lines.indent}return {name}"
                texts = [both, text_of(call)]
        case ast.Return(ast.expr() as value):
            texts = [f"print({text_of(value)})", "break", "continue"]
        case ast.Return(None) | ast.Break() | ast.Pass():
            texts = (
                [f"return {one}" for one in _results(place)[:6]] if _is_in_function(place) else []
            )
        case ast.Assign(value=ast.Call(ast.Attribute()) as call):
            texts = [text_of(call)]
        case ast.AugAssign(value=ast.Call(ast.Attribute()) as call):
            texts = [text_of(call)]
        case ast.AugAssign(target, ast.Add(), value) if place.material.is_collection(target):
            texts = [place.written("{}.append({})", target, value)]
    yield from (place.edit(place.span(place.node, text)) for text in texts)


def deleted_statements(place: Place) -> Iterator[Edit]:
    if not (lines := _movable(place)):
        return
    if len(block_of(place)) > 1:
        yield place.edit(lines.replaced([]))
    elif place.field == "orelse" and place.code.text[: lines.start].rstrip().endswith("else:"):
        keyword = place.code.text.rindex("else:", 0, lines.start)
        start = place.code.line_start(place.code.line_at(keyword))
        yield Edit(lines.first, ((start, lines.end, ""),))
    else:
        yield place.edit(place.span(place.node, "pass"))


def indented_statements(place: Place) -> Iterator[Edit]:
    """Moves the end of a block out of it, or a statement into the block above."""
    if not (lines := _movable(place)):
        return
    block = block_of(place)
    index = block.index(lines.node)
    rest = [*filter(None, (lines_of(place.code, one) for one in block[index:]))]
    for outer in _holders(place)[:2] if index else ():
        if outer.last == rest[-1].last:
            yield place.edit(*(one.replaced(one.text_at(outer.indent)) for one in rest))
    above = block[index - 1] if index else None
    while above := _last_inside(above):
        if inner := lines_of(place.code, above):
            yield place.edit(lines.replaced(lines.text_at(inner.indent)))
            yield place.edit(*(one.replaced(one.text_at(inner.indent)) for one in rest[:2]))


def moved_statements(place: Place) -> Iterator[Edit]:
    if not (lines := _movable(place)):
        return
    block, removed = block_of(place), lines.replaced([])
    index = block.index(lines.node)
    others = [lines_of(place.code, one) for one in block]
    holders = _holders(place)[:2] if len(block) > 1 else []
    for later in *filter(None, others[index + 1 : index + 4]), *holders:
        yield place.edit(removed, later.below(lines.text_at(later.indent)))
    loops = (one for one in block[index + 1 : index + 3] if isinstance(one, _LOOPS))
    firsts = [lines_of(place.code, loop.body[0]) for loop in loops]
    for earlier in filter(None, [*holders, *firsts, *others[:index][-2::-1][:3]]):
        yield place.edit(removed, earlier.above(lines.text_at(earlier.indent)))


def final_returns(place: Place) -> Iterator[Edit]:
    """Gives an answer where a function ran off its end."""
    is_last = isinstance(place.around, ast.FunctionDef) and place.node is place.around.body[-1]
    if (
        is_last
        and not isinstance(place.node, _JUMPS)
        and (lines := lines_of(place.code, place.node))
    ):
        yield from (lines.with_after(f"return {one}") for one in _results(place))


def added_jumps(place: Place) -> Iterator[Edit]:
    lines = lines_of(place.code, place.node)
    if not lines or isinstance(place.node, _JUMPS) or place.node is not block_of(place)[-1]:
        return
    if any(isinstance(one.node, _LOOPS) for one in [*place.outward()][1:]):
        yield from map(lines.with_after, ("break", "continue"))
    if _is_in_function(place) and not isinstance(place.around, ast.FunctionDef):
        yield from (lines.with_after(f"return {one}") for one in _results(place)[:6])


def else_branches(place: Place) -> Iterator[Edit]:
    node = place.node
    if isinstance(node, ast.If | _LOOPS) and not node.orelse:
        lines = Lines(place.code, node)
        texts = ["break"] if isinstance(node, ast.If) else []
        texts += [f"return {one}" for one in _results(place)[:8] if _is_in_function(place)]
        for text in texts + _copies(place)[:4] if not lines.indent.strip() else ():
            yield lines.with_after("else:", lines.step + text)


def copied_statements(place: Place) -> Iterator[Edit]:
    yield from _inserted(place, _copies(place)[:6]) if _movable(place) else ()


def new_statements(place: Place) -> Iterator[Edit]:
    if not _movable(place):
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
    yield from _inserted(place, texts)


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
    simple = (
        one for one in place.scope.nodes if isinstance(one, ast.Assign | ast.AugAssign | ast.Expr)
    )
    steps = (one for one in simple if one is not place.node and not _is_docstring(one))
    return [*map(place.code.text_of, place.material.near(steps, place.line))]


def _results(place: Place) -> list[str]:
    names = place.variables[:6]
    lengths = [f"len({one})" for one in names if place.material.is_collection(one)]
    returns = (one for one in place.scope.nodes if isinstance(one, ast.Return))
    returned = place.material.near(filter(None, (one.value for one in returns)), place.line)
    others = ["0", "False", "True", "-1", "[]", *map(place.code.text_of, returned)]
    return list(dict.fromkeys([*names[:3], *lengths, *others, *names[3:]]))


def _movable(place: Place) -> Lines | None:
    if isinstance(place.node, _DEFINITIONS) or _is_docstring(place.node):
        return None
    return lines_of(place.code, place.node)


def _holders(place: Place) -> list[Lines]:
    """Returns the loops and branches around the statement, from the inside out."""
    holders = []
    for outer in [*place.outward()][1:]:
        if isinstance(outer.node, _DEFINITIONS):
            break
        holders.append(lines_of(place.code, outer.node))
    return [*filter(None, holders)]


def _last_inside(node: ast.stmt | None) -> ast.stmt | None:
    return (node.orelse or node.body)[-1] if isinstance(node, ast.If | _LOOPS) else None


def _is_in_function(place: Place) -> bool:
    return any(isinstance(one.node, ast.FunctionDef) for one in place.outward())


def _is_docstring(node: ast.AST) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
