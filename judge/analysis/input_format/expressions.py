"""What a validator's expressions mean, in the names of the values that it has read."""

import ast
import re
from contextlib import suppress
from fractions import Fraction
from typing import TypeAlias

from msgspec import Struct
from tree_sitter import Node

from judge.analysis.input_format.effects import arguments_of, called_name, input_method
from judge.analysis.input_format.outline import Value
from judge.analysis.input_format.patterns import TERM_END, TERM_START
from judge.analysis.input_format.terms import Term
from judge.judging.harness.syntax import field_text, parts_of, text_of
from judge.model.wording import Wording, message

# A whole number, a constant text, a word or decimal that was read, or something that we don't know.
Meaning: TypeAlias = Term | str | Value | None

_LIMITS = {
    f"{prefix}_{end}": Term(bound)
    for prefixes, bits in ((("INT", "INT32"), 31), (("LLONG", "INT64"), 63))
    for prefix in prefixes
    for end, bound in (("MIN", -(2**bits)), ("MAX", 2**bits - 1))
}
_NUMERIC_LIMIT = re.compile(r"(?:std::)?numeric_limits<(int|longlong)>::(min|max)\(\)")
_WHOLE_TYPE = re.compile(r"(?:std::)?(int|long|long long|long long int|ll|int64_t|size_t|__int128)")
_OPPOSITES = {"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}
_MOST_BITS = 128
_LONGEST = 200  # characters of a term or a text, which each statement could double


class Comparison(Struct, frozen=True):
    left: Term
    operator: str
    right: Term

    def __str__(self) -> str:
        # `i - 1 < N - 1` is easier to read as `i < N`.
        shift = Term(self.left.constant if self.left.parts and self.right.constant else 0)
        return f"{self.left - shift} {self.operator.replace('==', '=')} {self.right - shift}"


class Variables:
    """Holds the meanings of variables, and of places such as `a[i]`, by their text."""

    def __init__(self) -> None:
        self.meanings: dict[str, Meaning] = dict(_LIMITS)
        self.results: dict[int, Meaning] = {}  # of the calls that read, by their nodes' ids
        self.least: dict[str, int] = {}  # by a value's name

    def forget(self, names: set[str]) -> dict[str, Meaning]:
        """Drops and returns every meaning that depends on one of these variables."""
        places = [one for one in self.meanings if names & set(re.findall(r"\w+", one))]
        return {place: self.meanings.pop(place) for place in places}

    def is_at_least(self, term: Term, bound: int) -> bool:
        if not all(factor > 0 and name in self.least for name, factor in term.parts):
            return False
        return term.constant + sum(self.least[name] * times for name, times in term.parts) >= bound

    def term(self, node: Node | None) -> Term | None:
        meaning = self.meaning(node)
        return meaning if isinstance(meaning, Term) else None

    def meaning(self, node: Node | None) -> Meaning:
        if not (node := unwrapped(node)):
            return None
        field, operator = node.child_by_field_name, field_text(node, "operator")
        match node.type:
            case "number_literal" if len(text_of(node)) <= _LONGEST:
                return _number(text_of(node))
            case "string_literal" | "concatenated_string":
                return _string(node)
            case "cast_expression" if _WHOLE_TYPE.fullmatch(field_text(node, "type")):
                return self.term(field("value"))
            case "unary_expression" if operator == "-":
                return (term := self.term(field("argument"))) and Term() - term
            case "binary_expression":
                left, right = self.meaning(field("left")), self.meaning(field("right"))
                if isinstance(left, str) and isinstance(right, str) and operator == "+":
                    return left + right if len(left + right) <= _LONGEST else None
                if isinstance(left, Term) and isinstance(right, Term):
                    return _if_short(self._combined(left, operator, right))
                return None
            case "call_expression":
                return self.results[node.id] if node.id in self.results else self._called(node)
        return self.meanings.get(place_of(node))

    def comparison(self, node: Node | None, *, is_negated: bool = False) -> Comparison | None:
        if not (node := unwrapped(node)):
            return None
        field, operator = node.child_by_field_name, field_text(node, "operator")
        if operator == "!":
            return self.comparison(field("argument"), is_negated=not is_negated)
        if operator not in _OPPOSITES:
            term = self.term(node)
            return Comparison(term, "==" if is_negated else "!=", Term()) if term else None
        left, right = self._compared(field("left")), self._compared(field("right"))
        operator = _OPPOSITES[operator] if is_negated else operator
        return Comparison(left, operator, right) if left and right else None

    def condition(self, node: Node | None, *, is_negated: bool = False) -> Wording:
        """Returns "" unless all of it can be put into words."""
        if not (node := unwrapped(node)):
            return ""
        field, operator = node.child_by_field_name, field_text(node, "operator")
        if operator == "!":
            return self.condition(field("argument"), is_negated=not is_negated)
        if input_method(node) in ("eof", "seekEof"):
            return message("there is more input") if is_negated else message("the input has ended")
        if operator not in ("&&", "||"):
            return str(self.comparison(node, is_negated=is_negated) or "")
        sides = []
        for side in field("left"), field("right"):
            if not (text := self.condition(side, is_negated=is_negated)):
                return ""
            inner = field_text(unwrapped(side) or node, "operator")
            is_mixed = inner != operator and not isinstance(text, str)
            sides.append(message("({condition})", condition=text) if is_mixed else text)
        if (operator == "&&") != is_negated:
            return message("{one} and {other}", one=sides[0], other=sides[1])
        return message("{one} or {other}", one=sides[0], other=sides[1])

    def _compared(self, node: Node | None) -> Term | None:
        meaning = self.meaning(node)
        if isinstance(meaning, str):
            return Term.named(f'"{meaning}"') if meaning.isprintable() else None
        return Term.named(meaning.name) if isinstance(meaning, Value) else meaning

    def _combined(self, left: Term, operator: str, right: Term) -> Term | None:
        is_constant = not (left.parts or right.parts)
        match operator:
            case "+":
                return left + right
            case "-":
                return left - right
            case "*":
                return left * right
            case "<<" if right.parts:
                return left * Term.named(f"2^{right.operand}")
            case "<<" if 0 <= right.constant < _MOST_BITS:
                return left * Term(2**right.constant)
            case "/" if is_constant and right.constant:
                return Term(int(Fraction(left.constant, right.constant)))
            # For a negative number, C++ rounds in another way than a reader would.
            case "/" if self._is_natural(left) and self._is_natural(right):
                return Term.named(f"floor({left.operand} / {right.operand})")
            case "%" if self._is_natural(left) and self._is_natural(right):
                return Term.named(f"({left.operand} mod {right.operand})")
        return None

    def _is_natural(self, term: Term) -> bool:
        """`N * (N - 1)` is too common to leave out, and is never negative."""
        return self.is_at_least(term, 0) or bool(re.fullmatch(r"(\w+) \* \(\1 [-+] 1\)", str(term)))

    def _called(self, call: Node) -> Meaning:
        name, arguments = called_name(call), [*map(self.meaning, arguments_of(call))]
        callee = call.child_by_field_name("function")
        if limit := _NUMERIC_LIMIT.fullmatch(place_of(call)):
            return _LIMITS[f"{'INT' if limit[1] == 'int' else 'LLONG'}_{limit[2].upper()}"]
        if callee and callee.type == "field_expression":
            owner = self.meaning(callee.child_by_field_name("argument"))
            if name in ("size", "length") and isinstance(owner, Value):
                return Term.named(f"len({owner.name})")
            return owner if name == "c_str" else self.meanings.get(place_of(call))
        cast = re.sub(r"static_cast<(.*)>", r"\1", text_of(callee))
        match name, arguments:
            case _, [Term() as term] if _WHOLE_TYPE.fullmatch(cast):
                return term
            case "string" | "pattern", [str(text)]:
                return text
            case "to_string" | "vtos" | "toString", [Term() as term]:
                return _inside_text(term)
            case "format", [str(template), *rest]:
                return _formatted(template, rest)
            case "min" | "max", [Term() as one, Term() as other]:
                if one.parts or other.parts:
                    return _if_short(Term.named(f"{name}({one}, {other})"))
                return Term((min if name == "min" else max)(one.constant, other.constant))
        return None


def unwrapped(node: Node | None) -> Node | None:
    while node and node.type in ("parenthesized_expression", "condition_clause"):
        parts = parts_of(node)
        node = parts[0] if len(parts) == 1 else None
    return node


def place_of(node: Node | None) -> str:
    return "".join(text_of(node).split())


def _if_short(term: Term | None) -> Term | None:
    return term if len(str(term)) <= _LONGEST else None


def _number(literal: str) -> Term | None:
    """Leaves out one like `2.0`, which would turn a division into that of decimals."""
    digits = literal.replace("'", "").lower().rstrip("ul")
    if power := re.fullmatch(r"(-?\d+)e\+?(\d\d?)", digits):
        return Term(int(power[1]) * 10 ** int(power[2]))
    with suppress(ValueError):
        return Term(int(digits, 8 if re.fullmatch(r"-?0\d+", digits) else 0))
    return None


def _string(node: Node) -> str | None:
    """Python has the same escapes as C++, as far as they are accepted here."""
    if not re.fullmatch(r"""(\s*"([^"\\]|\\[\\"'nrt])*")+""", text_of(node)):
        return None
    return str(ast.literal_eval(f"({text_of(node)})"))


def _inside_text(term: Term) -> str:
    return f"{TERM_START}{term}{TERM_END}" if term.parts else str(term.constant)


def _formatted(template: str, arguments: list[Meaning]) -> str | None:
    text, *after = re.split(r"%l*d", template)
    if len(after) != len(arguments) or "%" in "".join([text, *after]):
        return None
    for argument, rest in zip(arguments, after, strict=True):
        if not isinstance(argument, Term):
            return None
        text += _inside_text(argument) + rest
    return text
