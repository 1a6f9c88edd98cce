"""Keeps the smallest input that still fails in the same way."""

import time
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from msgspec import Struct

from judge.cases.oracle import Oracle
from judge.cases.screen import MOST_BYTES
from judge.cases.search import Undefined
from judge.cases.source import StructuredSource
from judge.judging.failures import error_line
from judge.judging.judge import run_unchecked
from judge.judging.margin import with_margin
from judge.judging.programs import BuiltSolution
from judge.model.check import Checker, Exact
from judge.model.data import data_size, read_data
from judge.model.problem import Case, Problem
from judge.model.progress import OnProgress
from judge.model.result import Result
from judge.model.source import Solution
from judge.model.verdict import Verdict
from judge.model.wording import Wording, message

_SHRINKING_S = 60
_SHRINKING_TIME_LIMITS = 10  # for TLE and MLE, where every candidate costs about a time limit
_LARGEST_BATCH = 8  # candidates a job
_MOST_SCREENED = 200


class Finding(Struct, frozen=True, kw_only=True):
    solution: Solution
    reference: Solution | None
    failure: Result | None = None  # on the smallest input
    output: bytes | None = b""  # None: run again, it gave the right answer
    found: Case | None = None  # the failing case before shrinking
    worst: Wording = ""  # the shape and sizes of that case, if it is the solution's worst input
    runs: int = 0
    shrink_runs: int = 0
    rejected: int = 0
    disputed: int = 0  # inputs on which two references disagree
    # Set where we drew the input, from what may allow more than the statement does.
    loose_problem: Problem | None = None
    reference_failures: int = 0
    first_reference_failure: Result | None = None
    is_marginal: bool = False  # the failure passed a limit by too little to do so every time
    undefined: Undefined | None = None
    out_of_time: bool = False
    interrupted: bool = False
    saved: Path | None = None


class _OutOfTime(Exception):
    pass


class Shrinking:
    """Keeps the best failure so far. Ctrl-C or the deadline ends its `with` block, and no more."""

    def __init__(
        self,
        oracle: Oracle,
        source: StructuredSource | None,
        on_progress: OnProgress,
        seconds: float | None = None,
    ) -> None:
        """With `seconds` it is in a hurry, and does not shrink a TLE or an MLE."""
        self._source, self._seconds = source, seconds
        self._is_marginal = False
        self._oracle = self._strict = oracle
        self._on_progress = on_progress
        self._first: Result | None = None
        self._best: Result | None = None
        self._most_s = 0.0
        self._deadline: float | None = None
        self._runs = 0
        self._ended_by: type[BaseException] | None = None

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> bool:
        self._ended_by = kind
        return kind in (KeyboardInterrupt, _OutOfTime)

    @property
    def can_improve(self) -> bool:
        return self._first is not None and self._first.verdict is not Verdict.CE

    def start(self, failure: Result) -> None:
        self._first = self._best = failure
        oracle, limits = self._oracle, self._oracle.judge.problem.limits
        self._strict, self._is_marginal = oracle, False
        self._most_s, self._deadline = self._seconds or _SHRINKING_S, None
        if failure.verdict in (Verdict.TLE, Verdict.MLE):
            judge = oracle.judge.with_limits(with_margin(limits))
            self._strict = Oracle(judge, oracle.solution, oracle.reference)
            self._most_s = 0 if self._seconds else _SHRINKING_TIME_LIMITS * max(limits.cpu_s, 0.5)

    def is_marginal(self) -> bool:
        """Says whether the input would pass, if the limits were wider by the margin."""
        if self._first and self._strict is not self._oracle:
            self._is_marginal = not self._strict.failure_on(read_data(self._first.case.input))
        return self._is_marginal

    def consider(self, failure: Result) -> bool:
        """Keeps the failure of a newly drawn input, if it is of the same kind and shorter."""
        assert self._best
        before = self._best
        if _kind_of(failure) == _kind_of(before):
            self._best = min(before, failure, key=lambda one: data_size(one.case.input))
        self._check_deadline()
        return self._best is not before

    def run(self) -> None:
        if self._source and self._best and self.can_improve and self._most_s:
            self._source.shrink(read_data(self._best.case.input), self._first_failing)

    def finding(self) -> Finding:
        best = self._best
        output: bytes | None = b""
        try:
            if best and best is not self._first and self._strict is not self._oracle:
                # Told in terms of the problem's own limits.
                best = self._oracle.failure_on(read_data(best.case.input)) or self._first
            output = whole_output(self._oracle.built, best) if best else b""
        except KeyboardInterrupt:
            self._ended_by = KeyboardInterrupt
        return Finding(
            solution=self._oracle.solution,
            reference=self._oracle.reference,
            failure=best,
            output=output,
            found=self._first.case if self._first else None,
            shrink_runs=self._runs,
            loose_problem=self._oracle.judge.problem if self._source else None,
            is_marginal=self._is_marginal and best is self._first,
            out_of_time=self._ended_by is _OutOfTime,
            interrupted=self._ended_by is KeyboardInterrupt,
        )

    def _first_failing(self, candidates: Iterator[bytes]) -> bytes | None:
        """Tries growing batches, as early candidates often fail and large ones are slow to make."""
        assert self._best
        runner, screen = self._oracle.judge.runner, self._oracle.screen
        size = runner.jobs
        while batch := list(islice(candidates, size)):
            is_quick = screen and screen.is_quick and max(map(len, batch)) <= MOST_BYTES
            suspects = screen.suspects(batch) if screen else batch
            self._runs += len(batch) - len(suspects)
            for failure in runner.map(self._strict.failure_on, suspects):
                self._runs += 1
                if failure and _kind_of(failure) == _kind_of(self._best):
                    self._best, input = failure, read_data(failure.case.input)
                    self._on_progress(
                        message(
                            "{verdict}: shrinking, {count:,} bytes",
                            verdict=self._best.verdict,
                            count=len(input),
                        )
                    )
                    self._check_deadline()
                    return input
                self._check_deadline()
            self._check_deadline()
            size = min(4 * size, _MOST_SCREENED if is_quick else _LARGEST_BATCH * runner.jobs)
        return None

    def _check_deadline(self) -> None:
        """The time counts from the first outcome, since that may have waited for a build."""
        self._deadline = self._deadline or time.monotonic() + self._most_s
        if time.monotonic() > self._deadline:
            raise _OutOfTime


def whole_output(built: BuiltSolution, failure: Result) -> bytes | None:
    """Runs it again to get all of a wrong answer. Returns None if that run is right."""
    problem = built.problem
    if failure.verdict is not Verdict.WA or problem.interactive:
        return b""
    again = run_unchecked(built, failure.case)
    output = b"" if isinstance(again, Result) else again.output
    is_right = output.rstrip(b"\n") == read_data(failure.case.answer).rstrip(b"\n")
    return None if is_right and not isinstance(problem.check, Checker | Exact) else output


def _kind_of(failure: Result) -> tuple[object, ...]:
    """Returns what must stay the same, so that shrinking does not move to another bug."""
    kind = failure.verdict, failure.case.doubtful
    if failure.verdict is Verdict.RE and failure.run:
        return *kind, failure.run.status, error_line(failure.run.stderr).partition(":")[0]
    return kind
