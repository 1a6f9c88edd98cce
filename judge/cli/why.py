import sys

import click

from judge.cli.options import file_argument, problem_and_files, problem_argument
from judge.cli.output import Output
from judge.cli.session import pass_session
from judge.cli.status import Status
from judge.features.session import Session
from judge.features.why.why import why
from judge.model.verdict import Verdict
from judge.report.why import explanation_json, print_explanation

_STATUSES = {Verdict.AC: Status.OK, Verdict.JE: Status.JUDGE_FAILED}


@click.command("why")
@problem_argument(metavar="[PROBLEM]")
@file_argument("file", "FILE", required=False)
@click.option("--fix", is_flag=True, help="Also show the smallest change that passes.")
@pass_session
def command(
    session: Session, output: Output, problem_name: str, file: str | None, fix: bool
) -> None:
    """Say when a solution fails, and which lines to look at.

    It judges the cases, searches for a failing input if they pass, and shrinks it. For Python it
    also looks for the smallest fix. It never changes FILE.
    """
    name, [file] = problem_and_files(session.workspace, problem_name, (file,) if file else ())
    explanation = why(session, name, file)
    output.progress.clear()
    if output.as_json:
        output.json(explanation_json(explanation, shows_fix=fix))
    else:
        print_explanation(explanation, shows_fix=fix)
    status = _STATUSES.get(explanation.verdict, Status.SOLUTION_FAILED)
    sys.exit(status if explanation.is_certain else Status.OK)
