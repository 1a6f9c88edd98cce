"""Kinds of edit that change what is called, or with which arguments."""

import ast
import sys
from collections.abc import Iterator

from judge.analysis.mutants.code import Edit
from judge.analysis.mutants.places import Place, name_of

# Functions and methods that people take for one another.
_FAMILIES = [
    family.split()
    for family in (
        "list sorted set tuple reversed",
        "max min sum len",
        "int float round abs str",
        "floor ceil",
        "ord chr",
        "range enumerate",
        "append extend appendleft add remove",
        "add update discard",
        "pop popleft remove index",
        "index count find rfind",
        "sort reverse",
        "strip rstrip lstrip split",
        "upper lower",
        "isupper islower isalpha isdigit",
        "startswith endswith",
        "keys values items",
        "copy deepcopy",
        "bisect bisect_left",
        "heappush heappushpop heapreplace",
        "permutations combinations combinations_with_replacement",
    )
]
_READS = "input", "readline"
_LIBRARIES = {
    "collections": ("deque", "defaultdict", "Counter", "OrderedDict"),
    "heapq": ("heappush", "heappop", "heapify"),
    "itertools": ("permutations", "combinations", "product", "accumulate"),
    "math": ("sqrt", "gcd", "ceil", "floor", "inf"),
}


def other_functions(place: Place) -> Iterator[Edit]:
    match place.node:
        case ast.Call(ast.Name() | ast.Attribute() as function):
            name, own = name_of(function), [one.name for one in place.material.functions[:6]]
            for family in *_FAMILIES, own:
                if name in family:
                    yield from (place.renamed(function, other) for other in family)


def other_arguments(place: Place) -> Iterator[Edit]:
    if not isinstance(call := place.node, ast.Call):
        return
    arguments: list[ast.AST] = sorted([*call.args, *call.keywords], key=place.code.start)
    start, end = place.code.start, place.code.end
    match name_of(call.func), call.args:
        case "range", [stop]:
            yield place.becomes("range(1, {} + 1)", stop)
            yield place.becomes("range({} - 1, -1, -1)", stop)
        case "pop", []:
            yield _with_argument(place, call, "0")
        case "sort" | "sorted", _:
            yield _with_argument(place, call, "reverse=True")
        case "print", [ast.Name() | ast.Subscript() | ast.Call() as shown]:
            yield place.edit((start(shown), start(shown), "*"))
        case "append", [item] if isinstance(call.func, ast.Attribute):
            yield place.becomes("{}.insert(0, {})", call.func.value, item)
        case "insert", [_, item] if isinstance(call.func, ast.Attribute):
            yield place.becomes("{}.append({})", call.func.value, item)
    if len(arguments) == 1 and (call.keywords or name_of(call.func) in ("pop", "split")):
        yield place.edit(place.span(arguments[0], ""))
    elif len(arguments) > 1:
        yield place.edit((end(arguments[-2]), end(arguments[-1]), ""))
        yield place.edit((start(arguments[0]), start(arguments[1]), ""))


def sort_keys(place: Place) -> Iterator[Edit]:
    """Breaks ties, or sorts by another field."""
    match place.node:
        case ast.Lambda(ast.arguments(args=[ast.arg(name)]), key):
            fields = [f"{sign}{name}[{index}]" for sign in ("", "-") for index in range(3)]
            keys = key.elts if isinstance(key, ast.Tuple) else [key]
            template = f"({'{}, ' * len(keys)}{{}})"
            for field in *fields, name:
                yield place.child(key).becomes(template, *keys, field)
        case ast.Call(function, keywords=[]) if name_of(function) in ("sort", "sorted"):
            for text in "x[1]", "(x[1], x[0])", "(x[0], -x[1])":
                yield _with_argument(place, place.node, f"key=lambda x: {text}")
            yield from (_with_argument(place, place.node, f"key={one}") for one in ("len", "int"))


def stripped_lines(place: Place) -> Iterator[Edit]:
    match place.node:
        case ast.Call(function, []) if name_of(function) in _READS and place.field != "value":
            yield place.becomes("{}.rstrip()", place.node)
        case ast.Assign(value=ast.Call(function, []) as read) if name_of(function) in _READS:
            yield from (place.child(read).becomes(one, read) for one in ("{}.rstrip()", "int({})"))


def other_brackets(place: Place) -> Iterator[Edit]:
    """Calls what was indexed or only named, and indexes what was called."""
    match place.node:
        case ast.Subscript(value, index, ast.Load()) if not isinstance(index, ast.Slice):
            if name_of(value) not in place.variables and not isinstance(value, ast.Subscript):
                yield place.becomes("{}({})", value, index)
        case ast.Call(ast.Name(name) as value, [index]) if name in place.variables:
            yield place.becomes("{}[{}]", value, index)
        case ast.Attribute(ctx=ast.Load()) if place.field != "func":
            yield place.becomes("{}()", place.node)


def missing_imports(place: Place) -> Iterator[Edit]:
    match place.node:
        case ast.Name(name, ast.Load()) if place.material.is_unknown(name, place.scope):
            lines = [f"from {one} import {name}" for one in _LIBRARIES if name in _LIBRARIES[one]]
            if name in sys.stdlib_module_names and isinstance(place.around, ast.Attribute):
                lines.append(f"import {name}")
            first = place.code.line_start(place.code.tree.body[0].lineno)
            for line in lines:
                yield Edit(place.line, ((first, first, line + place.code.newline),))


def _with_argument(place: Place, call: ast.Call, text: str) -> Edit:
    closing = place.code.end(call) - 1
    return place.edit((closing, closing, f", {text}" if call.args or call.keywords else text))
