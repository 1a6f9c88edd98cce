import sys
from pathlib import Path

import click

from judge.cli.measuring import budget_option, html_option, markdown_option, require_one_format
from judge.cli.opening import prepared_judge
from judge.cli.options import file_argument, json_option, judging_options, problem_argument
from judge.cli.status import status_of
from judge.lab.compare import BUDGET_S, compare
from judge.lab.entrants import enter_rivals
from judge.lab.session import Settings
from judge.report.as_json import print_json
from judge.report.comparison import print_comparison
from judge.report.comparison_export import comparison_json, comparison_markdown
from judge.report.progress import Progress
from judge.report.text import dim, visible
from judge.storage.workspace import Workspace, find_solution


@click.command("compare")
@problem_argument()
@file_argument("files", "[FILE]...", nargs=-1)
@budget_option(BUDGET_S, "About how long the timing may take.")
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
    """Show which alternative is fastest, and why.

    FILE is a path, a variant's name, or a past submission such as @12.
    With no FILE: all of the problem's variants.
    """
    require_one_format(markdown, as_json)
    problem = Workspace.around().load(problem_name)
    solutions = [find_solution(problem, file) for file in files]
    with prepared_judge(problem, settings) as judge, Progress("judging") as progress:
        entrants, skipped = enter_rivals(judge, solutions)
        comparison = compare(judge, entrants, budget_s, progress.update)
        if page:
            from judge.lab.scale import scale_compared
            from judge.report.page import write_page

            scaling = scale_compared(judge, comparison, budget_s, progress.update)
            write_page(page, comparison, scaling)
    if as_json:
        print_json(comparison_json(comparison, skipped))
    elif markdown:
        click.echo(comparison_markdown(comparison, skipped))
    else:
        print_comparison(comparison, skipped)
    if page:
        click.echo(dim(f"Wrote {visible(str(page))}"), err=True)
    judgements = [one.judgement for one in comparison.contenders]
    sys.exit(status_of(judgements, against_expectations=True))
