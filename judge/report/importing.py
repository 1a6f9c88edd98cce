"""Reports what `new`, `import` and `listen` made, and what to do next."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

import click

from judge.cases.obstacle import why_no_verdict
from judge.model.wording import Wording, joined, tr
from judge.report.as_json import Json
from judge.report.terminal import text
from judge.report.terminal.commands import shell_word
from judge.storage.importers.create import Created

if TYPE_CHECKING:
    from judge.features.starting import Started


def print_created(created: Created, progress: str = "") -> None:
    name = text.bold(created.slug)
    title = "" if created.title == created.slug else f"{text.visible(created.title)}, "
    facts = title + tr(
        "{cases} in {folder}",
        cases=text.counted(created.cases, "case"),
        folder=_relative(created.folder),
    )
    click.echo(f"{click.style(tr('Added'), fg='green')} {progress}{name}   {text.dim(facts)}")
    for note in created.notes:
        text.print_step(tr("note"), click.style(text.visible(note), fg="yellow"))
    text.print_step(tr("edit"), _relative(created.solution))
    words = created.slug, os.path.relpath(created.solution)
    text.print_step(tr("then"), f"judge run {' '.join(map(shell_word, words))}")


def print_started(started: "Started") -> None:
    problem, file = started.problem.translated(), os.path.relpath(started.file)
    name, title = text.bold(text.visible(problem.slug)), text.dim(text.visible(problem.title))
    click.echo(f"{click.style(tr('Started'), fg='green')} {name}   {title}")
    if obstacle := why_no_verdict(problem):
        note = joined(" ", [obstacle.reason, obstacle.advice])
        text.print_step(tr("note"), click.style(text.visible(note), fg="yellow"))
    text.print_step(tr("read"), f"judge show {shell_word(problem.slug)}")
    text.print_step(tr("edit"), text.visible(file))
    words = [file] if started.names_problem else [problem.slug, file]
    text.print_step(tr("then"), f"judge run {' '.join(map(shell_word, words))}")


def print_refusal(reason: Wording, progress: str = "") -> None:
    label = click.style(tr("Refused"), fg="red")
    click.echo(f"{label} {progress}{text.visible(reason)}", err=True)


def created_json(created: Created) -> Json:
    return {
        "problem": created.slug,
        "title": created.title,
        "folder": str(created.folder),
        "cases": created.cases,
        "solution": str(created.solution),
        "notes": created.notes,
    }


def _relative(path: Path) -> str:
    return text.visible(os.path.relpath(path))
