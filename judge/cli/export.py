from pathlib import Path

import click

from judge.cli.options import problem_argument
from judge.cli.output import Output
from judge.cli.session import pass_session
from judge.features.export.export import export
from judge.features.session import Session
from judge.locale import LANGUAGES, translator
from judge.report.export import export_json, print_export


@click.command("export")
@problem_argument()
@click.argument("file", metavar="FILE.zip", type=click.Path(dir_okay=False, path_type=Path))
@click.option(
    "--without",
    metavar="NAME",
    multiple=True,
    help="Leave out a variant, the statement, or a key that a package cannot hold.",
)
@click.option("--force", is_flag=True, help="Replace the file if it exists.")
@pass_session
def command(
    session: Session,
    output: Output,
    problem_name: str,
    file: Path,
    without: tuple[str, ...],
    force: bool,
) -> None:
    """Write a problem as an ICPC package.

    DOMjudge, Kattis and judge itself read it. Each variant is first judged in the package.
    """
    translators = {language: translator(language) for language in LANGUAGES}
    done = export(session, problem_name, file, translators, without, force=force)
    output.show(done, export_json, print_export)
