"""Costs such as `N·W` and `(V + E) log V`: their values, their order and their text."""

import math
from collections.abc import Collection, Iterable, Mapping
from itertools import product

from msgspec import Struct

from judge.inputs.scaling import Sizes

# Pairs of sizes of which the first can never pass the second, as in k <= n.
Forced = Collection[tuple[str, str]]

_LARGEST_LOG = 300  # keeps a value, and its square, within a float


class Factor(Struct, frozen=True, order=True):
    """How a cost grows with one size. The fields are ordered so that a steeper one is greater."""

    factorials: int = 0
    base: float = 1
    power: float = 0
    logs: int = 0

    def at(self, size: float) -> float:
        size = max(1, size)
        log = self.power * math.log(size) + self.logs * math.log(math.log2(size + 1))
        log += size * math.log(self.base) + self.factorials * math.lgamma(size + 1)
        return math.exp(min(log, _LARGEST_LOG))

    def times(self, other: "Factor", exponent: int = 1) -> "Factor":
        return Factor(
            self.factorials + exponent * other.factorials,
            self.base * other.base**exponent,
            self.power + exponent * other.power,
            self.logs + exponent * other.logs,
        )

    @property
    def is_exponential(self) -> bool:
        return self.base > 1 or self.factorials > 0


ONE, LOG, LINEAR = Factor(), Factor(logs=1), Factor(power=1)

Term = frozenset[tuple[str, Factor]]  # a product, with a factor for each size in it


class Formula(Struct, frozen=True):
    """A sum of terms. With none, it is a constant."""

    terms: frozenset[Term] = frozenset()

    def at(self, sizes: Sizes) -> float:
        values = (
            math.prod(factor.at(sizes.get(name, 1)) for name, factor in term) for term in self.terms
        )
        return min(sum(values), math.exp(_LARGEST_LOG)) or 1

    def plus(self, other: "Formula", forced: Forced = ()) -> "Formula":
        """Keeps only the terms that no other term dominates."""
        kept: list[Term] = []
        for term in sorted(self.terms | other.terms, key=sorted):
            if not any(_is_within(term, one, forced) for one in kept):
                kept = [*(one for one in kept if not _is_within(one, term, forced)), term]
        return Formula(frozenset(kept))

    def factor_of(self, name: str) -> Factor:
        """Returns how it grows with that size alone."""
        return max((dict(term).get(name, ONE) for term in self.terms), default=ONE)

    @property
    def names(self) -> set[str]:
        return {name for term in self.terms for name, _ in term}

    def text(self, letters: Mapping[str, str], times: str = "·") -> str:
        """Writes the sizes as their letters, and in the order of `letters`."""
        rows = [[dict(term).get(name, ONE) for name in letters] for term in self.terms]
        rows.sort(reverse=True)
        parts = [_product_text(zip(letters.values(), row, strict=True), times) for row in rows]
        if len(parts) > 1 and all(plain for plain, _ in parts):
            plains, logs = zip(*parts, strict=True)
            if len(set(logs)) == 1 and logs[0]:
                return f"({' + '.join(plains)}) {logs[0]}"
        return " + ".join(" ".join(filter(None, part)) for part in parts) or "1"


def sum_of(*terms: Mapping[str, Factor]) -> Formula:
    products = (frozenset(one for one in term.items() if one[1] != ONE) for term in terms)
    return Formula(frozenset(filter(None, products)))


def _is_within(term: Term, other: Term, forced: Forced) -> bool:
    """A size's excess may be charged to another size that it cannot pass."""
    room = dict(other)
    for name, factor in term:
        room[name] = room.get(name, ONE).times(factor, -1)
    short = [name for name in room if room[name] < ONE]
    payers = ([larger for smaller, larger in forced if smaller == name] for name in short)
    for chosen in product(*payers):
        left = dict(room)
        for name, payer in zip(short, chosen, strict=True):
            left[payer] = left.get(payer, ONE).times(room[name])
        if all(left[payer] >= ONE for payer in chosen):
            return True
    return False


def _product_text(factors: Iterable[tuple[str, Factor]], times: str) -> tuple[str, str]:
    """Returns the logarithms apart from the rest."""
    powers, roots, steep, logs = [], [], [], []
    for letter, factor in factors:
        whole, half = divmod(factor.power, 1)
        powers += [_raised(letter, whole)] if whole else []
        roots += [f"sqrt {letter}"] if half else []
        steep += [f"{factor.base:.3g}^{letter}"] if factor.base > 1 else []
        steep += [f"{letter}!"] if factor.factorials else []
        logs += [f"{_raised('log', factor.logs)} {letter}"] if factor.logs else []
    return " ".join(filter(None, [times.join(powers + steep), *roots])), " ".join(logs)


def _raised(text: str, exponent: float) -> str:
    return text if exponent == 1 else f"{text}^{exponent:g}"
