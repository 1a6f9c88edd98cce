import click

from judge.cli.options import json_option
from judge.model.errors import BadInput, JudgeFailure
from judge.model.submission import Standing
from judge.report.as_json import print_json
from judge.report.errors import print_error
from judge.report.problems import print_problems, problems_json
from judge.storage.history import open_history
from judge.storage.workspace import Workspace


@click.command("list")
@json_option
def command(as_json: bool) -> None:
    """List the problems, and which are solved."""
    workspace = Workspace.around()
    problems, broken = [], {}
    for slug, folder in workspace.problem_folders().items():
        try:
            problems.append(workspace.describe(folder))
        except (BadInput, OSError) as error:
            broken[slug] = str(error)
    standings = _standings(workspace)
    if as_json:
        print_json(problems_json(problems, broken, standings))
    else:
        print_problems(problems, broken, standings)


def _standings(workspace: Workspace) -> dict[str, Standing]:
    """The problems are worth listing even where the history cannot be read."""
    try:
        with open_history(workspace.root) as history:
            return history.standings()
    except (BadInput, JudgeFailure) as error:
        print_error(str(error))
        return {}
