"""Fills in templates such as `{} + 1`, with brackets only where they are needed."""

import ast
from collections.abc import Sequence
from functools import lru_cache

from judge.model.python_text import parse_text

# How tightly an expression holds together. The levels of the binary operators are between these.
_TUPLE, _LAMBDA, _CHOICE, _OR, _AND, _NOT, _COMPARISON = range(7)
_SIGN, _POWER, ATOM = range(13, 16)
_BINARY: dict[type[ast.AST], int] = {
    ast.BitOr: 7,
    ast.BitXor: 8,
    ast.BitAnd: 9,
    **dict.fromkeys([ast.LShift, ast.RShift], 10),
    **dict.fromkeys([ast.Add, ast.Sub], 11),
    **dict.fromkeys([ast.Mult, ast.MatMult, ast.Div, ast.FloorDiv, ast.Mod], 12),
    ast.Pow: _POWER,
}

Operand = tuple[str, int]  # an expression's text and its level


def operand(node: ast.AST, text: str) -> Operand:
    """`text` is the node's own, which never has the brackets around it, except for a tuple's."""
    level = _level(node)
    if isinstance(node, ast.Tuple) and isinstance(_parsed(f"{text}.a"), ast.Attribute):
        return text, ATOM
    if "\n" in text and not isinstance(_parsed(text), ast.expr):
        return f"({text})", ATOM
    return text, level


@lru_cache(maxsize=4096)
def written(text: str) -> Operand:
    return operand(_parsed(text), text)


def filled(template: str, operands: Sequence[Operand]) -> Operand:
    if template == "{}":
        return operands[0]
    level, needs = _levels_of(template)
    return template.format(*map(bracketed, operands, needs)), level


def bracketed(expression: Operand, needed: int) -> str:
    text, level = expression
    return text if level >= needed else f"({text})"


def needed_level(parent: ast.AST, child: ast.AST) -> int:
    """Returns the least level that may stand in the child's place without brackets."""
    match parent:
        case ast.BinOp(left, sign):
            if isinstance(sign, ast.Pow):
                return ATOM if child is left else _SIGN
            return _level(parent) + (child is not left)
        case ast.BoolOp() | ast.UnaryOp():
            return _level(parent)
        case ast.Compare() | ast.Starred():
            return _COMPARISON + 1
        case ast.IfExp() | ast.comprehension():
            return _OR
        case ast.Attribute(value) | ast.Subscript(value) | ast.Call(value) if child is value:
            return ATOM
        case ast.Assign() | ast.Return() | ast.Expr() | ast.Subscript():
            return _TUPLE
    return _LAMBDA


def _level(node: ast.AST) -> int:
    match node:
        case ast.BinOp(op=sign):
            return _BINARY[type(sign)]
        case ast.UnaryOp(op=sign):
            return _NOT if isinstance(sign, ast.Not) else _SIGN
        case ast.BoolOp(op=sign):
            return _OR if isinstance(sign, ast.Or) else _AND
        case ast.Compare():
            return _COMPARISON
        case ast.IfExp():
            return _CHOICE
        case ast.Lambda():
            return _LAMBDA
        case ast.Tuple() | ast.NamedExpr() | ast.Yield() | ast.YieldFrom():
            return _TUPLE
    return ATOM


@lru_cache(maxsize=1024)
def _levels_of(template: str) -> tuple[int, list[int]]:
    """Returns the template's own level, and the level that each of its gaps needs."""
    gaps = [f"_{number}" for number in range(template.count("{}"))]
    text = template.format(*gaps)
    tree = _parsed(text)
    needs = {
        child.id: needed_level(parent, child)
        for parent in ast.walk(tree)
        for child in ast.iter_child_nodes(parent)
        if isinstance(child, ast.Name)
    }
    return operand(tree, text)[1], [needs[gap] for gap in gaps]


def _parsed(text: str) -> ast.AST:
    """Returns `pass` for a text that is not one expression."""
    match parse_text(text):
        case ast.Module([ast.Expr(value)]):
            return value
    return ast.Pass()
