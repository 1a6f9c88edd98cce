"""The usual slips. Each kind makes a right program wrong, and often a wrong one right."""

import ast
from collections.abc import Iterator

from judge.analysis.mutants.code import Edit
from judge.analysis.mutants.material import CAP, number_of
from judge.analysis.mutants.places import Place, name_of

_OPERATORS: dict[type[ast.AST], str] = {
    ast.Lt: "<=",
    ast.LtE: "<",
    ast.Gt: ">=",
    ast.GtE: ">",
    ast.Eq: "!=",
    ast.NotEq: "==",
    ast.In: "not in",
    ast.NotIn: "in",
    ast.Add: "-",
    ast.Sub: "+",
    ast.FloorDiv: "/",
    ast.And: "or",
    ast.Or: "and",
}
_FUNCTIONS = {"min": "max", "max": "min", "any": "all", "all": "any"}
_FUNCTIONS |= {"bisect_left": "bisect_right", "bisect_right": "bisect_left", "popleft": "pop"}
_FORGOTTEN_CALLS = frozenset({"abs", "reversed", "sorted"})
_FINITE_INFINITY = 10**9


def wrong_operators(place: Place) -> Iterator[Edit]:
    match place.node:
        case ast.Compare(left, operators, others):
            for operand, operator in zip([left, *others], operators, strict=False):
                if other := _OPERATORS.get(type(operator)):
                    yield place.edit(place.sign_after(operand, other))
        case ast.BinOp(left, sign) if other := _OPERATORS.get(type(sign)):
            yield place.edit(place.sign_after(left, other))
        case ast.AugAssign(target, sign) if other := _OPERATORS.get(type(sign)):
            yield place.edit(place.sign_after(target, f"{other}="))
        case ast.BoolOp(word, values):
            other = _OPERATORS[type(word)]
            yield place.edit(*(place.sign_after(value, other) for value in values[:-1]))
        case ast.Call(ast.Name() | ast.Attribute() as function) if name_of(function) in _FUNCTIONS:
            yield place.renamed(function, _FUNCTIONS[name_of(function)])
        case ast.Break():
            yield place.edit(place.span(place.node, "continue"))
        case ast.Continue():
            yield place.edit(place.span(place.node, "break"))


def wrong_constants(place: Place) -> Iterator[Edit]:
    if (number := number_of(place.node)) is not None:
        step = 1 if number > 0 else -1
        is_cap = abs(number) >= CAP
        others = (number - step, step * (abs(number) // 10)) if is_cap else (number + 1, number - 1)
        yield from map(place.becomes_number, others)
    match place.node:
        case ast.Constant(value=bool(truth)):
            yield place.becomes("{}", str(not truth))
        case ast.Call(ast.Name("float"), [ast.Constant("inf")]) | ast.Attribute(attr="inf"):
            if place.is_value:
                yield place.becomes("{}", str(_FINITE_INFINITY))


def moved_bounds(place: Place) -> Iterator[Edit]:
    """A bound that has a constant in it is moved by the change of that constant."""
    match place.node:
        case ast.Call(ast.Name("range"), [first, *_] as arguments):
            for bound in arguments[:2]:
                yield from _moved(place.child(bound))
            if len(arguments) == 1:
                yield place.becomes("range(1, {})", first)
        case ast.Slice(lower, upper):
            for end in filter(None, [lower, upper]):
                yield from _moved(place.child(end))


def dropped_conditions(place: Place) -> Iterator[Edit]:
    match place.node:
        case ast.BoolOp(word, values):
            template = (" or " if isinstance(word, ast.Or) else " and ").join(
                ["{}"] * len(values[1:])
            )
            for dropped in values:
                yield place.becomes(template, *(one for one in values if one is not dropped))
        case ast.Compare(first, [_, _], [middle, last]):
            for left, right in (first, middle), (middle, last):
                start, end, _ = place.sign_after(left, "<")
                sign = " ".join(place.code.text[start:end].split())
                yield place.becomes(f"{{}} {sign} {{}}", left, right)
        case ast.IfExp(body=body, orelse=otherwise):
            yield from (place.becomes("{}", one) for one in (body, otherwise))
        case ast.comprehension(iter=items, ifs=tests):
            for before, test in zip([items, *tests], tests, strict=False):
                yield _without_test(place, before, test)


def constant_conditions(place: Place) -> Iterator[Edit]:
    if isinstance(place.node, ast.If):
        test = place.child(place.node.test)
        yield from (test.becomes("{}", truth) for truth in ("True", "False"))


def dropped_steps(place: Place) -> Iterator[Edit]:
    match place.node:
        case ast.Call(ast.Name(name), [argument, *_]) if name in _FORGOTTEN_CALLS:
            yield place.becomes("{}", argument)
        case ast.Call(ast.Name("min" | "max"), [_, _] as arguments):
            yield from (place.becomes("{}", one) for one in arguments)
        case ast.BinOp(left, ast.Mod()):
            yield place.becomes("{}", left)


def skipped_statements(place: Place) -> Iterator[Edit]:
    match place.node:
        case ast.Expr(ast.Call(ast.Attribute())) | ast.AugAssign():
            yield place.edit(place.span(place.node, "pass"))


def lowered_caps(place: Place) -> Iterator[Edit]:
    """As if the program had room for less than the input allows."""
    match place.node:
        case ast.Compare(left, _, [right]) if number_of(right) is None:
            yield from _capped(place.child(left))
            yield from _capped(place.child(right))
        case ast.BinOp(ast.List(), ast.Mult(), length):
            yield from _capped(place.child(length))
        case ast.Call(ast.Name("range"), [_, *_] as arguments):
            yield from _capped(place.child(arguments[:2][-1]))


def _capped(place: Place) -> Iterator[Edit]:
    """At one below its bound, and at the round number below that: 119 and 100 for 120."""
    match place.node:
        case ast.Name(name) if place.material.bounds.get(name, 0) > 2:
            below = place.material.bounds[name] - 1
            unit = 10 ** (len(str(below)) - 1)
            for cap in below, below // unit * unit:
                yield place.becomes("min({}, {})", name, str(cap))
        case ast.BinOp(left, ast.Add() | ast.Sub(), ast.Constant()):
            yield from _capped(place.child(left))


def _moved(bound: Place) -> Iterator[Edit]:
    match bound.node:
        case ast.BinOp(_, ast.Add() | ast.Sub(), ast.Constant()) | ast.Starred():
            return
    if number_of(bound.node) is None:
        yield from (bound.becomes(template, bound.node) for template in ("{} + 1", "{} - 1"))


def _without_test(place: Place, before: ast.expr, test: ast.expr) -> Edit:
    """Drops `if test` from a comprehension, with any brackets around the test."""
    text = place.code.text
    start, end = place.sign_after(before, "if")[0], place.code.end(test)
    for _ in range(text.count("(", start, place.code.start(test))):
        end = text.index(")", end) + 1
    return place.edit((start - (text[start - 1] == " "), end, ""))
