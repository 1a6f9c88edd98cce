"""Names a cost in all of a problem's sizes, from what was measured at each place of a program.

One place's count is nearly one term. So each place that the formula does not yet cover is named by
itself, and the formula keeps the terms that no other dominates.
"""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from itertools import product
from typing import Literal

from msgspec import Struct

from judge.analysis.growth.formula import ONE, Factor, Forced, Formula, sum_of
from judge.analysis.growth.predict import (
    FEWEST_POINTS,
    Precision,
    Series,
    factors_of,
    is_level,
    largest,
    miss,
)
from judge.inputs.scaling import Sizes

Reason = Literal["too few sizes", "too small", "no class fits", "hidden work", "a slower case"]

_SURPRISE = 3  # a run that was stopped may pass what the formula predicts by this factor
_CLEAR = 10  # a noisy cost shows a class once it is this many times its noise


class Growth(Struct, frozen=True):
    formula: Formula | None = None
    reason: Reason | None = "too few sizes"  # why there is no formula
    candidates: tuple[Formula, ...] = ()  # where the measurements cannot tell them apart


class Sample(Struct, frozen=True):
    sizes: Sizes
    costs: Mapping[Hashable, float]  # at each place


class Samples(Struct, frozen=True):
    """Holds the costs on one shape of input. Each list is in ascending order."""

    alone: Mapping[str, Sequence[Sample]]  # one size grows, and the others are held
    together: Sequence[Sample]
    stopped: Sample | None = None  # the next of those, as far as it got

    @property
    def places(self) -> list[Hashable]:
        lines = (self.together, *self.alone.values())
        return [*dict.fromkeys(place for line in lines for one in line for place in one.costs)]

    def is_surprising(self, formula: Formula) -> bool:
        """Says whether the run that was stopped had already cost far more than predicted."""
        if not (self.stopped and self.together):
            return False
        before, after = (sum(one.costs.values()) for one in (self.together[-1], self.stopped))
        rise = formula.at(self.stopped.sizes) / formula.at(self.together[-1].sizes)
        return after > _SURPRISE * rise * before


class _Counts:
    """The costs of one place on one shape."""

    def __init__(self, samples: Samples, place: Hashable, precision: Precision) -> None:
        def costs(line: Sequence[Sample]) -> list[tuple[Sizes, float]]:
            return [(one.sizes, one.costs.get(place, 0)) for one in line]

        self._precision = precision
        self._alone = {name: costs(line) for name, line in samples.alone.items()}
        self._together = costs(samples.together)
        self._lines = [*self._alone.values(), self._together]
        self.most = max(cost for line in self._lines for _, cost in line)

    def is_covered_by(self, formula: Formula) -> bool:
        """Says whether the costs never pass the formula's value, or never gain on it."""
        noise = self._precision.noise
        if all(cost <= formula.at(at) + noise for line in self._lines for at, cost in line):
            return True
        return all(
            is_level(
                [cost / formula.at(at) for at, cost in top],
                self._precision,
                noise / formula.at(top[-1][0]),
            )
            for top in map(_top, self._lines)
        )

    def formulas(self) -> list[Formula]:
        """Returns those that predict both each size alone and all together."""
        series = {
            name: [(at[name], cost) for at, cost in line] for name, line in self._alone.items()
        }
        for readings in product(*map(self._readings, series.values())):
            choices = (dict(zip(series, one, strict=True)) for one in product(*readings))
            if found := [one for one in map(self._joined, choices) if one is not None]:
                return found
        return []

    def _readings(self, series: Series) -> list[list[Factor]]:
        """A cost may level off or fall as a size nears another, so smaller sizes are read too."""
        readings: list[list[Factor]] = []
        for end in range(len(series), FEWEST_POINTS - 1, -1):
            size, cost = series[end - 1]
            factors = [
                factor
                for factor in factors_of(series[:end], self._precision)
                if all(y <= cost * factor.at(x) / factor.at(size) for x, y in series[end:])
            ]
            if factors and factors not in readings:
                readings.append(factors)
        return readings[:2]

    def _joined(self, factors: Mapping[str, Factor]) -> Formula | None:
        """Tells a sum from a product, by which of them predicts the sizes that grow together."""
        sizes, costs = zip(*_top(self._together), strict=True)

        def miss_of(formula: Formula) -> float:
            values = [formula.at(at) for at in sizes]
            if is_level(values, self._precision, 0):
                return 0 if is_level(costs, self._precision, self._precision.noise) else 1
            return round(miss(values, [1] * len(values), costs), 3)

        growing = [one for one in factors.items() if one[1] != ONE]
        formulas = [sum_of(*map(dict, groups)) for groups in _partitions(growing)]
        best = min(formulas, key=miss_of)
        return best if miss_of(best) <= 2 * self._precision.tolerance else None


def growth(shapes: Sequence[Samples], precision: Precision, forced: Forced = ()) -> Growth:
    """Returns the cost on whichever shape is the worst at each place."""
    places = [
        _Counts(samples, place, precision)
        for samples in shapes
        if len(samples.together) >= FEWEST_POINTS
        for place in samples.places
    ]
    if not (places and any(samples.alone for samples in shapes)):
        return Growth()
    if not precision.is_exact and max(one.most for one in places) < _CLEAR * precision.noise:
        return Growth(None, "too small")
    formula, unnamed = Formula(), []
    for counts in sorted(places, key=lambda counts: -counts.most):
        if not counts.is_covered_by(formula):
            if len(found := counts.formulas()) == 1:
                formula = formula.plus(found[0], forced)
            else:
                unnamed.append((counts, found))
    for counts, found in unnamed:
        candidates = tuple(dict.fromkeys(formula.plus(one, forced) for one in found))
        if candidates != (formula,) and not counts.is_covered_by(formula):
            return Growth(None, "no class fits", candidates if len(candidates) > 1 else ())
    if any(samples.is_surprising(formula) for samples in shapes):
        return Growth(None, "no class fits")
    return (
        Growth(formula, None) if formula.terms or precision.is_exact else Growth(None, "too small")
    )


def _top(line: Sequence[tuple[Sizes, float]]) -> Sequence[tuple[Sizes, float]]:
    (first, _), (last, _) = line[0], line[-1]
    name = max(last, key=lambda name: last[name] / max(1, first.get(name, 1)))
    return line[-len(largest([(at.get(name, 1), cost) for at, cost in line])) :]


def _partitions(
    items: Sequence[tuple[str, Factor]],
) -> Iterator[list[list[tuple[str, Factor]]]]:
    """Yields every way to put the items in groups, starting with one group."""
    if not items:
        yield []
        return
    for groups in _partitions(items[1:]):
        for index, group in enumerate(groups):
            yield [*groups[:index], [items[0], *group], *groups[index + 1 :]]
        yield [[items[0]], *groups]
