import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

import click

from judge.cli.opening import prepared_judge
from judge.cli.options import (
    file_argument,
    json_option,
    judging_options,
    problem_and_files,
    problem_argument,
)
from judge.cli.status import Status
from judge.lab.session import Settings
from judge.lab.submit import Desk, NotJudged, Outcome
from judge.model.verdict import Verdict
from judge.report import grades
from judge.report.as_json import print_json
from judge.report.commands import rerun_command
from judge.report.judgement import print_heading
from judge.report.progress import Progress
from judge.storage.files import atomic_writer
from judge.storage.hand_ins import HandIn, find_hand_ins
from judge.storage.history import open_history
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
@judging_options
@json_option
def command(
    problem_name: str,
    files: tuple[str, ...],
    sheet: str | None,
    again: bool,
    settings: Settings,
    as_json: bool,
) -> None:
    """Judge as an online judge does, score, and record.

    Leave PROBLEM out where the path of FILE makes it plain. A FILE that is a folder stands for
    every solution below it. After an interruption, the same command carries on where it stopped.
    """
    if sheet and sheet != "-" and not sheet.lower().endswith(".csv"):
        raise click.UsageError(f"--csv would write over '{sheet}'. Name a file that ends in .csv.")
    if sheet and Path(sheet).is_dir():
        raise click.UsageError(f"--csv needs a file, and '{sheet}' is a folder.")
    if sheet == "-" and as_json:
        raise click.UsageError("--csv and --json cannot share standard output. Name a file.")
    workspace, quiet = Workspace.around(), as_json or sheet == "-"
    problem_name, files = problem_and_files(problem_name, files)
    problem = workspace.load(problem_name)
    hand_ins = find_hand_ins(problem, files, Path(sheet) if sheet else None)
    with (
        open_history(workspace.root, writing=True) as history,
        prepared_judge(problem, settings) as judge,
    ):
        desk = Desk(judge, history, workspace.address(problem_name), problem, settings)
        if not quiet:
            print_heading(judge.problem, len(judge.problem.cases))
        if len(hand_ins) == 1 and hand_ins[0].solution:
            outcomes = [_submit_one(desk, hand_ins[0], problem_name, settings, quiet)]
        else:
            names = [hand_in.name for hand_in in hand_ins]
            outcomes = follow(desk.submit_all(hand_ins, again=again), names, quiet)
        if sheet == "-":
            click.echo(grades.grade_sheet(outcomes, history), nl=False)
        elif sheet:
            with atomic_writer(Path(sheet)) as file:
                file.write(grades.grade_sheet(outcomes, history))
        if as_json:
            document = grades.outcomes_json(outcomes, history, "solutions")
            print_json({"problem": problem.slug, **document})
    sys.exit(status_after(outcomes))


def follow(coming: Iterable[Outcome], names: Sequence[str], quiet: bool) -> list[Outcome]:
    """A line for each as it is recorded, or else a progress bar."""
    outcomes: list[Outcome] = []
    if quiet:
        with Progress("judging", len(names)) as progress:
            for name, outcome in zip(names, coming, strict=True):
                outcomes.append(outcome)
                progress.update(name, len(outcomes))
        return outcomes
    width = grades.name_width(names)
    click.echo()
    for outcome in coming:
        outcomes.append(outcome)
        grades.print_outcome(outcome, width)
    grades.print_totals(outcomes)
    return outcomes


def status_after(outcomes: Iterable[Outcome]) -> Status:
    return max(map(_status, outcomes), default=Status.OK)


def _status(outcome: Outcome) -> Status:
    if isinstance(outcome, NotJudged):
        not_its_own = {"setup": Status.BAD_INPUT, "judge": Status.JUDGE_FAILED}
        return not_its_own.get(outcome.fault, Status.SOLUTION_FAILED)
    special = {Verdict.AC: Status.OK, Verdict.JE: Status.JUDGE_FAILED}
    return special.get(outcome.submission.verdict, Status.SOLUTION_FAILED)


def _submit_one(
    desk: Desk, hand_in: HandIn, problem_name: str, settings: Settings, quiet: bool
) -> Outcome:
    with Progress(hand_in.name, desk.cases) as progress:
        grade, recorded = desk.submit(hand_in.read(), progress.on_result)
    if not quiet:
        rerun = rerun_command(problem_name, str(hand_in.path), grade.judgement, settings)
        grades.print_grade(grade, recorded.submission, rerun)
    return recorded
