import sys
from itertools import count

import click

from judge.cli.options import json_option, judging_options, problem_argument
from judge.cli.status import status_of
from judge.lab.fill import Filling, fill, wants_cases
from judge.lab.session import Settings
from judge.model.errors import BadInput
from judge.model.problem import Problem
from judge.report.as_json import print_json
from judge.report.filling import filling_json, print_filling
from judge.report.progress import Progress
from judge.storage.workspace import Workspace


@click.command("gen")
@problem_argument("problem_names", "[PROBLEM]...", nargs=-1)
@judging_options
@json_option
def command(problem_names: tuple[str, ...], settings: Settings, as_json: bool) -> None:
    """Write the cases that a problem's plan lists.

    Answers come from the reference, and the other accepted variants must agree. With no PROBLEM:
    every problem of the workspace that has a `generate:` key or cases generated before.
    """
    workspace = Workspace.around()
    problems = [workspace.describe(workspace.locate(name)) for name in problem_names]
    if not problems:
        problems = list(filter(wants_cases, map(workspace.describe, workspace.own_folders())))
    if not problems:
        raise BadInput("no problem here has a `generate:` key. Name one to use the default plan.")
    fillings = []
    for problem in problems:
        fillings.append(_with_progress(problem, settings))
        if not as_json:
            print_filling(fillings[-1])
    if as_json:
        print_json({"problems": list(map(filling_json, fillings))})
    sys.exit(status_of(filling.failure for filling in fillings if filling.failure))


def _with_progress(problem: Problem, settings: Settings) -> Filling:
    done = count(1)
    with Progress(problem.slug, len(problem.plan.cases) if problem.plan else None) as progress:
        return fill(problem, settings, lambda name: progress.update(name, next(done)))
