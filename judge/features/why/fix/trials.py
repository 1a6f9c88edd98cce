"""Tries changed copies of a solution on small cases, in batches."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, partial

from msgspec import Struct

from judge.analysis.batch.python.versions import Input, VersionDriver, VersionRun
from judge.analysis.batch.run import driver_of
from judge.cases import work
from judge.cases.oracle import Oracle
from judge.cases.screen import MOST_BYTES, accepts
from judge.model.check import Checker
from judge.model.data import data_size, read_data
from judge.model.problem import Case

_RUNS_A_BATCH = 250
_FIRST_STEPS, _MOST_STEPS = 20_000, 500_000  # lines that one run may take
_SPARE_STEPS, _SPARE_TIMES = 500, 4  # a right copy may take longer than the solution
_LINES_A_BRANCH = 5
_REFERENCE_S = 0.002  # a case that takes the reference longer is too slow to try often
_HEAVY_CASES = 6  # are enough, for a program that is slow on every input
_TOKEN = re.compile(rb"-?\w+")


class Outcome(Struct, frozen=True, gc=False):
    run: VersionRun
    credit: float  # 1 if it passed. A failure gets more the nearer it came to passing

    @property
    def passed(self) -> bool:
        return self.credit == 1

    @property
    def behaviour(self) -> object:
        run = self.run
        return run.ending, run.text, run.last_line if run.ending == "crashed" else 0


class Candidate:
    """The solution's text after some edits."""

    def __init__(
        self, text: str, parent: "Candidate | None" = None, line: int = 0, cost: float = 0
    ) -> None:
        self.text, self.parent, self.line = text, parent, line  # `line` is in the parent's text
        self.edits: int = parent.edits + 1 if parent else 0
        self.cost: float = cost + (parent.cost if parent else 0)
        self.outcomes: dict[int, Outcome] = {}  # by the case's index

    def failures(self, cases: Iterable[int]) -> list[int]:
        return [case for case in cases if not self.outcomes[case].passed]

    def credit(self, cases: Sequence[int]) -> float:
        return sum(self.outcomes[case].credit for case in cases) / len(cases)

    def unreached(self, cases: Sequence[int]) -> int:
        """Counts the lines that none of these cases runs, with blank ones and comments."""
        reached = {line for case in cases for line in self.outcomes[case].run.lines}
        return self.text.count("\n") - len(reached)


class Trials:
    """Knows each case by its index."""

    def __init__(self, oracle: Oracle, driver: VersionDriver, original: Candidate) -> None:
        self._judge, self._driver, self._original = oracle.judge, driver, original
        self._reference = driver_of(oracle.programs[-1]) if oracle.reference else None
        self._lines = original.text.count("\n") + 1
        self._inputs: list[Input] = []
        self._credit_for = cache(self._new_credit)
        self.work_s = 0.0

    def add(self, cases: Iterable[Case]) -> list[int]:
        """Returns the indexes of those that are quick enough to try often, the quickest first."""
        small = [case for case in cases if data_size(case.input) <= MOST_BYTES]
        added = self._added(small, _FIRST_STEPS)
        if small and not added:
            added = self._added(small[:_HEAVY_CASES], _MOST_STEPS)
        return sorted(added, key=lambda index: self._inputs[index][1])

    def run(self, wanted: Iterable[tuple[Candidate, Sequence[int]]]) -> None:
        """Gives each candidate an outcome for each of its cases."""
        missing = ((one, [c for c in cases if c not in one.outcomes]) for one, cases in wanted)
        batches = list(_batches((one, cases) for one, cases in missing if cases))
        asked = ([(one.text, cases) for one, cases in batch] for batch in batches)
        replies = self._judge.runner.map(partial(self._driver.run, inputs=self._inputs), asked)
        for batch, (all_runs, work_s) in zip(batches, replies, strict=True):
            self.work_s += work_s
            for (candidate, cases), runs in zip(batch, all_runs, strict=True):
                for case, run in zip(cases, runs, strict=True):
                    candidate.outcomes[case] = Outcome(run, self._credit(case, run))

    def _added(self, cases: Sequence[Case], most_steps: int) -> list[int]:
        """Sets each case's limit from the steps that the solution and the reference take."""
        indexes = range(len(self._inputs), len(self._inputs) + len(cases))
        self._inputs += [(case, most_steps) for case in cases]
        self.run((self._original, [index]) for index in indexes)
        added = []
        for index, case, needed in zip(indexes, cases, self._steps(cases, most_steps), strict=True):
            run = self._original.outcomes[index].run
            if run.ending == "returned":
                needed = max(run.steps, min(needed or 0, most_steps))
            if needed is not None:
                self._inputs[index] = case, _SPARE_STEPS + _SPARE_TIMES * needed
                added.append(index)
        return added

    def _steps(self, cases: Sequence[Case], most_steps: int) -> list[int | None]:
        """Guesses the steps of a right solution. None means too many."""
        if not self._reference:
            return [most_steps // _SPARE_TIMES] * len(cases)
        observed = self._reference.run(cases, _REFERENCE_S * most_steps / _FIRST_STEPS)
        guesses = (one.steps * _LINES_A_BRANCH or most_steps // _SPARE_TIMES for one in observed)
        return [
            guess if one.ending == "returned" and guess <= most_steps else None
            for one, guess in zip(observed, guesses, strict=True)
        ]

    def _credit(self, case: int, run: VersionRun) -> float:
        if run.ending == "returned":
            return self._credit_for(case, run.text)
        return (
            0.3 * min(1, len(run.lines) / self._lines)
            if run.ending == "crashed"
            else 0.1 * bool(run.steps)
        )

    def _new_credit(self, index: int, text: str) -> float:
        case, output = self._inputs[index][0], text.encode("latin-1", "replace")
        answer = read_data(case.answer)
        if isinstance(case.check or self._judge.problem.check, Checker):
            self.work_s += work.CHECKER_S
        if output == answer or accepts(self._judge, case, output):
            return 1
        return 0.3 + 0.4 * _likeness(_TOKEN.findall(answer), _TOKEN.findall(output))


def _likeness(expected: list[bytes], actual: list[bytes]) -> float:
    """From 0 to 1: half for having the same tokens, and half for having them in place."""
    shared = (Counter(expected) & Counter(actual)).total()
    in_place = sum(map(bytes.__eq__, expected, actual))
    return (shared + in_place) / (2 * max(len(expected), len(actual), 1))


def _batches(
    wanted: Iterable[tuple[Candidate, list[int]]],
) -> Iterator[list[tuple[Candidate, list[int]]]]:
    batch, runs = [], 0
    for candidate, cases in wanted:
        batch.append((candidate, cases))
        if (runs := runs + 1 + len(cases)) >= _RUNS_A_BATCH:
            yield batch
            batch, runs = [], 0
    if batch:
        yield batch
