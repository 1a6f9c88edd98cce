"""The catalogue of facts that may hold of an input and its answer."""

import operator
import re
from collections.abc import Collection, Iterator, Sequence
from itertools import combinations, pairwise
from typing import NamedTuple

from judge.inputs.named import Part

ANSWER = ""  # in the place of a name
SMALL = (-1, 0, 1, 2)
_BITS = (31, 53, 63)  # of an int, of a double's whole numbers, and of a long
_WHOLE = re.compile(rb"-?\d{1,600}")
_WORD = re.compile(rb'"?[A-Za-z]{1,16}"?|\[\]|""')


class Fact(NamedTuple):
    kind: str  # see `words.py`
    name: str
    other: str | int = ""  # a second name, or a value


def numbers_in(parts: Sequence[Part]) -> dict[str, float]:
    """Returns the single numbers, and the length of each single string."""
    singles = ((part.name, part.values[0]) for part in parts if part.form == "single")
    return dict(
        (f"len({name})", len(value)) if isinstance(value, str) else (name, value)
        for name, value in singles
    )


def facts_of(parts: Sequence[Part], answer: bytes, constants: Collection[object]) -> Iterator[Fact]:
    """Yields those that hold, the plainest first.

    A fact names a value only if it is small, a bound, or one of the solution's `constants`.
    Failures that share any other value are likely to share it by chance.
    """
    numbers, bounds = numbers_in(parts), {part.name: part.bounds for part in parts}
    for name, number in numbers.items():
        if number in SMALL or number in constants or number in bounds.get(name, ()):
            yield Fact("is", name, int(number))
        yield from _of_number(name, number)
    for (name, number), (other, second) in combinations(numbers.items(), 2):
        yield from _of_two_numbers(name, number, other, second)
    filled = [part for part in parts if part.values]
    for part in filled:
        if isinstance(part.values[0], str):
            yield from _of_strings(part, constants)
        elif part.form != "single":
            yield from _of_numbers(part, constants)
        if part.form != "single":
            yield from _of_items(part)
    for first, last in combinations(filled, 2):
        if isinstance(first.values[0], str) == isinstance(last.values[0], str):
            yield from _of_two_parts(first, last)
    yield from _of_answer(answer.strip())


def _holding(name: str, other: str | int = "", /, **kinds: bool) -> list[Fact]:
    return [Fact(kind, name, other) for kind, holds in kinds.items() if holds]


def _of_number(name: str, number: float) -> Iterator[Fact]:
    yield from _holding(name, negative=number < 0, positive=number > 0)
    if isinstance(number, int):
        yield Fact("odd" if number % 2 else "even", name)
    yield from (Fact("huge", name, bits) for bits in _BITS if abs(number) >= 2**bits)


def _of_two_numbers(name: str, number: float, other: str, second: float) -> Iterator[Fact]:
    yield from _holding(name, other, equal=number == second, less=number < second)
    yield from _holding(other, name, less=second < number)
    yield from _holding(name, other, unequal=number != second, not_less=number >= second)
    yield from _holding(other, name, not_less=second >= number)


def _of_numbers(part: Part, constants: Collection[object]) -> Iterator[Fact]:
    name, values = part.name, part.values
    least, greatest = min(values), max(values)
    yield from _holding(
        name, all_negative=greatest < 0, none_positive=greatest <= 0, some_negative=least < 0
    )
    for value in sorted(set(values)):
        if value in (0, 1) or (value in constants and value not in SMALL):
            yield from _holding(name, int(value), all_are=least == greatest, has=True)
    for bits in _BITS:
        is_huge = max(greatest, -least) >= 2**bits
        yield from _holding(name, bits, some_huge=is_huge, huge_sum=abs(sum(values)) >= 2**bits)
    if part.form == "list":
        rises = any(map(operator.lt, values, values[1:]))
        falls = any(map(operator.gt, values, values[1:]))
        yield from _holding(name, ascending=not falls, descending=not rises, unsorted=falls)
        yield from _holding(name, greatest_first=values[0] == greatest)
        yield from _holding(name, greatest_last=values[-1] == greatest)
        yield from _holding(name, least_first=values[0] == least, least_last=values[-1] == least)


def _of_items(part: Part) -> list[Fact]:
    distinct = len(set(part.values))
    return _holding(
        part.name,
        all_equal=distinct == 1,
        two_equal=distinct < len(part.values),
        equal_neighbours=part.form == "list" and _repeats_at_once(part.values),
    )


def _of_strings(part: Part, constants: Collection[object]) -> Iterator[Fact]:
    name, text = part.name, "".join(part.values)
    yield from _holding(name, has_capital=text != text.lower())
    # Generated strings favour the first letters, so failures often share those by chance.
    for letter in sorted(set(text)):
        if not letter.isalpha() or letter in constants:
            yield Fact("has_text", name, letter)
    if part.form != "single":
        words = (one for one in sorted(set(part.values)) if one in constants)
        yield from (Fact("has_text", name, word) for word in words)
    elif text:
        yield from _holding(name, text, is_text=text in constants)
        yield from _holding(
            name,
            one_letter=len(set(text)) == 1,
            palindrome=text == text[::-1],
            letter_twice=len(set(text)) < len(text),
            double_letter=_repeats_at_once(text),
        )


def _of_two_parts(first: Part, last: Part) -> Iterator[Fact]:
    names = first.name, last.name
    are_strings = isinstance(first.values[0], str)
    if first.form == last.form == "single":
        yield from _holding(*names, equal=are_strings and first.values == last.values)
    elif "single" in (first.form, last.form):
        single, several = (first, last) if first.form == "single" else (last, first)
        [value], values = single.values, several.values
        yield from _holding(
            single.name,
            several.name,
            above_all=not are_strings and value > max(values),
            below_all=not are_strings and value < min(values),
            among=value in values,
            not_among=value not in values,
        )
    else:
        if first.table and first.table == last.table:
            rows = list(zip(first.values, last.values, strict=True))
            yield from _holding(
                *names,
                equal_in_row=any(left == right for left, right in rows),
                greater_in_row=not are_strings and any(left > right for left, right in rows),
                less_in_row=not are_strings and any(left < right for left, right in rows),
                equal_rows=len(set(rows)) < len(rows),
            )
        yield from _holding(*names, share_value=not set(first.values).isdisjoint(last.values))


def _of_answer(answer: bytes) -> Iterator[Fact]:
    if _WORD.fullmatch(answer):
        yield Fact("is_text", ANSWER, answer.decode().strip('"') or '""')
    elif _WHOLE.fullmatch(answer):
        number = int(answer)
        if number in (-1, 0, 1):
            yield Fact("is", ANSWER, number)
        yield from (fact for fact in _of_number(ANSWER, number) if fact.kind != "positive")


def _repeats_at_once(items: Sequence[object]) -> bool:
    return any(left == right for left, right in pairwise(items))
