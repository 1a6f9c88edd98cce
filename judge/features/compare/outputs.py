"""Says whether solutions print the same, on an input that has no known answer."""

from collections.abc import Sequence
from io import BytesIO

from judge.analysis.counts.stopwatch import run_of
from judge.features.compare.comparison import Difference, Input, Outputs
from judge.features.compare.entrant import Entrant, has_ended
from judge.judging.checks.compare import find_mismatch
from judge.judging.explain import wrong_output
from judge.model.check import Checker
from judge.model.problem import Problem


def compare_outputs(problem: Problem, input: Input, entrants: Sequence[Entrant]) -> Outputs | None:
    """Returns None where there is nothing to compare, or where right outputs may differ."""
    ended = [one for one in entrants if any(map(has_ended, one.results.values()))]
    if input.case.is_checked or isinstance(problem.check, Checker) or len(ended) < 2:
        return None
    first, *others = ended
    differences = []
    for one in others:
        expected, actual = BytesIO(first.output), BytesIO(one.output)
        if mismatch := find_mismatch(problem.check, expected, actual):
            run = run_of(one.results[input.name])
            result = wrong_output(input.case, run, mismatch, expected, actual)
            differences.append(Difference(one.label, first.label, result))
    are_empty = not any(one.output.strip() for one in ended)
    return Outputs(tuple(one.label for one in ended), tuple(differences), are_empty)
