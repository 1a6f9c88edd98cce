"""Edits of whole lines. A statement moves with its comments, and new ones take its indentation."""

import ast
import re
from collections.abc import Sequence

from judge.analysis.mutants.code import Code, Edit, Span
from judge.analysis.mutants.places import Place

DEFINITIONS = ast.FunctionDef | ast.ClassDef | ast.Import | ast.ImportFrom | ast.Global
LOOPS = ast.For | ast.While


class Lines:
    """The lines of a statement that shares none of them with another."""

    def __init__(self, code: Code, node: ast.stmt) -> None:
        self._code, self.node = code, node
        self.first, self.last = node.lineno, node.end_lineno or node.lineno
        self.start, self.end = code.line_start(self.first), code.line_start(self.last + 1)
        self.indent = code.text[self.start : code.start(node)]

    @property
    def step(self) -> str:
        """What the program adds to the indentation for a block."""
        found = re.search(r"(?m)^[ \t]+(?=[^\s#])", self._code.text)
        return found[0] if found else "    "

    def text_at(self, indent: str) -> list[str]:
        """Returns its lines as they would stand in another block."""
        lines = re.split(r"\r\n|\r|\n", self._code.text[self.start : self.end].rstrip("\r\n"))
        return [indent + one.removeprefix(self.indent) if one.strip() else one for one in lines]

    def replaced(self, lines: Sequence[str]) -> Span:
        return self.start, self.end, "".join(line + self._code.newline for line in lines)

    def above(self, lines: Sequence[str]) -> Span:
        return self.start, self.start, self.replaced(lines)[2]

    def below(self, lines: Sequence[str]) -> Span:
        has_end = self._code.text[self.end - 1] in "\r\n"
        return self.end, self.end, self._code.newline * (not has_end) + self.replaced(lines)[2]

    def with_before(self, *statements: str) -> Edit:
        return Edit(self.first, (self.above([self.indent + one for one in statements]),))

    def with_after(self, *statements: str) -> Edit:
        return Edit(self.last, (self.below([self.indent + one for one in statements]),))


def lines_of(code: Code, node: ast.AST | None) -> Lines | None:
    """Returns None for an expression, an `elif`, or a statement that shares a line."""
    if not isinstance(node, ast.stmt) or getattr(node, "decorator_list", None):
        return None
    lines = Lines(code, node)
    rest = code.text[code.end(node) : lines.end].strip()
    is_shared = lines.indent.strip() or (rest and not rest.startswith("#"))
    return None if is_shared or is_elif(code, node) else lines


def is_elif(code: Code, node: ast.AST) -> bool:
    return isinstance(node, ast.If) and code.text.startswith("elif", code.start(node))


def block_of(place: Place) -> list[ast.stmt]:
    """Returns the statement and its siblings."""
    return list(getattr(place.around, place.field))


def movable(place: Place) -> Lines | None:
    if isinstance(place.node, DEFINITIONS) or is_docstring(place.node):
        return None
    return lines_of(place.code, place.node)


def is_in_function(place: Place) -> bool:
    return any(isinstance(one.node, ast.FunctionDef) for one in place.outward())


def is_docstring(node: ast.AST) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
