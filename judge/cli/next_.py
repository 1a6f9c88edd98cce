from contextlib import nullcontext
from functools import partial
from typing import Any

import click

from judge.cli.filters import filter_options
from judge.cli.options import json_option, pass_workspace
from judge.cli.output import Output
from judge.features.choosing.query import Query
from judge.features.choosing.suggest import next_problems
from judge.model.wording import in_english
from judge.report.choosing.as_json import suggestions_json
from judge.report.choosing.terminal import print_suggestions
from judge.storage.workspace import Workspace


@click.command("next")
@filter_options
@json_option
@pass_workspace
def command(workspace: Workspace, output: Output, **filters: Any) -> None:
    """Suggest a few problems to solve, each with its reason."""
    with in_english() if output.as_json else nullcontext():  # since a reason names a topic
        suggestions = next_problems(workspace, Query(**filters))
    has_archives = bool(workspace.catalogue.archives)
    output.show(
        suggestions, suggestions_json, partial(print_suggestions, has_archives=has_archives)
    )
