"""Gives two programs the same form only if they differ in nothing but names, comments and layout.

Only the names that a program itself declares are replaced. So `min` is never the same as `max`.
"""

import ast
import hashlib
from collections.abc import Iterable, Iterator
from pathlib import PurePosixPath
from typing import TYPE_CHECKING

from msgspec.structs import replace

from judge.judging.python_source import parse_python
from judge.model.source import HARNESS_FOLDERS, Solution, standards_of

if TYPE_CHECKING:
    from tree_sitter import Node

_Token = tuple[str, bool]  # a text, and whether it is a name that the program declares

_NAME_FIELDS = ("id", "arg", "name")
_WITH_DOCSTRINGS = (ast.Module, ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
# The ends of the types of tree-sitter's nodes whose `name` is a new one.
_DECLARING = ("declarator", "declaration", "parameter", "_def", "specifier", "for_statement")


def normal_form(solution: Solution) -> bytes:
    """A file that we cannot parse is the same only as an exact copy."""
    numbers: dict[str, int] = {}
    form = [
        numbers.setdefault(text, len(numbers)) if is_declared else text
        for name in sorted(solution.files, key=lambda name: (name != solution.entry, name))
        for text, is_declared in _tokens(solution, name)
    ]
    return hashlib.sha256(ascii(form).encode()).digest()


def _tokens(solution: Solution, name: str) -> Iterable[_Token]:
    suffix = PurePosixPath(solution.entry).suffix.lower()
    language = "cpp" if standards_of(solution.entry) else HARNESS_FOLDERS.get(suffix)
    if language and language != "python":
        return _parsed_tokens(language, solution.files[name])
    if tree := parse_python(replace(solution, entry=name)):
        return _python_tokens(tree)
    return [(solution.files[name].hex(), False)]


def _python_tokens(tree: ast.Module) -> Iterator[_Token]:
    """Lists the nodes level by level. With the lengths of their lists, that fixes the tree."""
    declared = set()
    for node in ast.walk(tree):
        if isinstance(node, _WITH_DOCSTRINGS) and ast.get_docstring(node) is not None:
            del node.body[0]
        match node:
            case ast.Name(name, ast.Store()) | ast.arg(name):
                declared.add(name)
            case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
                declared.add(name)
    for node in ast.walk(tree):
        yield type(node).__name__, False
        for field, value in ast.iter_fields(node):
            for one in value if isinstance(value, list) else [value]:
                is_name = field in _NAME_FIELDS and not isinstance(node, ast.alias)
                yield _text_of(one), is_name and one in declared
            yield field, False


def _text_of(value: object) -> str:
    """`repr` refuses a very long integer."""
    if isinstance(value, ast.AST):
        return "node"
    return hex(value) if type(value) is int else repr(value)


def _parsed_tokens(language: str, text: bytes) -> list[_Token]:
    from judge.judging.harness import syntax

    nodes = syntax.tokens(syntax.parse(language, text))
    texts = [(node.text or b"").decode("latin-1") for node in nodes]
    declared = {word for word, node in zip(texts, nodes, strict=True) if _is_declared(node)}
    return [(word, word in declared) for word in texts]


def _is_declared(node: "Node") -> bool:
    parent = node.parent
    if not (parent and node.type.endswith("identifier")):
        return False
    return (
        node in parent.children_by_field_name("declarator")
        or parent.type in ("reference_declarator", "formal_parameters")
        or (parent.type.endswith(_DECLARING) and node == parent.child_by_field_name("name"))
    )
