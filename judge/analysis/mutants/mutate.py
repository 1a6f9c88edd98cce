"""Puts each slip into a program, and says in one line what it changed."""

import ast
import re
from collections.abc import Mapping

from msgspec import Struct

from judge.analysis.mutants.catalogue import SLIPS
from judge.analysis.mutants.code import Edit, code_of
from judge.analysis.mutants.places import Place, places_of
from judge.inputs.generate.trials import thinned
from judge.model.source import Solution

MOST_MUTANTS = 300  # of one program
_CONTEXT_WIDTH = 40


class Mutant(Struct, frozen=True):
    solution: Solution  # under the name of its original
    line: int  # in the original
    before: str
    after: str

    @property
    def change(self) -> str:
        return f"{self.before} -> {self.after}"


def mutants_of(original: Solution, bounds: Mapping[str, int]) -> list[Mutant]:
    """All different, in the order of their lines. Empty for a program that we cannot read.

    `bounds` has the greatest value of each number in the input, by its name.
    """
    if not (code := code_of(original)):
        return []
    try:
        places = places_of(code, bounds)
    except RecursionError:
        return []
    edits = [(place, edit) for place in places for slip in SLIPS for edit in slip(place)]
    texts, mutants = {code.text}, []
    for place, edit in thinned(edits, MOST_MUTANTS):
        if (text := edit.applied_to(code.text)) not in texts:
            texts.add(text)
            mutants.append(Mutant(code.solution_with(text), edit.line, *_described(place, edit)))
    return sorted(mutants, key=lambda mutant: mutant.line)


def _described(place: Place, edit: Edit) -> tuple[str, str]:
    """With as much of the line around it as is short, since `0 -> 1` alone says little."""
    code = place.code
    shown, *outer = (one.node for one in place.outward() if hasattr(one.node, "lineno"))
    for around in outer:
        is_block = isinstance(around, ast.stmt) and hasattr(around, "body")
        is_long = len(_on_one_line(code.text_of(around))) > _CONTEXT_WIDTH
        if isinstance(shown, ast.stmt) or is_block or is_long:
            break
        shown = around
    start, end = code.start(shown), code.end(shown)
    if isinstance(shown, ast.If):
        end = code.text.index(":", code.end(shown.test)) + 1
    changed = edit.applied_to(code.text)
    after = changed[start : end + len(changed) - len(code.text)]
    return _on_one_line(code.text[start:end]), _on_one_line(after)


def _on_one_line(text: str) -> str:
    return re.sub(r"[ \t]*(?:#.*|\\)?[\r\n]\s*", " ", text)
