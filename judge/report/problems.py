"""Prints the list of problems."""

import sys
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from msgspec.structs import asdict
from rich.text import Text

from judge.features.problems import ProblemList
from judge.model.limits import Limits, format_bytes, format_seconds
from judge.model.submission import ProblemStatus
from judge.model.wording import tr
from judge.report.archives import archive_json
from judge.report.as_json import Json, limits_json
from judge.report.show import console, new_table, summary_json, time_limit
from judge.report.submissions.history import score
from judge.report.terminal import text
from judge.storage.archives.lookup import ADD_BAEKJOON
from judge.storage.archives.registry import Archive
from judge.storage.index import Entry

_FOUND_SHOWN = 40
_TITLE_CELLS = 20  # a title is hard to read in a narrower column


def print_problems(found: ProblemList, *, is_search: bool) -> None:
    if found.problems or found.broken or found.in_archives:
        _print_rows(list(_rows(found)))
    else:
        console().print(tr("No problem matches."))
    for error in found.broken.values():
        console().print(text.visible(error), style="red", soft_wrap=True)
    note = partial(console().print, style="dim")
    if more := len(found.in_archives[_FOUND_SHOWN:]):
        note(tr("and {more:,} more. More words narrow it, and --json lists all.", more=more))
    for archive in () if is_search else found.archives:
        where = tr(
            "{held} in the archive {archive}. `judge list TEXT` searches them.",
            held=text.counted(archive.problems, "problem"),
            archive=archive.name,
        )
        note(where)
    if is_search and not found.archives:
        advice = tr(
            "To search Baekjoon's problems too:\n  {add_baekjoon}", add_baekjoon=ADD_BAEKJOON
        )
        note(advice, soft_wrap=True)


class _Row(NamedTuple):
    slug: str
    title: str
    time: str = ""
    memory: str = ""
    variants: str = ""
    status: Text = Text()


def _rows(found: ProblemList) -> Iterator[_Row]:
    for problem in found.problems:
        yield _Row(
            text.visible(problem.slug),
            text.visible(problem.translated().title),
            time_limit(problem),
            format_bytes(problem.limits.memory_bytes),
            str(len(problem.variants)),
            _status(found.statuses.get(problem.slug)),
        )
    for _, entry in found.in_archives[:_FOUND_SHOWN]:
        yield _Row(
            text.visible(entry.id),
            text.visible(entry.title) + ("" if entry.has_reference else " " + tr("(no reference)")),
            format_seconds(entry.cpu_s) if entry.cpu_s else "",
            format_bytes(entry.memory_bytes) if entry.memory_bytes else "",
            status=_status(found.statuses.get(entry.id)),
        )
    for slug in found.broken:
        yield _Row(text.visible(slug), "", status=Text(tr("broken"), style="red"))


def _print_rows(rows: list[_Row]) -> None:
    """Prints a table, or where that would leave the titles no room, a few lines for each row."""
    out, table = console(), new_table()
    table.add_column(tr("problem"), style="bold", no_wrap=True)
    table.add_column(tr("title"), overflow="fold")
    for heading in (tr("time"), tr("memory"), tr("variants")):
        table.add_column(heading, justify="right", no_wrap=True)
    if any(row.status for row in rows):
        table.add_column(tr("status"), no_wrap=True)
    for row in rows:
        table.add_row(*row[: len(table.columns)])
    full_width = out.measure(table, options=out.options.update_width(sys.maxsize)).maximum
    can_wrap = max(text.cells(row.title) for row in rows) - _TITLE_CELLS
    if full_width - max(can_wrap, 0) <= out.width:
        out.print(table)
        return
    for row in rows:
        out.print(
            Text("  ").join(filter(None, [Text(row.slug, "bold"), row.status])), soft_wrap=True
        )
        text.say_wrapped(row.title, indent=2)
        text.say_wrapped(", ".join(filter(None, [row.time, row.memory])), indent=2, dim=True)


def problems_json(found: ProblemList) -> Json:
    problems, broken, statuses = found.problems, found.broken, found.statuses
    listed = [
        *(summary_json(one) | _status_json(statuses.get(one.slug)) for one in problems),
        *(_entry_json(*one) | _status_json(statuses.get(one[1].id)) for one in found.in_archives),
        *({"problem": slug, "error": error} for slug, error in broken.items()),
    ]
    return {"problems": listed, "archives": list(map(archive_json, found.archives))}


def _status(status: ProblemStatus | None) -> Text:
    if not status:
        return Text()
    if status.solved:
        return Text(tr("solved"), style="bold green")
    return Text(f"{tr('tried')} {score(status.points, status.max_points)}".strip(), style="yellow")


def _status_json(status: ProblemStatus | None) -> Json:
    return asdict(status or ProblemStatus(0, False, None, None))


def _entry_json(archive: Archive, entry: Entry) -> Json:
    """Reads only the archive's index, which has no function and no variants."""
    limits = {"cpu_s": entry.cpu_s, "memory_bytes": entry.memory_bytes}
    return {
        "problem": entry.id,
        "title": entry.title,
        "source": entry.source,
        "limits": limits_json(Limits()) | limits,
        "function": None,
        "variants": [],
        "archive": archive.name,
        "has_reference": entry.has_reference,
    }
