"""Which of a description's `unchecked` conditions one input is not known to meet."""

import json
import math
import re
from collections.abc import Iterator, Sequence
from typing import Any

from judge.inputs.draft.powers import POWER, value_of_power
from judge.inputs.draft.promises import is_promise
from judge.model.data import Data, read_data
from judge.model.problem import Problem

Arguments = dict[str, Any]

_GUESSES = "The statement gives no "
_NUMBER = re.compile(rb"\d+")
_FITS_32_BITS = re.compile(
    r"(?i)\b(?:product|sum|calculations?|integers)\b.*\bfits?\b.*\b32-bit[\w ]{0,16}\.?$"
)
_TOTAL_LENGTH = re.compile(
    r"(?i)the (?:sum of (?:the lengths of [\w ]+?|\w+\[i\]\.length)|total length of [\w ]+?)"
    rf" (?:does not exceed|is at most|is smaller than or equal(?: to)?) ({POWER})\.?"
)
_NAMES = r"[A-Za-z][\w.\[\]]*(?:, ?[A-Za-z][\w.\[\]]*)*"
# These limit each length, number or letter by itself, to a range that does not depend on others.
_PLAIN_RANGE = re.compile(
    rf"{POWER} <=? {_NAMES} <=? {POWER}"
    r"|[\w' ]+ (?:values? is|have values|will be) (?:between|in the range) \[[-\d^*, ]+\]\.?"
    r"|[\w\[\], ]+ (?:consists?|contains?)(?: only)?(?: of)?(?: only)?"
    r" (?:lower|upper|letters|English)(?!.*\b(?:separated|distinct|unique|exactly|at)\b).*"
    r"|[^.]* -?[\d,]+개? ?이상 [\d,]+개? ?이하[가-힣]*(?: 자연수| 정수| 있습)?[가-힣]*\.?"
)


def doubts_about(problem: Problem, data: Data) -> list[str]:
    """Leaves out the promises about the answer, which the input alone cannot show."""
    if problem.calls:
        from judge.inputs.calls.known import only_call

        call = only_call(problem.calls, data)
        return call.doubts() if call else []
    unchecked = problem.input_format.unchecked if problem.input_format else ()
    conditions = [one for one in unchecked if not is_promise(one)]
    if not conditions:
        return []
    input = read_data(data)
    given = arguments_of(problem, input)
    examples = [arguments_of(problem, read_data(one.input)) for one in problem.samples]
    examples = list(filter(None, examples))
    is_usual = bool(given and examples) and _lies_among(given, examples)

    def holds(condition: str) -> bool:
        if is_guess(condition):
            # A number with no word on its range is often an index, or an item of a list.
            return is_usual and (len(conditions) > 1 or not _guesses_a_number(condition))
        if _PLAIN_RANGE.fullmatch(condition):
            return is_usual
        if total := _TOTAL_LENGTH.fullmatch(condition):
            return len(input) <= value_of_power(total[1])
        if _FITS_32_BITS.search(condition):
            return _cannot_overflow(input)
        return any(_is_as_in(example, given, condition) for example in examples)

    return [condition for condition in conditions if not holds(condition)]


def is_guess(condition: str) -> bool:
    """Says whether it is the import's remark on a bound that the statement does not give."""
    return condition.startswith(_GUESSES)


def arguments_of(problem: Problem, input: bytes) -> Arguments:
    """Returns nothing unless the input is a function's arguments, as one JSON value a line."""
    if not (problem.function and problem.has_json_cases):
        return {}
    try:
        values = map(json.loads, input.splitlines())
        return dict(zip(problem.function.parameters, values, strict=True))
    except (ValueError, RecursionError):
        return {}


def _guesses_a_number(guesses: str) -> bool:
    return any(not one.endswith(".length") for one in re.findall(r"bound of (\S+)", guesses))


def _cannot_overflow(input: bytes) -> bool:
    """No sum or product of some of its numbers is greater than this product of all of them."""
    numbers = _NUMBER.findall(input)
    if len(numbers) > 31 or any(len(one) > 10 for one in numbers):
        return False
    return math.prod(max(2, int(one)) for one in numbers) < 2**31


def _is_as_in(example: Arguments, given: Arguments, condition: str) -> bool:
    """A condition may rest on a list, a string or a size that it does not name, so those count."""
    named = set(re.findall(r"\w+", condition, re.ASCII)) & set(given)
    sized = {name for name, value in given.items() if isinstance(value, list | str)}
    relevant = named | sized | ({"n", "m"} & set(given))
    return bool(named) and all(example[name] == given[name] for name in relevant)


def _lies_among(given: Arguments, examples: Sequence[Arguments]) -> bool:
    """Says whether the examples have all its letters, and span all its lengths and numbers."""
    seen: dict[str, set[Any]] = {}
    for example in examples:
        for place, measure in _measures(example, ""):
            seen.setdefault(place, set()).add(measure)
    return all(
        measure in seen.get(place, ())
        or (place in seen and not isinstance(measure, str) and _spans(seen[place], measure))
        for place, measure in _measures(given, "")
    )


def _spans(values: set[float], number: float) -> bool:
    return min(values) <= number <= max(values)


def _measures(value: Any, place: str) -> Iterator[tuple[str, float | str]]:
    """Yields each length, number and letter, with a name for its place in the input."""
    if isinstance(value, dict):
        for name, one in value.items():
            yield from _measures(one, f"{place}.{name}")
    elif isinstance(value, str):
        yield f"{place} length", len(value)
        yield from ((f"{place} letter", letter) for letter in set(value))
    elif isinstance(value, list):
        yield f"{place} length", len(value)
        for item in value:
            yield from _measures(item, f"{place}[]")
    elif value is not None:
        yield place, value
