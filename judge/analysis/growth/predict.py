"""The one rule: a class is named only if it predicts a size that it was not fitted to."""

import math
from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import TypeVar

from msgspec import Struct

from judge.analysis.growth.formula import LINEAR, LOG, ONE, Factor

Series = Sequence[tuple[int, float]]  # sizes, ascending, each with its cost
Candidate = TypeVar("Candidate")

FEWEST_POINTS = 4  # two fix a curve, one checks it, and one is predicted
_APART = (1.9, 1.3, 1.01)  # the factor between two sizes, as large as their number allows
_TIGHT, _LOOSE = 0.06, 0.2
_SLIGHT = 0.01
_SHORT, _WIDE, _STACK_BYTES = 12, 40, 4096
_LARGE, _MANY = 100, 5000  # a size, and a count of steps
_CLEAR = 5  # a noisy cost shows a class once it is this many times its noise
_CLEARLY = 2  # a class must miss by this many times less than any other

_PLAIN = (*(Factor(power=power) for power in (1, 2, 3)), Factor(base=2), Factor(factorials=1))
COMMON = (*_PLAIN, LOG, Factor(power=1, logs=1), Factor(base=2, power=1))
# Among many classes, one may fit by chance. So a miss of these counts more.
_RARE = (
    *(Factor(logs=2), Factor(power=0.5), Factor(power=1.5), Factor(power=4)),
    *(Factor(power=2, logs=1), Factor(base=2, power=2)),
    *(Factor(base=base, power=power) for base in (3, 4) for power in (0, 1)),
    Factor(factorials=1, power=1),
)
_RARITY = 2


class Precision(Struct, frozen=True):
    """Says what one kind of measurement can show."""

    tolerance: float  # the share by which a prediction may miss
    noise: float  # a difference of this many units means nothing
    # Containers grow in jumps, and caches bend a timing, by more than a logarithm would.
    is_coarse: bool = True
    is_exact: bool = True  # or else a cost that does not stand out from the noise may be anything

    def shows(self, cost: float) -> bool:
        return self.is_exact or cost >= _CLEAR * self.noise


STEPS = Precision(0.12, 1, is_coarse=False)
BYTES = Precision(0.75, 250)
RESIDENT_BYTES = Precision(0.5, 2**20, is_exact=False)
MICROSECONDS = Precision(0.35, 50_000, is_exact=False)


def spread_out(series: Series) -> Series:
    """Returns the largest points that lie well apart, since small ones follow lower-order terms."""
    for apart in _APART:
        kept = [series[-1]]
        for size, cost in reversed(series):
            if size * apart <= kept[-1][0] or 0 < cost * 2 * apart <= kept[-1][1]:
                kept.append((size, cost))
        if len(kept) > FEWEST_POINTS:
            return kept[FEWEST_POINTS::-1]
    return series


def largest(series: Series, precision: Precision) -> Series:
    """Returns the points to fit. A noisy cost has few, since a runtime must first warm up."""
    if precision.is_exact:
        return spread_out(series)
    top = series[1 - FEWEST_POINTS :]
    warm = [point for point in series if 2 * point[0] <= top[0][0]] or series[:1]
    return [warm[-1], *top]


def is_level(costs: Sequence[float], precision: Precision, noise: float) -> bool:
    """Says whether the first costs predict, as a bound, all that follow."""
    first = max(costs[: max(1, len(costs) * 2 // 5)])
    return max(costs) <= first * (1 + precision.tolerance) + noise


def factors_of(series: Series, precision: Precision) -> list[Factor]:
    """Returns the classes that predict the largest size, the best first. One alone is an answer."""
    if len(series) < FEWEST_POINTS:
        return []
    if precision.is_coarse:
        return _coarse_factors(series, precision)
    sizes, costs = zip(*spread_out(series), strict=True)
    if is_level(costs, precision, precision.noise):
        return [ONE]
    misses = {one: _miss_of(one, sizes, costs) for one in COMMON}
    misses |= {one: _RARITY * _miss_of(one, sizes, costs) for one in _RARE}
    if min(misses.values()) > precision.tolerance and (fitted := _exponential(sizes, costs)):
        misses[fitted] = _miss_of(fitted, sizes, costs)
    found = closest(misses, precision.tolerance)
    if found and (found[0] > LINEAR or found[0] in _RARE) and not found[0].is_exponential:
        # Small counts often look steeper than they are, by chance. A true class fits all closely.
        trust = min(sizes[-1] / _LARGE, costs[-1] / _MANY)
        sizes, costs = zip(*(point for point in series if point[0] >= sizes[1]), strict=True)
        allowed = precision.tolerance / 2 * trust + _SLIGHT
        if trust < 1 and _miss_of(found[0], sizes, costs) > allowed:
            return []
    return found


def closest(misses: Mapping[Candidate, float], tolerance: float) -> list[Candidate]:
    best = min(misses.values(), default=math.inf)
    close = (one for one in misses if misses[one] <= _CLEARLY * best and best <= tolerance)
    return sorted(close, key=misses.__getitem__)


def coarse_miss(values: Sequence[float], costs: Sequence[float], precision: Precision) -> float:
    """Fits `a·value` to how far the costs rise above the first, and compares logarithms."""
    logs = [
        math.log((cost - costs[0]) / (value - values[0]))
        for value, cost in zip(values, costs, strict=True)
        if cost - costs[0] > precision.noise / 2 and value > values[0]
    ]
    if (
        precision.is_exact
        and (missed := miss(values[1:], [1] * len(values[1:]), costs[1:])) < _TIGHT
    ):
        return missed
    if len(logs) < FEWEST_POINTS - 1 or costs[-1] < max(costs) / 2:
        return math.inf
    fitted = fmean(logs[:-1])
    return max(abs(log - fitted) for log in logs)


def _coarse_factors(series: Series, precision: Precision) -> list[Factor]:
    if precision.is_exact and _is_stack_of_a_sort(series, precision):
        return [LOG]
    top = largest(series[1:], precision)
    start = [min(series[:3], key=lambda point: point[1])] if precision.is_exact else []
    sizes, costs = zip(*start, *top, strict=True)
    exact: dict[Factor, float] = {}
    if precision.is_exact and costs[-1] - costs[0] > precision.noise:
        # A plain array or a stack follows its class exactly, however little it grows.
        exact = {one: _miss_of(one, sizes[1:], costs[1:]) for one in (LOG, *_PLAIN)}
        if len(found := closest(exact, _TIGHT)) == 1:
            return found
    if is_level([max(0, cost - costs[0]) for _, cost in top], precision, precision.noise):
        return [ONE]
    # A class whose values have passed the range of a float would look level, and fit by chance.
    rising = (one for one in _PLAIN if one.at(sizes[-2]) < one.at(sizes[-1]))
    misses = {one: coarse_miss([*map(one.at, sizes)], costs, precision) for one in rising}
    # A small array stands out from the noise at too few sizes to be fitted by its rise.
    is_array = closest(exact, _LOOSE) == [LINEAR]
    return closest(misses, precision.tolerance) or ([LINEAR] if is_array else [])


def _is_stack_of_a_sort(series: Series, precision: Precision) -> bool:
    """It gains a frame at about each doubling, which only a wide range of sizes can show."""
    wide = [point for point in series if point[0] >= _SHORT]
    if len({cost for _, cost in wide}) < FEWEST_POINTS or wide[-1][0] < _SHORT * _WIDE:
        return False
    sizes, costs = zip(*wide, strict=True)
    is_small = precision.noise < costs[-1] - costs[0] < _STACK_BYTES
    keeps_rising = costs[-1] > costs[-3]  # and a table of 26 letters does not
    return (
        is_small and keeps_rising and _miss_of(LOG, sizes, costs) <= precision.tolerance / _CLEARLY
    )


def miss(leading: Sequence[float], lower: Sequence[float], costs: Sequence[float]) -> float:
    """Fits `a·leading + b·lower` to all costs but the last, and returns its worst miss on any.

    A miss is a share of how far the costs rise, so that a large constant hides nothing.
    """
    rows = [
        (x / leading[-1], z / lower[-1], y) for x, z, y in zip(leading, lower, costs, strict=True)
    ]
    xx, xz, zz, xy, zy = (
        sum(row[i] * row[j] for row in rows[:-1])
        for i, j in ((0, 0), (0, 1), (1, 1), (0, 2), (1, 2))
    )
    rise, determinant = costs[-1] - min(costs), xx * zz - xz * xz
    if rise <= 0 or determinant <= 1e-12 * xx * zz:
        return math.inf
    a, b = (xy * zz - zy * xz) / determinant, (zy * xx - xy * xz) / determinant
    if not rise / 2 <= a <= 2 * costs[-1]:  # then it is the lower-order term that fits
        return math.inf
    return max(abs(a * x + b * z - y) for x, z, y in rows) / rise


def _miss_of(factor: Factor, sizes: Sequence[int], costs: Sequence[float]) -> float:
    """Allows one lower-order term: a constant, or the class with one factor less."""
    lower = {ONE, *(factor.times(one, -1) for one in (LINEAR, LOG) if _divides(one, factor))}
    leading = list(map(factor.at, sizes))
    misses = {one: miss(leading, list(map(one.at, sizes)), costs) for one in lower}
    # Two growing terms can imitate a class that lies between them, so they must fit better.
    return min(missed * (1 if one == ONE else _RARITY) for one, missed in misses.items())


def _divides(part: Factor, factor: Factor) -> bool:
    return part.power <= factor.power and part.logs <= factor.logs


def _exponential(sizes: Sequence[int], costs: Sequence[float]) -> Factor | None:
    """Takes a base, such as Fibonacci's 1.62, from the sizes before the last."""
    if not 0 < costs[-4] < costs[-2]:
        return None
    base = round(math.pow(costs[-2] / costs[-4], 1 / (sizes[-2] - sizes[-4])), 2)
    return Factor(base=base) if base > 1 else None
