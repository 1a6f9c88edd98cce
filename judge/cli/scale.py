import sys
from pathlib import Path

import click

from judge.cli.measuring import budget_option, html_option, markdown_option
from judge.cli.options import file_argument, problem_argument, refuse_together
from judge.cli.output import Output
from judge.cli.session import pass_session
from judge.cli.status import Status
from judge.features.scale.scale import BUDGET_S, scale
from judge.features.session import Session
from judge.report.files import PAGE
from judge.report.scale.as_json import scaling_json
from judge.report.scale.terminal import print_scaling, scaling_markdown


@click.command("scale")
@problem_argument()
@file_argument("files", "[FILE]...", nargs=-1)
@budget_option(BUDGET_S, "About how long to measure each solution.")
@click.option("--field", metavar="NAME", help="Grow only this size, and hold the others.")
@html_option
@markdown_option
@pass_session
def command(
    session: Session,
    output: Output,
    problem_name: str,
    files: tuple[str, ...],
    budget_s: float,
    field: str | None,
    page: Path | None,
    markdown: bool,
) -> None:
    """Show how time and memory grow with the input's size.

    Inputs come from the problem's `input:` description, and answers are not checked.
    With no FILE: all of the problem's variants.
    """
    refuse_together(markdown=markdown, json=output.as_json)
    scaling = scale(session, problem_name, files, budget_s, field)
    output.progress.clear()
    if markdown:
        click.echo(scaling_markdown(scaling))
    else:
        output.show(scaling, scaling_json, print_scaling)
    if page:
        from judge.report.html.page import render_page

        PAGE.save(page, render_page(None, scaling).encode())
        output.wrote(page)
    sys.exit(Status.OK if all(curve.points for curve in scaling.curves) else Status.SOLUTION_FAILED)
