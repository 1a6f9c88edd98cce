"""The mathematics in a constraint: `1 <= k <= nums.length <= 10^5`."""

import ast
import re
from collections.abc import Iterator
from itertools import combinations, product

from judge.inputs.draft.algebra import combined, names_of
from judge.inputs.draft.facts import Fact, Property, Relation
from judge.inputs.draft.names import TERM, Names
from judge.model.spec.input_format import Expression
from judge.model.wording import Message, message

_BRACKETED = r"\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)"
_NUMBER = r"\d+(?:\.\d+)?(?!\.?\d|(?!kg|cm)[A-Za-z])"
_ATOM = rf"(?:-\s*)?(?:{_NUMBER}|(?:min|max|floor|len|sum)?{_BRACKETED}|{TERM}(?!\())"
EXPRESSION = rf"{_ATOM}(?:\s*[-+*/^]\s*{_ATOM})*(?!\s*[-+*/^]\s*[\w(])"
_SIGN = r"(?:[<>=!]=|[<>=])"
_GROUP = rf"{EXPRESSION}(?:\s*,\s*{EXPRESSION})*"
FORMULA = rf"{_GROUP}(?:\s*{_SIGN}\s*{_GROUP})+"

_OPERATORS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Pow: "**"}
_SIGNS = {ast.LtE: "<=", ast.Lt: "<", ast.Eq: "==", ast.NotEq: "!=", ast.GtE: ">=", ast.Gt: ">"}
_POWER_OF_TEN = re.compile(r"(?<![\w.^'\"])10([2-9]|1[0-8]|100)(?![\w^'\"]|\.\d)")
# Other numbers from 210 to 264 are taken as they stand, unless 1 is taken from them.
_POWER_OF_TWO = re.compile(
    r"(?<![\w.^'\"])2(28|3[012]|6[0-4]|(?:[1-5]\d)(?= ?- ?1\b)"
    r"|(?<=< 2)(?:1\d|2\d))(?![\w^'\"]|\.\d)"
)
_DOUBTFUL = re.compile(r"(?<![\w.^])2([1-4]\d|5[0-3]|(?<=< 2)[3-9])(?![\w^]|\.\d)")


def with_powers(line: str, names: Names) -> tuple[str, list[str]]:
    """Copying turns 10⁵ into 105. This returns the line as it was, and the powers it restored."""
    powers = []

    def restored(match: re.Match[str]) -> str:
        powers.append(f"{match[0].removesuffix(match[1])}^{match[1]}")
        return powers[-1]

    if not names.knows("n2"):
        line = re.sub(r"\bn(2)\b", restored, line)
    return _POWER_OF_TWO.sub(restored, _POWER_OF_TEN.sub(restored, line)), powers


def remarks_on_powers(line: str, powers: list[str]) -> Iterator[Message]:
    for power in powers:
        yield message(
            "Read {number} as {power}, since copying flattens a power.",
            number=power.replace("^", ""),
            power=power,
        )
    for exponent in _DOUBTFUL.findall(line):
        yield message("Read 2{exponent} as it stands. It may be 2^{exponent}.", exponent=exponent)


def related(left: Expression, sign: str, right: Expression, *, weak: bool = False) -> Relation:
    if sign in (">", ">="):
        return Relation(right, sign.replace(">", "<"), left, weak)
    return Relation(left, sign, right, weak)


class Formulas:
    """Each method raises ValueError for what it cannot read."""

    def __init__(self, names: Names) -> None:
        self._names = names
        self._terms: list[str] = []
        self.remarks: list[Message] = []

    def expression(self, text: str) -> Expression:
        return self._one(self._parse(text))

    def number(self, quantity: str) -> str:
        """What a bound on the quantity is about, since statements leave the obvious out."""
        names = self._names
        if names.kind(quantity) is list and quantity not in names.parameters:
            quantity = names.innermost(quantity)
        if names.kind(quantity) in (list, str) and quantity in names.parameters:
            self.remarks.append(
                message("A bound on {quantity} was read as one on its length.", quantity=quantity)
            )
            return f"{quantity}.length"
        return quantity

    def facts(self, text: str) -> list[Fact]:
        """Python reads `1 <= a, b <= 9` as two comparisons, so they are joined up again."""
        tree = self._parse(text)
        facts: list[Fact] = []
        groups: list[list[Expression]] = [[]]
        signs: list[str] = []
        for part in tree.elts if isinstance(tree, ast.Tuple) else [tree]:
            is_comparison = isinstance(part, ast.Compare)
            first = self._all(part.left if isinstance(part, ast.Compare) else part)
            is_over = len(signs) > 1 or not names_of(*first) or not names_of(*groups[-1])
            if signs and is_comparison and is_over:
                facts += _chain(groups, signs)
                groups, signs = [[]], []
            groups[-1] += first
            if isinstance(part, ast.Compare):
                groups += map(self._all, part.comparators)
                signs += (_SIGNS.get(type(sign), "") for sign in part.ops)
        if not signs or "" in signs:
            raise ValueError(text)
        return facts + _chain(groups, signs)

    def _parse(self, text: str) -> ast.expr:
        def numbered(match: re.Match[str]) -> str:
            self._terms.append(match[0])
            return f"_{len(self._terms) - 1}"

        source = re.sub(rf"(?<![\w.])(?!\w+\(){TERM}", numbered, text).replace("^", "**")
        try:
            return ast.parse(re.sub(r"(?<![<>=!])=(?!=)", "==", source), mode="eval").body
        except SyntaxError:
            raise ValueError(text) from None

    def _quantities(self, node: ast.expr) -> list[str]:
        if not (isinstance(node, ast.Name) and re.fullmatch(r"_\d+", node.id)):
            raise ValueError(node)
        return self._names.resolve(self._terms[int(node.id[1:])])

    def _all(self, node: ast.expr) -> list[Expression]:
        if isinstance(node, ast.Name):
            return list(map(self.number, self._quantities(node)))
        return [self._one(node)]

    def _one(self, node: ast.expr) -> Expression:
        match node:
            case ast.Constant(value=int() | float() as number) if number == int(number):
                return int(number)
            case ast.Name():
                [quantity] = self._all(node)
                return quantity
            case ast.UnaryOp(op=ast.USub()):
                return combined("-", 0, self._one(node.operand))
            case ast.BinOp(ast.Constant(float() as factor), ast.Mult(), power):  # 1.5 * 10^5
                if isinstance(times := self._one(power), int):
                    return self._one(ast.Constant(round(factor * times, 6)))
            case ast.BinOp() if symbol := _OPERATORS.get(type(node.op)):
                return combined(symbol, self._one(node.left), self._one(node.right))
            case ast.Call(ast.Name("min" | "max" as function), [first, second]):
                return combined(function, self._one(first), self._one(second))
            case ast.Call(ast.Name("floor"), [inner]):
                return self._one(inner)
            case ast.Call(ast.Name("len"), [inner]):
                [quantity] = self._quantities(inner)
                return f"{quantity}.length"
            case ast.Call(ast.Name("sum"), [inner]):
                [quantity] = self._quantities(inner)
                return f"sum({self._names.innermost(quantity)})"
        raise ValueError(node)


def _chain(groups: list[list[Expression]], signs: list[str]) -> list[Fact]:
    """Neighbours are related as it says. Others are too, which helps where a link is unusable."""
    facts: list[Fact] = []
    for first, last in combinations(range(len(groups)), 2):
        between = set(signs[first:last])
        is_link = last == first + 1
        sign = min(between - {"=="}, key=len, default="==")
        if not (is_link or between <= {"<", "<=", "=="}):
            continue
        for left, right in product(groups[first], groups[last]):
            fact = related(left, sign, right, weak=not is_link and sign != "==")
            if total := _total(fact):
                facts.append(total)
            elif names_of(left, right) and not _is_plain_least_sum(fact):
                facts.append(fact)
    return facts


def _total(fact: Relation) -> Property | None:
    match fact:
        case Relation(str(left), "<=", int(most)) if left.startswith("sum("):
            return Property(left[4:-1], "total", (most,))
    return None


def _is_plain_least_sum(fact: Relation) -> bool:
    """`1 <= sum(...)` only says again that there is something to add up."""
    return fact.left in (0, 1) and fact.sign == "<=" and str(fact.right).startswith("sum(")
