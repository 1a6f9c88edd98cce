"""Places each point and label of the logarithmic growth charts. chart.html draws them.

No text of a user's is drawn: names are in the page's legend.
"""

import math
from collections.abc import Callable, Iterator, Sequence

from msgspec import Struct

from judge.features.scale.scale import Scaling
from judge.features.scale.timing import Point
from judge.model.limits import MB, format_bytes
from judge.model.wording import tr
from judge.report.scale.as_json import lines_run

# In powers of ten:
_SHORTEST_AXIS = 0.7  # long enough for two labels
_LONG_AXIS = 2.2  # a longer one has no labels at 2 and 5
_MARGIN = 0.06  # of an axis, at each end
_MOST_LABELS = 7


class Axis:
    """It is logarithmic, and long enough for all of the values."""

    def __init__(self, values: Sequence[float], label: Callable[[float], str]) -> None:
        low, high = math.log10(min(values)), math.log10(max(values))
        self._length = max((high - low) * (1 + 2 * _MARGIN), _SHORTEST_AXIS)
        self._start = (low + high - self._length) / 2
        self.label = label

    def position(self, value: float) -> float:
        """Returns a share of the axis, from 0 to 1."""
        return (math.log10(value) - self._start) / self._length

    @property
    def ticks(self) -> list[float]:
        step = math.ceil(self._length / _MOST_LABELS)
        powers = range(math.floor(self._start), math.ceil(self._start + self._length))
        digits = (1,) if self._length > _LONG_AXIS else (1, 2, 5)
        ticks = (digit * 10**power for power in powers if power % step == 0 for digit in digits)
        return [tick for tick in ticks if 0 <= self.position(tick) <= 1]


class Chart(Struct, frozen=True):
    title: str
    series: list[list[tuple[int, float]]]  # sizes and costs, for each solution
    sizes: Axis
    costs: Axis
    limit: float | None


def growth_charts(scaling: Scaling) -> Iterator[Chart]:
    def chart(
        title: str,
        cost_of: Callable[[Point], float],
        label: Callable[[float], str],
        limit: float | None = None,
    ) -> Iterator[Chart]:
        series = [
            [
                (point.size, cost)
                for point in curve.points
                if point.size and (cost := cost_of(point))
            ]
            for curve in scaling.curves
        ]
        if points := [point for one in series for point in one]:
            sizes, costs = zip(*points, strict=True)
            room = [limit, 1.5 * limit] if limit else []  # for the limit's line and its label
            yield Chart(title, series, Axis(sizes, _number), Axis([*costs, *room], label), limit)

    limits = scaling.limits
    limit_s, limit_mb = (limits.cpu_s, limits.memory_bytes / MB) if limits else (None, None)
    yield from chart(tr("CPU time"), lambda point: point.cpu_s, _seconds, limit_s)
    yield from chart(tr("Peak memory"), lambda one: one.memory_bytes / MB, _mb, limit_mb)
    yield from chart(tr("Lines run"), lambda one: lines_run(one.work) if one.work else 0, _number)


def _seconds(seconds: float) -> str:
    return f"{seconds:g} s" if seconds >= 1 else f"{seconds * 1000:g} ms"


def _mb(size: float) -> str:
    return f"{size:,.0f} MB" if size >= 1 else format_bytes(size * MB)


def _number(number: float) -> str:
    for unit, suffix in ((1e9, "G"), (1e6, "M"), (1e3, "k")):
        if unit <= number < 1e12:
            return f"{number / unit:g}{suffix}"
    return f"{number:g}".replace("e+", "e")
