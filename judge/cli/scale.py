import sys
from pathlib import Path

import click

from judge.cli.measuring import budget_option, html_option, markdown_option, require_one_format
from judge.cli.opening import prepared_judge
from judge.cli.options import file_argument, json_option, judging_options, problem_argument
from judge.cli.status import Status
from judge.lab.entrants import enter_rivals
from judge.lab.scale import BUDGET_S, scale
from judge.lab.session import Settings
from judge.report.as_json import print_json
from judge.report.progress import Progress
from judge.report.scaling import print_scaling, scaling_json, scaling_markdown
from judge.report.text import dim, visible
from judge.storage.workspace import Workspace, find_solution


@click.command("scale")
@problem_argument()
@file_argument("files", "[FILE]...", nargs=-1)
@budget_option(BUDGET_S, "About how long to measure each solution.")
@html_option
@markdown_option
@judging_options
@json_option
def command(
    problem_name: str,
    files: tuple[str, ...],
    budget_s: float,
    page: Path | None,
    markdown: bool,
    settings: Settings,
    as_json: bool,
) -> None:
    """Show how time and memory grow with the input's size.

    Inputs come from the problem's `input:` description, and answers are not checked.
    With no FILE: all of the problem's variants.
    """
    require_one_format(markdown, as_json)
    problem = Workspace.around().load(problem_name)
    solutions = [find_solution(problem, file) for file in files]
    with prepared_judge(problem, settings) as judge, Progress("building") as progress:
        entrants, skipped = enter_rivals(judge, solutions)
        scaling = scale(judge, [one.solution for one in entrants], budget_s, progress.update)
    if as_json:
        print_json(scaling_json(scaling, skipped))
    elif markdown:
        click.echo(scaling_markdown(scaling, skipped))
    else:
        print_scaling(scaling, skipped)
    if page:
        from judge.report.page import write_page

        write_page(page, None, scaling)
        click.echo(dim(f"Wrote {visible(str(page))}"), err=True)
    sys.exit(Status.OK if all(curve.points for curve in scaling.curves) else Status.SOLUTION_FAILED)
