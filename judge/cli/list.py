import click

from judge.cli.options import json_option
from judge.model.errors import BadInput
from judge.report.as_json import print_json
from judge.report.problems import print_problems, problems_json
from judge.storage.workspace import Workspace


@click.command("list")
@json_option
def command(as_json: bool) -> None:
    """List the workspace's problems and the bundled ones."""
    workspace = Workspace.around()
    problems, broken = [], {}
    for slug, folder in workspace.problem_folders().items():
        try:
            problems.append(workspace.describe(folder))
        except (BadInput, OSError) as error:
            broken[slug] = str(error)
    if as_json:
        print_json(problems_json(problems, broken))
    else:
        print_problems(problems, broken)
