"""A source file for the page: coloured by its syntax, with each line's runs and cost."""

import math

from markupsafe import Markup
from msgspec import Struct

from judge.features.compare.comparison import Candidate
from judge.model.source import Source
from judge.report.compare.why import source_lines
from judge.report.html.markup import highlighted_lines
from judge.report.terminal.text import clipped, visible

_MOST_LINES = 1000
_WIDEST_LINE = 300


class Line(Struct, frozen=True):
    html: Markup
    runs: int
    heat: float  # from 0 to 1


class Listing(Struct, frozen=True):
    label: str
    profiled: Candidate | None
    lines: list[Line]
    left_out: int  # lines


def listing(label: str, source: Source, candidate: Candidate | None = None) -> Listing:
    whole = source_lines(source)
    shown = [visible(clipped(line, _WIDEST_LINE)) for line in whole[:_MOST_LINES]]
    coloured = highlighted_lines("\n".join(shown) + "\n", source.entry.lower())
    profile = candidate.profile if candidate else None
    hot = {one.line: one for one in profile.hot} if profile else {}
    # Where no line ran twice, none is hot.
    is_flat = all(one.runs <= 1 and not one.built_in for one in hot.values())
    most = 0 if is_flat else max(one.share for one in hot.values())
    lines = []
    for number, html in enumerate(coloured, 1):
        runs, share = (hot[number].runs, hot[number].share) if number in hot else (0, 0.0)
        # With the square root, an outer loop still shows beside its inner one.
        lines.append(Line(html, runs, math.sqrt(share / most) if most else 0.0))
    return Listing(label, candidate if profile else None, lines, len(whole) - len(shown))
