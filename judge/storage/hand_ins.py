"""Reads a class's hand-ins from a course site's zip, or from a folder, student by student."""

import posixpath
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from judge.folders import temporary_folder
from judge.model.errors import BadInput
from judge.model.source import Solution
from judge.model.wording import Wording, message
from judge.storage.class_folder import EMPTY, NO_LANGUAGE, unwrapped
from judge.storage.course_sites import Owned, Student, owners
from judge.storage.files import (
    MAX_DEPTH,
    TOO_DEEP,
    bounded_list,
    is_clutter,
    natural_key,
    without_byte_order_mark,
)
from judge.storage.languages import source_extensions
from judge.storage.placing import place, spelling
from judge.storage.sources import HEADERS, require_small
from judge.storage.zip_file import Unpacked, extract

MAX_INNER_ZIPS = 3  # one inside another, in a student's hand-in


class HandIn(Struct, frozen=True):
    student: Student
    programs: dict[str, Solution]  # by the problem's name. No two solutions have one name
    not_placed: dict[str, Wording]  # files, each with the reason


class HandIns(Struct, frozen=True):
    students: list[HandIn]
    not_placed: dict[str, Wording]  # the files that are no student's

    def programs(self, name: str) -> list[Solution]:
        return [one.programs[name] for one in self.students if name in one.programs]


def is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and not path.is_dir()


def read_hand_ins(path: Path, names: Sequence[str], *, needs_name: bool = False) -> HandIns:
    """`names` stand for the problems. With several, each file must name its own."""
    if not path.exists():
        raise BadInput.saying("no such file or folder", path)
    with temporary_folder() as folder:
        if is_zip(path):
            extract(path, folder / "all", name_encoding=None)
        home = _unzipped_home(folder / "all", names) if is_zip(path) else path
        top, strays = _by_student(home, len(names) > 1)
        students = sorted(top, key=lambda one: (natural_key(one.label), one.label))
        found = [_hand_in(one, top[one], names, needs_name or len(names) > 1) for one in students]
    if not found:
        raise BadInput.saying(
            "holds no hand-ins. Give the zip of Moodle or Canvas, or a folder for each student.",
            path,
        )
    return HandIns(found, dict.fromkeys(strays, message("belongs to no student")))


def _unzipped_home(folder: Path, names: Sequence[str]) -> Path:
    """Zipping a folder of students' files or zips puts that folder around them."""
    paths = _listed(folder)
    inside = [path for name, path in paths.items() if not _is_ignored(name)]
    if owners(list(paths)) or len(inside) != 1 or inside[0].is_symlink() or inside[0].is_file():
        return folder
    students = [
        path
        for name, path in _listed(inside[0]).items()
        if not _is_ignored(name) and (is_zip(path) or len(names) == 1)
    ]
    # What has only a problem's name is a part of one student's work.
    is_one_student = {spelling(path.stem) for path in students} & set(map(spelling, names))
    return inside[0] if len(students) > 1 and not is_one_student else folder


def _by_student(
    folder: Path, has_several: bool
) -> tuple[dict[Student, list[tuple[Owned, Path]]], list[str]]:
    """Also returns the names that are nobody's. A download may be wrapped in one more folder."""
    paths = _listed(folder)
    inside = [path for name, path in paths.items() if not _is_ignored(name)]
    if not owners(list(paths)):
        is_wrapper = len(inside) == 1 and inside[0].is_dir() and not inside[0].is_symlink()
        paths = _listed(
            inside[0] if is_wrapper and owners(list(_listed(inside[0]))) else unwrapped(folder)
        )
    owned = owners(list(paths)) or {
        name: _named_after_student(name, path)
        for name, path in paths.items()
        if not _is_ignored(name) and (path.is_dir() or is_zip(path) or not has_several)
    }
    top = defaultdict(list)
    for name, one in owned.items():
        top[one.student].append((one, paths[name]))
    return top, [name for name in paths if name not in owned and not _is_ignored(name)]


def _named_after_student(name: str, path: Path) -> Owned:
    return Owned(Student(name), "") if path.is_dir() else Owned(Student(Path(name).stem), name)


def _is_ignored(name: str) -> bool:
    """A sheet beside the students is the teacher's roster, or our own output."""
    return is_clutter(name) or name.lower().endswith(".csv")


def _listed(folder: Path) -> dict[str, Path]:
    """macOS stores Hangul decomposed, which a spreadsheet neither shows nor matches well."""
    paths = sorted(bounded_list(folder.iterdir(), folder))
    found: dict[str, Path] = {}
    for path in paths:
        name = unicodedata.normalize("NFC", path.name)
        found[path.name if name in found else name] = path
    return found


def _hand_in(
    student: Student, top: list[tuple[Owned, Path]], names: Sequence[str], needs_name: bool
) -> HandIn:
    with temporary_folder() as scratch:
        files = _Files(scratch)
        for owned, path in top:
            if owned.is_typed:
                files.left[owned.name] = message("was typed into the site, and is not a file")
            else:
                files.add(owned.name, path)
    placed = place(files.sources, names, needs_name=needs_name)
    programs = {
        name: replace(one, name=f"{student.label}/{one.name}")
        for name, one in placed.programs.items()
    }
    # A missing program may lie in a folder that was skipped.
    skipped = files.skipped if len(programs) < len(names) else []
    why = message("is a build folder or a virtual environment, which is not read")
    return HandIn(student, programs, placed.left | files.left | dict.fromkeys(skipped, why))


class _Files:
    """Reads one student's files. Their zips together have the limits of one zip."""

    def __init__(self, scratch: Path) -> None:
        self.sources: dict[str, bytes] = {}
        self.left: dict[str, Wording] = {}
        self.skipped: list[str] = []
        self._folders: Iterator[Path] = (scratch / str(number) for number in count())
        self._unpacked, self._bytes = Unpacked(), 0
        self._extensions = {*source_extensions(), *HEADERS}

    def add(self, name: str, path: Path, zips: int = 0) -> None:
        """Whatever is wrong with this file or folder, the others are still read."""
        try:
            self._add(name, path, zips)
        except BadInput as error:
            self.left[name or path.name] = error.message
        except OSError as error:
            why = message("cannot be read: {strerror}", strerror=error.strerror)
            self.left[name or path.name] = why

    def _add(self, name: str, path: Path, zips: int) -> None:
        if path.is_symlink():
            raise BadInput.saying("is a link, which is not followed")
        if path.is_dir():
            self._add_folder(name, path, zips)
        elif not path.is_file() or not (is_zip(path) or path.suffix.lower() in self._extensions):
            raise BadInput(NO_LANGUAGE)
        elif not is_zip(path):
            require_small([path], path, self._bytes)
            text = without_byte_order_mark(path.read_bytes())
            self._bytes += len(text)
            self.sources[self._unused(name)] = text
        elif zips < MAX_INNER_ZIPS:
            extract(path, folder := next(self._folders), None, self._unpacked)
            self._add_folder(name, folder, zips + 1)
        else:
            raise BadInput.saying("is a zip inside {count} other zips", count=MAX_INNER_ZIPS)

    def _add_folder(self, name: str, folder: Path, zips: int) -> None:
        if name.count("/") >= MAX_DEPTH:
            raise BadInput(TOO_DEEP)
        inside = {one: path for one, path in _listed(folder).items() if not is_clutter(one)}
        if not inside:
            raise BadInput(EMPTY)
        # An editor's project holds sources that Python's venv or CMake wrote.
        if name and inside.keys() & {"pyvenv.cfg", "CMakeCache.txt"}:
            self.skipped.append(name)
        else:
            for one, path in inside.items():
                self.add(posixpath.join(name, one), path, zips)

    def _unused(self, name: str) -> str:
        """Canvas lets a student hand in two files of one name."""
        others = (f"({number})/{name}" for number in count(2))
        return (
            next(one for one in others if one not in self.sources) if name in self.sources else name
        )
