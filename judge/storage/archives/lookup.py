"""Finds a problem of the added archives by its id, number or title."""

import os
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from judge.model.errors import BadInput
from judge.model.problem import Problem
from judge.storage.archives import registry
from judge.storage.archives.joining import Layer, in_order, joined_entry, joined_problem
from judge.storage.archives.registry import Archive
from judge.storage.archives.saved_heading import heading_of, readme_in
from judge.storage.index import Entry, Kind, Scan

ADD_BAEKJOON = "judge archive add https://github.com/testcase-ac/testcase-ac"


class Catalogue:
    """Reads an index only when it is needed, and once."""

    def __init__(self, scan: Callable[[Path, str], Scan]) -> None:
        self._scan = scan
        self.archives = registry.archives()
        self.prefixes = self._prefixes_of("programs", "saved")

    @cached_property
    def by_id(self) -> dict[str, Layer]:
        """Each problem's joined entry, with the archive of its first layer."""
        return {id: (layers[0][0], joined_entry(layers)) for id, layers in self._layers.items()}

    @cached_property
    def _layers(self) -> dict[str, list[Layer]]:
        found: dict[str, list[Layer]] = {}
        for archive in map(self._up_to_date, in_order(self.archives)):
            for entry in archive.entries():
                id = _folded(entry.id)
                if archive.kind != "lists" or id in found:
                    found.setdefault(id, []).append((archive, entry))
        return found

    def joined(self, problem: Problem) -> Problem:
        """Adds what the other layers of its id bring."""
        return joined_problem(problem, self._layers.get(_folded(problem.slug), []))

    def saved_in(self, folder: Path) -> str | None:
        """Returns the id of the README there, if a saved folder that has it was added."""
        is_any = any(archive.kind == "saved" for archive in self.archives)
        if not (is_any and (readme := readme_in(folder)) and (heading := heading_of(readme))):
            return None
        layers = self._layers.get(_folded(heading.id), [])
        return heading.id if any(archive.kind == "saved" for archive, _ in layers) else None

    def entry(self, id: str) -> Entry | None:
        found = self._find(id)
        return found[1] if found else None

    def locate(self, typed: str) -> Path | None:
        """Returns the path for an id, or None for other text. A bare number is a Baekjoon id."""
        id = f"boj/{typed}" if typed.isdecimal() and "boj" in self.prefixes else typed
        prefix = _folded(id).partition("/")[0]
        if found := self._find(id):
            archive, entry = found
            if not archive.path.exists():
                raise BadInput.saying(
                    "the archive '{archive}' is no longer here. Run `judge archive "
                    "remove {archive}`, and add it again.",
                    archive.path,
                    archive=archive.name,
                )
            place = archive.path / entry.place
            if archive.path.is_dir() and not (place.exists() or place.parent.is_file()):
                raise BadInput.saying(
                    "{id} is no longer in its archive. Run `judge archive update`.", id=entry.id
                )
            return place
        if "/" in id and prefix in {"boj", "koi"} - self._prefixes_of("programs"):
            raise BadInput.saying(
                "no archive has been added for {id}. Run: {add_baekjoon}",
                id=id,
                add_baekjoon=ADD_BAEKJOON,
            )
        if "/" in id and prefix in map(_folded, self.prefixes):
            if prefix == "leetcode" and id.rpartition("/")[2].isdecimal():
                raise BadInput.saying(
                    "no archive has {id}. Files of LeetCodeDataset before version 0.3 lack most of "
                    "the site's numbers, so try its title: `judge list TEXT`.",
                    id=id,
                )
            raise BadInput.saying(
                "no archive has {id}. `judge list TEXT` searches numbers and titles.", id=id
            )
        return None

    def id_at(self, path: Path) -> str | None:
        for archive in self.archives:
            if path.absolute().is_relative_to(archive.path):
                place = path.absolute().relative_to(archive.path).as_posix()
                own = (entry for home, entry in self.by_id.values() if home.name == archive.name)
                if id := next((entry.id for entry in own if entry.place == place), None):
                    return id
        return None

    def below(self, typed: str) -> list[Path]:
        """Returns the problems of the archive named `typed`, or whose ids start with `typed/`."""
        start = _folded(typed) + "/"
        return [
            archive.path / entry.place
            for id, (archive, entry) in self.by_id.items()
            if id.startswith(start) or any(home.name == typed for home, _ in self._layers[id])
        ]

    def _up_to_date(self, archive: Archive) -> Archive:
        """An older judge's index lacks tags and levels, so it is made again if it can be."""
        folder = registry.archives_folder() / archive.name
        if archive.format < registry.FORMAT and os.access(folder, os.W_OK):
            with suppress(BadInput, OSError):
                found = self._scan(archive.path, archive.name)
                return registry.write_archive(folder, archive, found)
        return archive

    def _prefixes_of(self, *kinds: Kind) -> set[str]:
        return {prefix for one in self.archives if one.kind in kinds for prefix in one.prefixes}

    def _find(self, id: str) -> Layer | None:
        prefix, _, rest = _folded(id).partition("/")
        if prefix not in map(_folded, self.prefixes):
            return None
        by_number = (
            one
            for key, one in self.by_id.items()
            if rest and one[1].number == rest and key.startswith(f"{prefix}/")
        )
        return self.by_id.get(_folded(id)) or next(by_number, None)


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold().replace("\\", "/").strip("/ ")
