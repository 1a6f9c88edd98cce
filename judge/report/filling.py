"""What `judge gen` wrote."""

import click

from judge.lab.fill import Change, Filling
from judge.model.limits import format_bytes
from judge.report import text
from judge.report.as_json import Json, judgement_json
from judge.report.failure import print_failure

_NOTES = {
    "kept": "a case that was written or edited by hand has this name",
    "duplicate": "left out: another case has the same input",
}


def print_filling(filling: Filling) -> None:
    folder = text.dim(text.visible(text.short_path(filling.folder)))
    click.echo(f"{click.style(text.visible(filling.slug), bold=True)}   {folder}")
    if filling.failure and filling.failure.first_failure:
        name = text.visible(filling.failure.solution.name)
        click.echo(
            f"Nothing was written: {name} fails a generated case, so its answer is in doubt."
        )
        print_failure(filling.failure.first_failure)
    width = max((text.cells(change.name) for change in filling.changes), default=0)
    for change in filling.changes:
        state = click.style(f"{change.state:<9}", fg="yellow" if change.state == "kept" else None)
        click.echo(f"  {state}  {text.padded(change.name, width)}  {text.dim(_note(change))}")
    for warning in filling.warnings:
        click.echo(f"  {click.style('warning', fg='yellow')}    {text.visible(warning)}")
    if not filling.failure:
        witnesses = text.visible(", ".join(filling.checked_by)) or "no other solution"
        click.echo(text.dim(f"  cross-checked by {witnesses}"))
    click.echo()


def filling_json(filling: Filling) -> Json:
    return {
        "problem": filling.slug,
        "ok": filling.failure is None,
        "cases": [
            {"name": change.name, "state": change.state, "on_demand": change.on_demand}
            for change in filling.changes
        ],
        "warnings": filling.warnings,
        "failure": filling.failure and judgement_json(filling.failure),
    }


def _note(change: Change) -> str:
    if change.state in _NOTES or change.state == "removed":
        return _NOTES.get(change.state, "")
    return format_bytes(change.input_bytes) + (", built on demand" if change.on_demand else "")
