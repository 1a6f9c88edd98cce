import sys
from collections.abc import Iterable
from pathlib import Path

import click

from judge.cli.options import (
    cluster_option,
    file_argument,
    problem_and_files,
    problem_argument,
)
from judge.cli.output import Output
from judge.cli.session import pass_session
from judge.cli.status import Status
from judge.features.cluster.opening import open_machines
from judge.features.session import Session
from judge.features.submissions.grading import NotJudged
from judge.features.submissions.submit import open_submitter, submit_file, submit_files
from judge.features.submissions.submitter import Outcome
from judge.model.verdict import Verdict
from judge.model.wording import tr
from judge.report.files import SHEET
from judge.report.run.coverage import coverage_json, print_caveats
from judge.report.run.terminal import print_heading
from judge.report.submissions import grades
from judge.report.submissions.search import print_search
from judge.report.terminal.commands import print_why_command, rerun_command
from judge.report.terminal.errors import print_warning


@click.command("submit")
@problem_argument(metavar="[PROBLEM]")
@file_argument("files", "FILE...", nargs=-1)
@click.option(
    "--csv",
    "sheet",
    is_flag=False,
    flag_value="-",
    metavar="[FILE.csv]",
    help="Write a sheet of grades, to standard output if no file is named.",
)
@click.option("--again", is_flag=True, help="In a folder, redo files that were judged before.")
@click.option("--no-search", is_flag=True, help="Say AC without first searching for a failure.")
@cluster_option
@pass_session
def command(
    session: Session,
    output: Output,
    problem_name: str,
    files: tuple[str, ...],
    sheet: str | None,
    again: bool,
    no_search: bool,
    cluster: str | None,
) -> None:
    """Judge as an online judge does, score, and record.

    Leave PROBLEM out where the path of FILE makes it plain. A FILE that is a folder stands for
    every solution below it. After an interruption, the same command carries on where it stopped.
    """
    if sheet and sheet != "-" and not sheet.lower().endswith(".csv"):
        raise click.UsageError(
            tr("--csv would write over '{sheet}'. Name a file that ends in .csv.", sheet=sheet)
        )
    if sheet and sheet != "-":
        SHEET.require_free(Path(sheet))
    if sheet == "-" and output.as_json:
        raise click.UsageError(tr("--csv and --json cannot share standard output. Name a file."))
    quiet = output.as_json or sheet == "-"
    problem_name, files = problem_and_files(session.workspace, problem_name, files)
    with (
        open_machines(session, cluster) as machines,
        open_submitter(
            session,
            problem_name,
            files,
            Path(sheet) if sheet else None,
            searches=not (no_search or sheet),
        ) as opened,
    ):
        submitter, found = opened
        problem, suite, history = submitter.problem, submitter.suite, submitter.history
        output.progress.clear()
        if not quiet:
            print_heading(problem, suite)
        if len(found) == 1 and found[0].solution:
            judged, recorded = submit_file(machines, submitter, found[0])
            judgement, suite = judged.judgement, judged.suite
            outcomes: list[Outcome] = [recorded]
            output.progress.clear()
            if not quiet:
                rerun = rerun_command(problem_name, str(found[0].path), judgement, session.settings)
                grades.print_grade(judgement, suite, recorded.submission, rerun)
                print_search(recorded.search)
                print_caveats(problem, suite, judgement)
                print_why_command(problem_name, str(found[0].path), judgement, session.settings)
        else:
            if not machines.all_have_sandbox and (why := session.runner.pool.why_no_sandbox):
                print_warning(
                    tr(
                        "there is no sandbox ({why}), so these programs can read the answers "
                        "and change your files",
                        why=why,
                    )
                )
            coming = submit_files(machines, submitter, found, again=again)
            outcomes = grades.follow(coming, [file.name for file in found], quiet)
        if sheet == "-":
            click.echo(grades.grade_sheet(outcomes, history), nl=False)
        elif sheet:
            SHEET.save(Path(sheet), grades.grade_sheet(outcomes, history))
        if output.as_json:
            document = grades.outcomes_json(outcomes, history, "solutions")
            output.json({"problem": problem.slug, **document, **coverage_json(problem, suite)})
    sys.exit(status_after(outcomes))


def status_after(outcomes: Iterable[Outcome]) -> Status:
    return max(map(_status, outcomes), default=Status.OK)


def _status(outcome: Outcome) -> Status:
    if isinstance(outcome, NotJudged):
        not_its_own = {"setup": Status.BAD_INPUT, "judge": Status.JUDGE_FAILED}
        return not_its_own.get(outcome.fault, Status.SOLUTION_FAILED)
    special = {Verdict.AC: Status.OK, Verdict.JE: Status.JUDGE_FAILED}
    return special.get(outcome.submission.verdict, Status.SOLUTION_FAILED)
