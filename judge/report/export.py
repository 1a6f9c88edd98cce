"""Reports what `export` wrote."""

import click

from judge.features.export.export import Export
from judge.model.wording import tr
from judge.report.as_json import Json
from judge.report.points import score
from judge.report.terminal import text


def print_export(export: Export) -> None:
    text.print_title(export.slug, text.counted(export.cases, "case"))
    rows = [(text.visible(one.name), one.path, score(one.points, None)) for one in export.variants]
    for one, row in zip(export.variants, text.aligned(rows, right=[2]), strict=True):
        click.echo(f"{text.badge(one.verdict)} {row}")
    for note in export.notes:
        text.say_wrapped(note, fg="yellow")
    text.say(tr("Wrote {page}", page=export.file))


def export_json(export: Export) -> Json:
    return {
        "problem": export.slug,
        "file": str(export.file),
        "cases": export.cases,
        "solutions": [
            {"name": one.name, "path": one.path, "verdict": one.verdict, "points": one.points}
            for one in export.variants
        ],
        "notes": list(map(str, export.notes)),
    }
