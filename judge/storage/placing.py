"""Finds each problem's program among one student's files. What is in doubt is not placed."""

import posixpath
import re
import unicodedata
from collections.abc import Sequence
from pathlib import PurePosixPath

from msgspec import Struct

from judge.model.source import Solution, local_includes, standards_of
from judge.model.wording import Wording, message
from judge.storage.one_program import SCRIPTS, entry_of
from judge.storage.sources import HEADERS

_MOST_HELPERS = 50  # that are tried for one program
_TEST_WORDS = ("test", "tests", "tester")


class Placed(Struct, frozen=True):
    programs: dict[str, Solution]  # by the problem's name. Each is named by its own path
    left: dict[str, Wording]  # the other files, each with the reason


def place(files: dict[str, bytes], names: Sequence[str], *, needs_name: bool) -> Placed:
    """`files` are sources and headers. Without `needs_name`, a file need not name its problem."""
    named = {path: names_in(path, names) for path in files if not _is_header(path)}
    if not (needs_name or any(named.values())):
        named = {path: list(names) for path in named}
    programs, used = {}, set[str]()
    left = {path: _doubt(named.get(path)) for path in files}
    for name in names:
        own = [path for path, found in named.items() if found == [name]]
        tests = _tests_among(own)
        left |= dict.fromkeys(tests, message("is named as a test of another file"))
        own = [path for path in own if path not in tests]
        helpers = [
            path
            for path, found in named.items()
            if not found or (name not in found and _may_be_imported(path))
        ]
        if own and (program := _program(files, own, helpers)):
            programs[name], parts = program
            used.update(own, parts)
    return Placed(programs, {path: why for path, why in left.items() if path not in used})


def names_in(path: str, names: Sequence[str]) -> list[str]:
    """Returns the names that the file has as whole words, or else its nearest folder has."""
    for part in reversed(posixpath.splitext(path)[0].split("/")):
        words = _words(part)
        spans = {name: _spans(words, spelling(name)) for name in names}
        every = set().union(*spans.values())
        # `range_sum` names that problem, and not also `sum`.
        widest = {one for one in every if not any(one < other for other in every)}
        if found := [name for name in names if spans[name] & widest]:
            return found
    return []


def spelling(name: str) -> str:
    """Returns the same for `top-k`, `TopK` and `top_k`, and for `ex01` and `ex1`."""
    return "".join(_words(name))


def _words(name: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", unicodedata.normalize("NFKC", name))
    found = re.findall(r"[A-Za-z]+|[^\W\dA-Za-z_]+|\d+", spaced)
    # The brackets keep `1-2` apart from `12`.
    return [f"({int(word)})" if word.isdecimal() else word.casefold() for word in found]


def _spans(words: list[str], wanted: str) -> set[frozenset[int]]:
    return {
        frozenset(range(start, end))
        for start, first in enumerate(words)
        if wanted.startswith(first)
        for end in range(start + 1, len(words) + 1)
        if "".join(words[start:end]) == wanted
    }


def _may_be_imported(path: str) -> bool:
    """Whether another problem's program may use this one. In a script, an import proves it."""
    return path.lower().endswith(SCRIPTS) and not _is_main(path)


def _tests_among(paths: list[str]) -> list[str]:
    """`test_sum.py` imports `sum.py`, so it would be taken for the file that starts the program."""
    stems = {path: spelling(PurePosixPath(path).stem) for path in paths}
    tests = {
        name
        for stem in filter(None, stems.values())
        for word in _TEST_WORDS
        for name in (word + stem, stem + word)
    }
    return [path for path in paths if stems[path] in tests]


def _doubt(found: list[str] | None) -> Wording:
    """Returns why a file is left, in case it is."""
    match found:
        case None:
            return message("is a header that no program includes")
        case []:
            return message("has the name of no problem")
        case [name]:
            return message("is one of several programs for {name}", name=name)
    return message("has the names of both {first} and {second}", first=found[0], second=found[1])


def _program(
    files: dict[str, bytes], own: list[str], helpers: list[str]
) -> tuple[Solution, list[str]] | None:
    """Returns the one program that the `own` files make, and the paths of all its parts."""
    copies = {(files[path], posixpath.splitext(path)[1]): path for path in reversed(own)}
    paths = sorted(copies.values())
    root = posixpath.commonpath([posixpath.dirname(path) for path in paths])
    below = {
        PurePosixPath(path).relative_to(root).as_posix(): path
        for path in files
        if PurePosixPath(path).is_relative_to(root)
    }
    parts = {name: files[path] for name, path in below.items() if path in paths}
    entry = entry_of(parts)
    # A `test.py` that uses another file may be the program, or only a test of it.
    if not entry or (len(parts) > 1 and spelling(PurePosixPath(entry).stem) in _TEST_WORDS):
        return None
    offered = [name for name, path in below.items() if path in helpers][:_MOST_HELPERS]
    parts, entry = _with_helpers(parts, entry, {name: files[below[name]] for name in offered})
    headers = {name: files[path] for name, path in below.items() if _is_header(name)}
    while standards_of(entry) and (included := _included(headers, parts)):
        parts |= included
    return Solution(below[entry], parts, entry), [below[name] for name in parts]


def _with_helpers(
    parts: dict[str, bytes], entry: str, helpers: dict[str, bytes]
) -> tuple[dict[str, bytes], str]:
    """Goes round again while it finds one, since a helper may use another."""
    before = parts
    for name, text in helpers.items():
        start = None if name in parts else entry_of(parts | {name: text})
        # A `main` may start the file that has the problem's name. A test of that file does not.
        if start and (start == entry or _is_main(start)):
            parts, entry = parts | {name: text}, start
    return (parts, entry) if parts is before else _with_helpers(parts, entry, helpers)


def _included(headers: dict[str, bytes], parts: dict[str, bytes]) -> dict[str, bytes]:
    """Returns the headers that the parts include, and that are not yet among them."""
    wanted = {posixpath.basename(name) for text in parts.values() for name in local_includes(text)}
    return {
        name: text
        for name, text in headers.items()
        if posixpath.basename(name) in wanted and name not in parts
    }


def _is_main(path: str) -> bool:
    return PurePosixPath(path).stem.lower() == "main"


def _is_header(path: str) -> bool:
    return path.lower().endswith(HEADERS)
