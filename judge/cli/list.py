from functools import partial
from typing import Any

import click

from judge.cli.filters import filter_options
from judge.cli.options import json_option, pass_workspace
from judge.cli.output import Output
from judge.features.choosing.listing import list_problems
from judge.features.choosing.query import SORTS, STATES, Query
from judge.model.wording import tr
from judge.report.choosing import as_json, terminal
from judge.report.terminal.errors import print_error
from judge.storage.workspace import Workspace


@click.command("list")
@click.argument("words", metavar="[TEXT]...", nargs=-1)
@filter_options
@click.option("--unsolved", is_flag=True, help="Only those that you have not solved.")
@click.option("--state", type=click.Choice(STATES), help="Only those in this state.")
@click.option("--sort", type=click.Choice(SORTS), help="Order them by this.")
@click.option("--all", "shows_all", is_flag=True, help="Print every row, however many.")
@click.option("--tags", "by_topic", is_flag=True, help="Show the tags and your progress in each.")
@click.option("--lists", "by_list", is_flag=True, help="Show the lists and your progress in each.")
@json_option
@pass_workspace
def command(
    workspace: Workspace,
    words: tuple[str, ...],
    unsolved: bool,
    state: str | None,
    sort: str | None,
    shows_all: bool,
    by_topic: bool,
    by_list: bool,
    output: Output,
    **filters: Any,
) -> None:
    """List the problems, and which are solved.

    With TEXT or an option, it searches your archives too. TEXT may be a number, a title, an
    address, a tag or a level.
    """
    if (unsolved and state not in (None, "unsolved")) or (by_topic and by_list):
        both = ("--tags", "--lists") if by_topic and by_list else ("--unsolved", "--state")
        raise click.UsageError(tr("Use {one} or {other}, not both.", one=both[0], other=both[1]))
    state = "unsolved" if unsolved else state
    query = Query(text=" ".join(words).strip(), state=state or "", sort=sort or "", **filters)
    is_search = query != Query() or shows_all or by_topic or by_list
    found = list_problems(workspace, query if is_search else None)
    if found.history_error:
        print_error(found.history_error)
    if by_topic:
        output.show(found, as_json.topics_json, terminal.print_topics)
    elif by_list:
        output.show(found, as_json.lists_json, terminal.print_lists)
    else:
        most = terminal.FOUND_SHOWN if is_search and not shows_all else None
        to_terminal = partial(terminal.print_problems, is_search=is_search, most=most)
        output.show(found, as_json.problems_json, to_terminal)
