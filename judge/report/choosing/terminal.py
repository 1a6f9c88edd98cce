"""Prints lists of problems, tags and lists, and suggestions."""

from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

import click

from judge.features.choosing.listed import Listed
from judge.features.choosing.listing import ProblemList
from judge.features.choosing.progress import Tally, by_list, by_topic
from judge.model.submission import ProblemStatus
from judge.model.tags import squeezed, tags_of
from judge.model.wording import tr
from judge.report.points import score
from judge.report.terminal import text
from judge.storage.archives.lookup import ADD_BAEKJOON

if TYPE_CHECKING:
    from judge.features.choosing.suggest import Suggestion

FOUND_SHOWN = 40
_ID_CELLS = 20  # a longer id gets a line of its own, since it must be whole to be typed
_TITLE_CELLS = 20  # a title is hard to read in a narrower column
_TAG_CELLS = 14
_GAPS_CELLS = 11  # between six columns, and one at the edge

_note = partial(text.say_wrapped, dim=True)


class _Row(NamedTuple):
    id: str
    level: str
    title: str
    tags: str
    has: str
    status: str


def print_problems(found: ProblemList, *, is_search: bool, most: int | None) -> None:
    shown = found.problems[:most]
    if shown:
        _print_rows([_row(one, found.statuses.get(one.id)) for one in shown])
        _note(tr("S: it has a statement. R: it has a reference."))
    else:
        text.say(tr("No problem matches."))
    for one in shown:
        if one.error:
            text.say(one.error, fg="red")
    if more := len(found.problems) - len(shown):
        _note(tr("and {more:,} more. Narrow it with --tag or --level, or use --all.", more=more))
    for archive in () if is_search else found.archives:
        where = tr(
            "{held} in the archive {archive}. `judge list TEXT` searches them.",
            held=text.counted(archive.problems, "problem"),
            archive=archive.name,
        )
        _note(where)
    if is_search and not found.archives:
        _advise_archive()


def print_topics(found: ProblemList) -> None:
    tallies = by_topic(found.problems, found.statuses).items()
    rows = [([tag.name, *{tag.english, tag.korean} - {tag.name}], one) for tag, one in tallies]
    _print_tallies(tr("tag"), rows, tr("No problem here has a tag."))


def print_lists(found: ProblemList) -> None:
    tallies = by_list(found.problems, found.statuses).items()
    rows = [([name, *_topic_of(name)], one) for name, one in tallies]
    _print_tallies(tr("ordered list"), rows, tr("No problem here is in a list."))


def print_suggestions(suggestions: "list[Suggestion]", *, has_archives: bool) -> None:
    for suggestion in suggestions:
        row = _row(suggestion.problem, None)
        facts = [row.level, "" if suggestion.problem.entry.has_statement else tr("no statement")]
        text.print_title(row.id, row.title, text.dim(", ".join(filter(None, facts))))
        text.say_wrapped(suggestion.why, indent=4)
    if suggestions:
        click.echo()
        _note(tr("Read one with `judge show {id}`.", id=suggestions[0].problem.id))
    else:
        text.say_wrapped(tr("No unsolved problem that can be judged is left here."))
        if not has_archives:
            _advise_archive()


def _topic_of(list_name: str) -> list[str]:
    names = (tag.name for tag in tags_of([list_name]))
    return [name for name in names if squeezed(name) != squeezed(list_name)]


def _advise_archive() -> None:
    advice = tr("To search Baekjoon's problems too:\n  {add_baekjoon}", add_baekjoon=ADD_BAEKJOON)
    click.secho(advice, dim=True)


def _row(one: Listed, status: ProblemStatus | None) -> _Row:
    return _Row(
        text.visible(one.id),
        text.clipped(text.visible(one.level.name), _TAG_CELLS) if one.level else "",
        text.visible(one.title),
        text.visible(", ".join(tag.name for tag in one.tags)),
        f"{'S' if one.entry.has_statement else '-'} {'R' if one.entry.has_reference else '-'}",
        click.style(tr("broken"), fg="red") if one.error else _status(status),
    )


def _status(status: ProblemStatus | None) -> str:
    if not status:
        return ""
    if status.solved:
        return click.style(tr("solved"), fg="green", bold=True)
    tried = f"{tr('tried')} {score(status.points, status.max_points)}"
    return click.style(tried.strip(), fg="yellow")


def _print_rows(rows: list[_Row]) -> None:
    """Prints a table, or where that would leave the titles no room, a few lines for each row."""
    names = tr("problem"), tr("level"), tr("title"), tr("tags"), tr("has"), tr("status")
    columns = zip(names, zip(*rows, strict=True), strict=True)
    heading = _Row(*(name if any(cells) else "" for name, cells in columns))
    table = [heading, *rows]
    id_cells = _widest(row.id for row in table if text.cells(row.id) <= _ID_CELLS)
    whole = [row.level for row in table], [row.has for row in table], [row.status for row in table]
    room = text.terminal_width() - id_cells - sum(map(_widest, whole)) - _GAPS_CELLS
    if room < _TITLE_CELLS:
        _print_stacked(rows)
        return
    tag_cells = min(_widest(row.tags for row in table), _TAG_CELLS)
    title_cells = min(_widest(row.title for row in table), max(room - tag_cells, _TITLE_CELLS))
    lines = text.aligned(
        (
            row.level,
            text.clipped(row.title, title_cells),
            text.dim(text.clipped(row.tags, room - title_cells)) if room - title_cells > 4 else "",
            row.has,
            row.status,
        )
        for row in table
    )
    click.secho(click.unstyle(text.beside(heading.id, id_cells, lines[:1])), dim=True)
    for row, line in zip(rows, lines[1:], strict=True):
        click.echo(text.beside(text.bold(row.id), id_cells, [line]))


def _print_stacked(rows: list[_Row]) -> None:
    for row in rows:
        click.echo(f"{text.bold(row.id)}  {row.status}".rstrip())
        text.say_wrapped(row.title, indent=2)
        _note(", ".join(filter(None, [row.has, row.level, row.tags])), indent=2)


def _widest(cells: Iterable[str]) -> int:
    return max(map(text.styled_cells, cells), default=0)


def _print_tallies(heading: str, rows: list[tuple[list[str], Tally]], if_none: str) -> None:
    """Each row has a name, and perhaps the same in the other language."""
    if not rows:
        text.say(if_none)
        return
    table = [(tr("solved"), tr("problems"), heading)]
    for (name, *others), one in rows:
        names = f"{text.visible(name)}  {text.dim(', '.join(others))}"
        table.append((f"{one.solved:,}", f"{one.problems:,}", names))
    first, *lines = text.aligned(table, right=(0, 1))
    click.echo("\n".join([text.dim(first), *lines]))
