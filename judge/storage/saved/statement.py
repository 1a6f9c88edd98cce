"""The statement that BaekjoonHub saved beside a solution, in a folder that has not been added."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from judge.model.problem import Problem
from judge.storage.archives.saved_heading import heading_of


def saved_statement(problem: Problem, places: Sequence[Path]) -> str:
    """Returns an empty text if none lies in or around these folders."""
    for path in _readmes(problem.slug.removeprefix("boj/"), places):
        if (heading := heading_of(path)) and heading.id == problem.slug:
            from judge.storage.saved.page import read_problem

            return read_problem(path).statement
    return ""


def _readmes(number: str, places: Sequence[Path]) -> Iterator[Path]:
    """It saves 백준/TIER/NUMBER. TITLE/, in a folder for each language if the user chose so."""
    for place in filter(Path.is_dir, places):
        if re.match(rf"{number}\b", place.resolve().name):
            yield place / "README.md"
        for folder in (place.resolve(), *place.resolve().parents):
            for site in ("백준", "*/백준") if folder == place.resolve() else ("백준",):
                yield from folder.glob(f"{site}/*/{number}.*/README.md")
