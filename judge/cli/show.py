import click

from judge.cli.options import json_option, pass_workspace, problem_argument
from judge.cli.output import Output
from judge.features.show import problem_to_show
from judge.report.show import print_problem, problem_json
from judge.storage.workspace import Workspace


@click.command("show")
@problem_argument()
@json_option
@pass_workspace
def command(workspace: Workspace, problem_name: str, output: Output) -> None:
    """Show a statement with its limits and samples."""
    output.show(problem_to_show(workspace, problem_name), problem_json, print_problem)
