"""Reads a solution as Python, without running it."""

import ast
import sys

from judge.model.python_text import parse_text
from judge.model.source import PYTHON_EXTENSIONS, Source


def is_python(source: Source) -> bool:
    return source.entry.lower().endswith(PYTHON_EXTENSIONS)


def parse_python(source: Source) -> ast.Module | None:
    """Returns None for another language, or for syntax that our own interpreter does not know."""
    return parse_text(source.files[source.entry]) if is_python(source) else None


def python_nodes(source: Source) -> list[ast.AST]:
    tree = parse_python(source)
    return list(ast.walk(tree)) if tree else []


def library_imports(source: Source) -> list[str]:
    """Returns its top-level statements that import only the standard library or numpy."""
    tree = parse_python(source)
    return [
        ast.unparse(node)
        for node in (tree.body if tree else ())
        if (names := imported_by(node)) and all(is_library(name, source) for name in names)
    ]


def imported_by(node: ast.AST) -> list[str]:
    if isinstance(node, ast.ImportFrom):
        return [node.module] if node.module else []
    return [alias.name for alias in node.names] if isinstance(node, ast.Import) else []


def is_library(module: str, source: Source) -> bool:
    top = module.partition(".")[0]
    is_own = len(source.files) > 1 and f"{top}.py" in source.files
    return not is_own and (top in sys.stdlib_module_names or top == "numpy")
