import click

from judge.cli.options import json_option, pass_workspace, problem_argument
from judge.cli.output import Output
from judge.features.show import made_examples, problem_to_show
from judge.report.show import print_examples, print_problem, problem_json
from judge.storage.workspace import Workspace


@click.command("show")
@problem_argument()
@json_option
@pass_workspace
def command(workspace: Workspace, problem_name: str, output: Output) -> None:
    """Show a statement with its limits and samples.

    With no statement, it shows the format of the input. With no samples, it makes a few examples.
    """
    problem = problem_to_show(workspace, problem_name)
    if not output.as_json:
        print_problem(problem)  # at once, since the first examples wait for builds
    with output.progress:
        made = made_examples(workspace, problem, output.progress)
    if output.as_json:
        output.json(problem_json(problem, made.cases if made else ()))
    elif made:
        print_examples(problem, made.cases, made.fault)
