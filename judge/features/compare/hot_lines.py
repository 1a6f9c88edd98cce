"""Chooses the input for a solution's profile: the costliest on which a counted run can end."""

from collections.abc import Iterator, Sequence
from typing import Any, Literal

from judge.analysis.counts.profile import Profile, profile_of
from judge.analysis.counts.stopwatch import is_dialogue, run_of
from judge.cases.worst import largest_within
from judge.features.compare.comparison import Input
from judge.features.compare.entrant import Entrant, has_ended
from judge.inputs.scaling import Scalable
from judge.model.problem import Case

_COUNTING = 5  # about how many times slower a counted run is
_TRY = 1 / 16  # of the time, for each of the ten or so runs that look for a size that fits
_STEP = 4  # each further case is this many times quicker
_MOST_QUICKER = 100  # a case that is quicker still would show only the set-up


def profile_near(
    entrant: Entrant, worst: Input, scalable: Scalable[Any] | None, most_s: float
) -> tuple[Profile, Input] | None:
    """Uses the entrant's worst input or, if that takes too long, a smaller input like it."""
    result = entrant.results[worst.name]
    worst_s = run_of(result).cpu_s
    if has_ended(result) and _COUNTING * worst_s <= most_s:
        return profile_on(entrant, [worst], most_s)
    if smaller := _smaller(entrant, scalable, worst_s, _TRY * most_s) if scalable else None:
        return profile_on(entrant, [smaller], most_s)
    return profile_on(entrant, [worst, *_quicker_cases(entrant, worst_s)], most_s / 2)


def profile_on(
    entrant: Entrant, inputs: Sequence[Input], most_s: float
) -> tuple[Profile, Input] | None:
    """Uses the first input on which the run ends, or else the start of the run on the first."""
    cases = [one.case for one in inputs]
    if is_dialogue(entrant.built.problem, cases[0]):
        return None
    profile = profile_of(entrant.built, entrant.meter, cases, most_s)
    return (profile, inputs[cases.index(profile.case)]) if profile else None


def _smaller(
    entrant: Entrant, scalable: Scalable[Any], worst_s: float, most_s: float
) -> Input | None:
    """Returns None if the search missed what makes the solution slow, or had only the clock."""
    worst = next(iter(entrant.worsts), None)
    if not (worst and entrant.meter.is_exact) or worst.cost_s * _MOST_QUICKER < worst_s:
        return None
    if not (found := largest_within(entrant.meter, scalable, worst, most_s)):
        return None
    made, _ = found
    kind: Literal["typical", "worst"] = "typical" if worst.is_typical else "worst"
    return Input(Case("smaller", made.input), kind, worst.description, made.sizes)


def _quicker_cases(entrant: Entrant, worst_s: float) -> Iterator[Input]:
    ended = [(run_of(one).cpu_s, one.case) for one in entrant.judgement.results if has_ended(one)]
    start_up_s, below_s = min((seconds for seconds, _ in ended), default=0), worst_s / _STEP
    for seconds, case in sorted(ended, key=lambda one: -one[0]):
        if worst_s / _MOST_QUICKER < seconds - start_up_s and seconds < below_s:
            below_s = seconds / _STEP
            yield Input(case, "case")
