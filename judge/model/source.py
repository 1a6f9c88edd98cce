"""Programs as text, and the languages they are written in."""

from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from judge.model.verdict import Expectation

PYTHON_EXTENSIONS = (".py", ".py3")
CALLABLE_EXTENSIONS = (*PYTHON_EXTENSIONS, ".js", ".cjs")  # whose functions we can call


class Source(Struct, frozen=True):
    """A snapshot of a program, so that what is judged cannot change under us."""

    name: str
    files: dict[str, bytes]  # by path relative to the program's folder
    entry: str  # the key in `files` at which the program starts
    path: Path | None = None  # the file or folder it was read from, for messages
    language: str | None = None  # None: by the entry's extension

    @property
    def text(self) -> str:
        return self.files[self.entry].decode("utf-8-sig", "replace")

    def overlaid(self, other: "Source") -> "Source":
        """With the other's files laid over its own, and the other's entry if it has one."""
        folder = self.path.parent if self.path and self.path.name == self.entry else self.path
        files, entry = self.files | other.files, other.entry or self.entry
        return replace(self, files=files, entry=entry, path=folder)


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
    locate: tuple[str, ...] = ()
    environment: tuple[str, ...] = ()  # NAME=value
    readable: tuple[str, ...] = ()
    out_of_memory: str = ""
    echo: str = ""  # a program that copies a line from input to output
    warm: bool = False  # a Python, whose cases can fork from a running interpreter
    named_by_class: bool = False  # a Java, whose file is named after its class
