"""Lists the problems of a saved folder, and copies what each adds to the layers of its id."""

import os
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from judge.model.data import read_data
from judge.model.errors import BadInput
from judge.model.problem import Problem
from judge.model.source import HARNESS_FOLDERS
from judge.model.wording import Wording, wording_of
from judge.storage.archives.recognise import if_unambiguous
from judge.storage.archives.saved_heading import README, Heading, heading_of, readme_in
from judge.storage.files import (
    MAX_DEPTH,
    bounded_list,
    is_clutter,
    natural_key,
    without_byte_order_mark,
)
from judge.storage.importers.files import MAX_TEXT_BYTES, read_page_text
from judge.storage.index import Contents, Entry, Scan
from judge.storage.saved.commits import FULL_SCORE, committed, partly_accepted
from judge.storage.saved.page import read_problem
from judge.storage.sources import source_files

__all__ = ["read_problem", "scan"]

_OTHER_KINDS = re.compile(r"SQL ?문|SQL Schema|<p>Table: |DataFrame <code>|Write a bash script")
_TAGS = re.compile(r"(?m)^### +(?P<kind>분류|구분) *\n\s*(?P<text>[^#\s].*)")
_NO_TAGS = ("Empty", "연습문제", "undefined", "")
_SCORE = re.compile(r"(?m)^### +채점결과\s+.*합계: (\d+(?:\.\d+)?) / ")


def scan(path: Path, name: str) -> Scan:
    entries: list[Entry] = []
    broken: list[Wording] = []
    contents: dict[str, Contents] = {}
    solutions: dict[str, list[Path]] = {}
    topics, skipped = _leethub_topics(path), 0
    for readme in _readmes(path):
        try:
            if not (heading := heading_of(readme)):
                continue
            text = read_page_text(readme) if heading.site else ""
            if not heading.site or _is_other_kind(heading, text, readme.parent):
                skipped += 1
                continue
            problem, place = read_problem(readme), readme.relative_to(path).as_posix()
            solutions[place] = _accepted_files(heading, text, problem)
        except (BadInput, OSError) as error:
            broken.append(wording_of(error))
            continue
        tags = (*_tags(text), *topics.get(readme.parent.name, ()))
        entries.append(replace(_entry(heading, problem, place), tags=tags))
        examples = [(read_data(one.input), read_data(one.answer)) for one in problem.cases]
        contents[place] = Contents(problem.statement, [] if problem.function else examples)
    for place, files in _read_solutions(path, solutions).items():
        contents[place] = replace(contents[place], solutions=files)
    entries = [replace(one, has_reference=bool(contents[one.place].solutions)) for one in entries]
    return Scan(sorted(entries, key=lambda one: natural_key(one.id)), broken, skipped, contents)


def _readmes(root: Path) -> list[Path]:
    def files() -> Iterator[str]:
        for folder, folders, names in os.walk(root):
            is_deep = len(Path(folder).parts) - len(root.parts) >= MAX_DEPTH
            folders[:] = [] if is_deep else sorted(one for one in folders if not is_clutter(one))
            yield from (os.path.join(folder, name) for name in names)

    found = bounded_list(files(), root)
    return [Path(one) for one in found if os.path.basename(one).lower() == README]


def _is_other_kind(heading: Heading, text: str, folder: Path) -> bool:
    """Says whether it asks for a query or a script. Some queries are saved as `*.undefined`."""
    has_query = any(path.suffix.lower() in (".sql", ".sh") for path in folder.iterdir())
    return heading.site != "boj" and (has_query or bool(_OTHER_KINDS.search(text)))


def _entry(heading: Heading, problem: Problem, place: str) -> Entry:
    return Entry(
        problem.slug,
        problem.title,
        place,
        problem.source,
        problem.limits.cpu_s,
        problem.limits.memory_bytes,
        number=if_unambiguous(heading.number),  # LeetHub 2 writes the site's internal one
        level=problem.level,
        has_statement=bool(problem.statement),
        has_answers=bool(problem.cases),
        has_inputs=bool(problem.input_format),
        needs_checker=bool(problem.case_sources and problem.case_sources.needs_checker),
    )


def _tags(text: str) -> list[str]:
    """Baekjoon's are a list, in which old versions add a key: `구현(implementation)`."""
    if not (found := _TAGS.search(text)):
        return []
    if found["kind"] == "분류":
        names = [
            re.sub(r"\(\w+\)\s*$", "", one, flags=re.ASCII) for one in found["text"].split(",")
        ]
    else:
        names = [unicodedata.normalize("NFKC", found["text"]).rpartition(">")[2]]
    return [name for name in map(str.strip, names) if name not in _NO_TAGS]


def _leethub_topics(root: Path) -> dict[str, list[str]]:
    """LeetHub lists the folders under each topic in the README of the whole repository."""
    readme, topics = readme_in(root), dict[str, list[str]]()
    if not (readme and readme.is_file()):
        return topics
    with readme.open("rb") as file:
        text = without_byte_order_mark(file.read(MAX_TEXT_BYTES)).decode(errors="replace")
    listed = text.partition("<!---LeetCode Topics Start-->")[2].partition("<!---LeetCode Topics")[0]
    for section in listed.split("\n## ")[1:]:
        for folder in re.findall(r"(?m)^\| \[([^\]]+)\]", section):
            topics.setdefault(folder, []).append(section.partition("\n")[0].strip())
    return topics


def _accepted_files(heading: Heading, text: str, problem: Problem) -> list[Path]:
    """Returns those with the extension's own name for them. Any other may be a failed attempt."""
    if (score := _SCORE.search(text)) and float(score[1]) < FULL_SCORE:
        return []
    files = [
        path
        for path in source_files(problem.folder)
        if not path.is_symlink() and 0 < path.stat().st_size <= MAX_TEXT_BYTES
    ]
    if heading.site == "leetcode":  # version 3 may add a word and the time to the name
        named = [one for one in files if one.stem.startswith(problem.folder.name)]
    else:
        named = [one for one in files if _letters(one.stem) == _letters(heading.title)]
    is_called = problem.function or heading.site == "leetcode"
    return [one for one in named if not is_called or one.suffix.lower() in HARNESS_FOLDERS]


def _letters(name: str) -> str:
    """BaekjoonHub writes a name's spaces and marks in their wide forms."""
    return re.sub(r"\W|_", "", unicodedata.normalize("NFKC", name)).casefold()


def _read_solutions(root: Path, by_place: dict[str, list[Path]]) -> dict[str, dict[str, bytes]]:
    if not (paths := [path for some in by_place.values() for path in some]):
        return {}
    texts, partial = committed(root, paths), partly_accepted(root, paths)

    def name(path: Path) -> str:
        return " ".join(unicodedata.normalize("NFKC", path.name).split())

    return {
        place: {
            name(path): without_byte_order_mark(texts.get(path) or path.read_bytes())
            for path in some
            if path not in partial
        }
        for place, some in by_place.items()
    }
