"""Alternatives side by side on a terminal."""

from collections.abc import Sequence

import click

from judge.lab.entrants import Skipped
from judge.model.result import Judgement
from judge.model.verdict import Verdict
from judge.report import text
from judge.report.judgement import usage_columns


def print_verdicts(judgements: Sequence[Judgement], skipped: Sequence[Skipped]) -> None:
    names = [text.clipped(text.visible(one.solution.name), 28) for one in judgements]
    width = max(map(text.cells, names), default=0)
    click.echo()
    for name, judgement in zip(names, judgements, strict=True):
        strip = "".join(
            click.style(
                "·" if one.verdict is Verdict.AC else one.verdict[0], fg=text.COLOURS[one.verdict]
            )
            for one in judgement.results
        )
        badge = text.badge(judgement.verdict)
        click.echo(f"  {badge} {text.padded(name, width)}  {usage_columns(judgement)}  {strip}")
    for one in skipped:
        click.echo(text.dim(text.visible(f"  --  {one.solution.name}  skipped: {one.reason}")))
