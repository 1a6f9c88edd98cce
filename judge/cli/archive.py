from pathlib import Path

import click

from judge.cli.options import given_input, input_option, json_option, problem_argument
from judge.cli.output import Output
from judge.cli.session import pass_session
from judge.features.archives import Indexed, add_archive, remove_archive, update_archive
from judge.features.session import Session
from judge.model.wording import tr
from judge.report.archives import archive_json, print_archives, print_indexed
from judge.report.terminal.text import say, short_path
from judge.storage.archives.registry import archive_names, archives


@click.group("archive")
def command() -> None:
    """Use a collection of problems, such as Baekjoon's.

    Archives are kept for you, not for one workspace, and are never written to.
    """


@command.command("add")
@click.argument("source")
@click.option("--name", help="What to call it. [default: from SOURCE]")
@json_option
def add(source: str, name: str | None, output: Output) -> None:
    """Add a git URL, a folder or a file.

    \b
    For Baekjoon and KOI:
      judge archive add https://github.com/testcase-ac/testcase-ac

    A folder that BaekjoonHub or LeetHub saved brings statements, levels, tags and solutions.
    """
    with output.progress as progress:
        added = add_archive(source, name, progress)
    _report(tr("Added"), [added], output)


@command.command("list")
@json_option
def list_(output: Output) -> None:
    """List the archives."""
    if output.as_json:
        output.json({"archives": list(map(archive_json, archives()))})
    else:
        print_archives(archives())


@command.command("update")
@click.argument("names", metavar="[NAME]...", nargs=-1)
@json_option
def update(names: tuple[str, ...], output: Output) -> None:
    """Fetch what is new, and read the problems again. With no NAME: all."""
    with output.progress as progress:
        updated = [update_archive(name, progress) for name in names or archive_names()]
    if not (updated or output.as_json):
        print_archives([])
    _report(tr("Updated"), updated, output)


@command.command("remove")
@click.argument("name")
@json_option
def remove(name: str, output: Output) -> None:
    """Forget an archive. A clone is deleted; a folder of yours is left as it is."""
    remove_archive(name)
    if output.as_json:
        output.json({"removed": name})
    else:
        click.echo(tr("Removed {name}", name=name))


@command.command("set-aside")
@problem_argument()
@click.option("--case", metavar="NAME", help="Take the input of one of the problem's cases.")
@input_option("Read the input from this file. A function's arguments may be JSON.")
@pass_session
def set_aside_(
    session: Session, output: Output, problem_name: str, case: str | None, input_path: Path | None
) -> None:
    """Stop judging on an input that is invalid, or where the reference is wrong."""
    from judge.cases.chosen import InputChoice
    from judge.features.set_aside import set_aside

    if (case is None) == (input_path is None):
        raise click.UsageError(tr("Give either --case or --input."))
    choice = InputChoice(input_path and given_input(input_path), case)
    path = set_aside(session, problem_name, choice)
    output.progress.clear()
    if output.as_json:
        output.json({"listed_in": str(path)})
    else:
        say(tr("Set aside. To bring it back, delete its line in {path}.", path=short_path(path)))


def _report(done: str, indexed: list[Indexed], output: Output) -> None:
    if output.as_json:
        documents = [
            archive_json(one.archive) | {"left_out": one.scan.broken, "skipped": one.scan.skipped}
            for one in indexed
        ]
        output.json({"archives": documents})
    else:
        for one in indexed:
            print_indexed(done, one.archive, one.scan)
