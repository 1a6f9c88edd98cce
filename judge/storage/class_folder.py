"""Finds the files that the user asked to submit: some by name, or all below a folder."""

import os
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from judge.model.errors import BadInput
from judge.model.problem import Problem
from judge.model.source import Solution
from judge.model.wording import Wording, message
from judge.storage.files import MAX_DEPTH, TOO_DEEP, bounded_list, is_clutter, natural_key
from judge.storage.languages import source_extensions
from judge.storage.one_program import is_one_program
from judge.storage.sources import read_program, read_solution
from judge.storage.workspace import Workspace, variant_at

EMPTY = message("is an empty folder")
NO_LANGUAGE = message("is in no language that judge knows")


class StudentFile(Struct, frozen=True):
    name: str  # no other has it
    path: Path
    solution: Solution | None = None  # None: found in a folder, and read only when its turn comes
    refusal: Wording = ""  # why it cannot be judged

    def read(self) -> Solution:
        if self.refusal:
            raise BadInput(self.refusal, self.path)
        return replace(self.solution or _read(self.path), name=self.name)


def find_student_files(
    workspace: Workspace, problem: Problem, typed: Sequence[str], sheet: Path | None
) -> list[StudentFile]:
    """Finds the students' files. It skips `sheet`, our own output, which may be among them."""
    found: dict[Path, StudentFile] = {}
    for word in typed:
        is_variant = variant_at(problem, Path(word)) or any(
            one.name == word for one in problem.variants
        )
        if Path(word).is_dir() and not is_variant:
            files = _below(Path(word), sheet)
        else:
            solution = workspace.find_solution(problem, word)
            files = [StudentFile(solution.name, Path(word), solution)]
        for file in files:
            found.setdefault(file.path.absolute(), file)
    if max(Counter(one.name for one in found.values()).values()) == 1:
        return list(found.values())
    return [replace(one, name=one.path.as_posix()) for one in found.values()]


def _read(path: Path) -> Solution:
    """Reads a program. A single file gets no headers, since those could be a classmate's."""
    return read_program(path) if path.is_dir() else read_solution(path, headers=False)


def _below(folder: Path, sheet: Path | None) -> list[StudentFile]:
    """Finds the sources. A student's other files are reported only if the student has no source."""
    extensions = source_extensions()
    own_output = sheet and sheet.resolve()
    home = unwrapped(folder)
    sources, others = [], []
    for path, refusal in bounded_list(_walk(home, home, MAX_DEPTH), folder):
        # macOS stores Hangul decomposed, which a spreadsheet neither shows nor matches well.
        name = unicodedata.normalize("NFC", path.relative_to(folder).as_posix())
        if refusal == EMPTY:
            others.append(StudentFile(name, path, refusal=refusal))
        elif path.suffix.lower() in extensions or refusal:
            sources.append(StudentFile(name, path, refusal=refusal))
        elif not (sheet and path.name == sheet.name and path.resolve() == own_output):
            others.append(StudentFile(name, path, refusal=NO_LANGUAGE))
    if all(one.refusal for one in sources):
        raise BadInput.saying("holds no source file that can be judged", folder)
    students = {_student(one.path, home) for one in sources}
    listed = _with_programs_joined(sources, home) + [
        one for one in others if _student(one.path, home) not in students
    ]
    return sorted(listed, key=lambda one: (natural_key(one.name), one.name))


def _with_programs_joined(sources: list[StudentFile], home: Path) -> list[StudentFile]:
    """Joins the sources that are parts of one program. The others are judged one by one."""
    by_folder = defaultdict(list)
    for file in sources:
        by_folder[file.path.parent].append(file)
    joined = []
    for folder, files in by_folder.items():
        is_one = folder != home and len(files) > 1 and is_one_program(folder)
        joined += [StudentFile(files[0].name.rpartition("/")[0], folder)] if is_one else files
    return joined


def unwrapped(folder: Path) -> Path:
    """Skips the extra folder that unzipping often puts around the students' folders."""
    inside = [
        path
        for path in folder.iterdir()
        if not is_clutter(path.name) and path.suffix.lower() != ".csv"
    ]
    if len(inside) != 1 or not inside[0].is_dir() or inside[0].is_symlink():
        return folder
    return inside[0] if sum(path.is_dir() for path in inside[0].iterdir()) > 1 else folder


def _student(path: Path, home: Path) -> str:
    """Returns the folder at the top, or the name that kim.py and kim.pdf at the top share."""
    top, slash, _ = path.relative_to(home).as_posix().partition("/")
    return top if slash else Path(top).stem


def _walk(folder: Path, home: Path, depth: int) -> Iterator[tuple[Path, Wording]]:
    try:
        paths = [path for path in folder.iterdir() if not is_clutter(path.name)]
    except OSError as error:
        yield folder, message("cannot be read: {strerror}", strerror=error.strerror)
        return
    if not paths and folder != home:
        yield folder, EMPTY
    for path in paths:
        if os.path.islink(path) and (refusal := _link_refusal(path, home)):
            yield path, refusal
        elif not os.path.isdir(path):
            yield path, ""
        elif os.path.islink(path):
            yield path, message("is a link to a folder")
        elif depth:
            yield from _walk(path, home, depth - 1)
        else:
            yield path, TOO_DEEP


def _link_refusal(link: Path, home: Path) -> Wording:
    """Returns why a link is refused, if it is. It could lead to another person's solution."""
    target, root = Path(os.path.realpath(link)), home.resolve()
    if not target.is_relative_to(root):
        return message("is a link to something outside the folder")
    is_own = _student(target, root) == _student(link, home)
    return "" if is_own or target.is_dir() else message("is a link to another student's file")
