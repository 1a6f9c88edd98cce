import sys

import click

from judge.cli.options import json_option, judging_options, rerun_command
from judge.cli.status import status_of
from judge.judging.selection import select_cases
from judge.lab.session import Settings, open_judge
from judge.report.as_json import judgement_json, print_json
from judge.report.judgement import print_heading, print_judgement
from judge.report.progress import Progress
from judge.storage.workspace import Workspace, find_solution


@click.command("run")
@click.argument("problem_name", metavar="PROBLEM")
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option(
    "--case",
    "case_names",
    multiple=True,
    metavar="NAME",
    help="Only this case; a glob such as 'big-*' works. Repeatable.",
)
@click.option("--samples", is_flag=True, help="Only the samples.")
@judging_options
@json_option
def command(
    problem_name: str,
    files: tuple[str, ...],
    case_names: tuple[str, ...],
    samples: bool,
    settings: Settings,
    as_json: bool,
) -> None:
    """Judge solutions and explain their failures.

    PROBLEM is a slug, a problem's folder, or a folder of input and output files. FILE is a path or
    the name of a variant. Nothing is recorded.
    """
    problem = Workspace.around().load(problem_name)
    solutions = [find_solution(problem, file) for file in files]
    judgements = []
    with open_judge(problem, settings) as judge:
        cases = select_cases(judge.problem, case_names, samples_only=samples)
        with Progress("building"):
            entrants = [judge.enter(solution) for solution in solutions]
        if not as_json:
            print_heading(judge.problem, len(cases))
        for file, entrant in zip(files, entrants, strict=True):
            with Progress(entrant.solution.name, len(cases)) as progress:
                judgement = entrant.judgement(cases, on_result=progress.on_result)
            judgements.append(judgement)
            if not as_json:
                print_judgement(judgement, rerun_command(problem_name, file, judgement, settings))
    if as_json:
        print_json({"problem": problem.slug, "solutions": list(map(judgement_json, judgements))})
    sys.exit(status_of(judgements))
