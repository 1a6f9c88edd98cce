"""Names a cost in all of a problem's sizes, from what was measured at each place of a program.

One place's count is nearly one term. So each place that the formula does not yet cover is named by
itself, and the formula keeps the terms that no other dominates.
"""

import math
from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from judge.analysis.growth.formula import LOG, Forced, Formula, sum_of
from judge.analysis.growth.place import PlaceCosts
from judge.analysis.growth.predict import (
    FEWEST_POINTS,
    Precision,
)
from judge.analysis.growth.samples import Sample, Samples

Reason = Literal["too few sizes", "too small", "no class fits", "hidden work", "a slower case"]

_SURPRISE = 3  # a run that only checks the formula may pass it by this factor
_FEW = 3  # a branch that follows no class must stay within this many times the formula's value


class Growth(Struct, frozen=True):
    formula: Formula | None = None
    reason: Reason | None = "too few sizes"  # why there is no formula
    candidates: tuple[Formula, ...] = ()  # where the measurements cannot tell them apart


def growth(shapes: Sequence[Samples], precision: Precision, forced: Forced = ()) -> Growth:
    """Returns the cost on whichever shape is the worst at each place."""
    places = [
        PlaceCosts(samples, place, precision)
        for samples in shapes
        if len(samples.together) >= FEWEST_POINTS
        for place in samples.places
    ]
    runs = [one for samples in shapes for one in samples.together]
    if runs and not any(precision.shows(sum(one.costs.values())) for one in runs):
        return Growth(None, "too small")
    if not (places and any(samples.alone for samples in shapes)):
        return Growth()
    if not precision.shows(max(one.most for one in places)):
        return Growth(None, "too small")
    formula, named, unnamed = Formula(), [], []
    for counts in sorted(places, key=lambda counts: -counts.most):
        if not counts.is_covered_by(formula):
            if len(found := counts.formulas()) == 1:
                formula = formula.plus(found[0], forced)
                named.append(counts)
            else:
                unnamed.append((counts, found))
    # A held number's logarithm is already a generous constant.
    has_held = any(name in samples.held for samples in shapes for name in formula.names)
    for counts, found in unnamed:
        # Memory jumps on one shape as its numbers outgrow a cache, and is steady on another.
        if precision.is_coarse and any(counts.stays_near(one, formula) for one in named):
            continue
        candidates = tuple(dict.fromkeys(formula.plus(one, forced) for one in found))
        times = 1 if has_held or counts.place.built_in else _FEW
        if candidates != (formula,) and not counts.is_covered_by(formula, times):
            return Growth(None, "no class fits", candidates if len(candidates) > 1 else ())
    if any(_is_surprising(samples, formula) for samples in shapes):
        return Growth(None, "no class fits")
    if not (formula.terms or precision.is_exact):
        return Growth(None, "too small")
    return Growth(formula, None)


def with_unseen_log(found: Growth, names: Sequence[str]) -> Growth:
    """The clock cannot show a logarithm, so a power that it names may have one."""
    if not (formula := found.formula):
        return found
    name = next(name for name in names if name in formula.names)
    if formula.factor_of(name).is_exponential:
        return found
    terms = [dict(term) for term in formula.terms]
    logged = (term | {name: term[name].times(LOG)} if name in term else term for term in terms)
    return Growth(formula, None, (formula, sum_of(*logged)))


def _is_surprising(samples: Samples, formula: Formula) -> bool:
    """Says whether a run that only checks the formula cost far more than it predicts."""

    def ratio(sample: Sample) -> float:
        return sum(sample.costs.values()) / formula.at(sample.sizes)

    expected = max(map(ratio, samples.together[-2:]), default=math.inf)
    return any(ratio(one) > _SURPRISE * max(1, expected) for one in samples.checks)
