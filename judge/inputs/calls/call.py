"""A call of a function on literals, and its text."""

import ast
import math
from collections.abc import Iterator, Mapping
from typing import Any

from msgspec import Struct

from judge.model.python_text import parse_text

CONTAINERS = (list, tuple, set, dict)
MAX_DEPTH = 20
MAX_CHARACTERS = 100_000


class Call(Struct, frozen=True):
    name: str
    arguments: tuple[Any, ...]

    def __str__(self) -> str:
        return f"{self.name}({', '.join(map(written, self.arguments))})"


def read_call(statement: str, constants: Mapping[str, str] | None = None) -> Call | None:
    """Returns None for any other statement. An argument may also name one of the constants."""
    match _expression(statement):
        case ast.Call(ast.Name(name), given, []):
            named = ((constants or {}).get(getattr(node, "id", "")) for node in given)
            pairs = zip(named, given, strict=True)
            values = [literal_of(_expression(text) if text else node) for text, node in pairs]
            literals = [value[0] for value in values if value]
            return Call(name, tuple(literals)) if len(literals) == len(given) else None
    return None


def literal_of(node: ast.expr | None) -> tuple[Any] | None:
    """Returns the value in a tuple, since None is a literal too."""
    try:
        value = ast.literal_eval(node) if node else ...
    except (ValueError, TypeError, RecursionError, MemoryError):
        return None
    return (value,) if _is_plain(value, MAX_DEPTH) else None


def written(value: Any) -> str:
    """Works like `repr`, but the order of a set's items does not depend on their hashes."""
    if isinstance(value, dict):
        return (
            "{" + ", ".join(f"{written(key)}: {written(one)}" for key, one in value.items()) + "}"
        )
    if not (isinstance(value, CONTAINERS) and value):
        return repr(value)
    text = ", ".join(map(written, items_of(value)))
    if isinstance(value, tuple):
        return f"({text},)" if len(value) == 1 else f"({text})"
    return f"[{text}]" if isinstance(value, list) else f"{{{text}}}"


def items_of(container: Any) -> list[Any]:
    """A dict's items are pairs, so `type(container)(items)` makes any container again."""
    if isinstance(container, set):
        return sorted(container, key=lambda item: (len(written(item)), written(item)))
    return list(container.items() if isinstance(container, dict) else container)


def scalars_in(value: Any) -> Iterator[Any]:
    if isinstance(value, CONTAINERS):
        for item in items_of(value):
            yield from scalars_in(item)
    else:
        yield value


def _is_plain(value: Any, depth: int) -> bool:
    if isinstance(value, CONTAINERS):
        parts = [*value, *value.values()] if isinstance(value, dict) else value
        return depth > 0 and all(_is_plain(one, depth - 1) for one in parts)
    if isinstance(value, float):
        return math.isfinite(value)
    if isinstance(value, int):
        return value.bit_length() < 1000  # so that it can be written, and divided
    return value is None or isinstance(value, str | bytes)


def _expression(text: str) -> ast.expr | None:
    tree = parse_text(text) if len(text) <= MAX_CHARACTERS else None
    match tree and tree.body:
        case [ast.Expr(value)]:
            return value
    return None
