"""The costs that a page of doocs states, and whether `judge scale` named the same ones."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, product
from pathlib import Path
from typing import Any

from benchmarks.field.formulas import Unreadable, read, substituted
from judge.analysis.growth.formula import LINEAR, Forced, Formula, sum_of

SizeJson = dict[str, Any]  # one of `sizes` in the JSON of `judge scale`

_COST = r"(?i){} complexit(?:y|ies)(?: is| of| are)?(?: both)? \$O\((.*?)\)\$"
_CONSTANT = re.compile(
    r"\$(\w)\$ (?:is|represents) the size of the (?:character set|alphabet)"
    r"|\$(\w) ?= ?\d+\$|\$(\w)\$ is (?:a constant|\$\d+\$)"
)
_WITHOUT_ANSWER = re.compile(
    r"(?i)(ignor|exclud|not count|apart from|aside from)[^.]*(answer|result|output|return)"
)


@dataclass(frozen=True)
class Stated:
    sentence: str
    time: Formula
    memory: Formula | None

    @property
    def leaves_out_answer(self) -> bool:
        return bool(_WITHOUT_ANSWER.search(self.sentence))

    def agrees(self, cost: Formula, named: str, sizes: list[SizeJson], forced: Forced) -> bool:
        """Says whether some allowed reading of the letters makes the two formulas equal."""
        ours = substituted(read(named), {size["letter"]: _linear(size) for size in sizes})
        letters = sorted(cost.names)
        for meanings in product(*(self._meanings(letter, sizes) for letter in letters)):
            # Two letters may mean one size only where we have too few, as for a square grid.
            if len(set(meanings)) < min(len(letters), sum(one["kind"] != "value" for one in sizes)):
                continue
            try:
                theirs = substituted(cost, dict(zip(letters, meanings, strict=True)))
            except Unreadable:
                continue
            if Formula().plus(theirs, forced) == ours:
                return True
        return False

    def _meanings(self, letter: str, sizes: list[SizeJson]) -> Iterator[Formula]:
        """Keeps to the size that the sentence names, or else to the kind that it describes."""
        plain = re.sub(r"\\text\w*|[\\${}`]", "", self.sentence)
        found = re.search(rf"\b{letter} (?:is|represents|denotes) ([^,.]*?)(,|\.|and|$)", plain)
        meaning = found[1] if found else ""
        if re.search(r"total|sum of", meaning):
            counts = [size for size in sizes if size["kind"] == "count"]
            yield from (_linear(*pair) for pair in combinations(counts, 2))
        if re.search(r"length|size|number of", meaning):
            sizes = [size for size in sizes if size["kind"] != "value"]
        elif re.search(r"maximum|largest", meaning):
            sizes = [size for size in sizes if size["kind"] != "count"]
        words = re.findall(r"\w+", meaning) if found else [letter]
        yield from map(_linear, [size for size in sizes if size["field"] in words] or sizes)


def stated_in(folder: Path) -> Stated | None:
    """Reads the first solution's. Returns None unless it states one time that we can read."""
    page = (folder / "README_EN.md").read_text("utf-8")
    section = page.partition("<!-- solution:start")[2].partition("<!-- tabs:start")[0]
    sentence = " ".join(line for line in section.splitlines() if "complexit" in line.lower())
    constants = {letter for found in _CONSTANT.findall(sentence) for letter in found}
    time, memory = (_cost(kind, sentence, constants) for kind in ("time", "space"))
    return Stated(sentence, time, memory) if time else None


def _cost(kind: str, sentence: str, constants: set[str]) -> Formula | None:
    costs = set(re.findall(_COST.format(kind), sentence))
    try:
        return read(costs.pop(), constants) if len(costs) == 1 else None
    except Unreadable:
        return None


def _linear(*sizes: SizeJson) -> Formula:
    return sum_of({size["name"]: LINEAR for size in sizes})
