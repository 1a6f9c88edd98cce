"""Reads arithmetic over earlier fields from text, and works it out for one input."""

from __future__ import annotations

import operator
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from judge.inputs.references import require_known
from judge.model.spec.input_format import (
    MAX_DIGITS,
    Bound,
    Expression,
    InputFormat,
    Range,
    extents,
    is_int,
)
from judge.model.spec.value import SpecValue
from judge.model.wording import joined, message

if TYPE_CHECKING:
    import ast

MAX_LENGTH = 200

Known = Mapping[str, Any]  # the values of the fields so far

_TOO_LARGE = 10**MAX_DIGITS
_TOO_MANY_DIGITS = message("has more than {max_digits:,} digits", max_digits=MAX_DIGITS)
_SYMBOLS = dict(Add="+", Sub="-", Mult="*", Div="/", FloorDiv="/", Mod="%", Pow="**")  # noqa: C408
_SPELLINGS = str.maketrans({"^": "**", "\N{MULTIPLICATION SIGN}": "*", "\N{MINUS SIGN}": "-"})


class NoValue(ArithmeticError):
    """A bound cannot be worked out: it divides by zero, or is too large."""


def constant(number: int) -> Bound:
    return Bound(number, str(number))


def exactly(bound: Bound) -> Range:
    return Range(bound, bound)


def plus(bound: Bound, offset: int) -> Bound:
    if not offset:
        return bound
    return Bound(("+", bound.expression, offset), f"{bound.text} {'+-'[offset < 0]} {abs(offset)}")


def evaluate(bound: Bound, known: Known) -> int:
    try:
        return _evaluate(bound.expression, known)
    except NoValue as error:
        raise NoValue(message("the bound {text} {error}", text=bound.text, error=error)) from None


def ends(span: Range, known: Known) -> tuple[int, int]:
    return evaluate(span.min, known), evaluate(span.max, known)


def names_in(*bounds: Bound) -> set[str]:
    names, pending = set(), [bound.expression for bound in bounds]
    while pending:
        part = pending.pop()
        if isinstance(part, str):
            names.add(part)
        elif isinstance(part, tuple):
            pending += part[1:]
    return names


def size_names(format: InputFormat) -> set[str]:
    """Returns the fields that say how many items there are, by their names within a block."""
    return names_in(*(extent for field in format.walk() for extent in extents(field)))


def greatest_values(format: InputFormat | None) -> dict[str, int]:
    """Returns the upper bound of each whole number, by the last part of its name."""
    bounds: dict[str, int] = {}
    for field in format.leaves() if format else ():
        if is_int(field):
            with suppress(NoValue, KeyError):
                bounds[field.name.rpartition(".")[2]] = evaluate(field.range.max, bounds)
    return bounds


def read_bound(setting: SpecValue, earlier: Collection[str], places: int = 0) -> Bound:
    """Reads a bound. If `places` is given, the bound is in units of that decimal place."""
    text = " ".join(setting.text().split())
    if len(text) > MAX_LENGTH:
        raise setting.error(
            message("a bound may have at most {max_length} characters", max_length=MAX_LENGTH)
        )
    try:
        expression = _expression(text.translate(_SPELLINGS), places)
    except NoValue as error:
        raise setting.error(joined(" ", [text, error])) from None
    except (SyntaxError, ValueError):
        raise setting.error(
            message(
                "cannot read '{text}'. Write a number without commas, or arithmetic such as "
                "n - 1, 2 * 10**5 or min(n, 100).",
                text=text,
            )
        ) from None
    bound = Bound(expression, text)
    for name in sorted(names_in(bound)):
        fault = message("'{name}' is not an earlier int field.", name=name)
        require_known(setting, name, earlier, fault)
    return bound


def _expression(source: str, places: int) -> Expression:
    if source.removeprefix("-").isdecimal():
        return int(source) * int(10**places)
    if source.isidentifier() and not places:
        return source
    import ast  # most bounds are a number or a name, and `judge run` reads them all

    def convert(node: ast.expr, places: int = 0) -> Expression:
        match node:
            case ast.Constant(value=int() | float() as number) if not isinstance(number, bool):
                return _literal(ast.get_source_segment(source, node) or "", places)
            case ast.UnaryOp(op=ast.USub()):
                return _combine("-", 0, convert(node.operand, places))
            case _ if places:
                return _combine("*", convert(node), 10**places)
            case ast.Name():
                return node.id
            case ast.BinOp() if symbol := _SYMBOLS.get(type(node.op).__name__):
                return _combine(symbol, convert(node.left), convert(node.right))
            case ast.Call(ast.Name("min" | "max" as function), [first, *others], []) if others:
                result = convert(first)
                for other in others:
                    result = _combine(function, result, convert(other))
                return result
        raise ValueError(source)

    return convert(ast.parse(source, mode="eval").body, places)


def _literal(text: str, places: int) -> int:
    """Reads the number exactly, which a float would not do for `1e23`."""
    mantissa, _, exponent = text.lower().replace("_", "").partition("e")
    whole, _, fraction = mantissa.partition(".")
    shift = int(exponent or 0) + places - len(fraction)
    if abs(shift) >= MAX_DIGITS:
        raise NoValue(_TOO_MANY_DIGITS)
    units, rest = divmod(int(whole + fraction) * 10 ** max(shift, 0), 10 ** max(-shift, 0))
    if rest:
        raise NoValue(
            message("has more than {places} places", places=places)
            if places
            else message("is not a whole number")
        )
    return _apply("+", units, 0)


def _combine(symbol: str, left: Expression, right: Expression) -> Expression:
    if isinstance(left, int) and isinstance(right, int):
        return _apply(symbol, left, right)
    return symbol, left, right


def _evaluate(expression: Expression, known: Known) -> int:
    if isinstance(expression, int):
        return expression
    if isinstance(expression, str):
        value: int = known[expression]
        return value
    symbol, left, right = expression
    return _apply(symbol, _evaluate(left, known), _evaluate(right, known))


def _power(base: int, exponent: int) -> int:
    if exponent < 0:
        raise NoValue(message("has a negative power"))
    if (base.bit_length() - 1) * exponent > _TOO_LARGE.bit_length():
        raise NoValue(_TOO_MANY_DIGITS)
    return int(base**exponent)


_OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
    "%": operator.mod,
    "**": _power,
    "min": min,
    "max": max,
}


def _apply(symbol: str, left: int, right: int) -> int:
    try:
        result = _OPERATORS[symbol](left, right)
    except ZeroDivisionError:
        raise NoValue(message("divides by zero")) from None
    if abs(result) >= _TOO_LARGE:
        raise NoValue(_TOO_MANY_DIGITS)
    return result
