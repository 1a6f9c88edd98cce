import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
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
from judge.features.submissions.grading import Machines, NotJudged
from judge.features.submissions.submit import open_submitter, submit_file, submit_files
from judge.features.submissions.submitter import Outcome
from judge.model.errors import BadInput
from judge.model.verdict import Verdict
from judge.model.wording import tr
from judge.report.files import SHEET
from judge.report.run.coverage import coverage_json, print_caveats
from judge.report.run.terminal import print_heading
from judge.report.submissions import grades
from judge.report.submissions.search import print_search
from judge.report.terminal.commands import print_why_command, rerun_command
from judge.report.terminal.errors import print_warning
from judge.storage.workspace import Workspace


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
@click.option(
    "--feedback",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Write a page for each student, and the class's mistakes for the teacher.",
)
@click.option(
    "--explain",
    type=click.Choice(["samples", "input", "lines", "fix"]),
    help="How much a student's page tells. The default is input: a small failing input.",
)
@click.option("--show-hidden", is_flag=True, help="Let a student's page show a hidden case.")
@click.option(
    "--sources",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Export the students' programs for JPlag and Dolos.",
)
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
    feedback: Path | None,
    explain: str | None,
    show_hidden: bool,
    sources: Path | None,
    cluster: str | None,
) -> None:
    """Judge as an online judge does, score, and record.

    Leave PROBLEM out where the path of FILE makes it plain. A FILE that is a folder stands for
    every solution below it. After an interruption, the same command carries on where it stopped.

    For a class, name one problem or several, and then the zip that Moodle or Canvas gives. If the
    students' files have another name than a problem, write NAME=PROBLEM.
    """
    if sheet and sheet != "-" and not sheet.lower().endswith(".csv"):
        raise click.UsageError(
            tr("--csv would write over '{sheet}'. Name a file that ends in .csv.", sheet=sheet)
        )
    if sheet and sheet != "-":
        SHEET.require_free(Path(sheet))
    if sheet == "-" and output.as_json:
        raise click.UsageError(tr("--csv and --json cannot share standard output. Name a file."))
    if (explain or show_hidden) and not feedback:
        raise click.UsageError(tr("--explain and --show-hidden need --feedback DIR."))
    if _are_hand_ins(session.workspace, problem_name, files, is_wanted=bool(feedback or sources)):
        from judge.cli.hand_ins import Options, submit_hand_ins

        options = Options(sheet, again, feedback, explain, show_hidden, sources)
        with open_machines(session, cluster) as machines:
            _warn_of_no_sandbox(session, machines)
            every = submit_hand_ins(session, output, machines, [problem_name, *files], options)
        sys.exit(status_after(every))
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
            _warn_of_no_sandbox(session, machines)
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


def _are_hand_ins(
    workspace: Workspace, first: str, files: Sequence[str], *, is_wanted: bool
) -> bool:
    """A folder alone is judged file by file, unless an option needs to know the students."""
    last = Path(files[-1]) if files else None
    if last and last.is_dir():
        has_name = "=" in first and not Path(first).exists()
        are_problems = all(_is_problem(workspace, word) for word in files[:-1])
        if are_problems and (len(files) > 1 or is_wanted or has_name):
            return True
    elif last and last.suffix.lower() == ".zip":
        return True
    if is_wanted:
        raise click.UsageError(
            tr("--feedback and --sources need the problems, and then one zip or folder.")
        )
    return False


def _is_problem(workspace: Workspace, word: str) -> bool:
    """A path is taken for a solution."""
    with suppress(BadInput):
        return not Path(word).exists() and ("=" in word or bool(workspace.locate(word)))
    return False


def _warn_of_no_sandbox(session: Session, machines: Machines) -> None:
    if not machines.all_have_sandbox and (why := session.runner.pool.why_no_sandbox):
        print_warning(
            tr(
                "there is no sandbox ({why}), so these programs can read the answers "
                "and change your files",
                why=why,
            )
        )


def status_after(outcomes: Iterable[Outcome]) -> Status:
    return max(map(_status, outcomes), default=Status.OK)


def _status(outcome: Outcome) -> Status:
    if isinstance(outcome, NotJudged):
        not_its_own = {"setup": Status.BAD_INPUT, "judge": Status.JUDGE_FAILED}
        return not_its_own.get(outcome.fault, Status.SOLUTION_FAILED)
    special = {Verdict.AC: Status.OK, Verdict.JE: Status.JUDGE_FAILED}
    return special.get(outcome.submission.verdict, Status.SOLUTION_FAILED)
