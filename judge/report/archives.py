"""Reports on the user's archives."""

from collections.abc import Sequence

import click

from judge.model.wording import tr
from judge.report.as_json import Json
from judge.report.terminal import text
from judge.report.terminal.errors import print_warning
from judge.storage.archives.lookup import ADD_BAEKJOON
from judge.storage.archives.registry import Archive, archives
from judge.storage.index import Scan

_BROKEN_SHOWN = 5


def print_indexed(done: str, archive: Archive, scan: Scan) -> None:
    for error in scan.broken[:_BROKEN_SHOWN]:
        print_warning(tr("left out: {error}", error=error))
    if more := len(scan.broken[_BROKEN_SHOWN:]):
        print_warning(tr("{more:,} more were left out. --json lists them.", more=more))
    example = min(scan.entries, key=lambda one: (not one.can_be_judged, not one.has_reference))
    held = text.counted(archive.problems, "problem")
    click.echo(f"{click.style(done, fg='green')} {text.bold(archive.name)}   {text.dim(held)}")
    if scan.skipped:
        skipped = tr("Skipped {count:,} that are SQL, or from other sites.", count=scan.skipped)
        text.say(skipped, indent=4, dim=True)
    find, run = text.column([tr("find"), tr("judge")])
    text.print_step(find, "judge list TEXT")
    if archive.kind != "lists":
        text.print_step(run, f"judge run {text.visible(example.id)} FILE")
    has_tests = any(one.kind == "programs" and "boj" in one.prefixes for one in archives())
    if "boj" in archive.prefixes and not has_tests:
        text.say(
            tr("For the tests of Baekjoon's problems: {command}", command=ADD_BAEKJOON), indent=4
        )


def print_archives(added: Sequence[Archive]) -> None:
    if not added:
        click.echo(
            tr(
                "No archive has been added. For Baekjoon's problems:\n  {add_baekjoon}",
                add_baekjoon=ADD_BAEKJOON,
            )
        )
    for archive in added:
        ids = text.visible(", ".join(f"{prefix}/" for prefix in archive.prefixes))
        held = text.counted(archive.problems, "problem")
        text.print_title(archive.name, tr("{problems} under {ids}", problems=held, ids=ids))
        text.say(archive.source, indent=4, dim=True)


def archive_json(archive: Archive) -> Json:
    return {
        "name": archive.name,
        "source": archive.source,
        "path": str(archive.path),
        "problems": archive.problems,
    }
