"""Reads a cost as a page writes it in LaTeX, or as `judge scale` writes it."""

import re
from collections.abc import Collection, Mapping
from functools import reduce

from judge.analysis.growth.formula import LINEAR, LOG, ONE, Factor, Formula, sum_of

_TOKEN = re.compile(r"max\([\w\[\].]+\)|\d+(?:\.\d+)?|[A-Za-z]\w*|\S")
_PLAIN = (
    (r"\\(?:textit|text|mathit|mathrm|texttt)\{([^{}]*)\}", r" \1 "),
    (r"\\_", "_"),
    (r"\\left|\\right|\\[,;! ]", " "),
    (r"\|?\\Sigma\|?|\\alpha ?\([^()]*\)", " 1 "),  # both are constants in practice
    (r"\\log_(?:\{\w+\}|\w)", " log "),
    (r"\\times|\\cdot", "*"),
    (r"\\max ?\(([^(),]*),([^(),]*)\)", r"(\1 + \2)"),
    (r"\\(log|sqrt)", r" \1 "),
    (r"\{", "("),
    (r"\}", ")"),
    (r"\b(?:mn|nm)\b", "m * n"),
)


class Unreadable(Exception):
    """The cost is no sum of products, as `min(m, n)` and `n / k` are not."""


def read(text: str, constants: Collection[str] = ()) -> Formula:
    for pattern, plain in _PLAIN:
        text = re.sub(pattern, plain, text)
    tokens = ["1" if one in constants else one for one in _TOKEN.findall(text)]
    formula = _sum(tokens)
    if tokens:
        raise Unreadable(text)
    return formula


def substituted(formula: Formula, meanings: Mapping[str, Formula]) -> Formula:
    products = (
        reduce(times, (_applied(factor, meanings[name]) for name, factor in term))
        for term in formula.terms
    )
    return reduce(Formula.plus, products, Formula())


def times(left: Formula, right: Formula) -> Formula:
    terms = [
        {name: one.get(name, ONE).times(other.get(name, ONE)) for name in one | other}
        for one in map(dict, left.terms or [frozenset()])
        for other in map(dict, right.terms or [frozenset()])
    ]
    return Formula().plus(sum_of(*terms))


def _applied(factor: Factor, formula: Formula) -> Formula:
    """Returns a class of a whole formula, such as the logarithm of `m·n`."""
    if factor.is_exponential:
        if [[one for _, one in term] for term in formula.terms] != [[LINEAR]]:
            raise Unreadable
        return sum_of(dict.fromkeys(formula.names, factor))
    if any(one.is_exponential or one.logs for term in formula.terms for _, one in term):
        raise Unreadable
    powers = [
        {name: Factor(power=one.power * factor.power) for name, one in term}
        for term in formula.terms
    ]
    logs = [{name: Factor(logs=factor.logs)} for name in formula.names]
    return times(sum_of(*powers), sum_of(*logs))


def _sum(tokens: list[str]) -> Formula:
    formula = _product(tokens)
    while _take(tokens, "+"):
        formula = formula.plus(_product(tokens))
    return formula


def _product(tokens: list[str]) -> Formula:
    formula = _power(tokens)
    while tokens and tokens[0] not in "+)":
        _take(tokens, "*")
        formula = times(formula, _power(tokens))
    return formula


def _power(tokens: list[str]) -> Formula:
    if _take(tokens, "log"):
        logs = int(_number(tokens) or 0) if _take(tokens, "^") else LOG.logs
        return _applied(Factor(logs=logs), _power(tokens))
    if _take(tokens, "sqrt"):
        return _applied(Factor(power=0.5), _power(tokens))
    if (base := _number(tokens)) is not None:
        exponent = _atom(tokens) if _take(tokens, "^") else Formula()
        return _applied(Factor(base=base), exponent) if exponent.terms else exponent
    formula = _atom(tokens)
    if _take(tokens, "!"):
        return _applied(Factor(factorials=1), formula)
    if not _take(tokens, "^"):
        return formula
    if (power := _number(tokens)) is None:
        raise Unreadable
    return _applied(Factor(power=power), formula)


def _atom(tokens: list[str]) -> Formula:
    if _number(tokens) is not None:
        return Formula()
    if _take(tokens, "("):
        formula = _sum(tokens)
        if _take(tokens, ")"):
            return formula
    elif tokens and tokens[0][0].isalpha():
        return sum_of({tokens.pop(0): LINEAR})
    raise Unreadable


def _number(tokens: list[str]) -> float | None:
    if tokens[:3:2] == ["(", ")"] and tokens[1][0].isdigit():
        tokens[:3] = [tokens[1]]
    return float(tokens.pop(0)) if tokens and tokens[0][0].isdigit() else None


def _take(tokens: list[str], wanted: str) -> bool:
    return tokens[:1] == [wanted] and bool(tokens.pop(0))
