"""Notices an endless loop on a small input, without waiting for a whole time limit first.

A run that a short limit stopped has no verdict. So the ordinary judge runs that input in the
background while the rest goes on, and the explanation stands only if that run passes a limit too.
"""

from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager

from msgspec.structs import replace

from judge.cases import work
from judge.cases.oracle import Oracle
from judge.cases.screen import MOST_BYTES, NEW_CASE
from judge.cases.source import StructuredSource
from judge.judging.grade import grade
from judge.judging.judge import judge_case
from judge.judging.margin import judge_with_margin
from judge.judging.stopping import AT_FAILURE
from judge.model.data import data_size
from judge.model.problem import Case
from judge.model.progress import OnProgress
from judge.model.result import Result
from judge.model.suite import smallest_first
from judge.model.verdict import Verdict
from judge.model.wording import Wording

_SHORT_S, _STARTS = 0.2, 4  # the short limit, and how many start-ups it allows besides
_SEED, _FRESH, _LARGEST_SIZE = "stalls", 100, 6
_MOST_STALLS = 2


def try_small_inputs(oracle: Oracle, source: StructuredSource | None) -> list[Result]:
    """Judges by the short limit, so a TLE is only a stall. Any other result is a verdict."""
    judge, limits = oracle.judge, oracle.built.limits
    short_s = round(_SHORT_S + _STARTS * work.run_s(oracle.built), 1)
    if judge.problem.interactive or short_s >= limits.cpu_s or not oracle.built.compiles:
        return []
    hurried = Oracle(judge, oracle.solution, oracle.reference, batches=False)
    hurried.built.limits = replace(limits, cpu_s=short_s)
    cases = smallest_first(one for one in judge.suite.counted if data_size(one.input) <= MOST_BYTES)
    results = list(grade(hurried.built, cases, AT_FAILURE).results) if cases else []
    if any(one.verdict not in (Verdict.AC, Verdict.TLE) for one in results):
        return results
    examined = judge.runner.map(hurried.examine, _stopped_inputs(oracle, source)[:_MOST_STALLS])
    return results + [one for one in examined if isinstance(one, Result) and is_stall(one)]


def is_stall(result: Result) -> bool:
    return result.verdict is Verdict.TLE and result.counts


def exceeds_limit(result: Result) -> bool:
    return result.verdict in (Verdict.TLE, Verdict.MLE, Verdict.OLE)


class NoStall(Exception):
    """The run has ended within the problem's own limits."""


class Meanwhile:
    """A run by the ordinary judge, which may not have ended yet."""

    def __init__(self, judged: Future[Result], on_progress: OnProgress) -> None:
        self._judged, self._on_progress = judged, on_progress

    def result(self) -> Result:
        return self._judged.result()

    def on_progress(self, doing: Wording, done: int = 0, total: int | None = None, /) -> None:
        """Raises NoStall, so that no more work is spent on explaining what is no failure."""
        if self._judged.done() and not exceeds_limit(self.result()):
            raise NoStall
        self._on_progress(doing, done, total)


@contextmanager
def judged_meanwhile(oracle: Oracle, case: Case, on_progress: OnProgress) -> Iterator[Meanwhile]:
    judge = oracle.judge.for_one_submission()
    judging = judge_with_margin if case.name == NEW_CASE else judge_case
    with ThreadPoolExecutor(1) as thread:
        try:
            judged = thread.submit(judging, judge.build(oracle.solution), case)
            yield Meanwhile(judged, on_progress)
        finally:
            judge.runner.cancel()


def _stopped_inputs(oracle: Oracle, source: StructuredSource | None) -> list[bytes]:
    """Returns those on which a batch stopped the solution and not the reference, shortest first."""
    if not (source and oracle.reference and oracle.screen and oracle.screen.is_quick):
        return []
    fresh = (one.make() for one in source.sweep(_SEED, _FRESH) if one.size <= _LARGEST_SIZE)
    inputs = sorted(dict.fromkeys(filter(None, fresh)), key=len)
    return [
        input
        for input, screened in zip(inputs, oracle.screen.screen(inputs), strict=True)
        if [one.ending for one in screened.observations] == ["stopped", "returned"]
    ]
