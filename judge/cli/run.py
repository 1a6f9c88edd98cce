import sys
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from msgspec.structs import replace

from judge.cli.options import (
    file_argument,
    junit_option,
    problem_and_files,
    problem_argument,
)
from judge.cli.output import Output
from judge.cli.session import pass_session
from judge.cli.status import Status, status_of
from judge.features.session import Session
from judge.model.errors import BadInput, JudgeFailure
from judge.model.result import Judgement
from judge.model.wording import tr, wording_of
from judge.storage.workspace import Workspace

if TYPE_CHECKING:
    from judge.features.run.trial import RunChoices


@click.command("run")
@problem_argument(metavar="[PROBLEM]")
@file_argument("files", "FILE...", nargs=-1)
@click.option(
    "--case",
    "cases",
    multiple=True,
    metavar="NAME",
    help="Only this case; a glob such as 'big-*' works. Repeatable.",
)
@click.option("--samples", "samples_only", is_flag=True, help="Only the samples.")
@click.option("--shrink", is_flag=True, help="Reduce the first failing case to a small input.")
@click.option("--fail-fast", is_flag=True, help="Stop at the first failing case.")
@click.option(
    "--against", metavar="FILE", help="The solution that gives the answers of an archive's cases."
)
@click.option("--watch", is_flag=True, help="Judge again on each save, last failure first.")
@pass_session
@junit_option
def command(
    session: Session,
    output: Output,
    problem_name: str,
    files: tuple[str, ...],
    watch: bool,
    junit: Path | None,
    **chosen: Any,
) -> None:
    """Judge solutions and explain their failures.

    PROBLEM is a slug, an archive's id such as boj/1260, a problem's folder, a folder of input and
    output files, or an ICPC package; leave it out where the path of FILE makes it plain. FILE is a
    path, a variant's name, or a past submission such as @12. A folder alone stands for all the
    solutions below it, each for its own problem. Nothing is recorded.
    """
    # The rest is imported meanwhile.
    session.runner.find_toolchain_early(files[0] if files else problem_name)
    from judge.features.run.trial import RunChoices

    choices = RunChoices(problem_name, files, **chosen)
    # A folder alone, or several files: each solution may be for a problem of its own.
    if Path(problem_name).is_file() if files else Path(problem_name).is_dir():
        _run_many(session, output, choices, junit, watch)
    problem_name, files = problem_and_files(session.workspace, problem_name, files)
    if watch and output.as_json:
        raise click.UsageError(
            tr("--watch prints many results and --json only one. Choose either.")
        )
    choices = replace(choices, problem=problem_name, files=files)
    run = partial(_run_and_print, session, output, choices, junit)
    if watch:
        _watch(session.workspace, output, choices, run)
    sys.exit(status_of(run(())))


def _run_and_print(
    session: Session,
    output: Output,
    choices: "RunChoices",
    junit: Path | None,
    earlier: Sequence[Judgement],
) -> list[Judgement]:
    from judge.features.run.trial import Trial
    from judge.report.run.coverage import coverage_json, print_caveats
    from judge.report.run.terminal import print_heading, print_judgement
    from judge.report.terminal.commands import print_why_command, rerun_command, shell_word

    if output.as_json:
        from judge.report.as_json import judgement_json

    judgements, documents, finding = [], [], None
    trial = Trial(session, choices)
    output.progress.clear()
    if not output.as_json:
        print_heading(trial.problem, trial.suite)
    coming = output.progress.cleared_for_each(trial.judgements(earlier))
    for file, judgement in zip(choices.files, coming, strict=True):
        judgements.append(judgement)
        if output.as_json:
            documents.append(judgement_json(judgement))
        else:
            rerun = rerun_command(choices.problem, file, judgement, session.settings)
            rerun += f" --against {shell_word(choices.against)}" if choices.against else ""
            print_judgement(judgement, len(trial.suite.cases), rerun)
            print_caveats(trial.problem, trial.suite, judgement)
        finding = trial.smaller_failure(judgement)
        output.progress.clear()
        if finding or choices.shrink:
            from judge.report.stress import finding_json, print_shrunk

            if output.as_json:
                documents[-1]["shrunk"] = finding and finding_json(finding)
            elif finding:
                print_shrunk(finding)
        if finding and finding.interrupted:
            break
        if not (output.as_json or choices.against):
            print_why_command(choices.problem, file, judgement, session.settings)
    if junit:
        from judge.report.junit import judgement_suite, write_junit

        write_junit(junit, [judgement_suite(trial.problem.slug, one) for one in judgements])
    if output.as_json:
        document = {"problem": trial.problem.slug, "solutions": documents}
        output.json(document | coverage_json(trial.problem, trial.suite))
    if finding and finding.interrupted:
        raise KeyboardInterrupt
    return judgements


def _run_many(
    session: Session, output: Output, choices: "RunChoices", junit: Path | None, watch: bool
) -> None:
    """Judges each solution on its own problem and exits. Returns if the arguments name none."""
    from judge.features.run.folder import find_solutions, judge_each

    found = find_solutions(session.workspace, [choices.problem, *choices.files])
    if not found:
        return
    if watch or choices.shrink or choices.against or choices.cases:
        raise click.UsageError(tr("--watch, --shrink, --against and --case need one problem."))
    from judge.report.run.folder import folder_json, print_table

    coming = output.progress.cleared_for_each(judge_each(session, found, choices))
    done = list(coming) if output.as_json else print_table(coming, found)
    if output.as_json:
        output.json(folder_json(done))
    judged = [(one.problem, one.judgement) for one in done if one.judgement]
    if junit:
        from judge.report.junit import judgement_suite, write_junit

        write_junit(junit, [judgement_suite(*one) for one in judged])
    if any(isinstance(one.error, JudgeFailure) for one in done):
        sys.exit(Status.JUDGE_FAILED)
    sys.exit(status_of(judgement for _, judgement in judged) if judged else Status.BAD_INPUT)


def _watch(
    workspace: Workspace,
    output: Output,
    choices: "RunChoices",
    run: Callable[[Sequence[Judgement]], list[Judgement]],
) -> None:
    from judge.report.terminal.errors import print_error
    from judge.report.terminal.text import dim
    from judge.storage.changes import saves

    problem, solutions = workspace.load_with_solutions(choices.problem, choices.files)
    judgements: list[Judgement] = []
    for _ in saves(solutions, problem):
        click.clear()
        try:
            judgements = run(judgements)
        except (BadInput, JudgeFailure, OSError) as error:  # the next save may well fix it
            output.progress.clear()
            print_error(wording_of(error))
        click.echo(dim("\n" + tr("Watching for saves. Ctrl-C ends it.")))
