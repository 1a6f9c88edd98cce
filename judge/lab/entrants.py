"""A problem's variants made ready to run, as far as this machine has their languages."""

from collections.abc import Sequence

from msgspec import Struct

from judge.judging.judge import Entrant, Judge
from judge.model.errors import BadInput, MissingToolchain
from judge.model.source import Solution


class Skipped(Struct, frozen=True):
    """A variant that cannot run on this machine. It has neither passed nor failed."""

    solution: Solution
    reason: str

    def __str__(self) -> str:
        return f"{self.solution.name} is skipped: {self.reason}"


def enter_variants(
    judge: Judge, variants: Sequence[Solution]
) -> tuple[list[Entrant], list[Skipped]]:
    """They are built side by side."""
    entered = list(judge.runner.map(lambda one: _enter(judge, one), variants))
    entrants = [one for one in entered if isinstance(one, Entrant)]
    return entrants, [one for one in entered if isinstance(one, Skipped)]


def enter_rivals(judge: Judge, named: Sequence[Solution]) -> tuple[list[Entrant], list[Skipped]]:
    """Those that the user named, none of which may be skipped, or else all the variants."""
    if named:
        return [*map(judge.enter, named)], []
    entrants, skipped = enter_variants(judge, judge.problem.variants)
    if not entrants:
        raise BadInput(f"{judge.problem.slug} has no variant that can run here. Name some files.")
    return entrants, skipped


def _enter(judge: Judge, variant: Solution) -> Entrant | Skipped:
    try:
        return judge.enter(variant)
    except MissingToolchain as error:
        return Skipped(variant, error.message)
