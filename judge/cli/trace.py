import sys
from pathlib import Path

import click

from judge.analysis.trace.trace import MOST_EVENTS
from judge.cases.chosen import InputChoice
from judge.cli.options import (
    file_argument,
    given_input,
    input_option,
    no_problem_option,
    optional_problem,
    problem_argument,
    refuse_together,
    report_option,
)
from judge.cli.output import Output
from judge.cli.session import pass_session
from judge.cli.status import Status
from judge.features.prepare import ad_hoc
from judge.features.session import Session
from judge.features.trace.trace import Tracing, trace_solutions
from judge.model.verdict import Verdict
from judge.model.wording import tr
from judge.report.files import PAGE
from judge.report.trace.as_json import tracing_json
from judge.report.trace.terminal import print_tracing


@click.command("trace")
@problem_argument("first", "[PROBLEM]")
@file_argument("files", "FILE...", nargs=-1)
@input_option("Your own input, or - to type or pipe it. A function's arguments may be JSON.")
@click.option("--case", metavar="NAME", help="One of the problem's cases.")
@no_problem_option
@report_option(
    PAGE,
    "--html",
    "page",
    help="Also write a page that plays the run step by step, and works offline.",
)
@click.option(
    "--events",
    type=click.IntRange(1, 4 * MOST_EVENTS),
    default=MOST_EVENTS,
    show_default=True,
    metavar="N",
    help="How many events to record. Later ones are only counted.",
)
@pass_session
def command(
    session: Session,
    output: Output,
    first: str,
    files: tuple[str, ...],
    input_path: Path | None,
    case: str | None,
    no_problem: bool,
    page: Path | None,
    events: int,
) -> None:
    """Show the calls, tables and queues of one run of a Python solution.

    With neither --input nor --case, it runs on a small sample, or with no PROBLEM on no input.
    """
    refuse_together(input=input_path, case=case is not None)
    name, files = optional_problem(
        session.workspace, first, files, no_problem=no_problem, case=case
    )
    problem, solutions = ad_hoc.load(session, name, files)
    if not solutions:
        raise click.UsageError(tr("Missing argument 'FILE...'."))
    choice = InputChoice(input_path and given_input(input_path), case)
    tracing = trace_solutions(session, problem, solutions, choice, events)
    output.show(tracing, tracing_json, print_tracing)
    if page:
        from judge.report.trace.page import render_page

        PAGE.save(page, render_page(tracing).encode())
        output.wrote(page)
    sys.exit(_status(tracing))


def _status(tracing: Tracing) -> Status:
    verdicts = {traced.result.verdict for traced in tracing.solutions if traced.result}
    if Verdict.JE in verdicts:
        return Status.JUDGE_FAILED
    if verdicts - {Verdict.AC}:
        return Status.SOLUTION_FAILED
    return Status.OK if all(traced.trace for traced in tracing.solutions) else Status.JUDGE_FAILED
