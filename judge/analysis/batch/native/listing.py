"""Reads what `objdump -dlC` says of an instrumented program: its functions, blocks and calls."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct

_HOOK = "__sanitizer_cov_trace_pc"
_FUNCTION = re.compile(r"^[0-9a-f]+ <(.*)>:$", re.MULTILINE)
# A source line, or else an instruction. The names of calls and jumps are x86-64's and AArch64's.
_ROW = re.compile(
    r"^(?:(?P<file>\S.*):(?P<line>\d+)(?: \(discriminator \d+\))?$"
    r"| +(?P<address>[0-9a-f]+):\t(?:notrack |bnd )?"
    r"(?:(?:callq?|bl)\s+[0-9a-f]+ <(?P<callee>.*)>"
    r"|(?P<jump>j\w+|b|br|b\.\w+|[ct]bn?z)\s(?:.*?\b(?P<target>[0-9a-f]+) <)?)?)",
    re.MULTILINE,
)


class Call(Struct, frozen=True):
    returns_to: int
    callee: str
    line: int


class Block(Struct):
    """Instructions that run together. They start at a call of the hook, and end at a jump."""

    returns_to: int  # from that call
    lines: Counter[int]  # how many instructions each line of the function's own file has
    calls: list[Call]


class Function(Struct):
    name: str
    file: str = ""
    start: int = 0
    end: int = 0
    blocks: list[Block] = []
    loop_starts: list[int] = []  # where its jumps backwards go

    @property
    def loops(self) -> Iterator[Block]:
        """Yields the first block of each loop."""
        for start in self.loop_starts:
            if block := next((one for one in self.blocks if one.returns_to > start), None):
                yield block


def read_functions(listing: str) -> list[Function]:
    """Returns those that were instrumented."""
    _, *parts = _FUNCTION.split(listing)
    named = zip(parts[::2], parts[1::2], strict=True)
    return [_function(name, text) for name, text in named if f"<{_HOOK}>" in text]


def _function(name: str, text: str) -> Function:
    function = Function(name)
    prologue: Counter[int] = Counter()
    lines: Counter[int] | None = prologue  # of the block that we are in
    line, callee, calling_line = 0, "", 0
    for file, number, at, called, jump, target in _ROW.findall(text):
        if file:
            function.file = function.file or file
            line = int(number) if file == function.file else line
            continue
        address = function.end = int(at, 16)
        function.start = function.start or address
        if callee == _HOOK:  # the instruction before this one called it
            lines = Counter([calling_line, *(() if function.blocks else prologue)])
            function.blocks.append(Block(address, lines, []))
        elif callee and function.blocks:
            function.blocks[-1].calls.append(Call(address, callee, calling_line))
        if lines is not None and called != _HOOK:
            lines[line] += 1
        if jump:
            lines = None
        if target and int(target, 16) <= address:
            function.loop_starts.append(int(target, 16))
        callee, calling_line = called, line
    return function


@lru_cache(maxsize=1024)
def short_name(callee: str) -> str:
    """Turns `std::vector<int>::erase(iterator)` into `vector::erase`, as a person would say it."""
    name = re.sub(r"^__wrap_|@plt$|\[abi:\w+\]", "", callee)
    operators = re.findall(r"\boperator(?:\(\)|\[\]|<=>|<<=?|>>=?|->|[-+*/%^&|~!=<>]=?)", name)
    for operator in operators:
        name = name.replace(operator, "operator", 1)
    removed = 1
    while removed:
        name, removed = re.subn(r"<[^<>()]*>|\([^<>()]*\)", "", name)
    words = [word for word in name.split() if word not in ("const", "&", "&&", "const&")]
    name = re.sub(r"\bstd::|\b__(?:cxx11|detail|gnu_cxx)::|basic_", "", (words or [callee])[-1])
    # The algorithms of `ranges` are objects.
    name = re.sub(r"__(\w+)_fn::operator$", r"\1", name)
    return re.sub(r"operator$", lambda _: operators[0], name) if operators else name
