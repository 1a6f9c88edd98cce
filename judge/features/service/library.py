"""The problems that are served. Each is loaded and prepared once, and again when it changes."""

import os
import shutil
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property, lru_cache
from pathlib import Path

from msgspec.structs import replace

from judge.features.choosing.listed import Listed, every_problem
from judge.features.prepare.problem import prepare_to_watch
from judge.features.session import Session
from judge.features.show import problem_to_show
from judge.features.submissions.prepared import Prepared
from judge.judging.programs import Judge
from judge.model.data import version_of
from judge.model.errors import BadInput
from judge.model.limits import Limits
from judge.model.problem import Problem
from judge.model.progress import OnProgress, no_progress
from judge.model.source import Language, Solution
from judge.storage.archives.registry import archives
from judge.storage.files import without_byte_order_mark
from judge.storage.found import found_folder, read_found
from judge.storage.languages import PACKAGE_LANGUAGES
from judge.storage.workspace import Workspace

_KEPT_PROBLEMS = 128
_TITLE_S = 5  # for this long, a list may show a title that has changed
_LISTED_S = 60


class _Loaded:
    """One version of a problem."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.prepared: Prepared | None = None
        self.preparing = threading.Lock()

    def is_intact(self) -> bool:
        """Many cases lie in the cache, which may be cleared or damaged."""
        if self.prepared and self.prepared.judge.has_changed():
            return False
        if (found := self.problem.found) is not None and found != read_found(
            found_folder(self.problem)
        ):
            return False
        cases = self.problem.samples if self.prepared else self.problem.cases
        files = (data for case in cases for data in (case.input, case.answer))
        return None not in map(version_of, files)


class _Shelved:
    """What is known of the problem at one location."""

    def __init__(self) -> None:
        self.loading = threading.Lock()
        self.places: set[Path] = set()  # where its files may lie
        self.version: int | None = None  # of those files
        self.checked_at = 0.0
        self.loaded: _Loaded | None = None  # the last version that did load
        self.fault: BadInput | None = None  # why the files do not load now


class Library:
    """With `keeps_last_good`, a problem whose files stop loading is served as it last was."""

    def __init__(self, session: Session, *, keeps_last_good: bool = False) -> None:
        self._session, self._keeps_last_good = session, keeps_last_good
        self._shelved = lru_cache(_KEPT_PROBLEMS)(lambda location: _Shelved())
        self._listed = lru_cache(1)(self._read_listed)

    @property
    def workspace(self) -> Workspace:
        return self._session.workspace

    def session(self, on_progress: OnProgress = no_progress) -> Session:
        return replace(self._session, on_progress=on_progress)

    def refresh(self) -> None:
        """Notices a new archive, and a workspace that an import has just made."""
        now = Workspace.around(self.workspace.start)
        if now != self.workspace or archives() != self.workspace.catalogue.archives:
            self._session = replace(self._session, workspace=now)
            self._shelved.cache_clear()

    def listed(self, locations: frozenset[str]) -> list[Listed]:
        """Returns those that load. A whole class asks for the same, so it is read once a minute."""
        return self._listed(locations, time.monotonic() // _LISTED_S)

    def _read_listed(self, locations: frozenset[str], period: float) -> list[Listed]:
        problems = every_problem(self.workspace)
        return [one for one in problems if one.id in locations and not one.error]

    def location_of(self, name: str) -> str | None:
        """Accepts a slug or an archive's id, but no path, since names come from the network."""
        if name in self.workspace.problem_folders():
            return name
        entry = self.workspace.catalogue.entry(f"boj/{name}" if name.isdecimal() else name)
        return entry.id if entry else None

    def problem(self, location: str) -> Problem:
        return self._current(location).problem

    def fault(self, location: str) -> BadInput | None:
        """Returns why the problem's files do not load as they are now."""
        try:
            return self._checked(location).fault
        except BadInput as error:
            return error

    def load_own(self) -> None:
        """Loads the workspace's problems, so that each has a good version before it is edited."""
        folders = self.workspace.problem_folders().items()
        own = [slug for slug, folder in folders if folder.parents[1] == self.workspace.root]
        for slug in own[:_KEPT_PROBLEMS]:
            self.title(slug)

    def title(self, location: str) -> str:
        shelved = self._shelved(location)
        if shelved.loaded and time.monotonic() < shelved.checked_at + _TITLE_S:
            return shelved.loaded.problem.translated().title
        try:
            return self.problem(location).translated().title
        except (BadInput, OSError):
            return location

    def prepared(self, location: str, on_progress: OnProgress) -> Prepared:
        loaded = self._current(location)
        with loaded.preparing:
            if not loaded.prepared or not loaded.prepared.suite.is_whole:
                loaded.prepared = Prepared(self.session(on_progress), loaded.problem)
            return loaded.prepared

    def judge_for_samples(self, location: str, on_progress: OnProgress) -> Judge:
        """Returns a judge without waiting for cases, unless the time limit must be derived."""
        problem = self.problem(location)
        if problem.timing:  # which two threads must not derive at once
            return self.prepared(location, on_progress).judge
        return prepare_to_watch(self.session(on_progress), problem, needs_suite=False)

    @cached_property
    def languages(self) -> dict[str, Language]:
        return {
            language.name: language
            for language in self._session.runner.options.languages
            if language not in PACKAGE_LANGUAGES and any(map(shutil.which, language.tool))
        }

    def limits(self, problem: Problem, language: str) -> Limits:
        """Returns those that apply to the language, as `--python` may make Python mean PyPy."""
        if language == "python" and "pypy" in problem.allowances:
            toolchain = self._session.runner.builder.toolchain(self.languages[language])
            language = "pypy" if toolchain.is_pypy else language
        return problem.limits_for(language)

    def solution(self, language: str, code: bytes, user: str = "") -> Solution:
        """Makes a solution as if it were read from a file like `main.py` in its author's folder."""
        entry = f"main{self.languages[language].extensions[0]}"
        files = {entry: without_byte_order_mark(code)}
        solution = Solution(f"{user}/{entry}" if user else entry, files, entry)
        is_usual = self.language_of(solution) == language
        return solution if is_usual else replace(solution, language=language)

    def language_of(self, solution: Solution) -> str:
        return self._session.runner.builder.language_of(solution).name

    def _current(self, location: str) -> _Loaded:
        shelved = self._checked(location)
        if (fault := shelved.fault) and not (self._keeps_last_good and shelved.loaded):
            raise fault
        assert shelved.loaded
        return shelved.loaded

    def _checked(self, location: str) -> _Shelved:
        shelved = self._shelved(location)
        with shelved.loading:
            is_same = shelved.version == _version(shelved.places) and not shelved.fault
            if not (is_same and shelved.loaded and shelved.loaded.is_intact()):
                self._load(location, shelved)
            shelved.checked_at = time.monotonic()
        return shelved

    def _load(self, location: str, shelved: _Shelved) -> None:
        if self.location_of(location) != location:
            raise BadInput.saying("there is no problem '{location}'", location=location)
        path = self.workspace.locate(location)
        roots = {self.workspace.root or self.workspace.start, path.absolute().parents[1]}
        parts = ("problems", "solutions", "testcases")
        places = {path, *(root / part / location for root in roots for part in parts)}
        version = _version(places)
        try:
            shelved.loaded, shelved.fault = _Loaded(problem_to_show(self.workspace, location)), None
        except BadInput as error:
            shelved.fault = error
            if shelved.loaded and not shelved.loaded.is_intact():  # so it is prepared again
                shelved.loaded = _Loaded(shelved.loaded.problem)
        shelved.places, shelved.version = places, version


def _version(places: Iterable[Path]) -> int:
    return hash(frozenset(one for place in places for one in _versions(place)))


def _versions(place: Path) -> Iterator[tuple[str, int, int]]:
    below = (os.path.join(folder, name) for folder, _, names in os.walk(place) for name in names)
    for path in [str(place)] if place.is_file() else below:
        with suppress(OSError):
            status = os.stat(path)
            yield path, status.st_size, status.st_mtime_ns
