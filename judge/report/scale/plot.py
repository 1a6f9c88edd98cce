"""CPU time against size, on logarithmic axes, drawn in a terminal."""

import math
from collections.abc import Sequence
from itertools import pairwise

from plotille import Canvas  # type: ignore[import-untyped]

from judge.features.scale.scale import Curve, Scaling
from judge.model.limits import format_seconds
from judge.report.scale import words
from judge.report.terminal.text import dim

_ROWS = 13
_MARGIN = 9  # cells for the times
_LEAST_SPAN = 20  # the factor between the ends of the size axis, where the sizes allow
_WIDE_SPAN = 200  # on a wider axis, only powers of ten get a label
_PREDICTED_DOTS = 10
_PADDING = 1.15

Marks = list[tuple[float, float]]  # logarithms of a size and of its seconds


def growth_plot(scaling: Scaling, drawn: Sequence[tuple[Curve, str]], width: int) -> list[str]:
    """Of curves, each with its colour. No lines where there is nothing to see."""
    curves = [curve for curve, _ in drawn]
    if not any(point.is_timed for curve in curves for point in curve.points[-1:]):
        return []
    limit_s = max((curve.limits or scaling.problem.limits).cpu_s for curve in curves)
    least, most = _size_range(curves)
    seconds = [point.cpu_s for curve in curves for point in curve.points if point.size >= least]
    low_s, high_s = min(*seconds, limit_s / 10) / _PADDING, max(*seconds, limit_s) * _PADDING
    left, right, bottom, top = map(math.log10, (least, most, max(low_s, 1e-5), high_s))
    columns = width - _MARGIN - 1
    # The canvas leaves out its right edge, so it gets a cell more than the sizes need.
    canvas = Canvas(columns, _ROWS, left, bottom, right + (right - left) / (columns - 1), top)
    for curve, colour in drawn:
        for mark in _predicted(curve, (curve.limits or scaling.problem.limits).cpu_s):
            canvas.point(*mark, color=colour)
        for start, end in pairwise(_measured(curve)):
            canvas.line(*start, *end, color=colour)

    def row_of(seconds: float) -> int:
        return _ROWS - 1 - int((math.log10(seconds) - bottom) / (top - bottom) * _ROWS)

    labels = {row_of(10**power): 10**power for power in range(math.ceil(bottom), math.ceil(top))}
    limit_row = row_of(limit_s) if scaling.limits else None  # one line must be true of all curves
    if limit_row is not None:
        labels[limit_row] = limit_s
    lines = []
    for number, row in enumerate(canvas.plot(linesep="\n").split("\n")):
        blank = dim("╌") if number == limit_row else " "
        label = f"{_round_seconds(labels[number])} ┤" if number in labels else "│"
        lines.append(dim(label.rjust(_MARGIN)) + row.replace("\u2800", blank).rstrip())
    return lines + _size_axis(least, most, columns, words.symbol(scaling))


def _size_range(curves: Sequence[Curve]) -> tuple[float, float]:
    """From a little before the first cost shows, to the last that is measured or predicted."""
    sizes = [point.size for curve in curves for point in curve.points if point.size]
    predicted = [curve.time_limit_at or 0 for curve in curves if not curve.failure]
    most = max(*sizes, *predicted, min(sizes) + 1)
    too_fast = min(
        max((point.size for point in curve.points if not point.is_timed), default=0)
        for curve in curves
        if curve.points
    )
    return max(min(sizes), min(too_fast / 2, most / _LEAST_SPAN)), most


def _measured(curve: Curve) -> Marks:
    points = (one for one in curve.points if one.size)
    return [(math.log10(one.size), math.log10(max(one.cpu_s, 1e-5))) for one in points]


def _predicted(curve: Curve, limit_s: float) -> Marks:
    """Returns dots from its last point to where it meets the limit."""
    if curve.failure or not curve.time_limit_at:
        return []
    (left, low), right, high = (
        _measured(curve)[-1],
        *map(math.log10, (curve.time_limit_at, limit_s)),
    )
    shares = (dot / _PREDICTED_DOTS for dot in range(1, _PREDICTED_DOTS + 1))
    return [(left + share * (right - left), low + share * (high - low)) for share in shares]


def _size_axis(least: float, most: float, columns: int, letter: str) -> list[str]:
    """Round sizes, the roundest first, wherever there is room for one."""
    rule, labels = ["─"] * columns, [" "] * columns
    leads = (1,) if most > _WIDE_SPAN * least else (1, 2, 5)
    for size in (lead * 10**power for lead in leads for power in range(19)):
        column = round(math.log(size / least) / math.log(most / least) * (columns - 1))
        label = words.size_text(size)
        start = max(0, min(column - len(label) // 2, columns - len(label)))
        is_free = not "".join(labels[max(0, start - 3) : start + len(label) + 3]).strip()
        if least <= size <= most and is_free:
            rule[column], labels[start : start + len(label)] = "┬", label
    return [
        dim("└".rjust(_MARGIN) + "".join(rule)),
        dim(f"{letter}  ".rjust(_MARGIN) + "".join(labels).rstrip()),
    ]


def _round_seconds(seconds: float) -> str:
    return format_seconds(seconds).replace(".0 ", " ")
