"""Searches for what random inputs miss: extreme answers, and a solution's slowest input."""

import re
from collections.abc import Callable, Sequence
from decimal import Decimal
from functools import partial

from judge.analysis.counts.meters import meter_of
from judge.cases.screen import MOST_BYTES, Screen, screen_for
from judge.cases.worst import find_worst
from judge.cases.worst_case import scaling_of, worst_case
from judge.features.strength.candidates import Candidates, case_bytes, is_short
from judge.features.strength.killing import cpu_s_of
from judge.inputs.clues import Parent
from judge.inputs.generate.trials import thinned
from judge.judging.judge import judge_case
from judge.judging.programs import BuiltSolution
from judge.model.data import data_size, read_data
from judge.model.problem import Case

Score = Callable[[Case], Decimal | float]

_NUMBER = re.compile(rb"\s*-?\d+(?:\.\d+)?\s*")
_NUMBER_BYTES = 1000
_PARENTS = 4
_EDITS, _BATCHED_EDITS = 4, 50  # of each parent, in a generation
_GENERATIONS, _IDLE_GENERATIONS = 40, 5  # in all, and in a row with no better answer
_NEARBY = 24
_TIMED = 40  # of the longest candidates
_TIMINGS = 3


def answer_scores(cases: Sequence[Case]) -> dict[str, Score]:
    """Returns a score for each extreme. An interactive problem has no answers, and so none."""
    if not any(data_size(case.answer) for case in cases):
        return {}
    if not all(_NUMBER.fullmatch(read_data(case.answer, _NUMBER_BYTES)) for case in cases):
        return {"longest-answer": lambda case: data_size(case.answer)}
    return {"largest-answer": partial(_value, 1), "smallest-answer": partial(_value, -1)}


def extreme_answer(candidates: Candidates, score: Score) -> Case:
    """Edits the best inputs so far, for as long as the score rises."""
    known = [*candidates.judge.suite.counted, *candidates.cases]
    known.sort(key=lambda case: (score(case), -case_bytes(case)), reverse=True)
    screen = screen_for([candidates.judge.build_own(candidates.reference)])
    best, leaders, idle = known[0], list(filter(is_short, known))[:_PARENTS], 0
    for generation in range(_GENERATIONS if leaders else 0):
        children = _children(candidates, screen, leaders, score, seed=str(generation))
        # Of equals, the children go on: a change often pays only with the next one.
        ranked = sorted([*children, *leaders], key=score, reverse=True)
        idle = 0 if score(ranked[0]) > score(leaders[0]) else idle + 1
        best, leaders = max(best, ranked[0], key=score), ranked[:_PARENTS]
        if idle == _IDLE_GENERATIONS:
            break
    candidates.add(best)
    candidates.add_near([best], _NEARBY)
    return best


def slowest_input(candidates: Candidates, built: BuiltSolution, start: Case) -> Case:
    """Times its worst shapes, the longest candidates, and `start`, its slowest case so far."""
    by_length = sorted(candidates.cases, key=lambda case: data_size(case.input))
    timed = [start, *thinned(by_length[-3 * _TIMED :], _TIMED)]
    judge = candidates.judge.changed(reference=candidates.reference)
    if inputs := scaling_of(judge):
        found = (worst_case(judge, inputs, one) for one in find_worst(meter_of(built), inputs))
        timed += [one.case for one in found if one]
    times = list(built.runner.map(partial(_cpu_s, built), timed))
    return timed[times.index(max(times))]


def steady_cpu_s(built: BuiltSolution, case: Case) -> float:
    """Returns the shortest time of a few runs, since noise only adds time."""
    return min(_cpu_s(built, case) for _ in range(_TIMINGS))


def _children(
    candidates: Candidates, screen: Screen | None, leaders: Sequence[Case], score: Score, seed: str
) -> list[Case]:
    """Where batches are quick, they try many edits, and only the best are answered."""
    inputs = [read_data(case.input) for case in leaders]
    if screen and screen.is_quick and max(map(len, inputs)) <= MOST_BYTES:
        runs = zip(inputs, screen.screen(inputs), strict=True)
        parents = [Parent(input, tuple(one.observations[0].comparisons)) for input, one in runs]
        edited = candidates.edits(parents, _BATCHED_EDITS, seed)
        guesses = [
            Case("", input, one.observations[0].output)
            for input, one in zip(edited, screen.screen(edited), strict=True)
            if one.outcome == "passed"
        ]
        guesses.sort(key=score, reverse=True)
        edited = [read_data(case.input) for case in guesses[:_PARENTS]]
    else:
        edited = candidates.edits(list(map(Parent, inputs)), _EDITS, seed)
    return list(filter(None, candidates.judge.runner.map(candidates.answered, edited)))


def _value(sign: int, case: Case) -> Decimal:
    answer = read_data(case.answer, _NUMBER_BYTES)
    if not _NUMBER.fullmatch(answer):
        return Decimal("-inf")
    value = Decimal(answer.decode())
    return value if sign > 0 else value.copy_negate()  # a product would be rounded


def _cpu_s(built: BuiltSolution, case: Case) -> float:
    return cpu_s_of(judge_case(built, case))
