"""Says how often a loop of a validator runs."""

import re
from collections.abc import Sequence

from msgspec import Struct
from tree_sitter import Node

from judge.analysis.input_format.effects import Effects
from judge.analysis.input_format.expressions import Comparison, Variables, place_of, unwrapped
from judge.analysis.input_format.terms import Term

_COUNTDOWN = re.compile(r"(\w+)--(?:>0)?")
_STEP = re.compile(r"(\w+)(?:\+\+|--|[-+]=1)|(?:\+\+|--)(\w+)")


class Counter(Struct, frozen=True):
    times: Term
    variable: str = ""
    first: Term = Term()
    step: int = 1

    def value_in(self, round: Term) -> Term:
        return self.first + (round - Term(1)) * Term(self.step)


def counter_of(loop: Node, known: Variables, effects: Effects) -> Counter | None:
    """Takes the variables as they are before the first round, and forgets those that change."""
    field = loop.child_by_field_name
    body, test, update = field("body"), field("condition"), place_of(field("update"))
    assert body
    if loop.type == "for_range_loop":
        size = known.meanings.get(f"{place_of(field('right'))}.size()")
        return Counter(size) if isinstance(size, Term) else None
    changed = effects.changed_by(body)
    countdown = None if update else _COUNTDOWN.fullmatch(place_of(unwrapped(test)))
    found = countdown or _STEP.fullmatch(update)
    if (
        not found
        or loop.type == "do_statement"
        or (variable := found[found.lastindex or 1]) in changed
    ):
        return None
    if not isinstance(first := known.meanings.get(variable), Term):
        return None
    if countdown:
        return Counter(first)
    known.forget(changed | {variable})
    known.meanings[variable] = Term.named("?")
    step, going_on = 1 if "+" in update else -1, known.comparison(test)
    if not going_on or going_on.operator[0] != ("<" if step > 0 else ">"):
        return None
    # The loop runs while `? + gap` is below zero, or for one that counts down, above it.
    gap = going_on.left - going_on.right - Term.named("?")
    times = (first + gap) * Term(-step) + Term(int("=" in going_on.operator))
    return None if "?" in str(times) else Counter(times, variable, first, step)


def holds_only_last(
    comparison: Comparison | None, rounds: Sequence[tuple[Term, Term] | None]
) -> bool:
    """Says whether it is true in the last round of the innermost loop, and in no other."""
    if not (comparison and rounds and rounds[-1]):
        return False
    index, times = rounds[-1]
    excess = comparison.left - comparison.right - (index - times)
    return (comparison.operator, excess) in (("==", Term()), (">=", Term()), (">", Term(1)))
