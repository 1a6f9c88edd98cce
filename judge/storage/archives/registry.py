"""The archives that the user has added: a folder for each, in the user's data folder."""

import time
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from judge.folders import atomic_folder, atomic_writer, remove_at_once
from judge.model.errors import BadInput, suggestion
from judge.storage.archives.recognise import if_unambiguous
from judge.storage.index import Contents, Entry, Kind, Scan

FORMAT = 3
CLONE = "clone"
_RECORD, _INDEX, _CONTENTS = "archive.json", "index.json", "contents.json"

Stored = TypeVar("Stored")


class Archive(Struct, frozen=True):
    name: str
    source: str  # an absolute path, or a git URL
    is_clone: bool
    problems: int
    prefixes: tuple[str, ...]  # the first parts of its ids, such as `boj`
    format: int = FORMAT
    added_at: float = 0.0  # seconds since 1970
    kind: Kind = "programs"
    indexed_at: float = 0.0  # by which a running server notices an update

    @property
    def path(self) -> Path:
        return archives_folder() / self.name / CLONE if self.is_clone else Path(self.source)

    def entries(self) -> list[Entry]:
        entries = _read(archives_folder() / self.name / _INDEX, list[Entry])
        if self.format == 1 and "leetcode" in self.prefixes:  # it may hold internal numbers
            return [replace(entry, number=if_unambiguous(entry.number)) for entry in entries]
        return entries

    def contents(self, place: str) -> Contents:
        every = _read(archives_folder() / self.name / _CONTENTS, dict[str, msgspec.Raw])
        return msgspec.json.decode(every.get(place, b"{}"), type=Contents)


def archives_folder() -> Path:
    from platformdirs import user_data_path

    return user_data_path("judge") / "archives"


def archive_names() -> list[str]:
    records = archives_folder().glob(f"[!.]*/{_RECORD}")
    return sorted(record.parent.name for record in records)


def archives() -> list[Archive]:
    """Returns the archives, oldest first."""
    return sorted(map(archive_named, archive_names()), key=lambda archive: archive.added_at)


def archive_named(name: str) -> Archive:
    path = folder_of(name) / _RECORD
    archive = _read(path, Archive)
    if archive.format > FORMAT:
        raise BadInput.saying("this judge reads format {format}. Upgrade it.", path, format=FORMAT)
    return archive


def folder_of(name: str) -> Path:
    if name not in archive_names():
        raise BadInput.saying(
            "there is no archive '{name}'. {suggestion}",
            name=name,
            suggestion=suggestion(name, archive_names()),
        )
    return archives_folder() / name


def adding(name: str) -> AbstractContextManager[Path]:
    """Gives a folder to fill. It becomes the archive if the block succeeds, or else is removed."""
    if name.casefold() in map(str.casefold, archive_names()):
        raise BadInput.saying(
            "there is already an archive '{name}'. Use `judge archive update "
            "{name}`, or choose another --name.",
            name=name,
        )
    return atomic_folder(archives_folder() / name)


def write_archive(folder: Path, archive: Archive, scan: Scan) -> Archive:
    ids = {entry.id for entry in scan.entries}
    prefixes = tuple(sorted({id.partition("/")[0] for id in ids}))
    archive = replace(archive, problems=len(ids), prefixes=prefixes, format=FORMAT)
    archive = replace(archive, kind=scan.kind, indexed_at=time.time())
    files = {_CONTENTS: scan.contents, _INDEX: scan.entries, _RECORD: archive}
    for name, content in [(name, msgspec.json.encode(value)) for name, value in files.items()]:
        with atomic_writer(folder / name) as file:
            file.write(content)
    return archive


def remove_archive(name: str) -> None:
    """Removes only our own folder. A user's folder that was added as an archive stays as it is."""
    remove_at_once(folder_of(name))


def _read(path: Path, kind: type[Stored]) -> Stored:
    try:
        return msgspec.json.decode(path.read_bytes(), type=kind)
    except (msgspec.DecodeError, FileNotFoundError) as error:
        raise BadInput.saying(
            "is damaged: {error}. Run `judge archive remove {parent}`, and add it again.",
            path,
            error=error,
            parent=path.parent.name,
        ) from None
