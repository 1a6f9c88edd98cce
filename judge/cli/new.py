import click

from judge.report.created import print_created
from judge.storage.importers.create import create_problem
from judge.storage.importers.template import working_example
from judge.storage.workspace import Workspace


@click.command("new")
@click.argument("slug")
def command(slug: str) -> None:
    """Start a problem of your own.

    It has a commented spec, a statement, a sample and a solution.
    Outside a workspace, the current folder becomes one.
    """
    print_created(create_problem(Workspace.around(), working_example(slug), slug))
