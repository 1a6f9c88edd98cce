"""Which problem a solution is for, where its path makes that plain."""

import os
import unicodedata
from functools import cache
from pathlib import Path

from judge.model.errors import BadInput
from judge.storage.archives.file_names import archive_id, names_baekjoon
from judge.storage.archives.recognise import is_archive_problem
from judge.storage.files import find_spec
from judge.storage.problems.pairs import has_cases, has_named_case
from judge.storage.workspace import Workspace


def problem_of(workspace: Workspace, file: Path) -> str:
    return Inference(workspace).problem_of(file)


def implied_problem(workspace: Workspace, file: Path) -> str | None:
    """Returns None unless the path names a problem that exists. Raises BadInput if it names two."""
    name = Inference(workspace).named_by(file)
    try:
        return name if name and workspace.locate(name) else None
    except BadInput:
        return None


class Inference:
    """Reads each folder once, however many files it is asked about."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._slugs = {_plain(slug): slug for slug in workspace.problem_folders()}
        self._is_problem = cache(_is_problem)
        self._has_cases = cache(has_cases)
        self._has_named_case = cache(has_named_case)

    def problem_of(self, file: Path) -> str:
        """Returns the file's problem as the user would type it: a slug or a folder."""
        if name := self.named_by(file):
            return name
        raise BadInput.saying(
            "its path does not say which problem it solves. Use: judge run PROBLEM FILE", file
        )

    def named_by(self, file: Path) -> str | None:
        workspace, slugs, absolute = self._workspace, self._slugs, file.absolute()
        if _plain(absolute.parent.name) in slugs and absolute.parent.parent.name == "solutions":
            return slugs[_plain(absolute.parent.name)]
        if workspace.root and absolute.is_relative_to(workspace.root / "solutions"):
            below = absolute.parent.relative_to(workspace.root / "solutions").as_posix()
            if workspace.catalogue.entry(below):
                return below
        for folder in absolute.parents[:4]:
            if self._is_problem(folder):
                return str(folder)
        if saved := workspace.catalogue.saved_in(absolute.parent):
            return saved
        # A few cases beside the file, or in the folder that `oj download` fills.
        for folder in (file.parent, file.parent / "test", file.parent / "cases"):
            if self._has_cases(folder):
                typed = str(folder) if folder == Path() or folder.is_absolute() else f"./{folder}"
                id = _known_archive_id(workspace, file)
                if id and self._has_named_case(folder):
                    raise BadInput.saying(
                        "may be for {id}, or for the cases beside it. Name the problem: "
                        "`judge run {id} FILE` or `judge run {folder} FILE`",
                        file,
                        id=id,
                        folder=typed,
                    )
                return id or typed
        for name in (absolute.stem, absolute.parent.name):
            if _plain(name) in slugs:
                return slugs[_plain(name)]
        named = archive_id(file, workspace.catalogue.entry)
        is_added = named and named.partition("/")[0] in workspace.catalogue.prefixes
        return named if named and (is_added or names_baekjoon(file)) else None


def _is_problem(folder: Path) -> bool:
    return os.access(folder, os.R_OK) and bool(find_spec(folder) or is_archive_problem(folder))


def _known_archive_id(workspace: Workspace, file: Path) -> str | None:
    id = workspace.catalogue.archives and archive_id(file, workspace.catalogue.entry)
    return id if id and workspace.catalogue.entry(id) else None


def _plain(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold().replace("_", "-")
