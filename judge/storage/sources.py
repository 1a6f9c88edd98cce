"""Reads programs from disk."""

import os
import re
from collections.abc import Sequence
from pathlib import Path, PurePosixPath, PureWindowsPath

from judge.model.errors import BadInput
from judge.model.limits import MB
from judge.model.source import CPP_EXTENSIONS, Solution, local_includes, standards_of
from judge.model.wording import message
from judge.storage.files import is_clutter, natural_key, require_at_most, without_byte_order_mark
from judge.storage.languages import source_extensions

MAX_SOURCE_BYTES = 16 * MB
MAX_HEADERS = 1000
HEADERS = (".h", ".hpp", ".hh", ".hxx")
ENTRY_POINTS = ("__main__.py", "main.py", "Main.java", "main.js", "main.rs")

_INCLUDABLE = (*HEADERS, ".inc", ".inl", ".ipp", ".tcc", ".tpp", ".c", *CPP_EXTENSIONS)
_IMPORT = re.compile(rb"\b(?:import|from|require|mod)\W{1,9}(\w+)")
STARTS_HERE = re.compile(rb"\b[Mm]ain\s*\(|__main__")


def read_solution(path: Path, *, headers: bool = True) -> Solution:
    """Reads a file. With `headers`, it also reads the local files that C or C++ code includes."""
    if not path.is_file():
        raise BadInput.saying("no such file", path)
    first = Path(os.path.abspath(path))
    texts: dict[Path, bytes] = {}
    pending = [first]
    while pending:
        file = pending.pop()
        if file not in texts:
            require_small([file], path, already=sum(map(len, texts.values())))
            texts[file] = without_byte_order_mark(file.read_bytes())
            pending += _headers_of(file, texts[file]) if headers and standards_of(path.name) else ()
        if len(texts) > MAX_HEADERS:
            raise BadInput.saying(
                "includes more than {max_headers} local files", path, max_headers=MAX_HEADERS
            )
    root = os.path.commonpath([file.parent for file in texts])  # above it for "../lib/debug.h"
    files = {file.relative_to(root).as_posix(): text for file, text in texts.items()}
    return Solution(path.name, files, first.relative_to(root).as_posix(), path)


def _headers_of(file: Path, text: bytes) -> list[Path]:
    """Returns the included files whose name and link target show code, never a case's data."""
    names = [name for name in local_includes(text) if not PureWindowsPath(name).anchor]
    paths = [Path(os.path.normpath(file.parent / name)) for name in names]
    return [
        path
        for path in paths
        if os.path.isfile(path)
        and {path.suffix.lower(), path.resolve().suffix.lower()}.issubset(_INCLUDABLE)
    ]


def read_program(folder: Path) -> Solution:
    """Reads the folder's sources and headers as one program."""
    paths = source_files(folder)
    if len({path.suffix.lower() for path in paths}) != 1:
        raise BadInput.saying("is a folder that does not hold one program in one language", folder)
    paths = [
        path
        for suffix in (paths[0].suffix, *HEADERS)
        for path in sorted(folder.rglob(f"*{suffix}"))
        if path.is_file() and not any(map(is_clutter, path.relative_to(folder).parts))
    ]
    require_small(paths, folder)
    files = {
        path.relative_to(folder).as_posix(): without_byte_order_mark(path.read_bytes())
        for path in paths
    }
    entry, *rivals = likeliest_entries(files)
    if rivals:
        raise BadInput.saying(
            "is a folder in which {entry} and {rivals} could each start the program. Name a file.",
            folder,
            entry=entry,
            rivals=rivals[0],
        )
    return Solution(folder.resolve().name, files, entry, folder)


def require_small(paths: Sequence[Path], program: Path, already: int = 0) -> None:
    size = already + sum(path.stat().st_size for path in paths)
    require_at_most(size, MAX_SOURCE_BYTES, message("a program"), program)


def likeliest_entries(files: dict[str, bytes]) -> list[str]:
    """Returns the file at which the program seems to start, or several if nothing tells."""
    extensions = source_extensions()
    imported = {os.fsdecode(name) for text in files.values() for name in _IMPORT.findall(text)}
    doubts = {
        name: (
            PurePosixPath(name).suffix.lower() not in extensions,
            name not in ENTRY_POINTS,
            PurePosixPath(name).stem in imported,
            not STARTS_HERE.search(text),
            "/" in name,
        )
        for name, text in files.items()
    }
    fewest = min(doubts.values())
    return [name for name in files if doubts[name] == fewest]


def is_source(path: Path) -> bool:
    return path.suffix.lower() in source_extensions() and not path.name.startswith((".", "__"))


def source_files(folder: Path, pattern: str = "*") -> list[Path]:
    """Returns the files in a language that we know, in natural order."""
    extensions = source_extensions()
    found = [
        path
        for path in folder.glob(pattern)
        if path.suffix.lower() in extensions
        and not any(part.startswith((".", "__")) for part in path.relative_to(folder).parts)
        and not path.is_dir()
    ]
    return sorted(found, key=lambda path: (natural_key(path.as_posix()), path))
