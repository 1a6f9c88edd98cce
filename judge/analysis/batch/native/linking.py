"""Builds a C or C++ program again, with the compiler's instrumentation and with our driver."""

import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from judge.model.rules import tolerant
from judge.runner.build.cached import built_folder
from judge.runner.build.compiler import with_flags
from judge.runner.pool import Pool
from judge.runner.program import CompileError, Program

_HERE = Path(__file__).parent
_OBJECT = ".o"
_NO_RUNTIME = "-fno-sanitize-link-runtime"  # clang's, which would clash with the driver


def can_link(program: Program) -> bool:
    is_usual = {"{sources}", "main.exe"} <= set(program.toolchain.language.build)
    return sys.platform == "linux" and is_usual


def with_driver(
    program: Program,
    parts: Sequence[str],
    flags: tuple[str, ...],
    optional_flags: Sequence[str],
    pool: Pool,
) -> Program:
    """`parts` are the files that go with driver.c. Raises CompileError."""
    paths = (_HERE / "driver.c", *(_HERE / part for part in parts), *sorted(_HERE.glob("*.h")))
    objects = _objects(program, {path.name: path.read_bytes() for path in paths}, "c", pool)
    flags = _usable_flags(program, objects, flags, (_NO_RUNTIME, *optional_flags), pool)
    files = program.files
    # The harness's reader and writer are the same for every solution.
    if text := {name: files[name] for name in files if name.startswith("judge_text.")}:
        objects |= _objects(program, text, "c++", pool)
        files = {name: files[name] for name in files if name not in text or name.endswith(".h")}
    linked = _linked(replace(program, files=files), objects, flags, pool)
    # Without -static, each fork would otherwise look up the library's functions again.
    return with_variable(linked, "LD_BIND_NOW=1")


def with_variable(program: Program, variable: str) -> Program:
    environment = (*program.toolchain.environment, variable)
    return replace(program, toolchain=replace(program.toolchain, environment=environment))


def _objects(like: Program, files: dict[str, bytes], language: str, pool: Pool) -> dict[str, bytes]:
    """Compiles our own files with no instrumentation. All programs share the cached build."""
    sources = sorted(name for name in files if not name.endswith(".h"))
    # g++ would take a second .c file for C++ if its language were not given again.
    named = (word for name in sources for word in ("-x", language, name))
    command = ("{tool}", "-O2", "-fPIE", "-fno-omit-frame-pointer", "-c", *named)
    ours = replace(like, files=files, entry=sources[0], shown={})
    folder = built_folder(_built_by(ours, command), pool, None)
    return {f"judge_{path.name}": path.read_bytes() for path in folder.glob(f"*{_OBJECT}")}


def _usable_flags(
    like: Program,
    objects: dict[str, bytes],
    flags: tuple[str, ...],
    optional: Sequence[str],
    pool: Pool,
) -> tuple[str, ...]:
    """Tries the optional ones on an empty program, whose builds are cached too."""
    entry = f"main{like.toolchain.language.extensions[0]}"
    empty = replace(like, files={entry: b"int main() { return 0; }\n"}, entry=entry, shown={})
    for flag in optional:
        with suppress(CompileError):
            _linked(empty, objects, (*flags, flag), pool)
            flags += (flag,)
    return flags


def _linked(
    program: Program, objects: dict[str, bytes], flags: tuple[str, ...], pool: Pool
) -> Program:
    command = with_flags(tolerant(program.toolchain.language.build), *flags)
    whole = _built_by(
        replace(program, files=program.files | dict(sorted(objects.items()))), command
    )
    return replace(whole, built=built_folder(whole, pool, None))


def _built_by(program: Program, command: tuple[str, ...]) -> Program:
    """Object files count among its `{sources}`, which a precompiled header's command leaves out."""
    usual = program.toolchain.language
    language = replace(usual, build=command, extensions=(*usual.extensions, _OBJECT))
    return replace(program, toolchain=replace(program.toolchain, language=language))
