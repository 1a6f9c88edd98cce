"""Lays out a program as the format and the contest systems want it."""

import posixpath
import re
import sys
import unicodedata
from pathlib import PurePosixPath

from judge.model.errors import BadInput
from judge.model.source import CPP_EXTENSIONS, PYTHON_EXTENSIONS, Source, local_includes
from judge.model.wording import Wording

Files = dict[str, bytes]  # by their paths in a folder of the package

_LEGAL_NAME = re.compile(r"[a-zA-Z0-9][a-zA-Z0-9_.-]*[a-zA-Z0-9]")
_LONGEST_NAME = 60
_COMPILED = (".c", *CPP_EXTENSIONS)
_BUILD_COMMANDS = {".c": "cc -O2 -o program {} -lm", ".cpp": "c++ -O2 -std=gnu++17 -o program {}"}
_USUAL_SUFFIXES = {
    **dict.fromkeys(CPP_EXTENSIONS, ".cpp"),
    **dict.fromkeys(PYTHON_EXTENSIONS, ".py"),
    ".cjs": ".js",
}
_COMMENTS = {
    **dict.fromkeys([".c", ".cpp", ".cs", ".go", ".java", ".js", ".kt", ".rs", ".scala"], "//"),
    **dict.fromkeys([".py", ".rb"], "#"),
}


def legal_name(name: str, otherwise: str) -> str:
    """The format allows only ASCII letters and digits, with `_`, `.` or `-` between them."""
    words = re.findall(r"[a-zA-Z0-9_]+", unicodedata.normalize("NFC", name))
    return "-".join(words)[:_LONGEST_NAME].strip("_-") or otherwise


def suffix_of(name: str) -> str:
    suffix = PurePosixPath(name).suffix.lower()
    return _USUAL_SUFFIXES.get(suffix, suffix)


def is_in_known_language(source: Source) -> bool:
    return suffix_of(source.entry) in _COMMENTS


def program_files(source: Source, stem: str) -> Files:
    """Returns the file `stem` with its extension, or the files of the folder `stem`."""
    suffix, files = suffix_of(source.entry), source.files
    if suffix == ".java":  # a class's file has its name
        return {f"{stem}/{name}": text for name, text in files.items()}
    # DOMjudge drops folders within a program, and Kattis compiles every source file by itself.
    others = [name for name in files if name != source.entry]
    if (
        others
        and all(map(_LEGAL_NAME.fullmatch, files))
        and not any(name.lower().endswith(_COMPILED) for name in others)
    ):
        named = {f"main{suffix}" if name == source.entry else name: files[name] for name in files}
        return {f"{stem}/{name}": text for name, text in named.items()}
    hides_module = suffix == ".py" and stem in sys.stdlib_module_names
    return {f"{stem}/main.py" if hides_module else stem + suffix: as_one_file(files, source.entry)}


def as_one_file(files: Files, entry: str) -> bytes:
    """Joins files of C or C++. Each takes the place of the first directive that includes it."""
    seen = {entry}

    def lines_of(name: str) -> list[bytes]:
        lines = []
        for line in files[name].splitlines(keepends=True):
            included = posixpath.join(posixpath.dirname(name), *local_includes(line))
            included = posixpath.normpath(included)
            if included not in files:
                lines.append(line)
            elif included not in seen:
                seen.add(included)
                lines += [*lines_of(included), b"\n"]
        return lines

    return b"".join(lines_of(entry))


def with_comment(source: Source, comment: str) -> Source:
    """Adds it at the end, so that no line moves."""
    line = f"\n{_COMMENTS[suffix_of(source.entry)]} {comment}\n".encode()
    files = source.files | {source.entry: source.files[source.entry] + line}
    return Source(source.name, files, source.entry)


def behind_script(source: Source, stem: str, run: str, role: Wording) -> Files:
    """Returns a folder with the scripts `build` and `run`. In `run`, `program` starts it."""
    suffix = suffix_of(source.entry)
    if suffix != ".py" and suffix not in _BUILD_COMMANDS:
        raise BadInput.saying(
            "A package can hold {role} only in Python, C or C++.", source.path, role=role
        )
    name = f"main{suffix}"
    build = _BUILD_COMMANDS.get(suffix, "true").format(name)
    start = 'python3 "$here/main.py"' if suffix == ".py" else '"$here/program"'
    start_lines = f'here=$(dirname "$0")\nprogram() {{ {start} "$@"; }}\n'
    return {
        f"{stem}/{name}": as_one_file(source.files, source.entry),
        f"{stem}/build": f"#!/bin/sh\n{build}\n".encode(),
        f"{stem}/run": f"#!/bin/sh\n{start_lines}{run}".encode(),
    }
