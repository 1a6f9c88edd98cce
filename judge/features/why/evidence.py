"""Gathers small inputs that a solution fails on, and others like them that it passes."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from judge.cases import work
from judge.cases.oracle import Oracle, is_failure
from judge.cases.screen import MOST_BYTES
from judge.cases.source import StructuredSource
from judge.inputs.clues import NO_CONSTANTS, Parent
from judge.inputs.generate.trials import thinned
from judge.model.data import data_size, read_data
from judge.model.problem import Case
from judge.model.result import Result
from judge.model.verdict import Verdict

_SEED = "evidence"
_FRESH, _NEAR = 300, 100  # inputs
_LARGEST_SIZE = 12
_MOST_FAILING, _MOST_PASSING = 30, 50
_WORK_S = 2.5  # for each step that starts a process for every input, by `cases/work.py`


class Evidence(Struct, frozen=True):
    """Holds valid cases with their answers, the shortest first."""

    failing: tuple[Case, ...]
    passing: tuple[Case, ...]


def gather(
    oracle: Oracle, source: StructuredSource | None, failure: Result, known: Sequence[Result]
) -> Evidence:
    """`known` has the results on the problem's own cases."""
    results = [one for one in known if one.counts and data_size(one.case.input) <= MOST_BYTES]
    if source and oracle.reference and oracle.screen:
        inputs = _new_inputs(source, read_data(failure.case.input))
        affordable = int(_WORK_S / work.judging_s(oracle.programs, b"", 0))
        if not oracle.screen.is_quick:
            inputs = thinned(inputs, affordable)
        outcomes = [one.outcome for one in oracle.screen.screen(inputs)]
        suspects = [one for one, how in zip(inputs, outcomes, strict=True) if how == "suspect"]
        passed = [one for one, how in zip(inputs, outcomes, strict=True) if how == "passed"]
        share = min(1, affordable / (_MOST_FAILING + _MOST_PASSING))
        chosen = suspects[: int(share * _MOST_FAILING)] + passed[: int(share * _MOST_PASSING)]
        examined = oracle.judge.runner.map(oracle.examine, chosen)
        results += [one for one in examined if isinstance(one, Result) and one.counts]
    return Evidence(
        _shortest_first([failure, *filter(is_failure, results)]),
        _shortest_first(one for one in results if one.verdict is Verdict.AC),
    )


def _new_inputs(source: StructuredSource, failing: bytes) -> list[bytes]:
    fresh = (one.make() for one in source.sweep(_SEED, _FRESH) if one.size <= _LARGEST_SIZE)
    near = source.edits([Parent(failing)], _NEAR, _SEED, NO_CONSTANTS)
    return list(dict.fromkeys(filter(None, [*fresh, *near])))


def _shortest_first(results: Iterable[Result]) -> tuple[Case, ...]:
    cases = {read_data(one.case.input): one.case for one in results}
    return tuple(cases[input] for input in sorted(cases, key=len))
