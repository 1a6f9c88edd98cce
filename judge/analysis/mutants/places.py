"""The nodes of a program, each with what it takes to write an edit there."""

import ast
import re
from collections.abc import Iterator, Mapping
from functools import cached_property

from judge.analysis.mutants import brackets
from judge.analysis.mutants.code import Code, Edit, Span
from judge.analysis.mutants.material import Material, Scope, number_of
from judge.model.python_text import parse_text

_NOT_EDITED = frozenset({"annotation", "returns", "pattern", "ctx", "op", "ops"})
_BEFORE_SIGN = re.compile(r"(?:[\s)\\]|#.*)*")
_SIGN = re.compile(r"not\s+in|is\s+not|and|or|in|is|[-+*/%@&|^<>=!]+?=|\*\*|//|<<|>>|.")

Part = ast.AST | str  # a node of the program, or the text of an expression


class Place:
    def __init__(
        self, code: Code, material: Material, node: ast.AST, parent: "Place | None", field: str
    ) -> None:
        self.code, self.material = code, material
        self.node, self.parent, self.field = node, parent, field
        inherited = parent.scope if parent else Scope()
        self.scope: Scope = material.scope_in(node, inherited)
        self.line: int = getattr(node, "lineno", parent.line if parent else 1)

    @property
    def around(self) -> ast.AST | None:
        return self.parent.node if self.parent else None

    def outward(self) -> Iterator["Place"]:
        """Yields this place, and then each that holds it."""
        place: Place | None = self
        while place:
            yield place
            place = place.parent

    def child(self, node: ast.AST) -> "Place":
        return Place(self.code, self.material, node, self, "")

    @cached_property
    def is_value(self) -> bool:
        """Whether it is an expression whose value is used, and which another may replace."""
        node = self.node
        return (
            isinstance(node, ast.expr)
            and isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
            and not isinstance(node, ast.Slice | ast.Starred | ast.GeneratorExp | ast.Lambda)
            and not isinstance(self.around, ast.Expr | ast.JoinedStr)
            and self.field not in ("func", "format_spec", "decorator_list")
        )

    @cached_property
    def is_condition(self) -> bool:
        parent = self.parent
        is_part = isinstance(self.around, ast.BoolOp) and parent and parent.is_condition
        return self.field in ("test", "ifs") or bool(is_part)

    @cached_property
    def variables(self) -> list[str]:
        """The variables that may be used here, the nearest first."""
        return self.scope.variables_near(self.line)

    def becomes(self, template: str, *parts: Part) -> Edit:
        """Replaces the expression with the template, which has a `{}` for each part."""
        start, end, needed = self._gap
        text = brackets.bracketed(brackets.filled(template, self._operands(parts)), needed)
        if start and self.code.text[start - 1].isalpha():  # as in `return-1`
            text = f" {text}"
        if self.code.text[end : end + 1].isalpha():
            text = f"{text} "
        return Edit(self.line, ((start, end, text),))

    def becomes_number(self, number: int) -> Edit:
        """Writes `i`, where it would be `i - 0`."""
        match self.around:
            case ast.BinOp(left, ast.Add() | ast.Sub()) if self.field == "right" and not number:
                assert self.parent
                return self.parent.becomes("{}", left)
        return self.becomes("{}", re.sub("^(-?)10{18}$", r"\g<1>10**18", str(number)))

    def written(self, template: str, *parts: Part) -> str:
        return brackets.filled(template, self._operands(parts))[0]

    def span(self, node: ast.AST, text: str) -> Span:
        return self.code.start(node), self.code.end(node), text

    def edit(self, *spans: Span) -> Edit:
        return Edit(self.code.line_at(spans[0][0]), tuple(sorted(spans)))

    def sign_after(self, operand: ast.AST, sign: str) -> Span:
        """Replaces the operator that follows the operand."""
        before = _BEFORE_SIGN.match(self.code.text, self.code.end(operand))
        found = before and _SIGN.match(self.code.text, before.end())
        assert found
        if sign[0].isalpha() and not self.code.text[found.start() - 1].isspace():
            sign = f" {sign} "
        return found.start(), found.end(), sign

    def renamed(self, function: ast.Name | ast.Attribute, name: str) -> Edit:
        end, old = self.code.end(function), name_of(function)
        return self.edit((end - len(old), end, name))

    @cached_property
    def _gap(self) -> tuple[int, int, int]:
        """Where the expression starts and ends, and the level that one needs to stand there."""
        text, start, end = self.code.text, self.code.start(self.node), self.code.end(self.node)
        assert self.around
        is_bracketed = text[start - 1 : start] + text[end : end + 1] == "()"
        if is_bracketed and not isinstance(self.around, ast.Call):
            return start, end, 0
        return start, end, brackets.needed_level(self.around, self.node)

    def _operands(self, parts: tuple[Part, ...]) -> list[brackets.Operand]:
        operand = self.material.operand
        return [brackets.written(one) if isinstance(one, str) else operand(one) for one in parts]


def name_of(function: ast.AST) -> str:
    """Returns `f` for both `f` and `a.f`."""
    return getattr(function, "id", None) or getattr(function, "attr", "")


def places_of(code: Code, bounds: Mapping[str, int]) -> list[Place]:
    """Leaves out what does not compute the answer. Raises RecursionError.

    `bounds` has the greatest value of each number in the input, by its name.
    """
    return list(_places(Place(code, Material(code, bounds), code.tree, None, "")))


def _places(place: Place) -> Iterator[Place]:
    match place.node:
        case ast.Assert() | ast.Compare(left=ast.Name("__name__")):
            return
        case ast.FormattedValue(value) if not _is_located(place.code, value):
            return
        case ast.If(test=ast.Compare(left=ast.Name("__name__"))):
            pass
        case ast.expr() | ast.stmt() | ast.comprehension():
            yield place
    if number_of(place.node) is not None:
        return
    for field, value in ast.iter_fields(place.node):
        for child in value if isinstance(value, list) else [value]:
            if isinstance(child, ast.AST) and field not in _NOT_EDITED:
                yield from _places(Place(place.code, place.material, child, place, field))


def _is_located(code: Code, node: ast.expr) -> bool:
    """Before Python 3.12, a node inside an f-string may have the wrong position."""
    match parse_text(f"({code.text_of(node)})"):
        case ast.Module([ast.Expr(value)]):
            return ast.dump(value) == ast.dump(node)
    return False
