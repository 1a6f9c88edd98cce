"""Rewrites a program so that it counts the runs of each block, for `driver/meter/tally.py`.

A block is code that runs straight through. Its time is estimated from the nodes that it holds.
"""

import ast
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from judge.analysis.batch.python.instrument import counter, hook

# About the nanoseconds that each takes in CPython 3.11.
_NODE_NS: dict[type[ast.AST], int] = {
    **dict.fromkeys([ast.BinOp, ast.AugAssign, ast.Subscript], 16),
    **dict.fromkeys([ast.Compare, ast.Attribute, ast.Tuple], 10),
    **dict.fromkeys([ast.Call, ast.List, ast.Slice, ast.Yield, ast.FormattedValue], 25),
    **dict.fromkeys([ast.Dict, ast.Set, ast.Lambda, ast.FunctionDef], 70),
    **dict.fromkeys([ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp], 200),
    ast.For: 80,
}
_OTHER_NS, _GLOBAL_NS, _ROUND_NS = 2, 15, 16
_CALLED_NS, _DECORATOR_NS = 20, 250  # a decorator is most often a cache
_COUNTER_NS, _TAKE_NS = 50, 130
# Names and literals that are no code to run, or where Python allows no call.
_LEFT_ALONE = {"annotation", "returns", "pattern", "type_params"}


class Block:
    def __init__(self, number: int, counting_ns: int) -> None:
        self.number = number
        self.line_ns: Counter[int] = Counter()
        self.counting_ns = counting_ns  # what our own code adds to it


class BlockRewriter(ast.NodeTransformer):
    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self.block = Block(-1, 0)  # the one that the visited node is in
        self._is_global = True

    def visit(self, node: ast.AST) -> Any:
        if isinstance(node, ast.expr | ast.stmt):
            self.weigh(node)
        return super().visit(node)

    def weigh(self, node: ast.expr | ast.stmt) -> None:
        is_global = self._is_global and isinstance(node, ast.Name)
        self._add(node, _GLOBAL_NS if is_global else _NODE_NS.get(type(node), _OTHER_NS))

    def generic_visit(self, node: ast.AST) -> ast.AST:
        """Each list of statements becomes blocks of its own."""
        for field, value in ast.iter_fields(node):
            if isinstance(value, list) and value and isinstance(value[0], ast.stmt):
                setattr(node, field, self._statements(value))
            elif field not in _LEFT_ALONE:
                setattr(node, field, self._visited(value))
        return node

    def _visited(self, value: Any) -> Any:
        if isinstance(value, list):
            return list(map(self._visited, value))
        return self.visit(value) if isinstance(value, ast.AST) else value

    def _add(self, node: ast.expr | ast.stmt, ns: int) -> None:
        self.block.line_ns[node.lineno] += ns

    def _start_block(self, counting_ns: int) -> int:
        self.block = Block(len(self.blocks), counting_ns * (2 if self._is_global else 1))
        self.blocks.append(self.block)
        return self.block.number

    @contextmanager
    def _inside(self, *, is_function: bool = False) -> Iterator[None]:
        """Comes back to the current block."""
        outer = self.block, self._is_global
        self._is_global &= not is_function
        yield
        self.block, self._is_global = outer

    def _statements(self, body: list[ast.stmt]) -> list[ast.stmt]:
        start = next((at for at, one in enumerate(body) if not _must_be_first(one)), len(body))
        with self._inside():
            count = counter(self._start_block(_COUNTER_NS))
            return [*body[:start], *count, *self._continued(body[start:])]

    def _continued(self, body: list[ast.stmt]) -> list[ast.stmt]:
        """A run may never get past a compound statement or a bare call, such as `exit()`."""
        rewritten: list[ast.stmt] = []
        may_have_left = False
        for statement in body:
            if may_have_left:
                rewritten += counter(self._start_block(_COUNTER_NS))
            may_have_left = _may_leave(statement)
            rewritten.append(self.visit(statement))
        return rewritten

    def visit_For(self, node: ast.For | ast.AsyncFor) -> ast.stmt:
        node.iter = self.visit(node.iter)
        with self._inside():
            count = counter(self._start_block(_COUNTER_NS), repeats=True)
            self._add(node, _ROUND_NS)
            node.target = self.visit(node.target)
            node.body = count + self._continued(node.body)
        node.orelse = node.orelse and self._statements(node.orelse)
        return node

    def visit_While(self, node: ast.While) -> ast.stmt:
        with self._inside():
            count = counter(self._start_block(_COUNTER_NS), repeats=True)
            node.test = self.visit(node.test)
            node.body = count + self._continued(node.body)
        node.orelse = node.orelse and self._statements(node.orelse)
        return node

    def visit_FunctionDef(self, node: ast.FunctionDef | ast.AsyncFunctionDef) -> ast.stmt:
        node.args, node.decorator_list = self._visited([node.args, node.decorator_list])
        start = int(_must_be_first(node.body[0]))
        with self._inside(is_function=True):
            count = counter(self._start_block(_COUNTER_NS), repeats=True)
            called_ns = _CALLED_NS + _DECORATOR_NS * len(node.decorator_list)
            self._add(node.body[min(start, len(node.body) - 1)], called_ns)
            node.body[start:] = count + self._continued(node.body[start:])
        return node

    visit_AsyncFor, visit_AsyncFunctionDef = visit_For, visit_FunctionDef

    def visit_Lambda(self, node: ast.Lambda) -> ast.expr:
        node.args = self.visit(node.args)
        with self._inside(is_function=True):
            node.body = self._counted(node.body, _CALLED_NS)
        return node

    def visit_IfExp(self, node: ast.IfExp) -> ast.expr:
        test, node.test = node.test, self.visit(node.test)
        node.body, node.orelse = (self._arm(arm, test) for arm in (node.body, node.orelse))
        return node

    def visit_BoolOp(self, node: ast.BoolOp) -> ast.expr:
        first, *others = node.values
        node.values = [self.visit(first), *(self._arm(arm, first) for arm in others)]
        return node

    def _arm(self, arm: ast.expr, test: ast.expr) -> ast.expr:
        """Counting takes longer than most arms do, so only one on a line of its own is a block."""
        if arm.lineno == test.lineno:
            before = self.block.line_ns[arm.lineno]
            visited: ast.expr = self.visit(arm)
            # We take it to run every other time.
            self.block.line_ns[arm.lineno] -= (self.block.line_ns[arm.lineno] - before) // 2
            return visited
        with self._inside():
            return self._counted(arm, 0)

    def _counted(self, value: ast.expr, ns: int) -> ast.expr:
        take = hook("take", self._start_block(_TAKE_NS))
        self._add(value, ns)
        return ast.BoolOp(ast.Or(), [take, self.visit(value)])

    def visit_ListComp(self, node: Any) -> Any:
        loops = node.generators
        loops[0].iter = self.visit(loops[0].iter)
        with self._inside(is_function=True):
            for loop in loops:
                if loop is not loops[0]:
                    loop.iter = self.visit(loop.iter)
                conditions, loop.ifs = loop.ifs, [self._true()]
                self._add(loop.target, _ROUND_NS)
                loop.ifs += [*self._visited(conditions), self._true()] if conditions else []
            for field in ("key", "value") if isinstance(node, ast.DictComp) else ("elt",):
                self._add(getattr(node, field), _ROUND_NS)
                setattr(node, field, self.visit(getattr(node, field)))
        return node

    visit_SetComp = visit_DictComp = visit_GeneratorExp = visit_ListComp

    def _true(self) -> ast.expr:
        return ast.UnaryOp(ast.Not(), hook("take", self._start_block(_TAKE_NS)))


def _must_be_first(statement: ast.stmt) -> bool:
    match statement:
        case ast.Expr(value=ast.Constant(value=str())) | ast.ImportFrom(module="__future__"):
            return True
    return False


def _may_leave(statement: ast.stmt) -> bool:
    match statement:
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
            return False
        case ast.Expr(value=ast.Call(func=ast.Name() | ast.Attribute(attr="exit"))):
            return True
    jumps = ast.Return | ast.Raise | ast.Break | ast.Continue | ast.Assert | ast.Match
    return isinstance(statement, jumps) or hasattr(statement, "body")
