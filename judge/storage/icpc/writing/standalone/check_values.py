"""Compares the words or the JSON values of an output with those of the answer.

Usage: check_values.py input answer feedback_dir COMPARISON [ABSOLUTE RELATIVE] < output

    tokens      Word by word. Two integers must be equal, whatever the tolerance.
    given       As JSON values.
    any         As JSON values, with the outer list in any order.
    any-depth   As JSON values, with every list in any order.

A number may differ by ABSOLUTE, or by RELATIVE times the expected number.
"""

# ruff: noqa: B905  # zip has no `strict` before Python 3.10
from __future__ import annotations

import json
import math
import re
import sys
from decimal import Context, Decimal
from typing import Any

ACCEPT, REJECT = 42, 43
NUMBER = re.compile(r"[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?", re.ASCII)
INTEGER = re.compile(r"[+-]?\d+", re.ASCII)
PRECISE = Context(prec=1000, traps=[])
JSON = json.JSONDecoder(parse_int=Decimal, parse_float=Decimal)


def is_right(comparison: str, answer: bytes, output: bytes, bounds: list[Decimal]) -> bool:
    if answer == output:
        return True
    if comparison == "tokens":
        wanted, gotten = answer.split(), output.split()
        return len(wanted) == len(gotten) and all(
            want == got or is_close(want.decode("latin-1"), got.decode("latin-1"), bounds)
            for want, got in zip(wanted, gotten)
        )
    expected = value_of(answer)
    try:
        return same_value(expected, value_of(output), comparison, bounds)
    except (ValueError, ArithmeticError, RecursionError):
        return False


def is_close(expected: str, actual: str, bounds: list[Decimal]) -> bool:
    words = expected, actual
    if not (bounds and all(NUMBER.fullmatch(one) and math.isfinite(float(one)) for one in words)):
        return False
    want, got = map(PRECISE.create_decimal, words)
    if all(map(INTEGER.fullmatch, words)):
        return want == got
    allowed = max(bounds[0], PRECISE.multiply(bounds[1], want).copy_abs())
    return PRECISE.subtract(want, got).copy_abs() <= allowed


def value_of(text: bytes) -> Any:
    return JSON.decode(text.decode("utf-8-sig", "surrogatepass"))


def same_value(want: Any, got: Any, order: str, bounds: list[Decimal]) -> bool:
    if type(want) is not type(got):
        return False
    if isinstance(want, dict):
        return want.keys() == got.keys() and all(
            same_value(want[name], got[name], "given", bounds) for name in want
        )
    if isinstance(want, Decimal):
        return bool(want == got) or is_close(str(want), str(got), bounds)
    if not isinstance(want, list):
        return repr(want) == repr(got)
    if len(want) != len(got):
        return False
    if order == "given":
        return all(same_value(one, other, order, bounds) for one, other in zip(want, got))
    inner = order if order == "any-depth" else "given"
    want, got = (sorted(items, key=lambda item: sort_key(item, inner)) for items in (want, got))
    return can_pair(want, got, inner, bounds)


def sort_key(value: Any, order: str) -> tuple[str, Any]:
    if isinstance(value, list):
        keys = [sort_key(item, order) for item in value]
        return "list", keys if order == "given" else sorted(keys)
    if isinstance(value, dict):
        return "dict", sorted((name, sort_key(one, "given")) for name, one in value.items())
    return type(value).__name__, value if isinstance(value, Decimal) else repr(value)


def can_pair(wanted: list[Any], gotten: list[Any], order: str, bounds: list[Decimal]) -> bool:
    """Pairs the items of two sorted lists. Sorting may put close rows in either order."""
    places = range(len(wanted))
    partner = {at: at for at in places if same_value(wanted[at], gotten[at], order, bounds)}

    def seat(item: int, tried: set[int]) -> bool:
        for other in places:
            if other not in tried and same_value(wanted[item], gotten[other], order, bounds):
                tried.add(other)
                if other not in partner or seat(partner[other], tried):
                    partner[other] = item
                    return True
        return False

    alone = [at for at in places if at not in partner]
    return all(bounds and seat(item, set()) for item in alone)


if __name__ == "__main__":
    with open(sys.argv[2], "rb") as file:
        texts = file.read(), sys.stdin.buffer.read()
    sys.exit(ACCEPT if is_right(sys.argv[4], *texts, [*map(Decimal, sys.argv[5:])]) else REJECT)
