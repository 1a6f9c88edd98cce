"""Chooses what is timed: each solution's worst input, a typical one, and the slowest cases."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, count
from typing import Any

from msgspec.structs import replace

from judge.analysis.counts.stopwatch import run_of, timed_run
from judge.cases.worst import Worst
from judge.cases.worst_case import WorstCase, worst_case
from judge.features.compare.comparison import Input
from judge.features.compare.entrant import Entrant, has_ended
from judge.inputs.scaling import Scalable
from judge.judging.programs import Judge
from judge.model.data import Data, data_size, digest, read_data
from judge.model.errors import MissingToolchain, ToolFailure
from judge.model.limits import MB
from judge.model.problem import Case
from judge.model.result import Result
from judge.model.verdict import Verdict

_SHORT_S = 0.1  # one timing this short may be mostly noise
_MOST_RETIMED = 3
_SLOWER = 1.2  # a stored case is timed too if it takes this much longer than the inputs we made
_READ_BYTES = 2 * MB  # a larger input takes too long to read only for its sizes


def made_inputs(judge: Judge, scalable: Scalable[Any], entrants: Sequence[Entrant]) -> list[Input]:
    """Returns a typical input and the distinct worst ones, and gives each entrant its own."""
    searched = [one for one in entrants if one.worsts]
    if not searched:
        return []
    # With the sizes of the costliest input, the typical one differs from it only in shape.
    costliest = max((one.worsts[0] for one in searched), key=lambda worst: worst.cost_s)
    shape = scalable.shapes()[0]
    typical = Worst(shape, costliest.sizes, scalable.describe(shape), is_typical=True)
    untried = [one for one in searched if not one.over_limit]
    wanted = {_key(one): one for one in [typical, *(one.worsts[0] for one in untried)]}

    def make(worst: Worst) -> WorstCase | None:
        with suppress(MissingToolchain, ToolFailure):  # the stored cases are timed all the same
            return worst_case(judge, scalable, worst)
        return None

    made = dict(zip(wanted, judge.runner.map(make, wanted.values()), strict=True))
    inputs: dict[Data, Input] = {}  # two shapes may give one input
    names = _free_names(judge, (f"worst-{number}" for number in count(1)))
    for key, one in made.items():
        if one and one.case.input not in inputs:
            if key == _key(typical):
                case = with_free_name(judge, replace(one.case, name="typical"))
                inputs[case.input] = Input(case, "typical", one.description, one.sizes)
            else:
                case = replace(one.case, name=next(names))
                inputs[case.input] = Input(case, "worst", one.description, one.sizes)
    for entrant in untried:
        if own := made[_key(entrant.worsts[0])]:
            entrant.own_input = inputs[own.case.input]
    return list(inputs.values())


def slowest_case(entrant: Entrant) -> Case | None:
    """Returns the case of the suite that costs it most, unless an input of ours costs as much."""
    if entrant.unfinished:
        return None
    ended = [one for one in entrant.ranked_results if one.verdict is Verdict.AC]
    if not ended:
        return None
    case, seconds = _slowest(entrant, ended)
    timed = [one for one in entrant.results.values() if has_ended(one)]
    if timed and seconds < _SLOWER * max(run_of(one).cpu_s for one in timed):
        return None
    return None if digest(case.input) in (digest(one.case.input) for one in timed) else case


def as_input(case: Case, scalable: Scalable[Any] | None) -> Input:
    is_readable = scalable and data_size(case.input) <= _READ_BYTES
    sizes = scalable.sizes_of(read_data(case.input)) if scalable and is_readable else None
    return Input(case, "case", sizes=sizes or {})


def with_free_name(judge: Judge, case: Case) -> Case:
    names = chain([case.name], (f"{case.name}-{number}" for number in count(2)))
    return replace(case, name=next(_free_names(judge, names)))


def _slowest(entrant: Entrant, ended: Sequence[Result]) -> tuple[Case, float]:
    """Times the slowest case again until it stays the slowest, since a first run is often slow."""
    seconds = [run_of(result).cpu_s for result in ended]
    retimed: set[int] = set()
    while True:
        slowest = max(range(len(seconds)), key=seconds.__getitem__)
        if slowest in retimed or seconds[slowest] > _SHORT_S or len(retimed) > _MOST_RETIMED:
            return ended[slowest].case, seconds[slowest]
        again = timed_run(entrant.built, ended[slowest].case)
        seconds[slowest] = min(seconds[slowest], again.run.cpu_s)
        retimed.add(slowest)


def _key(worst: Worst) -> object:
    return worst.shape, *sorted(worst.sizes.items())


def _free_names(judge: Judge, names: Iterator[str]) -> Iterator[str]:
    taken = {case.name for case in judge.suite.cases}
    return (name for name in names if name not in taken)
