"""Reports how solutions grow, on a terminal and as Markdown."""

from collections.abc import Sequence
from itertools import cycle

import click

from judge.features.scale.scale import Curve, Scaling
from judge.model.wording import tr, worded
from judge.report import markdown
from judge.report.scale import words
from judge.report.terminal import text

_COLOURS = ("cyan", "magenta", "green", "yellow", "blue", "red", "white")
_WIDEST = 100


def print_scaling(scaling: Scaling) -> None:
    from judge.report.scale.plot import growth_plot

    width = min(text.terminal_width() - 1, _WIDEST)
    coloured = list(zip(scaling.curves, cycle(_COLOURS)))
    measured = [(curve, colour) for curve, colour in coloured if curve.points]
    title = text.bold(scaling.problem.translated().title)
    plot = growth_plot(scaling, measured, width)
    key = tr("CPU time: measured ⠤⠤⠤  predicted ⠄ ⠄ ⠄")
    key += f"  {tr('the limit')} ╌╌╌" if scaling.limits else ""
    blocks = [
        [f"{title}   {text.dim(text.visible(words.bounds_text(scaling)))}"],
        _table(scaling, measured, width) if measured else [],
        [text.dim(" " * (width - text.cells(key)) + key), *plot] if plot else [],
        [line for curve, colour in coloured for line in _notes(curve, colour, scaling, width)],
        [
            text.dim(text.visible(one))
            for one in (*words.caveats(scaling), *(one.note for one in scaling.skipped))
        ],
    ]
    click.echo("\n\n".join("\n".join(block) for block in blocks if block))


def _headings() -> list[str]:
    return [tr("time"), tr("memory"), tr("fails first")]


def _table(scaling: Scaling, measured: Sequence[tuple[Curve, str]], width: int) -> list[str]:
    cells = [
        [
            text.bold(words.class_text(curve.time, scaling)),
            text.bold(words.class_text(curve.memory, scaling)),
            click.style(words.limit_text(curve, scaling), fg="red", bold=True)
            if words.first_limit(curve)
            else text.dim("-"),
        ]
        for curve, _ in measured
    ]
    header, *rows = text.aligned([list(map(text.dim, _headings())), *cells])
    names = [_name(curve, colour) for curve, colour in measured]
    room = width - max(map(text.styled_cells, [header, *rows])) - 2
    lead = max((cells for cells in map(text.styled_cells, names) if cells <= room), default=0)
    named = zip(["", *names], [header, *rows], strict=True)
    return [text.beside(name, lead, [row]) for name, row in named]


def _notes(curve: Curve, colour: str, scaling: Scaling, width: int) -> list[str]:
    shape = [tr("Worst input: {shape}.", shape=curve.shape)] if curve.points else []
    notes = [*shape, *words.notes(curve, scaling)]
    lines = [line for note in notes for line in text.wrapped(note, width - 2)]
    return [_name(curve, colour), *(f"  {line}" for line in lines)] if lines else []


def _name(curve: Curve, colour: str) -> str:
    return f"{click.style('●', fg=colour)} {text.visible(curve.label)}"


def scaling_markdown(scaling: Scaling) -> str:
    header = [tr("Solution"), *(top.capitalize() for top in _headings()), tr("Worst input")]
    rows = [
        [
            curve.label,
            words.class_text(curve.time, scaling),
            words.class_text(curve.memory, scaling),
            words.limit_text(curve, scaling),
            worded(curve.shape).replace("`", ""),
        ]
        for curve in scaling.curves
    ]
    notes = [
        f"{curve.label}: {sentences}"
        for curve in scaling.curves
        if (sentences := " ".join(words.notes(curve, scaling)))
    ]
    return markdown.section(
        scaling.problem.translated().title,
        markdown.plain(words.bounds_text(scaling)),
        markdown.table(header, [":--"] * len(header), rows),
        markdown.bullets([*notes, *words.caveats(scaling), *(one.note for one in scaling.skipped)]),
    )
