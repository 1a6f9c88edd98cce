"""Parses Python on any thread."""

import ast
import threading
import warnings

NOT_PYTHON = (SyntaxError, ValueError, RecursionError, MemoryError)

_parsing = threading.Lock()  # neither the parser nor the warning filters are thread-safe


def parsed(text: str | bytes, mode: str = "exec") -> ast.AST:
    """Raises one of NOT_PYTHON."""
    with _parsing, warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return ast.parse(text, mode=mode)


def parse_text(text: str | bytes) -> ast.Module | None:
    try:
        tree = parsed(text)
    except NOT_PYTHON:
        return None
    return tree if isinstance(tree, ast.Module) else None
