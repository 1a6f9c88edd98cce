"""A Python file as text, and edits of that text."""

import ast
import difflib
import io
import re
import tokenize
from bisect import bisect_right

from msgspec import Struct
from msgspec.structs import replace

from judge.judging.python_source import parse_python
from judge.model.source import Solution

_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")  # `splitlines` also splits at other marks

Span = tuple[int, int, str]  # a start, an end, and the text to put between them


class Edit(Struct, frozen=True, gc=False):
    line: int  # the one that it is about
    spans: tuple[Span, ...]  # in order, and not overlapping

    def applied_to(self, text: str) -> str:
        for start, end, new in reversed(self.spans):
            text = text[:start] + new + text[end:]
        return text


class Code:
    """Offsets count characters of `text`, and lines count from 1."""

    def __init__(self, solution: Solution, tree: ast.Module) -> None:
        self.solution, self.tree = solution, tree
        data = solution.files[solution.entry]
        self._encoding, _ = tokenize.detect_encoding(io.BytesIO(data).readline)
        self.text = data.decode(self._encoding)
        self._lines: list[str] = _LINE.findall(self.text)
        self._starts = [0]
        for line in self._lines:
            self._starts.append(self._starts[-1] + len(line))
        first_end = re.search(r"\r\n|\r|\n", self.text)
        self.newline = first_end[0] if first_end else "\n"

    def start(self, node: ast.AST) -> int:
        return self._offset(vars(node)["lineno"], vars(node)["col_offset"])

    def end(self, node: ast.AST) -> int:
        return self._offset(vars(node)["end_lineno"], vars(node)["end_col_offset"])

    def text_of(self, node: ast.AST) -> str:
        return self.text[self.start(node) : self.end(node)]

    def line_at(self, offset: int) -> int:
        return min(bisect_right(self._starts, offset), len(self._lines))

    def line_start(self, line: int) -> int:
        """Returns the end of the text for the line after the last."""
        return self._starts[line - 1]

    def solution_with(self, text: str) -> Solution:
        """Keeps the name, the other files and the encoding, with any byte-order mark."""
        files = self.solution.files | {self.solution.entry: text.encode(self._encoding)}
        return replace(self.solution, files=files)

    def diff(self, text: str, name: str) -> str:
        """Returns the unified diff that leads to `text`."""
        lines = difflib.unified_diff(self._lines, _LINE.findall(text), name, name, n=2)
        no_end = "\n\\ No newline at end of file\n"
        return "".join(one if one.endswith(("\n", "\r")) else one + no_end for one in lines)

    def changed_lines(self, text: str) -> tuple[int, ...]:
        """Returns the lines that `text` changes or lacks, and those that it adds a line after."""
        old, new = ([one.rstrip() for one in _LINE.findall(each)] for each in (self.text, text))
        changed: set[int] = set()
        for kind, start, end, _, _ in difflib.SequenceMatcher(None, old, new, False).get_opcodes():
            if kind != "equal":
                changed.update(range(start + 1, end + 1) or [max(start, 1)])
        return tuple(sorted(changed))

    def _offset(self, line: int, utf8_bytes: int) -> int:
        text = self._lines[line - 1]
        if text.isascii():
            return self._starts[line - 1] + utf8_bytes
        return self._starts[line - 1] + len(text.encode()[:utf8_bytes].decode(errors="ignore"))


def code_of(solution: Solution) -> Code | None:
    """Returns None for another language, or for a program that we cannot read."""
    tree = parse_python(solution)
    try:
        return Code(solution, tree) if tree else None
    except (SyntaxError, UnicodeError):  # Python lets a comment hold bytes of another encoding
        return None
