"""Most of a C++ build is spent on <bits/stdc++.h> or testlib.h, which GCC can compile ahead.

GCC looks for NAME.gch wherever it looks for NAME, and passes over one that does not suit the
flags or the macros defined so far. So the program is the same with it and without.
"""

import re
from collections.abc import Iterable
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from judge.model.source import CPP_EXTENSIONS
from judge.runner.build import cache
from judge.runner.build.compiler import Build, compile_into_cache, with_flags
from judge.runner.pool import Pool
from judge.runner.program import CompileError, CompilerStopped, Program

_LIBRARY = "bits/stdc++.h"
_TESTLIB = "testlib.h"
_PAYS_AFTER = 4  # builds without it, which together have cost as much as making it does
_STARTS_TESTLIB = r"\bregister(?:Gen|Validation|Testlib|Interaction|Scorer)"
_ANOTHER_STANDARD_HEADER = r"\s*#\s*include\s*<\w+>"


class _Header(Struct, frozen=True):
    key: cache.Key
    build: Build


def quick_build(program: Program, pool: Pool) -> Build | None:
    if not _can_use_headers(program):
        return None
    text = program.files[program.entry].decode(errors="replace")
    if _TESTLIB in program.files and re.search(_STARTS_TESTLIB, text):
        return _with_testlib(program, text, pool)
    if not _includes_library(program):
        return None
    made = _once_it_pays(_library(program, pool), pool)
    return _using(made, Build.of(program)) if made else None


def precompile_for(programs: Iterable[Program], pool: Pool) -> None:
    """Makes the header first, if it would otherwise be made partway through these builds."""
    uses: dict[cache.Key, int] = {}
    for program in programs:
        if _can_use_headers(program) and _includes_library(program):
            header = _library(program, pool)
            if header.key not in uses:
                uses[header.key] = cache.count_use(header.key, times=0)
            command = program.toolchain.language.build
            uses[header.key] += not cache.find(cache.key_of(program, command, pool))
            if uses[header.key] > _PAYS_AFTER:
                _make(header, pool, waits=False)
                return


def _can_use_headers(program: Program) -> bool:
    is_usual = {"{sources}", "main.exe"} <= set(program.toolchain.language.build)
    return is_usual and program.entry.lower().endswith(CPP_EXTENSIONS)


def _includes_library(program: Program) -> bool:
    return any(f"<{_LIBRARY}>".encode() in content for content in program.files.values())


def _with_testlib(program: Program, text: str, pool: Pool) -> Build:
    """Such a program is a problem's tool, so a quick build counts for more than a quick run.

    -Og builds quicker than -O0 and -O1, and reads nearly as fast as -O1. -fwhole-program drops
    the greater part of testlib, which the program does not call.
    """
    flags = ("-Og", "-fwhole-program") if len(program.sources) == 1 else ("-Og",)
    build = Build(program, with_flags(program.toolchain.language.build, *flags))
    files = {_TESTLIB: program.files[_TESTLIB]}
    made = None
    in_a_row = (
        rf'"{_TESTLIB}"(?:{_ANOTHER_STANDARD_HEADER})*\s*#\s*include\s*<{re.escape(_LIBRARY)}>'
    )
    if re.search(in_a_row, text):
        both = f'#include "{_TESTLIB}"\n#include <{_LIBRARY}>\n'
        made = _once_it_pays(_header(_TESTLIB, both, files, build, pool), pool)
    if not made:
        testlib = _header(_TESTLIB, f'#include "{_TESTLIB}"\n', files, build, pool)
        if not cache.find(testlib.key):
            # Solutions of the same problem will want the other. Two threads each make one.
            _make(testlib, pool, waits=False)
            _make(_library(program, pool), pool, waits=False)
        made = _make(testlib, pool, waits=True)
    if not made:
        return build
    # A copy beside the source would be found before the precompiled one.
    own = {name: content for name, content in program.files.items() if name != _TESTLIB}
    return _using(made, replace(build, program=replace(program, files=own)))


def _library(program: Program, pool: Pool) -> _Header:
    files = {_LIBRARY: f"#include_next <{_LIBRARY}>\n".encode()}  # which a second #include opens
    return _header(_LIBRARY, f"#include <{_LIBRARY}>\n", files, Build.of(program), pool)


def _header(name: str, text: str, files: dict[str, bytes], like: Build, pool: Pool) -> _Header:
    program = replace(
        like.program, files={"all.h": text.encode(), **files}, entry="all.h", shown={}
    )
    swaps = {"{sources}": ("-x", "c++-header", "all.h"), "main.exe": (f"{name}.gch",)}
    # An option for the linker would make GCC link, and fail.
    words = (word for word in like.command if not word.startswith("-Wl,"))
    command = tuple(new for word in words for new in swaps.get(word, (word,)))
    key = cache.key_of(program, command, pool)
    return _Header(key, Build(program, command))


def _using(header: cache.Entry, build: Build) -> Build:
    return replace(build, include_path=(str(header.folder),), reads=header.record.reads)


def _once_it_pays(header: _Header, pool: Pool) -> cache.Entry | None:
    """Makes the header once it is wanted often enough. Meanwhile, other threads do without."""
    if cache.find(header.key) or cache.count_use(header.key) > _PAYS_AFTER:
        return _make(header, pool, waits=False)
    return None


def _make(header: _Header, pool: Pool, *, waits: bool) -> cache.Entry | None:
    """Returns None if it fails, or if another thread is making it and `waits` is false."""
    entry, lock = cache.find(header.key), cache.lock_of(header.key)
    if not entry and lock.acquire(blocking=waits):
        try:
            with suppress(CompileError, CompilerStopped):
                entry = cache.find(header.key) or compile_into_cache(header.key, header.build, pool)
        finally:
            lock.release()
    return entry
