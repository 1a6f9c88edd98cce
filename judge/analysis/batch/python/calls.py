"""Rewrites a program so that it tells `driver/meter/calls.py` of each call of its functions."""

import ast
from collections.abc import Iterator

from judge.analysis.batch.python.instrument import hook

_SCOPES = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda | ast.ClassDef


def watch_calls(tree: ast.Module) -> list[tuple[str, int]]:
    """Changes the tree. Returns the name and the first line of each function, by its number."""
    functions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
    for number, function in enumerate(functions):
        _watch(function, number)
    return [(function.name, first_line(function)) for function in functions]


def first_line(function: ast.FunctionDef) -> int:
    return min([function.lineno, *(one.lineno for one in function.decorator_list)])


def _watch(function: ast.FunctionDef, number: int) -> None:
    parameters = (node for node in ast.iter_child_nodes(function.args) if isinstance(node, ast.arg))
    values = [ast.Name(parameter.arg, ast.Load()) for parameter in parameters]
    start = int(ast.get_docstring(function) is not None)
    body = [*function.body[start:], ast.Return()]
    nodes = [node for statement in body for node in _own_nodes(statement)]
    if any(isinstance(node, ast.Yield | ast.YieldFrom) for node in nodes):
        function.body.insert(start, ast.Expr(hook("generate", number, *values)))
        return
    for node in nodes:
        if isinstance(node, ast.Return):
            node.value = hook("result", node.value or ast.Constant(None))
    guarded = ast.Try(body, [], [], [ast.Expr(hook("leave"))])
    function.body[start:] = [ast.Expr(hook("enter", number, *values)), guarded]


def _own_nodes(node: ast.AST) -> Iterator[ast.AST]:
    yield node
    for child in () if isinstance(node, _SCOPES) else ast.iter_child_nodes(node):
        yield from _own_nodes(child)
