"""Edits a solution for an experiment. Nobody sees the result, so it need not be pretty."""

import ast
from collections.abc import Iterable
from pathlib import PurePosixPath

from msgspec.structs import replace
from tree_sitter import Node

from judge.analysis.mutants.code import Code, Edit, code_of
from judge.judging.harness.syntax import field_text, parse, walk
from judge.model.source import Solution, standards_of


class Syntax:
    """A file of C, C++ or Java. Its text has one character for each byte, as tree-sitter counts."""

    def __init__(self, solution: Solution, grammar: str) -> None:
        self.solution, self.grammar = solution, grammar
        data = solution.files[solution.entry]
        self.text, self.root = data.decode("latin-1"), parse(grammar, data)

    def nodes(self, *kinds: str) -> list[Node]:
        return [node for node in walk(self.root) if node.type in kinds]

    def main(self) -> Node | None:
        """Returns the definition of `main` in C or C++."""
        for node in self.nodes("function_definition"):
            if field_text(node, "declarator").partition("(")[0].strip() == "main":
                return node
        return None

    def appended(self, text: str) -> Edit:
        return Edit(0, ((len(self.text), len(self.text), f"\n{text}"),))

    def solution_with(self, text: str) -> Solution:
        files = self.solution.files | {self.solution.entry: text.encode("latin-1")}
        return replace(self.solution, files=files)


Editable = Code | Syntax


def editable(solution: Solution) -> Editable | None:
    if standards_of(solution.entry):
        return Syntax(solution, "cpp")
    if PurePosixPath(solution.entry).suffix.lower() == ".java":
        return Syntax(solution, "java")
    return code_of(solution)


def edited(file: Editable, edits: Iterable[Edit]) -> Solution:
    """Texts that go to one place keep the order of their edits."""
    spans = sorted((span for edit in edits for span in edit.spans), key=lambda span: span[:2])
    return file.solution_with(Edit(0, tuple(spans)).applied_to(file.text))


def line_of(node: Node) -> int:
    return node.start_point[0] + 1


def replaced(node: Node, text: str) -> Edit:
    return Edit(line_of(node), ((node.start_byte, node.end_byte, text),))


def surrounded(node: Node, before: str, after: str) -> Edit:
    start, end = node.start_byte, node.end_byte
    return Edit(line_of(node), ((start, start, before), (end, end, after)))


def passed_to(function: str, code: Code, node: ast.expr) -> Edit:
    """Puts the value of a Python expression through a function."""
    start, end = code.start(node), code.end(node)
    return Edit(node.lineno, ((start, start, f"({function})(("), (end, end, "))")))
