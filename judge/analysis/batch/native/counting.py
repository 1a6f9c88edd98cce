"""Builds a C or C++ program that counts its steps, and says what each count stands for.

Nothing is optimised, so each loop is there as it was written, and the library's templates stay
functions of their own. counting.c charges their work to the call that the solution made.
"""

import re
import shutil
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from enum import IntEnum
from itertools import groupby
from pathlib import Path, PurePosixPath
from platform import machine

from msgspec.structs import replace

from judge.analysis.batch.native.linking import can_link, with_driver, with_variable
from judge.analysis.batch.native.listing import Block, Call, Function, read_functions, short_name
from judge.analysis.batch.places import Place, Site
from judge.judging.programs import BuiltSolution
from judge.model.limits import TOOL_LIMITS
from judge.runner.program import Job, Program

_PARTS = ("counting.c", "library.c", "memory.c")
_WRAPPED = r"(?m)(?:^COUNTED\([^,]+, |^\w+ \*?__wrap_)(\w+)"
# From DWARF 5, objdump 2.40 takes some of the library's functions for the solution's.
_FLAGS = ("-O0", "-gdwarf-4", "-g1", "-fsanitize-coverage=trace-pc", "-fno-builtin", "-no-pie")
_CLANG_FLAGS = ("-fsanitize-coverage=no-prune",)
_OPTIMISING = re.compile(rb"#[ \t]*pragma[ \t]+GCC[ \t]+optimize.*")
_CALL_BYTES = 4  # as in driver.h
# In an ordinary run: a block, a round of a loop in the library, eight bytes, a value read.
_BLOCK_S, _ROUND_S, _WORD_S, _IO_S = 8e-10, 2e-9, 2e-10, 6e-8
_NODE_S = 2e-8  # a round in a map or a set, which follows a pointer

_IO = re.compile(
    r"(?:__isoc\d+_)?v?f?(?:scanf|printf)|f?(?:get|put)(?:s|c|char)(?:_unlocked)?|getline"
    r"|f?(?:read|write)(?:_unlocked)?|fflush|[io]stream::.*"
)
_STREAM_OPERATOR = re.compile(r"std::(?:basic_)?[io]stream\b.*\boperator(?:<<|>>)")
# Growing a container, probing a hash table and destroying items each add a constant for an item,
# on average. Their counts would only be stairs and noise.
_AMORTISED = re.compile(r"::(?:_M_realloc\w+|_M_rehash\w*|_M_find_before_node\w*|~\w+)[<(]")


class Kind(IntEnum):
    """Of code. counting.c has the same numbers."""

    LIBRARY = 1
    LIBRARY_LOOP = 2
    AMORTISED = 3
    SORT = 4
    HARNESS = 5
    OWN = 6
    OWN_IO = 7


class NativeCounting:
    step_s = 3e-9
    run_s = 6e-4

    def __init__(self, program: Program, functions: list[Function], entry: str) -> None:
        instrumented = {function.name for function in functions}
        kinds = [(function, _kind_of(function, program, instrumented)) for function in functions]
        code = " ".join(f"{start:x} {end:x} {kind:x}" for start, end, kind in _stretches(kinds))
        self.program = with_variable(program, f"JUDGE_CODE={code}")
        self._sites: dict[str, Site] = {}
        self._places: Counter[int] = Counter()  # how many each line has so far
        for function in (function for function, kind in kinds if kind is Kind.OWN):
            is_entry = PurePosixPath(function.file).name == PurePosixPath(entry).name
            for block in function.blocks:
                self._add_block(block, is_entry)

    def sites(self, keys: Collection[str]) -> Mapping[str, Site]:
        return self._sites

    def _add_block(self, block: Block, is_entry: bool) -> None:
        def add(letter: str, address: int, cost_s: float, place: Place) -> None:
            place = place if is_entry else replace(place, line=0, lines=())
            place = replace(place, number=self._places[place.line])
            self._places[place.line] += 1
            self._sites[f"{letter}{address // _CALL_BYTES}"] = Site(place, cost_s, 0)

        io = list(filter(_is_io, block.calls))
        line = io[0].line if io else block.lines.most_common(1)[0][0]
        own = Place(line, is_io=bool(io), lines=tuple(sorted(block.lines)))
        add("t", block.returns_to, _BLOCK_S * (1 + len(block.calls)) + _IO_S * len(io), own)
        for call in block.calls:
            inside = Place(call.line, built_in=short_name(call.callee), is_io=call in io)
            has_nodes = re.search(r"(?:map|set)::", inside.built_in)
            add("t", call.returns_to, _NODE_S if has_nodes else _ROUND_S, inside)
            add("w", call.returns_to, _WORD_S, inside)


def build(built: BuiltSolution) -> NativeCounting | None:
    objdump = shutil.which("objdump")
    if not (can_link(built.program) and objdump and machine() in ("x86_64", "aarch64")):
        return None
    files = {name: _OPTIMISING.sub(b"", text) for name, text in built.program.files.items()}
    program = replace(built.program, files=files)
    program = with_driver(program, _PARTS, _flags(program), _CLANG_FLAGS, built.runner.pool)
    command = (objdump, "-dlC", "--no-show-raw-insn", "{folder}/main.exe")
    with built.runner.run(Job(replace(program, command=command), TOOL_LIMITS, cold=True)) as listed:
        functions = read_functions(listed.stdout.read().decode(errors="replace"))
        if not (listed.run.succeeded and any(function.file for function in functions)):
            return None
    entry = next(iter(program.shown)) if len(program.shown) == 1 else built.solution.entry
    return NativeCounting(program, functions, entry)


def _flags(program: Program) -> tuple[str, ...]:
    ours = "".join(Path(__file__).with_name(part).read_text() for part in _PARTS)
    flags = (*_FLAGS, "-Wl" + "".join(f",--wrap={name}" for name in re.findall(_WRAPPED, ours)))
    language = program.toolchain.language
    if language.name == "c":
        return (*flags, "-fgnu89-inline")  # or an `inline` function has no body to call
    if not any(re.fullmatch(r"-std=\w+\+\+2\w", word) for word in language.build):
        return (*flags, "-D_GLIBCXX_ASSERTIONS")  # `string` is then compiled with the program
    return flags


def _kind_of(function: Function, program: Program, instrumented: set[str]) -> Kind:
    name = PurePosixPath(function.file).name
    own = {PurePosixPath(path).name for path in program.shown}
    if name in own and "/include/" not in function.file:
        return Kind.OWN
    # `Recursive` stands between a solution's lambda and its calls of itself.
    if name.startswith("judge_") and "Recursive<" not in function.name:
        return Kind.HARNESS
    if function.name.startswith("void std::__sort<"):
        # It must call the `__lg` of counting.c. With any other, its loops are counted as usual.
        callees = {call.callee for block in function.blocks for call in block.calls}
        if any("std::__lg" in callee for callee in callees - instrumented):
            return Kind.SORT
    return Kind.AMORTISED if _AMORTISED.search(function.name) else Kind.LIBRARY


def _stretches(kinds: list[tuple[Function, Kind]]) -> Iterator[tuple[int, int, Kind]]:
    """Yields the start, the end and the kind of each stretch of code, and then of single blocks."""
    for kind, group in groupby(kinds, key=lambda pair: pair[1]):
        functions = [function for function, _ in group]
        yield functions[0].start, functions[-1].end + 1, kind
    for function, kind in kinds:
        if kind is Kind.LIBRARY:
            for block in function.loops:
                yield block.returns_to, block.returns_to + 1, Kind.LIBRARY_LOOP
        elif kind is Kind.OWN:
            for block in function.blocks:
                if any(map(_is_io, block.calls)):
                    yield block.returns_to, block.returns_to + 1, Kind.OWN_IO


def _is_io(call: Call) -> bool:
    return bool(_STREAM_OPERATOR.match(call.callee) or _IO.fullmatch(short_name(call.callee)))
