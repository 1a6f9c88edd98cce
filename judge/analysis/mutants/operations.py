"""Kinds of edit that change, add or remove an operation."""

import ast
from collections.abc import Iterator
from itertools import combinations

from judge.analysis.mutants.code import Edit
from judge.analysis.mutants.material import number_of
from judge.analysis.mutants.places import Place

_COMPARISONS = "<=", ">=", "<", ">", "==", "!="
_ARITHMETIC = "+", "-", "*", "//", "%", "/", "**"
_BITWISE = "&", "|", "^", "<<", ">>"

_ON_NUMBERS = "abs({})", "int({})", "max(0, {})", "-{}", "{} * 2", "{} // 2", "[{}]", "str({})"
_ON_ANYTHING = "{}[::-1]", "sorted({})", "len({})", "list({})", "{}[0]"
_ON_COLLECTIONS = "{}[1:]", "{}[:-1]", "{}[:]", "set({})", "{}[-1]", "max({})", "min({})", "sum({})"
_ON_LOOPS = "range({})", "range(len({}))", "enumerate({})", "reversed({})"


def other_operators(place: Place) -> Iterator[Edit]:
    match place.node:
        case ast.Compare(left, operators, others):
            for operand, right in zip([left, *others], others, strict=False):
                members = ("in", "not in") if place.material.is_collection(right) else ()
                for sign in *members, *_COMPARISONS:
                    yield place.edit(place.sign_after(operand, sign))
            if isinstance(place.around, ast.Expr) and isinstance(operators[0], ast.Eq):
                yield place.edit(place.sign_after(left, "="))
        case ast.BinOp(left, operator) if number_of(place.node) is None:
            yield from (place.edit(place.sign_after(left, one)) for one in _signs_like(operator))
        case ast.AugAssign(target, operator):
            for sign in "", *_signs_like(operator):
                yield place.edit(place.sign_after(target, f"{sign}="))
        case ast.Assign([ast.Name() | ast.Subscript() | ast.Attribute() as target]):
            yield from (place.edit(place.sign_after(target, sign)) for sign in ("+=", "-="))


def plus_or_minus_one(place: Place) -> Iterator[Edit]:
    """Where a constant is added already, it is the constant that changes."""
    for node in place.node, place.around:
        match node:
            case ast.BinOp(_, ast.Add() | ast.Sub(), ast.Constant()) | ast.Constant():
                return
    if _may_be_number(place):
        yield from (place.becomes(one, place.node) for one in ("{} + 1", "{} - 1"))


def dropped_operations(place: Place) -> Iterator[Edit]:
    if not place.is_value or number_of(place.node) is not None:
        return
    kept: list[ast.expr] = []
    match place.node:
        case ast.BinOp(left, _, right):
            kept = [left, right]
        case ast.UnaryOp(_, value) | ast.Attribute(value):
            kept = [value]
        case ast.Subscript(value, index):
            kept = [value] if isinstance(index, ast.Slice) else [value, index]
        case ast.Call(ast.Attribute(value), arguments):
            kept = [value, *arguments[:1]]
        case ast.Call(_, arguments):
            kept = arguments[:2]
        case ast.Compare(left, [_], [ast.Constant() | ast.List([]) | ast.Tuple([])]):
            yield place.becomes("not {}", left)
            kept = [left]
    yield from (place.becomes("{}", one) for one in kept)


def swapped_operands(place: Place) -> Iterator[Edit]:
    operands: list[ast.expr] = []
    match place.node:
        case ast.Call(ast.Name("max" | "min")):
            return
        case ast.Call(ast.Name() as outer, [ast.Call(ast.Name() as inner)]):
            operands = [outer, inner]
        case ast.Call(_, items) | ast.Tuple(items) | ast.List(items):
            operands = items[:4]
        case ast.Subscript(ast.Subscript(_, row), column):
            operands = [row, column]
        case ast.Slice(ast.expr() as lower, None, None):
            yield place.edit(place.span(place.node, f":{place.written('{}', lower)}"))
        case ast.Slice(None, ast.expr() as upper, None):
            yield place.edit(place.span(place.node, f"{place.written('{}', upper)}:"))
        case ast.BinOp(left, _, right) | ast.BoolOp(_, [left, right]) | ast.IfExp(_, left, right):
            operands = [left, right]
        case ast.Compare(left, [ast.In() | ast.NotIn()], [right]):
            operands = [left, right]
        case ast.Assign([left], ast.Name() | ast.Subscript() as right):
            operands = [left, right]
        case ast.AugAssign(left, _, ast.Name() as right):
            operands = [left, right]
    for one, other in combinations(operands, 2):
        first, second = place.child(one).becomes("{}", other), place.child(other).becomes("{}", one)
        yield place.edit(*first.spans, *second.spans)


def other_sides(place: Place) -> Iterator[Edit]:
    """Compares something else of both sides, such as another field."""
    match place.node:
        case ast.Compare(left, [ast.Lt() | ast.LtE() | ast.Gt() | ast.GtE() | ast.Eq()], [right]):
            sides = left, right
        case _:
            return
    changes: list[tuple[str, tuple[ast.expr, ast.expr]]] = []
    match sides:
        case ast.Subscript(first, ast.Constant()), ast.Subscript(second, ast.Constant()):
            changes += [(one, (first, second)) for one in ("{}", "{}[0]", "{}[1]")]
    if all(isinstance(one, ast.Name | ast.Subscript) for one in sides):
        changes += [(one, sides) for one in ("{}[0]", "{}[1]", "int({})", "abs({})", "len({})")]
    for template, parts in changes:
        edits = (
            place.child(side).becomes(template, part)
            for side, part in zip(sides, parts, strict=True)
        )
        yield place.edit(*(span for edit in edits for span in edit.spans))


def regrouped_operands(place: Place) -> Iterator[Edit]:
    """Adds the brackets that were forgotten in `a + b // 2`."""
    match place.node:
        case ast.BinOp(left, _, ast.BinOp(inner)) | ast.BoolOp(
            _, [left, ast.BoolOp(_, [inner, *_])]
        ):
            start, end = place.code.start(left), place.code.end(inner)
        case ast.BinOp(ast.BinOp(_, _, inner), _, right):
            start, end = place.code.start(inner), place.code.end(right)
        case ast.BoolOp(_, [ast.BoolOp(_, [*_, inner]), right]):
            start, end = place.code.start(inner), place.code.end(right)
        case _:
            return
    yield place.edit((start, start, "("), (end, end, ")"))


def remainders(place: Place) -> Iterator[Edit]:
    is_result = isinstance(place.around, ast.Assign | ast.Return | ast.Call | ast.Subscript)
    if is_result and _may_be_number(place) and number_of(place.node) is None:
        yield from (place.becomes("{} % {}", place.node, one) for one in place.material.moduli)


def added_operations(place: Place) -> Iterator[Edit]:
    node, material = place.node, place.material
    if not place.is_value or place.is_condition or isinstance(node, ast.Constant):
        return
    templates: tuple[str, ...] = _ON_LOOPS if place.field == "iter" else ()
    if material.is_collection(node):
        templates += (*_ON_ANYTHING, *_ON_COLLECTIONS, "[{}]")
    elif material.is_number(node):
        templates += _ON_NUMBERS
    elif isinstance(node, ast.Name | ast.Subscript | ast.Call | ast.Attribute):
        templates += (*_ON_NUMBERS, *_ON_ANYTHING, "{}[1]")
    yield from (place.becomes(one, node) for one in templates)


def running_extremes(place: Place) -> Iterator[Edit]:
    """Keeps the best value so far, where the program kept the last."""
    match place.node:
        case ast.Assign([ast.Name() | ast.Subscript() | ast.Attribute() as target], value):
            for template in "max({}, {})", "min({}, {})":
                yield place.child(value).becomes(template, target, value)


def operations_with_variables(place: Place) -> Iterator[Edit]:
    node, is_collection = place.node, place.material.is_collection
    if not place.is_value or place.is_condition or isinstance(node, ast.Constant):
        return
    for name in place.variables[:6]:
        after: tuple[str, ...]
        before: tuple[str, ...]
        match is_collection(node), is_collection(name):
            case True, True:
                after, before = ("{} + {}",), ("{} + {}",)
            case True, False:
                after, before = ("{}[{}]", "{}[:{}]", "{}[{}:]", "{} + [{}]"), ()
            case False, True:
                after, before = (), ("{}[{}]", "{}.index({})", "{} + {}")
            case _:
                after = "{} + {}", "{} - {}", "{} * {}", "{} // {}", "max({}, {})", "min({}, {})"
                before = ("{} - {}",)
        yield from (place.becomes(one, node, name) for one in after)
        yield from (place.becomes(one, name, node) for one in before)


def separate_rows(place: Place) -> Iterator[Edit]:
    """`[row] * n` holds one row n times."""
    match place.node:
        case ast.BinOp(ast.List([row]), ast.Mult(), count) if place.material.is_collection(row):
            yield place.becomes("[{} for _ in range({})]", row, count)


def _may_be_number(place: Place) -> bool:
    is_truth = place.is_condition or isinstance(place.node, ast.Compare | ast.BoolOp)
    return place.is_value and not is_truth and not place.material.is_collection(place.node)


def _signs_like(operator: ast.operator) -> tuple[str, ...]:
    is_bitwise = isinstance(operator, ast.BitAnd | ast.BitOr | ast.BitXor | ast.LShift | ast.RShift)
    return (*_BITWISE, "%", "**") if is_bitwise else _ARITHMETIC
