"""Compares what a doctest's statements showed with what they should show.

Values are compared as parsed text, and never evaluated. So any `repr` works, types stay apart, and
the order of a set's or a dict's items does not count.
"""

import ast
import math
from itertools import zip_longest
from typing import Any, BinaryIO

from msgspec import Struct

from judge.model.check import Doctest, Order, Tolerance
from judge.model.data import read_data
from judge.model.doctests import BLANK_LINE, NOTHING, PRINTED, exception_in, shown_in
from judge.model.python_text import parse_text

# Two right ways to compute a float often differ in its last digits.
_ROUNDING = Tolerance(absolute=1e-12, relative=1e-9)
_SPARE_BYTES = 1 << 20  # of an output, beyond twice the answer
_SPARE_CHARACTERS = 1000  # of one value, likewise


class Difference(Struct, frozen=True):
    index: int  # of the statement
    wanted: str
    got: str


def first_difference(check: Doctest, answer: BinaryIO, output: BinaryIO) -> Difference | None:
    expected = read_data(answer)
    actual = read_data(output, 2 * len(expected) + _SPARE_BYTES)
    shown = shown_in(actual) if actual else []
    for index, (wanted, got) in enumerate(zip_longest(shown_in(expected), shown)):
        flags = check.flags[index] if index < len(check.flags) else 0
        # The harness writes something for every statement, so nothing means that it was cut short.
        if wanted is None or not got or not _matches(wanted, got, check, flags):
            return Difference(index, wanted or "", got or "")
    return None


def _matches(wanted: str, got: str, check: Doctest, flags: int) -> bool:
    if exception_in(wanted) or exception_in(got):
        return _is_same_exception(exception_in(wanted), exception_in(got), flags)
    is_printed = got.startswith(PRINTED)
    wanted, got = wanted.removeprefix(PRINTED), got.removeprefix(PRINTED)
    if not is_printed:
        wanted = wanted or NOTHING
    if wanted == got or (flags and _is_allowed(wanted, got, flags)):
        return True
    if check.is_exact:
        return False
    if _trimmed(wanted) == _trimmed(got):
        return True
    return not is_printed and _is_same_value(wanted, got, check)


def _is_same_exception(wanted: str, got: str, flags: int) -> bool:
    """An exception that is written with no message may have any."""
    (kind, _, text), (got_kind, _, got_text) = wanted.partition(":"), got.partition(":")
    if kind.rpartition(".")[2] != got_kind:
        return False
    if not text or text == got_text or not flags:
        return text in ("", got_text)
    import doctest

    return bool(flags & doctest.IGNORE_EXCEPTION_DETAIL) or _is_allowed(text, got_text, flags)


def _is_allowed(wanted: str, got: str, flags: int) -> bool:
    import doctest

    strict = flags | doctest.DONT_ACCEPT_TRUE_FOR_1
    return doctest.OutputChecker().check_output(wanted, got.replace(BLANK_LINE, ""), strict)


def _trimmed(text: str) -> list[str]:
    """Drops blanks at the ends of lines and of the text, as the default check of an output does."""
    return [line.rstrip() for line in text.replace(BLANK_LINE, "").rstrip().split("\n")]


def _is_same_value(wanted: str, got: str, check: Doctest) -> bool:
    if len(got) > 2 * len(wanted) + _SPARE_CHARACTERS:
        return False
    trees = parse_text(wanted), parse_text(got)
    if not (trees[0] and trees[1] and trees[0].body):
        return False
    try:
        one, other = ([_plain(node, check.order) for node in tree.body] for tree in trees if tree)
        return _is_close(one, other, check.tolerance or _ROUNDING)
    except (RecursionError, ValueError):
        return False


def _plain(node: Any, order: Order) -> Any:
    """Returns nested lists, in which items that have no order are sorted."""
    inner: Order = "any-depth" if order == "any-depth" else "given"
    match node:
        case ast.Expr(value):
            return _plain(value, order)
        case ast.Constant(value):
            return value
        case ast.UnaryOp(ast.USub(), ast.Constant(float(value))):
            return -value
        case ast.Set(items):
            return ["set", *sorted((_plain(one, inner) for one in items), key=repr)]
        case ast.Dict(keys, values):
            pairs = (_plain([*pair], inner) for pair in zip(keys, values, strict=True))
            return ["dict", *sorted(pairs, key=repr)]
        case ast.List(items) | ast.Tuple(items) if order != "given":
            return [type(node).__name__, *sorted((_plain(one, inner) for one in items), key=repr)]
        case ast.AST():
            return [type(node).__name__, *(_plain(one, inner) for _, one in ast.iter_fields(node))]
    return [_plain(one, inner) for one in node] if isinstance(node, list) else node


def _is_close(one: Any, other: Any, tolerance: Tolerance) -> bool:
    if type(one) is not type(other):
        return False
    if isinstance(one, list):
        pairs = zip(one, other, strict=False)
        return len(one) == len(other) and all(_is_close(*pair, tolerance) for pair in pairs)
    if isinstance(one, float):
        return math.isclose(one, other, rel_tol=tolerance.relative, abs_tol=tolerance.absolute)
    return bool(one == other)
