"""Draws strings that follow a pattern."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import islice

from judge.inputs.patterns.automaton import Automaton
from judge.inputs.rng import Rng

_PART = re.compile(r"\w+|\W")
_FEW_LETTERS = 3
_FINENESS = 8  # so that groups of different sizes get about the same share


def draw_matches(rng: Rng, automaton: Automaton, spread: str, lengths: list[int]) -> list[str]:
    """Each of `lengths` is one that a match can have."""
    if spread in ("least", "greatest"):
        end = min if spread == "least" else max
        made = {
            length: automaton.mended("", length, lambda groups, count: end("".join(groups)) * count)
            for length in set(lengths)
        }
        return [made[length] for length in lengths]
    numbers = iter(rng.fractions(sum(lengths)))
    is_small = spread in ("near-zero", "negative")
    most = _FEW_LETTERS if is_small and rng.between(0, 1) else None
    # By group, a rare sign such as the @ of an address is as likely as all the letters together.
    by_group = rng.between(0, 1)

    @cache
    def table(*groups: str) -> str:
        """Returns letters to pick from evenly. One that should be likelier is repeated."""
        some = [one[:most] for one in groups]
        share = _FINENESS * max(map(len, some))
        return "".join(one * (share // len(one) if by_group else 1) for one in some)

    def choose(groups: list[str], count: int) -> str:
        letters = table(*groups)
        size = len(letters)
        return "".join([letters[number % size] for number in islice(numbers, count)])

    words = [automaton.mended("", length, choose) for length in lengths]
    if len(words) == 1 or not (is_small or spread in ("equal", "few", "repeats")):
        return words
    if spread == "equal":
        return [automaton.mended(words[0], length) for length in lengths]
    mixed = _with_shared_parts(rng, words)
    return [
        new if len(new) == len(old) and automaton.matches(new) else old
        for old, new in zip(words, mixed, strict=True)
    ]


def _with_shared_parts(rng: Rng, words: list[str]) -> Iterator[str]:
    """Takes half of the parts from earlier words, so that two records have the same time or key."""
    earlier: list[list[str]] = []
    for word in words:
        parts = _PART.findall(word)
        for at, number in enumerate(rng.fractions(len(parts)) if earlier else ()):
            other = earlier[number // 2 % len(earlier)]
            if number % 2 and at < len(other) and len(other[at]) == len(parts[at]):
                parts[at] = other[at]
        earlier.append(parts)
        yield "".join(parts)
