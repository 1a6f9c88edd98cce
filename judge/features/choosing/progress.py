"""How much of each topic and of each list is solved."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from typing import TypeVar

from msgspec import Struct

from judge.features.choosing.listed import Listed
from judge.features.choosing.query import Statuses, state_of
from judge.model.tags import Tag

Group = TypeVar("Group")


class Tally(Struct, frozen=True):
    problems: int
    solved: int
    tried: int  # and not solved


def by_topic(problems: Iterable[Listed], statuses: Statuses) -> dict[Tag, Tally]:
    """Returns first the topics with the most work done, and then the largest."""
    tallies = _tallies(problems, statuses, lambda one: one.tags).items()
    return dict(sorted(tallies, key=lambda one: (-one[1].solved - one[1].tried, -one[1].problems)))


def by_list(problems: Iterable[Listed], statuses: Statuses) -> dict[str, Tally]:
    return dict(sorted(_tallies(problems, statuses, lambda one: dict(one.entry.lists)).items()))


def _tallies(
    problems: Iterable[Listed], statuses: Statuses, groups_of: Callable[[Listed], Iterable[Group]]
) -> dict[Group, Tally]:
    states: defaultdict[Group, Counter[str]] = defaultdict(Counter)
    for one in problems:
        for group in groups_of(one):
            states[group][state_of(statuses.get(one.id))] += 1
    return {group: Tally(one.total(), one["solved"], one["tried"]) for group, one in states.items()}
