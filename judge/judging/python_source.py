"""Reads a solution as Python, without running it."""

import ast
import threading
import warnings

from judge.model.source import PYTHON_EXTENSIONS, Source

_parsing = threading.Lock()  # neither the parser nor the warning filters are thread-safe


def is_python(source: Source) -> bool:
    return source.entry.lower().endswith(PYTHON_EXTENSIONS)


def parse_python(source: Source) -> ast.Module | None:
    """None for another language, or for syntax that our own interpreter does not know."""
    if not is_python(source):
        return None
    with _parsing, warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            return ast.parse(source.files[source.entry])
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            return None
