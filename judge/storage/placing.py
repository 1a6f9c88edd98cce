"""Finds each problem's program among one student's files. What is in doubt is not placed."""

import posixpath
import re
import unicodedata
from collections.abc import Sequence
from pathlib import PurePosixPath

from msgspec import Struct

from judge.model.source import Solution, local_includes, standards_of
from judge.model.wording import Wording, message
from judge.storage.one_program import entry_of
from judge.storage.sources import HEADERS

_MOST_HELPERS = 50  # that are tried for one program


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
    helpers = [path for path, found in named.items() if not found]
    for name in names:
        own = [path for path, found in named.items() if found == [name]]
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
    if not (entry := entry_of(parts)):
        return None
    for name in [name for name, path in below.items() if path in helpers][:_MOST_HELPERS]:
        # A `main` may start the file that has the problem's name. A test of that file does not.
        start = entry_of(more := parts | {name: files[below[name]]})
        if start and (start == entry or PurePosixPath(start).stem.lower() == "main"):
            parts, entry = more, start
    headers = {name: files[path] for name, path in below.items() if _is_header(name)}
    while standards_of(entry) and (included := _included(headers, parts)):
        parts |= included
    return Solution(below[entry], parts, entry), [below[name] for name in parts]


def _included(headers: dict[str, bytes], parts: dict[str, bytes]) -> dict[str, bytes]:
    """Returns the headers that the parts include, and that are not yet among them."""
    wanted = {posixpath.basename(name) for text in parts.values() for name in local_includes(text)}
    return {
        name: text
        for name, text in headers.items()
        if posixpath.basename(name) in wanted and name not in parts
    }


def _is_header(path: str) -> bool:
    return path.lower().endswith(HEADERS)
