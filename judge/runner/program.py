"""A source made ready to run, and one run asked of it."""

import os
import posixpath
import re
from collections.abc import Mapping
from pathlib import Path, PurePosixPath

from msgspec import Struct

from judge.model.data import Readable
from judge.model.errors import JudgeFailure
from judge.model.limits import MB, RUNTIME_BYTES, Limits
from judge.model.source import Source, local_includes
from judge.runner.java import class_names
from judge.runner.toolchain import Toolchain

_THREAD_STACK_BYTES = 256 * MB
# Ends the message of a failed build that another standard would cure, whose name follows.
CURED_BY = "note: it compiles with --std "


class Program(Struct, frozen=True):
    toolchain: Toolchain
    command: tuple[str, ...]  # a template
    files: dict[str, bytes]  # under the names they run by
    entry: str
    shown: dict[str, str]  # from those names to the ones the user knows
    main_class: str = ""
    built: Path | None = None  # the folder of a build's products
    flags: tuple[str, ...] = ()  # those in its build command that a problem's rules set

    @classmethod
    def of(cls, source: Source, toolchain: Toolchain) -> "Program":
        """A lone file is renamed, since `queue.py` would hide a module and `-x.c` is a flag."""
        language = toolchain.language
        stem, main_class = class_names(source.text) if language.named_by_class else ("main", "")
        if len(source.files) > 1:
            shown = {name: str((source.folder or Path()) / name) for name in source.files}
            return cls(toolchain, language.run, source.files, source.entry, shown, main_class)
        suffix = PurePosixPath(source.entry).suffix.lower()
        entry = stem + (suffix if suffix in language.extensions else language.extensions[0])
        files = {entry: source.files[source.entry]}
        path = source.path / source.entry if source.path and source.path.is_dir() else source.path
        return cls(
            toolchain, language.run, files, entry, {entry: str(path or source.name)}, main_class
        )

    @property
    def sources(self) -> list[str]:
        """Returns the files to compile, without those that another file includes."""
        extensions = self.toolchain.language.extensions
        included = {
            posixpath.normpath(posixpath.join(posixpath.dirname(name), header))
            for name, text in self.files.items()
            for header in local_includes(text)
        } - {self.entry}
        return [
            name
            for name in self.files
            if name.lower().endswith(extensions) and name not in included
        ]

    def expand(self, folder: Path, limits: Limits, stack_bytes: int | None = None) -> list[str]:
        values = {
            "tool": self.toolchain.tool,
            "bin": self.toolchain.bin,
            "runtime": self.toolchain.runtime,
            "folder": folder,
            "main": os.path.join(folder, self.entry),
            "class": self.main_class,
            "heap_mb": _heap_mb(limits),
            "stack_mb": (stack_bytes or _THREAD_STACK_BYTES) // MB,
        }
        command = []
        for word in self.command:
            if word == "{sources}":
                command += [f"./{name}" for name in self.sources]
            else:
                command.append(_filled(word, values))
        return command

    def in_users_terms(self, message: str, folder: Path) -> str:
        """Replaces the paths of our copies by those of the user's files."""
        if not self.shown:
            return message
        names = "|".join(map(re.escape, self.shown))
        # A program may also name the folder that it was built in, as Go's do when they crash.
        folders = rf"{re.escape(str(folder))}|(?<!\S)\S{{,999}}judge-[\w-]+[/\\]\d+[/\\]work"
        ours = rf"(?:(?:{folders})[/\\]|(?<![\w/\\.-])(?:\./)?)({names})\b"
        message = re.sub(ours, lambda match: self.shown[match[1]], message)
        return message.replace(f"{folder}{os.sep}", "")


class Job(Struct, frozen=True):
    program: Program
    limits: Limits
    stdin: Readable = b""
    arguments: tuple[str, ...] = ()
    files: dict[str, Readable] = {}  # put into its working folder; a name ending in / is a folder
    scratch_bytes: int = 64 * MB  # what it may write there besides
    keeps_first_errors: bool = False  # the start of a long standard error, in place of its end
    cold: bool = False  # never started by a warm interpreter or a spawner
    stack_bytes: int | None = None  # None: as much as the memory limit allows

    def environment(self, scratch: Path) -> dict[str, str]:
        values = {
            "scratch": scratch,
            "runtime": self.program.toolchain.runtime,
            "heap_mb": _heap_mb(self.limits),
        }
        entries = (entry.split("=", 1) for entry in self.program.toolchain.environment)
        return {name: _filled(value, values) for name, value in entries}


class CompileError(Exception):
    """Carries the compiler's message."""


class CompilerStopped(JudgeFailure):
    """It was killed or could not write, so nothing is known about the source."""


def _heap_mb(limits: Limits) -> int:
    return max(limits.memory_bytes - RUNTIME_BYTES, limits.memory_bytes // 2, 8 * MB) // MB


def _filled(template: str, values: Mapping[str, object]) -> str:
    return re.sub(r"\{(\w+)\}", lambda key: str(values.get(key[1], key[0])), template)
