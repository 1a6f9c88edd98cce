import sys

import click

from judge.cli.options import json_option, judging_options
from judge.cli.status import status_of
from judge.lab.entrants import enter_variants
from judge.lab.session import Settings, open_judge
from judge.model.errors import BadInput
from judge.model.verdict import Verdict
from judge.report.as_json import judgement_json, print_json
from judge.report.comparison import print_verdicts
from judge.report.judgement import print_heading
from judge.report.progress import Progress
from judge.storage.workspace import Workspace, find_solution


@click.command("compare")
@click.argument("problem_name", metavar="PROBLEM")
@click.argument("files", metavar="[FILE]...", nargs=-1)
@judging_options
@json_option
def command(problem_name: str, files: tuple[str, ...], settings: Settings, as_json: bool) -> None:
    """Judge alternatives side by side. With no FILE: all of the problem's variants."""
    problem = Workspace.around().load(problem_name)
    solutions = [find_solution(problem, file) for file in files]
    with open_judge(problem, settings) as judge, Progress("judging") as progress:
        entrants, skipped = ([*map(judge.enter, solutions)], []) if files else enter_variants(judge)
        if not entrants:
            raise BadInput(f"{problem.slug} has no variant that can run here. Name some files.")
        judgements = [one.judgement(None, {Verdict.TLE}, progress.on_result) for one in entrants]
    if as_json:
        times = [one.cpu_s for one in judgements if not one.first_failure]
        documents = [
            judgement_json(one)
            | {"rank": None if one.first_failure else 1 + sum(time < one.cpu_s for time in times)}
            for one in judgements
        ]
        print_json({"problem": problem.slug, "solutions": documents})
    else:
        print_heading(judge.problem, len(judge.problem.cases))
        print_verdicts(judgements, skipped)
    sys.exit(status_of(judgements, against_expectations=True))
