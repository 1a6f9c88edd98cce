"""A problem's variants made ready to run, as far as this machine has their languages."""

from msgspec import Struct

from judge.judging.judge import Entrant, Judge
from judge.model.errors import MissingToolchain
from judge.model.source import Solution


class Skipped(Struct, frozen=True):
    """A variant that cannot run on this machine. It has neither passed nor failed."""

    solution: Solution
    reason: str


def enter_variants(judge: Judge) -> tuple[list[Entrant], list[Skipped]]:
    entrants, skipped = [], []
    for variant in judge.problem.variants:
        try:
            entrants.append(judge.enter(variant))
        except MissingToolchain as error:
            skipped.append(Skipped(variant, error.message))
    return entrants, skipped
