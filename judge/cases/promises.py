"""Whether an input keeps what the statement promises of its answer. The reference shows that."""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property
from typing import Any

from judge.analysis.constants import constants_of
from judge.cases.doubts import arguments_of
from judge.cases.reordering import reorderings
from judge.cases.screen import NEW_CASE
from judge.cases.validity import misfit
from judge.inputs.draft.promises import promises_in
from judge.judging.judge import run_unchecked
from judge.judging.programs import BuiltSolution
from judge.judging.rebuild import build_with_flags
from judge.model.data import Data, data_size, read_data
from judge.model.errors import JudgeFailure
from judge.model.problem import Case, Problem
from judge.model.result import Result
from judge.model.source import standards_of
from judge.model.spec.promises import NO_PROMISES, Promises
from judge.model.verdict import Verdict
from judge.model.wording import Wording, message

_NOT_FOUND: tuple[object, ...] = (-1, "", [], [-1], [-1, -1], [[]])
_INFINITE = re.compile(rb"-?Infinity\s*|NaN\s*")
_HUGE = re.compile(rb"(?<!\S)-?([1-9]\d{9,18}|987654321)(?!\S)")
_SEARCHED_BYTES = 10_000
_SHORT_BYTES = 32  # a number, or a value that means "not found"
_MOST_DIGITS = 600
_SORTS = re.compile(r"(?i)sort|heap|priority")
# A trap needs no library, so it also works where the sanitizers are not installed.
_TRAP_OVERFLOW = (
    "-fsanitize=signed-integer-overflow",
    "-fsanitize-undefined-trap-on-error",
    "-D_GLIBCXX_ASSERTIONS",
)


def promises_of(problem: Problem) -> Promises:
    return promises_in(problem.input_format.unchecked) if problem.input_format else NO_PROMISES


class PromiseCheck:
    """Each method takes a case that has the reference's answer. Any thread may use it."""

    def __init__(self, reference: BuiltSolution, ask: Callable[[bytes], bytes | None]) -> None:
        """`ask` returns the reference's answer to an input, or None if it fails."""
        self._reference, self._ask = reference, ask
        self._problem = reference.problem
        self._promises = promises_of(self._problem)

    def breach(self, case: Case) -> Wording | None:
        """Says which promise the input breaks, if that is known."""
        promises, answer = self._promises, read_data(case.answer)
        if self._problem.function and answer not in self._short_answers:
            if answer == b"null\n":
                return message("the reference returns null, which no example does")
            if _INFINITE.fullmatch(answer):
                return message("the reference returns no finite number")
        if self._prints_its_infinity(case):
            return message("the reference returns no finite number")
        if promises == NO_PROMISES:
            return None
        value = value_of(answer)
        if promises.exists and value in _NOT_FOUND and not self._is_shown(value):
            return message("the reference finds no answer, and the statement promises one")
        if not promises.allows(value) or (promises.has_range and self.is_undefined(case)):
            return message("its answer is larger than the statement allows")
        if promises.unique and self._ignores_order and not self._is_stable(case):
            return message("it has several answers, and the statement promises only one")
        return None

    def is_settled(self, case: Case) -> bool:
        """Says whether a case with no known breach surely keeps every promise."""
        promises, reference = self._promises, self._reference.solution
        # A reference that sorts may break a tie in the same way in every order.
        if promises.unique and (_SORTS.search(reference.text) or not self._ignores_order):
            return False
        if promises.has_range and reference.entry.endswith(".java"):
            return False  # its overflow leaves no trace
        # These may be answers, or the values that the reference's variables began with.
        is_empty = promises.exists and value_of(read_data(case.answer)) == 0
        return not is_empty or self._is_shown(0)

    def is_undefined(self, case: Case) -> bool:
        """Says whether a C or C++ reference overflows a signed integer or a standard container."""
        outcome = self._trapping and run_unchecked(self._trapping, case, output_bytes=0)
        return isinstance(outcome, Result) and outcome.verdict is Verdict.RE

    def _prints_its_infinity(self, case: Case) -> bool:
        """A validator may allow an input that has no answer, such as a graph with no path.

        The reference then prints the huge constant that it began with.
        """
        if not (self._problem.case_sources and (case.drawn or case.name == NEW_CASE)):
            return False
        printed = self._infinities & _huge_numbers(case.answer)
        return any(one not in read_data(case.input) for one in printed)

    @cached_property
    def _infinities(self) -> set[bytes]:
        """Returns the reference's huge constants, except those that a stored answer shows."""
        constants = {b"%d" % abs(one) for one in constants_of([self._reference.solution]).numbers}
        return constants.difference(*(_huge_numbers(one.answer) for one in self._problem.cases))

    @cached_property
    def _trapping(self) -> BuiltSolution | None:
        """Returns None for a reference that overflows on purpose, as a hash does on any example."""
        judge, solution = self._reference.judge, self._reference.solution
        with suppress(JudgeFailure):
            if standards_of(solution.entry):
                built = build_with_flags(judge, solution, _TRAP_OVERFLOW)
                runs = (run_unchecked(built, one, output_bytes=0) for one in self._problem.samples)
                return None if any(isinstance(run, Result) for run in runs) else built
        return None

    @cached_property
    def _short_answers(self) -> set[bytes]:
        answers = (case.answer for case in self._problem.cases)
        return {read_data(one) for one in answers if data_size(one) <= _SHORT_BYTES}

    def _is_shown(self, value: object) -> bool:
        """Only the statement's examples count: a dataset's other cases may break a promise."""
        return any(value_of(read_data(one.answer)) == value for one in self._problem.samples)

    @property
    def _ignores_order(self) -> bool:
        """Says whether the examples can be reordered, and all keep their answers when they are."""
        return bool(self._usual_matches) and all(self._usual_matches.values())

    @cached_property
    def _usual_matches(self) -> dict[str, set[str]]:
        """For each kind of reordering, the ways in which all the examples keep their answers."""
        usual: dict[str, set[str]] = {}
        for sample in self._problem.samples:
            for kind, ways in self._matches(sample):
                usual[kind] = usual.get(kind, ways) & ways
        return usual

    def _is_stable(self, case: Case) -> bool:
        usual = self._usual_matches
        return all(ways & usual[kind] for kind, ways in self._matches(case) if kind in usual)

    def _matches(self, case: Case) -> Iterator[tuple[str, set[str]]]:
        first = value_of(read_data(case.answer))
        for other in reorderings(arguments_of(self._problem, read_data(case.input))):
            if not misfit(self._problem, other.input):
                answer = self._ask(other.input)
                yield other.kind, other.matches(first, value_of(answer)) if answer else set()


def _huge_numbers(answer: Data) -> set[bytes]:
    return set(_HUGE.findall(read_data(answer, _SEARCHED_BYTES)))


def _number(digits: str) -> int | float:
    """Python refuses to read an integer of thousands of digits."""
    return int(digits) if len(digits) <= _MOST_DIGITS else float(digits)


def value_of(answer: bytes) -> Any:
    """Reads JSON. Any other answer stays text."""
    try:
        return json.loads(answer, parse_int=_number)
    except (ValueError, RecursionError):
        return answer.decode(errors="replace").strip()
