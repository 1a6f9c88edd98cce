"""Rewrites a program so that it tells `driver/hooks.py` of its branches and comparisons.

Branches and comparisons are numbered in the order of one walk over the tree, so the numbers depend
on the source alone. Each value is still evaluated once, and in the same order.
"""

import ast
from typing import Any

from msgspec import Struct

_ORDERS = (ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE)
_MOST_MEMBERS = 16
_MOST_NESTING = 3  # of comparisons, since each doubles the text of its operands


class Instrumented(Struct, frozen=True):
    text: str
    branches: int
    # For each comparison: how many pairs of values it compares, and the literals after its `in`.
    comparisons: list[tuple[int, tuple[int | str, ...]]]


def instrumented(tree: ast.Module) -> Instrumented | None:
    """Changes the tree. Returns None if it is nested too deeply, or cannot be written as text."""
    rewriter = _Rewriter()
    try:
        text = ast.unparse(ast.fix_missing_locations(rewriter.visit(tree)))
    except (RecursionError, ValueError):
        return None
    return Instrumented(text, rewriter.branches, rewriter.comparisons)


class _Rewriter(ast.NodeTransformer):
    def __init__(self) -> None:
        self.branches = 0
        self.comparisons: list[tuple[int, tuple[int | str, ...]]] = []
        self._nesting = 0

    def visit(self, node: ast.AST) -> Any:
        if isinstance(node, ast.Compare):
            return self._comparison(node)
        self.generic_visit(node)
        match node:
            case ast.FunctionDef() | ast.AsyncFunctionDef():
                start = int(ast.get_docstring(node) is not None)
                node.body[start:start] = self._count(repeats=True)
            case ast.For() | ast.AsyncFor() | ast.While():
                node.body[:0] = self._count(repeats=True)
                node.orelse[:0] = self._count()
            case ast.If(orelse=[ast.If()]):  # an `elif` counts its own two arms
                node.body[:0] = self._count()
            case ast.If():
                node.body[:0] = self._count()
                node.orelse[:0] = self._count()
            case ast.ExceptHandler() | ast.match_case():
                node.body[:0] = self._count()
            case ast.Lambda():
                node.body = self._counted(node.body)
            case ast.IfExp():
                node.body, node.orelse = self._counted(node.body), self._counted(node.orelse)
            case ast.BoolOp():
                node.values[1:] = map(self._counted, node.values[1:])
            case ast.comprehension():
                conditions, node.ifs = node.ifs, [self._true()]
                for condition in conditions:
                    node.ifs += [condition, self._true()]
        return node

    def _new_branch(self) -> int:
        self.branches += 1
        return self.branches - 1

    def _count(self, *, repeats: bool = False) -> list[ast.stmt]:
        return counter(self._new_branch(), repeats=repeats)

    def _counted(self, value: ast.expr) -> ast.expr:
        return ast.BoolOp(ast.Or(), [hook("take", self._new_branch()), value])

    def _true(self) -> ast.expr:
        return ast.UnaryOp(ast.Not(), hook("take", self._new_branch()))

    def _comparison(self, node: ast.Compare) -> ast.expr:
        """Keeps the plain form too, for when the driver has seen enough of this comparison."""
        self._nesting += 1
        self.generic_visit(node)
        self._nesting -= 1
        if self._nesting >= _MOST_NESTING:
            return node
        number = len(self.comparisons)
        if members := _members(node):
            self.comparisons.append((len(members), members))
            left, others = hook("member", number, node.left), node.comparators
        elif all(isinstance(operator, _ORDERS) for operator in node.ops):
            self.comparisons.append((len(node.ops), ()))
            left = hook("left", number, node.left)
            others = [hook("right", number, *pair) for pair in enumerate(node.comparators)]
        else:
            return node
        return ast.IfExp(is_watched(number), ast.Compare(left, node.ops, others), node)


def counter(number: int, *, repeats: bool = False) -> list[ast.stmt]:
    """Makes no call, which would be slow. Only what repeats needs to check the limit."""
    count = f"__judge_counts__[{number}]"
    check = f"if {count} > __judge_most__: __judge_stop__()" if repeats else ""
    return ast.parse(f"{count} += 1\n{check}").body


def is_watched(number: int) -> ast.expr:
    return ast.parse(f"__judge_watched__[{number}]", mode="eval").body


def hook(name: str, *arguments: ast.expr | int) -> ast.expr:
    values = [ast.Constant(one) if isinstance(one, int) else one for one in arguments]
    return ast.Call(ast.Name(f"__judge_{name}__", ast.Load()), values, [])


def _members(node: ast.Compare) -> tuple[int | str, ...]:
    """Returns the numbers and texts that `in` looks among, if they are a few literals."""
    if len(node.ops) > 1 or not isinstance(node.ops[0], ast.In | ast.NotIn):
        return ()
    try:
        members = ast.literal_eval(node.comparators[0])
    except (ValueError, TypeError):
        return ()
    if not isinstance(members, str | tuple | list | set | dict) or len(members) > _MOST_MEMBERS:
        return ()
    # Sorted, since the order of a set changes with the hash seed.
    return tuple(sorted({one for one in members if type(one) in (int, str)}, key=repr))
