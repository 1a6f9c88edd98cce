"""Programs as text, and the languages they are written in."""

import os
import re
from pathlib import Path, PurePosixPath

from msgspec import Struct
from msgspec.structs import replace

from judge.model.verdict import Expectation
from judge.model.wording import message

PYTHON_EXTENSIONS = (".py", ".py3")
CPP_EXTENSIONS = (".cpp", ".cc", ".cxx", ".c++")
# The folder in judging/harness/ that calls the functions in a file with this extension.
HARNESS_FOLDERS = {
    **dict.fromkeys(PYTHON_EXTENSIONS, "python"),
    **dict.fromkeys([".js", ".cjs", ".mjs"], "javascript"),
    **dict.fromkeys(CPP_EXTENSIONS, "cpp"),
    ".java": "java",
}
# BaekjoonHub writes this for each space in the name of a file or folder.
NAME_SPACE = "\u2005"
# Oldest first.
C_STANDARDS = ("c89", "c99", "c11", "c17", "c23")
CPP_STANDARDS = ("c++98", "c++03", "c++11", "c++14", "c++17", "c++20", "c++23", "c++26")
# What compilers called a standard before it had its year.
DRAFT_NAMES = {"c23": "c2x", "c++23": "c++2b", "c++26": "c++2c"}

_OTHER_NAMES = {
    **{draft: name for name, draft in DRAFT_NAMES.items()},
    "c90": "c89",
    "c18": "c17",
    "c++0x": "c++11",
    "c++1y": "c++14",
    "c++1z": "c++17",
    "c++2a": "c++20",
}


def parse_standard(text: str) -> str:
    """Returns "c++17" for `17`, `C++17`, `gnu++17` or `cpp17`. A bare year means C++ if it can."""
    written = re.sub(r"^-*std=|[\s_-]", "", text.lower())
    if match := re.fullmatch(r"(?:(gnu(?:c?\+\+)|[cg]\+\+|cpp|cxx)|(gnuc?|c))?(\w\w)", written):
        for prefix in ["c++"] if match[1] else ["c"] if match[2] else ["c++", "c"]:
            name = _OTHER_NAMES.get(prefix + match[3], prefix + match[3])
            if name in C_STANDARDS + CPP_STANDARDS:
                return name
    known = ", ".join(CPP_STANDARDS + C_STANDARDS)
    raise ValueError(
        message(
            "'{text:.40}' is not a standard of C or C++. Known: {known}", text=text, known=known
        )
    )


def standards_of(file_name: str) -> tuple[str, ...]:
    """Returns the C or C++ standards that can build the file. Other languages have none."""
    suffix = PurePosixPath(file_name).suffix.lower()
    return CPP_STANDARDS if suffix in CPP_EXTENSIONS else C_STANDARDS if suffix == ".c" else ()


def local_includes(text: bytes) -> list[str]:
    names = re.findall(rb'(?<![^\r\n])[ \t]*#[ \t]*include[ \t]*"([^"\r\n\0]{1,255})"', text)
    return [name.decode(errors="replace").replace("\\", "/") for name in names]


class Source(Struct, frozen=True):
    """A snapshot of a program, so that what is judged cannot change under us."""

    name: str
    files: dict[str, bytes]  # by path relative to the program's folder
    entry: str  # the key in `files` at which the program starts
    path: Path | None = None  # the file or folder it was read from, for messages
    language: str | None = None  # None: by the entry's extension
    standard: str | None = None  # from `parse_standard`. One of another language is ignored

    @property
    def text(self) -> str:
        return self.files[self.entry].decode("utf-8-sig", "replace")

    @property
    def folder(self) -> Path | None:
        if not self.path or self.path.name != PurePosixPath(self.entry).name:
            return self.path
        return Path(os.path.normpath(self.path.joinpath(*[".."] * (1 + self.entry.count("/")))))

    def is_copy_of(self, other: "Source") -> bool:
        """Says whether the code is the same, apart from its line ends and trailing blanks."""
        first, second = (map(str.rstrip, one.text.strip().splitlines()) for one in (self, other))
        return list(first) == list(second)

    def overlaid(self, other: "Source") -> "Source":
        """Returns a copy in which the other's files, and its entry if it has one, win."""
        files, entry = self.files | other.files, other.entry or self.entry
        return replace(self, files=files, entry=entry, path=self.folder)


class Solution(Source, frozen=True):
    expectation: Expectation = Expectation()


class Language(Struct, frozen=True):
    """How to build and run one language. docs/languages.md explains each field."""

    name: str
    extensions: tuple[str, ...]
    tool: tuple[str, ...]  # the first of these on PATH becomes {tool}
    run: tuple[str, ...]
    build: tuple[str, ...] = ()
    syntax_check: tuple[str, ...] = ()
    runtime: tuple[str, ...] = ()  # likewise {runtime}, which runs what the tool builds
    locate: tuple[str, ...] = ()
    environment: tuple[str, ...] = ()  # NAME=value
    readable: tuple[str, ...] = ()
    out_of_memory: str = ""
    echo: str = ""  # a program that copies a line from input to output
    warm_up: str = ""  # a program whose build fills the compiler's own cache, for all later builds
    warm: bool = False  # a Python, whose cases can fork from a running interpreter
    named_by_class: bool = False  # a Java, whose file is named after its class
