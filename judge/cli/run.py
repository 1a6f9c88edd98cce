import sys
from pathlib import Path

import click
from msgspec import Struct

from judge.cli.opening import prepared_judge
from judge.cli.options import (
    file_argument,
    json_option,
    judging_options,
    junit_option,
    problem_and_files,
    problem_argument,
)
from judge.cli.status import status_of
from judge.judging.selection import select_cases
from judge.lab.session import Settings
from judge.model.result import Judgement
from judge.report.as_json import judgement_json, print_json
from judge.report.commands import rerun_command
from judge.report.judgement import print_heading, print_judgement
from judge.report.progress import Progress
from judge.storage.workspace import Workspace, find_solution


class Request(Struct, frozen=True):
    problem_name: str
    files: tuple[str, ...]
    case_names: tuple[str, ...]
    samples: bool
    shrink: bool
    settings: Settings
    as_json: bool
    junit: Path | None


@click.command("run")
@problem_argument(metavar="[PROBLEM]")
@file_argument("files", "FILE...", nargs=-1)
@click.option(
    "--case",
    "case_names",
    multiple=True,
    metavar="NAME",
    help="Only this case; a glob such as 'big-*' works. Repeatable.",
)
@click.option("--samples", is_flag=True, help="Only the samples.")
@click.option("--shrink", is_flag=True, help="Reduce the first failing case to a small input.")
@click.option("--watch", is_flag=True, help="Judge again on each save, last failure first.")
@judging_options
@json_option
@junit_option
def command(
    problem_name: str,
    files: tuple[str, ...],
    case_names: tuple[str, ...],
    samples: bool,
    shrink: bool,
    watch: bool,
    settings: Settings,
    as_json: bool,
    junit: Path | None,
) -> None:
    """Judge solutions and explain their failures.

    PROBLEM is a slug, a problem's folder, a folder of input and output files, or an ICPC package;
    leave it out where the path of FILE makes it plain. FILE is a path, a variant's name, or a past
    submission such as @12. Nothing is recorded.
    """
    problem_name, files = problem_and_files(problem_name, files)
    if watch and as_json:
        raise click.UsageError("--watch prints many results and --json only one. Choose either.")
    request = Request(problem_name, files, case_names, samples, shrink, settings, as_json, junit)
    if watch:
        _watch(request)
    sys.exit(status_of(_run(request)))


def _run(request: Request, last_time: list[Judgement] | None = None) -> list[Judgement]:
    problem = Workspace.around().load(request.problem_name)
    solutions = [find_solution(problem, file) for file in request.files]
    judgements = []
    shrinker = None
    if request.shrink:
        from judge.cli.shrink import FailureShrinker

        shrinker = FailureShrinker(problem, quiet=request.as_json)
    with prepared_judge(problem, request.settings) as judge:
        cases = select_cases(judge.problem, request.case_names, samples_only=request.samples)
        with Progress("building"):
            entrants = [judge.enter(solution) for solution in solutions]
        if not request.as_json:
            print_heading(judge.problem, len(cases))
        for index, (file, entrant) in enumerate(zip(request.files, entrants, strict=True)):
            with Progress(entrant.solution.name, len(cases)) as progress:
                judgement = entrant.repeated_failure(last_time[index], cases) if last_time else None
                judgement = judgement or entrant.judgement(cases, on_result=progress.on_result)
            judgements.append(judgement)
            if not request.as_json:
                rerun = rerun_command(request.problem_name, file, judgement, request.settings)
                print_judgement(judgement, len(cases), rerun)
            if shrinker and not shrinker.shrink(judge, judgement):
                break
    if request.junit:
        from judge.report.junit import judgement_suite, write_junit

        write_junit(request.junit, [judgement_suite(problem.slug, one) for one in judgements])
    if request.as_json:
        documents = list(map(judgement_json, judgements))
        documents = shrinker.added_to(documents) if shrinker else documents
        print_json({"problem": problem.slug, "solutions": documents})
    if shrinker and shrinker.interrupted:
        raise KeyboardInterrupt
    return judgements


def _watch(request: Request) -> None:
    from judge.model.errors import BadInput, JudgeFailure
    from judge.report.errors import print_error
    from judge.report.text import dim
    from judge.storage.changes import saves

    problem = Workspace.around().load(request.problem_name)
    paths = [find_solution(problem, file).path for file in request.files]
    judgements = None
    for _ in saves([path for path in paths if path], problem):
        click.clear()
        try:
            judgements = _run(request, judgements)
        except (BadInput, JudgeFailure, OSError) as error:  # the next save may well mend it
            print_error(str(error))
        click.echo(dim("\nWatching for saves. Ctrl-C ends it."))
