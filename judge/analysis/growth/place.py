"""Finds the term that one place of a program follows."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, product

from judge.analysis.counts.work import Place
from judge.analysis.growth.formula import LINEAR, LOG, ONE, Factor, Formula, sum_of
from judge.analysis.growth.predict import (
    COMMON,
    FEWEST_POINTS,
    Precision,
    Series,
    closest,
    coarse_miss,
    factors_of,
    is_level,
    largest,
    miss,
)
from judge.analysis.growth.samples import Sample, Samples
from judge.inputs.scaling import Sizes

Line = Sequence[tuple[Sizes, float]]
Factors = Mapping[str, Factor]

_RISE, _FLAT = 1.05, 1.25  # a logarithm rises more than this over one and two rungs of a number
_SLIGHT = 0.01
_CHANCE = 1.6  # by this factor the costs of short random inputs may differ
_JOINED = 2  # a sum leaves out its terms' coefficients, and so may miss by more
_STEEPER = 3  # the factor by which two lines may disagree about a product's coefficient


class PlaceCosts:
    """Holds the costs of one place on one shape."""

    def __init__(self, samples: Samples, place: Place, precision: Precision) -> None:
        # Start-up is part of a coarse measurement, and would hide a small rise.
        every = chain(samples.together, *samples.alone.values())
        least = min(one.costs.get(place, 0) for one in every) * precision.is_coarse

        def costs(line: Sequence[Sample]) -> Line:
            # Some sizes may take another branch, which has its own places.
            reached = [one for one in line if place in one.costs]
            if len(reached) >= FEWEST_POINTS and reached[-1] in line[-FEWEST_POINTS:]:
                line = reached
            return [(one.sizes, max(0, one.costs.get(place, 0) - least)) for one in line]

        self.place, self._precision = place, precision
        self._together, self._numbers = costs(samples.together), costs(samples.numbers)
        self._lowered, self._corners = costs(samples.lowered), costs(samples.corners)
        self._digits = samples.digits
        self._alone = {name: costs(line) for name, line in samples.alone.items()}
        self._held = [name for name in samples.held if name in self._alone]
        self._growing = {
            name: self._alone[name] for name in samples.alone if name not in self._held
        }
        lines = [self._together, self._numbers, *self._alone.values()]
        self._points = [point for line in lines for point in line]
        self.most = max(cost for _, cost in self._points)

    def is_covered_by(self, formula: Formula, times: float = 1) -> bool:
        """Says whether the costs never pass `times` the formula's value, or never gain on it."""
        precision = self._precision
        if all(cost <= times * formula.at(at) + precision.noise for at, cost in self._points):
            return True

        def is_in_step(line: Line) -> bool:
            ratios = [cost / formula.at(at) for at, cost in line]
            return is_level(ratios, precision, precision.noise / formula.at(line[-1][0]))

        if precision.is_coarse and not formula.terms:  # a slow rise would pass for level
            return False
        lines = (self._together, *self._growing.values())
        numbers = self._of_numbers()
        return (
            all(is_in_step(_top(line, precision)) for line in lines)
            and numbers is not None
            and all(factor <= formula.factor_of(name) for name, factor in numbers.items())
        )

    def stays_near(self, other: "PlaceCosts", formula: Formula) -> bool:
        """Says whether its largest runs cost at most twice what the other's would there."""
        sizes, cost = other._together[-1]
        times = 2 * cost / formula.at(sizes)
        ends = (line[-1] for line in (self._together, *self._growing.values()))
        return all(cost <= times * formula.at(at) + self._precision.noise for at, cost in ends)

    def formulas(self) -> list[Formula]:
        """Returns those that predict both each size alone and all together."""
        if (numbers := self._of_numbers()) is None:
            return []
        lines = self._growing
        found: list[Formula] = []
        least = self._precision.tolerance * _JOINED
        for readings in product(*(self._readings(name) for name in lines)):
            choices = (dict(zip(lines, one, strict=True)) | numbers for one in product(*readings))
            misses = dict(map(self._joined, choices))
            # The largest sizes were read first. A later reading must do clearly better.
            if close := closest(misses, least):
                found, least = close, misses[close[0]] / 2 - _SLIGHT
        return found or self._of_all_at_once(numbers)

    def _of_all_at_once(self, numbers: Factors) -> list[Formula]:
        """Names a cost by one size as all grow, if no size alone takes it far past that.

        A program may need equal lengths, or a connected graph, to do its work.
        """
        if len(self._growing) < 2 or self._precision.is_coarse:
            return []
        sizes, cost = self._together[-1]
        for name in self._growing:
            match factors_of(_series(self._together, name), self._precision):
                case [one] if one in COMMON:
                    formula = sum_of({name: one, **numbers})
                    times = _STEEPER * cost / formula.at(sizes)
                    lines = self._growing.values()
                    if all(y <= times * formula.at(at) + 1 for line in lines for at, y in line):
                        return [formula]
        return []

    def _readings(self, name: str) -> list[list[Factor]]:
        """A cost may level off or fall as a size nears another, so smaller sizes are read too."""
        precision, series = self._precision, _series(self._growing[name], name)
        readings = [factors_of(series, precision)]
        if precision.is_coarse and name in self._digits and readings == [[LOG]]:
            return [[ONE]]
        if precision.is_coarse and precision.is_exact and len(self._growing) > 1:
            # Beside another size's memory, a slight rise of no plain class is only a detail.
            is_slight = is_level([cost for _, cost in series], precision, precision.noise)
            if is_slight and readings not in ([[LINEAR]], [[LOG]]):
                return [[ONE]]
        # A table that has only begun to fill looks steeper than it is.
        trusted = (LINEAR,) if precision.is_coarse else COMMON
        for end in range(len(series) - 1, FEWEST_POINTS - 1, -1):
            (size, cost), later = series[end - 1], series[end:]
            match factors_of(series[:end], precision):
                case [one] if one in trusted and [one] not in readings:
                    if all(y <= cost * one.at(x) / one.at(size) for x, y in later):
                        readings.append([one])
        return [*filter(None, readings)]

    def _of_numbers(self) -> dict[str, Factor] | None:
        """Returns the classes in the numbers that were held, or None if none predicts them.

        One number alone may pass another, and so change what the program does. It counts only if
        the cost also grows when they all do.
        """
        if not (self._held and self._keeps_rising(self._numbers)):
            return {}
        alone = {name: self._alone[name] for name in self._held}
        for lines in (alone, {self._held[0]: self._numbers}):
            found = {
                name: factors_of(_series(line, name), self._precision)
                for name, line in lines.items()
                if self._keeps_rising(line)
            }
            if rising := {name: some[0] for name, some in found.items() if some and some != [ONE]}:
                return rising
        return {} if [ONE] in found.values() or self._precision.is_coarse else None

    def _keeps_rising(self, line: Line) -> bool:
        costs = [cost for _, cost in line]
        if len(costs) < FEWEST_POINTS or costs[-1] <= max(_RISE * costs[-2], _FLAT * costs[-3]):
            return False
        return costs[-1] > _CHANCE * max(costs[: len(costs) // 3 + 1]) + self._precision.noise

    def _joined(self, factors: Factors) -> tuple[Formula, float]:
        """Tells a sum from a product, by which of them predicts the sizes that grow together."""
        growing = [one for one in factors.items() if one[1] != ONE]
        formulas = [sum_of(*map(dict, groups)) for groups in _partitions(growing)]
        return min(((one, self._miss_of(one)) for one in formulas), key=lambda pair: pair[1])

    def _miss_of(self, formula: Formula) -> float:
        precision, top = self._precision, _top(self._together, self._precision)
        factors = {formula.factor_of(name) for name in self._growing}
        if precision.is_coarse and factors - {ONE} == {LOG}:
            return 0 if len(formula.terms) == len(formula.names) else math.inf
        if factors <= {ONE}:
            least = min(cost for _, cost in top) * precision.is_coarse
            costs = [cost - least for _, cost in top]
            return 0 if is_level(costs, precision, precision.noise) else math.inf
        # A held number is the same all along, so only other runs show whether it multiplies.
        multiplied = {name for term in formula.terms if len(term) > 1 for name, _ in term}
        for name in multiplied.intersection(self._held):
            ratio = _slope(top, formula) / _slope(self._alone[name], formula)
            stays = any(cost > top[-1][1] / 2 for _, cost in self._lowered)
            if stays or not 1 / _STEEPER < ratio < _STEEPER:
                return math.inf
        added = formula.names.intersection(self._held) - multiplied
        if added and not precision.is_coarse and self._falls_more_than(formula):
            return math.inf
        if precision.is_coarse and self._corners and len(formula.names - {*self._held}) > 1:
            return self._miss_at_corners(formula) * _JOINED
        line = [self._together[0], *top] if precision.is_coarse and precision.is_exact else top
        values, costs = [formula.at(at) for at, _ in line], [cost for _, cost in line]
        if precision.is_coarse:
            missed = coarse_miss(values, costs, precision) * _JOINED
            if missed == math.inf and len(formula.names) == 1 and precision.is_exact:
                # Time may end the joint runs before memory shows. One size needs only a bound.
                own = _slope(self._alone[min(formula.names)], formula)
                return precision.tolerance if _slope(top, formula) < _STEEPER * own else missed
            return missed

        def miss_of(values: Sequence[float]) -> float:
            lower = ([1] * len(values), [*map(math.sqrt, values)])
            return round(min(miss(values, one, costs) for one in lower), 3)

        # A size alone may be held back by another, and so hide a logarithm that shows here.
        missed, logged = miss_of(values), miss_of([one * math.log(one + 1) for one in values])
        return math.inf if missed > max(precision.tolerance / 2, _JOINED * logged) else missed

    def _falls_more_than(self, formula: Formula) -> bool:
        """Says whether small numbers halve the largest run's cost, and not the formula's value."""
        top, most = self._together[-1]
        return any(
            cost < most / 2 and formula.at(at) > formula.at(top) / 2 for at, cost in self._lowered
        )

    def _miss_at_corners(self, formula: Formula) -> float:
        """A product falls with each of its sizes, and a sum only with its larger terms.

        Only the largest runs are compared, since an item may take more bytes there.
        """
        (top, most), noise = self._together[-1], self._precision.noise

        def miss_of(part: Formula) -> float:
            return max(
                abs(math.log((cost + noise) / (most * part.at(at) / part.at(top) + noise)))
                for at, cost in self._corners
            )

        return min(map(miss_of, [formula, *(Formula(frozenset([one])) for one in formula.terms)]))


def _series(line: Line, name: str) -> Series:
    return sorted({at[name]: cost for at, cost in line}.items())


def _slope(line: Line, formula: Formula) -> float:
    (first, low), (last, high) = line[0], line[-1]
    return max(1, high - low) / max(1, formula.at(last) - formula.at(first))


def _top(line: Line, precision: Precision) -> Line:
    """Returns the largest points, by the size that grows the most."""
    middle, last = line[len(line) // 2][0], line[-1][0]
    grown = [name for name in last if last[name] > _FLAT * middle[name]] or last
    name = max(sorted(grown), key=lambda name: len({at[name] for at, _ in line}))
    by_size = {at[name]: (at, cost) for at, cost in line}
    return [by_size[size] for size, _ in largest(_series(line, name), precision)]


def _partitions(items: Sequence[tuple[str, Factor]]) -> Iterator[list[list[tuple[str, Factor]]]]:
    """Yields every way to put the items in groups, starting with one group."""
    if not items:
        yield []
        return
    for groups in _partitions(items[1:]):
        for index, group in enumerate(groups):
            yield [*groups[:index], [items[0], *group], *groups[index + 1 :]]
        yield [[items[0]], *groups]
