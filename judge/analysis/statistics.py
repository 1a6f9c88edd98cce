"""What repeated timings say: a typical value with its interval, and who is surely faster."""

import math
import statistics
from collections.abc import Sequence
from itertools import combinations

from msgspec import Struct

MARGIN = 0.05  # closer than this is always a tie: memory layout alone can cause this difference
ENOUGH_ROUNDS = 3  # for an interval
_TRIMMED = 0.2  # of the rounds, at each end, so that an interrupted run changes nothing
_CLOCK_S = 0.0001
_T_95 = (12.71, 4.30, 3.18, 2.78, 2.57)  # Student's t, two-sided, from one degree of freedom


class Estimate(Struct, frozen=True):
    """With its 95% confidence interval."""

    value: float
    low: float
    high: float

    @property
    def error(self) -> float:
        return max(self.high - self.value, self.value - self.low)


class Timing(Struct, frozen=True):
    """One solution's CPU seconds in each round, and those of a program that only starts."""

    whole: tuple[float, ...]
    start_up: tuple[float, ...]

    @property
    def own(self) -> list[float]:
        return [whole - start_up for whole, start_up in zip(self.whole, self.start_up, strict=True)]

    @property
    def cpu_s(self) -> Estimate:
        found = estimate(self.own)
        return Estimate(max(0.0, found.value), max(0.0, found.low), max(0.0, found.high))

    @property
    def start_up_s(self) -> float:
        return statistics.median(self.start_up)

    @property
    def resolution_s(self) -> float:
        """Less than this is not a measurement: no two programs start in quite the same way."""
        return _CLOCK_S + MARGIN * self.start_up_s

    @property
    def is_measurable(self) -> bool:
        return self.cpu_s.value > self.resolution_s

    @property
    def ceiling_s(self) -> float:
        """What it surely stays under, where it is too fast to measure."""
        found = self.cpu_s
        return self.resolution_s + (found.high if math.isfinite(found.high) else found.value)

    @property
    def scatter(self) -> float:
        """How far a typical round lies from the median, as a share of it."""
        middle = statistics.median(self.whole)
        return statistics.median(abs(one - middle) for one in self.whole) / max(middle, _CLOCK_S)


def estimate(samples: Sequence[float]) -> Estimate:
    """The trimmed mean, with the interval of Tukey and McLaughlin."""
    count, cut = len(samples), int(_TRIMMED * len(samples))
    kept = sorted(samples)[cut : count - cut]
    mean = statistics.fmean(kept)
    if count < ENOUGH_ROUNDS:
        return Estimate(mean, -math.inf, math.inf)
    winsorized = [kept[0]] * cut + kept + [kept[-1]] * cut
    centre, freedom = statistics.fmean(winsorized), len(kept) - 1
    squares = sum((sample - centre) ** 2 for sample in winsorized)
    error = _student(freedom) * math.sqrt(squares / (len(kept) * freedom))
    return Estimate(mean, mean - error, mean + error)


def is_faster(one: Timing, other: Timing) -> bool:
    """Rounds are taken in pairs, so that a slow period of the machine affects both."""
    # Skip the test when the times differ twofold: slow solutions get only a round or two.
    if _is_far_faster(one, other):
        return True
    return _excess(other, one, 1 + MARGIN).low > max(one.resolution_s, other.resolution_s)


def is_far_apart(one: Timing, other: Timing) -> bool:
    """Whether every run of one took over twice as long as every run of the other."""
    return _is_far_faster(one, other) or _is_far_faster(other, one)


def ranks(timings: Sequence[Timing]) -> list[int]:
    """A new rank starts only where everything before is faster than everything after."""
    values = [estimate(timing.own).value for timing in timings]
    order = sorted(range(len(timings)), key=values.__getitem__)
    found, rank = [1] * len(timings), 1
    for place, index in enumerate(order):
        if all(is_faster(timings[a], timings[b]) for a in order[:place] for b in order[place:]):
            rank = place + 1
        found[index] = rank
    return found


def is_settled(timings: Sequence[Timing]) -> bool:
    """Whether every two are known to differ, or known to differ by little."""
    return all(
        is_faster(a, b) or is_faster(b, a) or (_is_at_most_near(a, b) and _is_at_most_near(b, a))
        for a, b in combinations(timings, 2)
    )


def ratio(timing: Timing, fastest: Timing) -> Estimate:
    """Where the fastest is too fast to measure, only a lower bound is known.

    The interval is that of the logarithm, since a ratio is uncertain by a factor, not by an amount.
    """
    own, least = timing.cpu_s, fastest.cpu_s
    if not fastest.is_measurable or (least.low == 0 and math.isfinite(least.high)):
        floor_s = max(own.low, min(timing.own)) if math.isfinite(own.high) else own.value
        return Estimate(floor_s / fastest.ceiling_s, floor_s / fastest.ceiling_s, math.inf)
    value, pairs = own.value / least.value, _paired(timing, fastest)
    logs = [math.log(max(mine, _CLOCK_S) / max(its, _CLOCK_S)) for mine, its in pairs]
    if len(logs) < ENOUGH_ROUNDS:
        return Estimate(value, 0.0, math.inf)
    factor = math.exp(estimate(logs).error)
    return Estimate(value, value / factor, value * factor)


def _is_far_faster(one: Timing, other: Timing) -> bool:
    resolution_s = max(one.resolution_s, other.resolution_s)
    return min(other.own) > 2 * max(*one.own, one.start_up_s, other.start_up_s) + resolution_s


def _is_at_most_near(one: Timing, other: Timing) -> bool:
    return _excess(one, other, 1 + 2 * MARGIN).high < 2 * max(one.resolution_s, other.resolution_s)


def _excess(one: Timing, other: Timing, factor: float) -> Estimate:
    return estimate([mine - factor * its for mine, its in _paired(one, other)])


def _paired(one: Timing, other: Timing) -> list[tuple[float, float]]:
    """Returns the rounds that both took part in. One may have left earlier."""
    return list(zip(one.own, other.own, strict=False))


def _student(freedom: int) -> float:
    if freedom <= len(_T_95):
        return _T_95[freedom - 1]
    return 1.96 + 2.37 / freedom + 3.3 / freedom**2  # within 0.2% from six degrees on
