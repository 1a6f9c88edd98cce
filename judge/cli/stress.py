import random
import sys

import click

from judge.cli.options import file_argument, json_option, judging_options, problem_argument
from judge.cli.status import Status
from judge.lab.session import Settings
from judge.lab.stress import save_finding, stress
from judge.report.as_json import print_json
from judge.report.progress import Progress
from judge.report.stress import finding_json, print_finding
from judge.storage.generated import writable_testcases
from judge.storage.workspace import Workspace, find_solution


@click.command("stress")
@problem_argument()
@file_argument("file", "FILE")
@click.option("--against", metavar="FILE", help="The solution to trust. [default: the reference]")
@click.option("--seed", type=int, metavar="N", help="Repeat a search. [default: a new one]")
@click.option(
    "--runs",
    type=click.IntRange(min=1),
    default=2000,
    show_default=True,
    metavar="N",
    help="Give up after this many inputs.",
)
@click.option("--save", is_flag=True, help="Keep the failing input as a case.")
@judging_options
@json_option
def command(
    problem_name: str,
    file: str,
    against: str | None,
    seed: int | None,
    runs: int,
    save: bool,
    settings: Settings,
    as_json: bool,
) -> None:
    """Find a failing input and shrink it.

    Inputs come from the problem's `input:` description or its generator.py, smallest first.
    Ctrl-C shows the smallest failure so far.
    """
    problem = Workspace.around().load(problem_name)
    solution = find_solution(problem, file)
    trusted = find_solution(problem, against) if against else None
    folder = writable_testcases(problem) if save else None
    seed = random.randrange(10**6) if seed is None else seed
    with Progress("building") as progress:
        finding = stress(
            problem, settings, solution, trusted, seed=seed, runs=runs, on_progress=progress.update
        )
    saved = save_finding(finding, folder) if folder else None
    if as_json:
        print_json(finding_json(finding) | {"seed": seed, "saved": saved and str(saved)})
    else:
        print_finding(finding, seed, saved)
    if finding.interrupted:
        sys.exit(Status.INTERRUPTED)
    sys.exit(Status.SOLUTION_FAILED if finding.failure else Status.OK)
