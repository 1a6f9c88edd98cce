import sys
from pathlib import Path

import click

from judge.cases.chosen import InputChoice
from judge.cli.measuring import budget_option, html_option, markdown_option
from judge.cli.options import (
    file_argument,
    given_input,
    input_option,
    no_problem_option,
    optional_problem,
    problem_argument,
    refuse_together,
)
from judge.cli.output import Output
from judge.cli.session import pass_session
from judge.cli.status import Status, status_of
from judge.features.compare.compare import BUDGET_S, Request, compare
from judge.features.prepare import ad_hoc
from judge.features.session import Session
from judge.report.compare.as_json import comparison_json
from judge.report.compare.as_markdown import comparison_markdown
from judge.report.compare.terminal import print_comparison
from judge.report.files import PAGE


@click.command("compare")
@problem_argument("problem_name", "[PROBLEM]")
@file_argument("files", "[FILE]...", nargs=-1)
@input_option("Time them on this input, or - to pipe it. A function's arguments may be JSON.")
@click.option("--case", metavar="NAME", help="Time them on one of the problem's cases.")
@click.option("--field", metavar="NAME", help="Grow only this size, to find their classes.")
@no_problem_option
@budget_option(BUDGET_S, "About how long the timing may take.")
@html_option
@markdown_option
@pass_session
def command(
    session: Session,
    output: Output,
    problem_name: str,
    files: tuple[str, ...],
    input_path: Path | None,
    case: str | None,
    field: str | None,
    no_problem: bool,
    budget_s: float,
    page: Path | None,
    markdown: bool,
) -> None:
    """Show which alternative is fastest on its worst input, and why.

    FILE is a path, a variant's name, or a past submission such as @12.
    With no FILE: all of the problem's variants.

    With no PROBLEM, the files run on --input, or on no input, and their outputs are compared.
    """
    refuse_together(markdown=markdown, json=output.as_json)
    refuse_together(input=input_path, case=case is not None)
    name, files = optional_problem(
        session.workspace, problem_name, files, no_problem=no_problem, case=case
    )
    problem, solutions = ad_hoc.load(session, name, files)
    choice = InputChoice(input_path and given_input(input_path), case)
    comparison = compare(session, problem, solutions, Request(choice, budget_s, field, bool(page)))
    if page:
        from judge.report.html.page import render_page

        PAGE.save(page, render_page(comparison, comparison.scaling).encode())
    output.progress.clear()
    if markdown:
        click.echo(comparison_markdown(comparison))
    else:
        output.show(comparison, comparison_json, print_comparison)
    if page:
        output.wrote(page)
    judgements = [one.judgement for one in comparison.candidates]
    status = status_of(judgements, against_expectations=True)
    disagree = comparison.outputs and comparison.outputs.differences
    sys.exit(status or (Status.SOLUTION_FAILED if disagree else Status.OK))
