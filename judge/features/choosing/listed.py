"""Every problem in one form, whether it is bundled, the workspace's or an archive's."""

import os
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from judge.model.errors import BadInput
from judge.model.levels import Level, level_of
from judge.model.problem import Problem
from judge.model.tags import Tag, tags_of
from judge.model.wording import Wording, wording_of
from judge.storage.archives.registry import Archive
from judge.storage.files import find_spec
from judge.storage.index import Entry
from judge.storage.workspace import Workspace


class Drawbacks(NamedTuple):
    """Why a problem is less good to practise on, the gravest first, so that it sorts."""

    cannot_be_judged: bool
    has_no_statement: bool
    has_only_samples: bool = False


class Listed(Struct, frozen=True):
    entry: Entry
    archive: Archive | None = None
    problem: Problem | None = None  # if it was read. Most archive problems are only in an index
    error: Wording = ""  # why it does not load

    @property
    def id(self) -> str:
        return self.entry.id

    @property
    def title(self) -> str:
        return self.problem.translated().title if self.problem else self.entry.title

    @property
    def number(self) -> str:
        return self.entry.number or self.entry.id.rpartition("/")[2]

    @property
    def names(self) -> tuple[str, ...]:
        return self.id, self.number, *(self.problem.titles if self.problem else [self.entry.title])

    @property
    def tags(self) -> tuple[Tag, ...]:
        return _narrow_first(self.entry.tags)

    @property
    def level(self) -> Level | None:
        return level_of(self.entry.level)

    @property
    def rank(self) -> int | None:
        return level.rank if (level := self.level) else None

    @property
    def drawbacks(self) -> Drawbacks:
        entry = self.entry
        if not self.archive:  # only loading its cases would tell, and its author gave it some
            return Drawbacks(bool(self.error), not entry.has_statement)
        has_hidden_cases = entry.has_reference and entry.has_inputs
        is_unusable = bool(self.error) or not entry.can_be_judged
        return Drawbacks(is_unusable, not entry.has_statement, not has_hidden_cases)

    def with_entry(self, **changes: Any) -> "Listed":
        return replace(self, entry=replace(self.entry, **changes))


def own_problems(workspace: Workspace) -> list[Listed]:
    """Returns the bundled problems and the workspace's."""
    folders = workspace.problem_folders().items()
    return [_read(workspace, Listed(Entry(slug, slug, "")), folder) for slug, folder in folders]


def archive_problems(workspace: Workspace) -> list[Listed]:
    """Returns the archives' problems, with what the workspace adds to them."""
    listed = {one.id: Listed(one, archive) for archive, one in workspace.catalogue.by_id.values()}
    for id, folder in _additions(workspace):
        if not (one := listed.get(id)):
            continue
        if find_spec(folder):
            listed[id] = _read(workspace, one)
        elif (folder / "statement.md").is_file():
            listed[id] = one.with_entry(has_statement=True)
    return list(listed.values())


def every_problem(workspace: Workspace) -> list[Listed]:
    return own_problems(workspace) + archive_problems(workspace)


def list_names(problems: Iterable[Listed]) -> list[str]:
    return sorted({name for one in problems for name, _ in one.entry.lists})


def _additions(workspace: Workspace) -> Iterator[tuple[str, Path]]:
    if not workspace.root:
        return
    home = workspace.root / "problems"
    for prefix in workspace.catalogue.prefixes:
        for folder, _, _ in os.walk(home / prefix):
            yield Path(folder).relative_to(home).as_posix(), Path(folder)


def _read(workspace: Workspace, listed: Listed, folder: Path | None = None) -> Listed:
    try:
        problem = workspace.describe(folder or workspace.locate(listed.id))
    except (BadInput, OSError) as error:
        return replace(listed, error=wording_of(error)).with_entry(has_reference=False)
    return replace(listed, problem=problem).with_entry(
        title=problem.title,
        source=problem.source,
        has_reference=bool(problem.reference),
        has_statement=bool(problem.statement),
        tags=problem.tags,
        level=problem.level,
        needs_checker=bool(problem.case_sources and problem.case_sources.needs_checker),
    )


@cache
def _narrow_first(spelled: tuple[str, ...]) -> tuple[Tag, ...]:
    """A row has room for few tags, and `BFS` says more than `graphs`."""
    return tuple(sorted(tags_of(spelled), key=lambda tag: tag.is_broad))
