"""Rewrites a program so that `driver/meter/` also sees the operations whose cost depends on size.

Each value is still evaluated once, and in the same order.
"""

import ast
from typing import Any

from msgspec import Struct

from judge.analysis.batch.python.blocks import BlockRewriter
from judge.analysis.batch.python.driver.meter.costs import CONSUMERS, FREE, IO
from judge.analysis.batch.python.driver.meter.operators import NAMES_BY_NUMBER
from judge.analysis.batch.python.instrument import hook, is_watched

_MOST_NESTING = 3  # of watched operations, since each doubles the text of its operands
_WATCH_NS, _HOOK_NS = 15, 250
_LINEAR = CONSUMERS - {"sorted", "nlargest", "nsmallest", "SortedList", "SortedSet", "join"}
_DISPLAYS = ast.Constant | ast.Tuple | ast.List | ast.Set


class Operation(Struct, frozen=True):
    line: int
    is_near_io: bool  # its statement reads or prints


class OperationRewriter(BlockRewriter):
    def __init__(self, tree: ast.Module) -> None:
        super().__init__()
        self.operations: list[Operation] = []
        self.variables: dict[int, str] = {}  # by the operation that assigns to each
        nodes = list(ast.walk(tree))
        names = [node for node in nodes if isinstance(node, ast.Name)]
        defined = {node.name for node in nodes if isinstance(node, ast.FunctionDef | ast.ClassDef)}
        assigned = {name.id for name in names if isinstance(name.ctx, ast.Store)}
        # A method may have the name of a built-in, as `pop` or `sum` often has.
        methods = {
            _name(one) for node in nodes if isinstance(node, ast.ClassDef) for one in node.body
        }
        self._free_names = FREE | (defined - assigned - methods)
        self._has_sorted_containers = any(_name(node).startswith("Sorted") for node in nodes)
        self._nesting = 0
        self._is_near_io = False

    def visit(self, node: ast.AST) -> Any:
        if isinstance(node, ast.stmt):
            parts = () if hasattr(node, "body") else ast.walk(node)
            self._is_near_io = any(_name(part) in IO for part in parts)
        return super().visit(node)

    def _new(self, node: ast.expr | ast.stmt, counting_ns: int) -> int:
        self.block.counting_ns += counting_ns
        self.operations.append(Operation(node.lineno, self._is_near_io))
        return len(self.operations) - 1

    def visit_Call(self, node: ast.Call) -> ast.expr:
        is_free = self._is_free(node)
        self.generic_visit(node)
        if not is_free:
            node.func = hook("callee", self._new(node, _HOOK_NS), node.func)
        return node

    def _is_free(self, call: ast.Call) -> bool:
        """Says whether its text alone shows that the call hides no work."""
        name = _name(call.func)
        match call.args:
            case _ if any(isinstance(one, ast.Starred) for one in call.args):
                pass
            case [ast.GeneratorExp()] if name in _LINEAR:
                return not call.keywords
            case [_, _, *_] if name in ("min", "max", "zip"):
                return True
            case [] if name == "pop" and not self._has_sorted_containers:
                return True
        return name in (self._free_names if isinstance(call.func, ast.Name) else FREE)

    def visit_Starred(self, node: ast.Starred) -> ast.expr:
        self.generic_visit(node)
        if isinstance(node.ctx, ast.Load):
            node.value = hook("spread", self._new(node, _HOOK_NS), node.value)
        return node

    def visit_Subscript(self, node: ast.Subscript) -> ast.expr:
        self.generic_visit(node)
        is_slice = isinstance(node.slice, ast.Slice)
        if is_slice and isinstance(node.ctx, ast.Load):
            return hook("sliced", self._new(node, _HOOK_NS), node)
        if is_slice or isinstance(node.ctx, ast.Del) or self._has_sorted_containers:
            node.value = hook("items", self._new(node, _HOOK_NS), node.value)
        return node

    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        """A whole formula is one operation."""
        self._nesting += 1
        self._visit_operands(node)
        self._nesting -= 1
        hooked = _hooked(node, len(self.operations))
        return self._watched(self._new(node, _WATCH_NS), hooked, node) if hooked else node

    def _visit_operands(self, node: ast.BinOp) -> None:
        for side in "left", "right":
            if isinstance(operand := getattr(node, side), ast.BinOp):
                self.weigh(operand)
                self._visit_operands(operand)
            else:
                setattr(node, side, self.visit(operand))

    def visit_Compare(self, node: ast.Compare) -> ast.expr:
        self._nesting += 1
        self.generic_visit(node)
        self._nesting -= 1
        left, right, operator = node.left, node.comparators[0], node.ops[0]
        if len(node.ops) > 1 or isinstance(right, _DISPLAYS):
            return node
        if isinstance(operator, ast.In | ast.NotIn):
            operation = self._new(node, _WATCH_NS)
            hooked = hook("contains", operation, left, right)
            is_negated = isinstance(operator, ast.NotIn)
            hooked = ast.UnaryOp(ast.Not(), hooked) if is_negated else hooked
            return self._watched(operation, hooked, node)
        if (number := _number(operator)) is None or isinstance(left, _DISPLAYS):
            return node
        operation = self._new(node, _WATCH_NS)
        return self._watched(operation, hook("operate", operation, number, left, right), node)

    def _watched(self, operation: int, hooked: ast.expr, plain: ast.expr) -> ast.expr:
        if self._nesting >= _MOST_NESTING:
            return hooked
        return ast.IfExp(is_watched(operation), hooked, plain)

    def visit_Assign(self, node: ast.Assign) -> ast.AST:
        match node:
            case ast.Assign([ast.Name(name)], ast.BinOp(ast.Name(same), ast.Add()) as sum) if (
                name == same and not _is_number(sum.right)
            ):
                self.weigh(sum)
                sum.right = self._assigned(node, name, sum.op, self.visit(sum.right))
                return node
        return self.generic_visit(node)

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.AST:
        self.generic_visit(node)
        if (number := _number(node.op)) is None or _is_step(node.op, node.value):
            return node
        match node.target:
            case ast.Name(name):
                node.value = self._assigned(node, name, node.op, node.value)
                return node
            case ast.Subscript(holder, key) if not isinstance(key, ast.Slice | ast.Tuple):
                target = hook("item", holder, key)
            case ast.Attribute(holder, name) if not name.startswith("__"):  # Python renames those
                target = hook("attribute", holder, ast.Constant(name))
            case _:
                return node
        operation = self._new(node, _WATCH_NS)
        update = ast.Expr(hook("update", operation, number, target, node.value))
        return ast.If(is_watched(operation), [update], [node])

    def _assigned(self, node: ast.stmt, name: str, operator: ast.AST, value: ast.expr) -> ast.expr:
        """Python itself still does the operation, or it could not extend a text in place."""
        operation = self._new(node, _WATCH_NS)
        self.variables[operation] = name
        number, is_augmented = _number(operator) or 0, isinstance(node, ast.AugAssign)
        old = ast.Name(name, ast.Load())
        return self._watched(
            operation, hook("assigned", operation, number, is_augmented, old, value), value
        )


def _hooked(node: ast.expr, operation: int) -> ast.expr | None:
    """Returns a copy of a formula that calls the hook, or None if nothing in it needs to."""
    if not isinstance(node, ast.BinOp):
        return None
    inner = _hooked(node.left, operation), _hooked(node.right, operation)
    left, right = inner[0] or node.left, inner[1] or node.right
    if (number := _number(node.op)) is None or _is_step(node.op, left, right):
        return ast.BinOp(left, node.op, right) if any(inner) else None
    return hook("operate", operation, number, left, right)


def _is_step(operator: ast.operator, *operands: ast.expr) -> bool:
    """Detects the likes of `i + 1`, which are too common to watch."""
    return isinstance(operator, ast.Add | ast.Sub) and any(map(_is_number, operands))


def _is_number(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant) and isinstance(node.value, int | float)


def _number(operator: ast.AST) -> int | None:
    name = type(operator).__name__
    return NAMES_BY_NUMBER.index(name) if name in NAMES_BY_NUMBER else None


def _name(node: ast.AST) -> str:
    return getattr(node, "id", "") or getattr(node, "attr", "") or str(getattr(node, "name", ""))
