import click

from judge.cli.options import pass_workspace, problem_argument
from judge.features.starting import is_others_problem, start_file
from judge.report.importing import print_created, print_started
from judge.storage.workspace import Workspace


@click.command("new")
@problem_argument("name", "PROBLEM")
@click.option(
    "--language",
    "-l",
    metavar="NAME",
    help="The file's language, such as cpp. By default that of your latest submission, or Python.",
)
@pass_workspace
def command(workspace: Workspace, name: str, language: str | None) -> None:
    """Start a solution to a problem, or a problem of your own.

    For a bundled or an archive's problem, such as boj/1260, it writes a starter file into the
    current folder, with the format of the input in a comment. So does --language for any problem.

    A new name makes a problem with a commented spec, a statement, a sample and a solution.
    Outside a workspace, the current folder then becomes one.
    """
    if is_others_problem(workspace, name) or language:
        print_started(start_file(workspace, name, language))
    else:
        from judge.features.importing.files import new_problem

        print_created(new_problem(workspace, name))
