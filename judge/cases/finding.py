"""From a search to the smallest failure that it leads to."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice

from msgspec.structs import replace

from judge.analysis.counts.meters import meter_of
from judge.cases.answer import Disputed, Invalid, ReferenceFailed, TooSlow
from judge.cases.find import with_generators
from judge.cases.oracle import Oracle, is_failure
from judge.cases.search import Budget, Search
from judge.cases.shrinking import Finding, Shrinking
from judge.cases.source import StructuredSource
from judge.cases.worst import find_worst
from judge.cases.worst_case import WorstCase, worst_case
from judge.model.errors import BadInput, JudgeFailure
from judge.model.progress import OnProgress
from judge.model.result import Result
from judge.model.wording import message

_MORE_RUNS = 100  # after a failure that nothing can shrink, for a shorter one
_MOST_MARGINAL = 5  # each costs a time limit or two
_FAR_FROM_LIMIT = 0.1  # a forecast is rough, and machines differ
_SHOWN_EVERY = 50  # runs


def find_failure(
    oracle: Oracle,
    source: StructuredSource | None,
    seed: int,
    budget: Budget,
    on_progress: OnProgress,
    shrinking_s: float | None = None,
    *,
    tries_worst: bool = False,
) -> Finding:
    """Looks on after a failure on a doubtful input, or near a limit, for one that is certain."""
    search = Search(oracle, with_generators(oracle.judge, source), seed, budget)
    shrinking, marginal = Shrinking(oracle, source, on_progress, shrinking_s), 0
    worst = _WorstInput(oracle, source if tries_worst else None, on_progress)
    with shrinking:
        results = search.results()
        tried = chain(_with_progress(search, results, on_progress), worst.results())
        for failure in filter(is_failure, tried):
            if failure.counts:
                shrinking.start(failure)
                if not shrinking.is_marginal() or (marginal := marginal + 1) == _MOST_MARGINAL:
                    break
            elif not shrinking.can_improve:
                shrinking.start(failure)
        # In a hurry, the failure is a verdict, and a fault on some other input must not lose it.
        with suppress(*((BadInput, JudgeFailure) if shrinking_s else ())):
            if shrinking.can_improve and not source:
                for result in islice(results, _MORE_RUNS):
                    shrinking.consider(result)
            results.close()  # drops the rounds that were queued
            shrinking.run()
    finding = shrinking.finding()
    return replace(
        finding,
        worst=worst.made.words if worst.made and worst.made.case is finding.found else "",
        runs=search.runs,
        rejected=search.refusals[Invalid],
        disputed=search.refusals[Disputed],
        reference_failures=search.refusals[ReferenceFailed] + search.refusals[TooSlow],
        first_reference_failure=search.first_reference_failure,
        undefined=search.undefined,
    )


class _WorstInput:
    def __init__(
        self, oracle: Oracle, source: StructuredSource | None, on_progress: OnProgress
    ) -> None:
        self._oracle, self._source, self._on_progress = oracle, source, on_progress
        self.made: WorstCase | None = None

    def results(self) -> Iterator[Result]:
        """Yields at most one."""
        outcome = None
        with suppress(BadInput, JudgeFailure):  # what the search has shown stands without it
            self.made = self._make()
            outcome = self.made and self._oracle.examine_answered(self.made.case)
        if isinstance(outcome, Result):
            yield outcome

    def _make(self) -> WorstCase | None:
        """Makes a full-size input only where the counts show that it may come near the limit."""
        judge, built = self._oracle.judge, self._oracle.built
        if not self._source or judge.problem.interactive:
            return None
        self._on_progress(message("searching for its worst input"))
        inputs, far_s = self._source.scaling(), _FAR_FROM_LIMIT * built.limits.cpu_s
        near = (one for one in find_worst(meter_of(built), inputs) if one.cost_s > far_s)
        return next(filter(None, (worst_case(judge, inputs, one) for one in near)), None)


def _with_progress(
    search: Search, results: Iterator[Result], on_progress: OnProgress
) -> Iterator[Result]:
    for result in results:
        if result.run or search.runs % _SHOWN_EVERY == 0:
            on_progress(
                message("{runs:,} runs, size {size:,}", runs=search.runs, size=search.size)
                if search.size
                else message("{runs:,} runs", runs=search.runs)
            )
        yield result
