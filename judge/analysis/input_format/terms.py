"""Sums such as `2 * N - 1`, which are kept simplified so that equal ones compare equal."""

from __future__ import annotations

import re

from msgspec import Struct

_POWER_FROM = 10**10  # a smaller number is easy to read in full


class Term(Struct, frozen=True):
    """A part is a name, or the text of a product or a call, with its factor."""

    constant: int = 0
    parts: tuple[tuple[str, int], ...] = ()

    @classmethod
    def named(cls, text: str) -> Term:
        return cls(0, ((text, 1),))

    def __add__(self, other: Term) -> Term:
        factors = dict(self.parts)
        for text, factor in other.parts:
            factors[text] = factors.get(text, 0) + factor
        parts = tuple(part for part in factors.items() if part[1])
        return Term(self.constant + other.constant, parts)

    def __sub__(self, other: Term) -> Term:
        return self + other * Term(-1)

    def __mul__(self, other: Term) -> Term:
        if self.parts and other.parts:
            return Term.named(f"{self.operand} * {other.operand}")
        term, times = (self, other.constant) if self.parts else (other, self.constant)
        parts = tuple((text, factor * times) for text, factor in term.parts if times)
        return Term(term.constant * times, parts)

    @property
    def operand(self) -> str:
        """Returns its text, in brackets unless it is one name, number or call."""
        text = str(self)
        return text if re.fullmatch(r"[\w,]+(\([^()]*\))?", text) else f"({text})"

    def __str__(self) -> str:
        items = [
            (factor, text if abs(factor) == 1 else f"{number_text(abs(factor))} * {text}")
            for text, factor in self.parts
        ]
        if self.constant or not items:
            items.append((self.constant, number_text(abs(self.constant))))
        items.sort(key=lambda item: item[0] < 0)
        text = " ".join(f"{'-' if sign < 0 else '+'} {one}" for sign, one in items)
        return text[2:] if text[0] == "+" else f"-{text[2:]}"


def number_text(number: int) -> str:
    is_power = abs(number) >= _POWER_FROM and str(abs(number)).rstrip("0") == "1"
    return f"{'-' * (number < 0)}10^{len(str(abs(number))) - 1}" if is_power else f"{number:,}"
