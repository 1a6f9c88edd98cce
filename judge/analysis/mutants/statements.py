"""Kinds of edit that change, move or delete a statement."""

import ast
from collections.abc import Iterator

from judge.analysis.mutants.additions import results_at
from judge.analysis.mutants.code import Edit, Span
from judge.analysis.mutants.lines import (
    DEFINITIONS,
    LOOPS,
    Lines,
    block_of,
    is_elif,
    is_in_function,
    lines_of,
    movable,
)
from judge.analysis.mutants.places import Place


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
            is_script = any(word in place.code.text for word in ("input(", "stdin"))
            texts = [*[f"print({text_of(value)})"] * is_script, "break", "continue"]
        case ast.Return(None) | ast.Break() | ast.Pass():
            texts = (
                [f"return {one}" for one in results_at(place)[:6]] if is_in_function(place) else []
            )
        case ast.Assign(value=ast.Call(ast.Attribute()) as call):
            texts = [text_of(call)]
        case ast.AugAssign(value=ast.Call(ast.Attribute()) as call):
            texts = [text_of(call)]
        case ast.AugAssign(target, ast.Add(), value) if place.material.is_collection(target):
            texts = [place.written("{}.append({})", target, value)]
    yield from (place.edit(place.span(place.node, text)) for text in texts)


def deleted_statements(place: Place) -> Iterator[Edit]:
    if lines := movable(place):
        removed = _removal(place, lines) or place.span(place.node, "pass")
        yield Edit(lines.first, (removed,))


def deleted_tests(place: Place) -> Iterator[Edit]:
    """Drops the first branch of an `if`, or does it always."""
    if not isinstance(node := place.node, ast.If):
        return
    code = place.code
    start, first = code.start(node), Lines(code, node)
    if node.orelse and is_elif(code, node.orelse[0]):
        yield place.edit((start, code.start(node.orelse[0]) + 2 * (not is_elif(code, node)), ""))
    elif is_elif(code, node):
        yield place.edit((first.start, Lines(code, node.body[-1]).end, ""))
    elif lines := lines_of(code, node):
        for kept in filter(None, [node.orelse, node.body]):
            inner = [*filter(None, (lines_of(code, one) for one in kept))]
            texts = [text for one in inner for text in one.text_at(lines.indent)]
            if len(inner) == len(kept):
                yield place.edit(lines.replaced(texts))


def indented_statements(place: Place) -> Iterator[Edit]:
    """Moves the end of a block out of it, or a statement into the block above."""
    if not (lines := movable(place)):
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
    if not ((lines := movable(place)) and (removed := _removal(place, lines))):
        return
    block = block_of(place)
    index = block.index(lines.node)
    others = [lines_of(place.code, one) for one in block]
    holders = _holders(place)[:2]
    for later in *filter(None, others[index + 1 : index + 4]), *holders:
        yield Edit(lines.first, (removed, later.below(lines.text_at(later.indent))))
    loops = (one for one in block[index + 1 : index + 3] if isinstance(one, LOOPS))
    firsts = [lines_of(place.code, loop.body[0]) for loop in loops]
    for earlier in filter(None, [*holders, *firsts, *others[:index][-2::-1][:3]]):
        spans = sorted([removed, earlier.above(lines.text_at(earlier.indent))])
        yield Edit(lines.first, tuple(spans))


def _removal(place: Place, lines: Lines) -> Span | None:
    """Takes an `else:` away with its only statement. Any other block must keep one."""
    if len(block_of(place)) > 1:
        return lines.replaced([])
    above = place.code.line_start(lines.first - 1)
    is_else = place.code.text[above : lines.start].strip() == "else:"
    return (above, lines.end, "") if is_else else None


def _holders(place: Place) -> list[Lines]:
    """Returns the loops and branches around the statement, from the inside out."""
    holders = []
    for outer in [*place.outward()][1:]:
        if isinstance(outer.node, DEFINITIONS):
            break
        holders.append(lines_of(place.code, outer.node))
    return [*filter(None, holders)]


def _last_inside(node: ast.stmt | None) -> ast.stmt | None:
    return (node.orelse or node.body)[-1] if isinstance(node, ast.If | LOOPS) else None
