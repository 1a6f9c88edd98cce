"""The formats that problems are stored in, apart from our own."""

from collections.abc import Callable
from importlib import import_module
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from judge.model.errors import BadInput
from judge.model.problem import Problem
from judge.model.wording import message
from judge.storage.archives.recognise import is_archive_problem, is_dataset_problem
from judge.storage.archives.saved_heading import is_saved_problem
from judge.storage.icpc.locate import is_package
from judge.storage.index import Kind, Scan


class Format(Struct, frozen=True):
    recognises: Callable[[Path], bool]  # whether a path is one of its problems
    module: str  # has `read_problem` and `scan`. It is imported only when it is needed
    kind: Kind = "programs"

    def read(self, path: Path) -> Problem:
        problem: Problem = import_module(self.module).read_problem(path)
        return problem

    def scan(self, path: Path, name: str) -> Scan:
        found: Scan = import_module(self.module).scan(path, name)
        return replace(found, kind=self.kind)


FORMATS = (
    Format(is_dataset_problem, "judge.storage.archives.leetcode"),
    Format(is_archive_problem, "judge.storage.archives.testcase_ac"),
    Format(is_package, "judge.storage.icpc.package"),
    Format(lambda path: False, "judge.storage.archives.lists", "lists"),
    Format(is_saved_problem, "judge.storage.saved.folder", "saved"),
)


def format_of(path: Path) -> Format | None:
    return next((format for format in FORMATS if format.recognises(path)), None)


def scan(path: Path, name: str) -> Scan:
    """Lists the archive's problems. Raises BadInput unless at least one of them can be read."""
    if not path.exists():
        raise BadInput.saying("no such file or folder", path)
    for found in (format.scan(path, name) for format in FORMATS):
        if found.entries:
            return found
        if found.broken:
            reason = message(
                "none of its problems can be read. The first: {broken}", broken=found.broken[0]
            )
            raise BadInput(reason)
        if found.skipped:
            raise BadInput.saying("holds only SQL problems, or those of other sites", path)
    raise BadInput.saying(
        "is not an archive: it has no testcase/TYPE/ID/ folders as testcase-ac has, "
        "no ICPC packages up to three levels down, no .jsonl.gz of LeetCodeDataset, "
        "no README.md that BaekjoonHub or LeetHub saved, and no algorithms/TOPIC/list.md",
        path,
    )
