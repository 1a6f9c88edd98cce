"""`next`: a few problems to solve, each with its reason. docs/practising.md states the rule."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, count, islice

from msgspec import Struct

from judge.cases.obstacle import why_no_verdict
from judge.features.choosing.listed import Listed, every_problem
from judge.features.choosing.listing import submissions_of
from judge.features.choosing.progress import Tally, by_list, by_topic
from judge.features.choosing.query import Query, Statuses, lists_meant, matching, usual_order
from judge.model.errors import BadInput
from judge.model.submission import Submission
from judge.model.tags import Tag
from judge.model.verdict import Verdict
from judge.model.wording import Wording, message
from judge.storage.history.history import History, open_history
from judge.storage.history.store import Filter
from judge.storage.workspace import Workspace

SUGGESTIONS = 5
_MOST_DUE = 2  # so that old failures leave room for something new
_DAY_S = 24 * 60 * 60
_NEAR = 2  # ranks by which a problem may be further away, if its topic is the weaker
_PROOFS = 3  # solved problems that it takes to reach a level


class Suggestion(Struct, frozen=True):
    problem: Listed
    why: Wording
    assignment: int | None = None  # through which a student reaches it


class Practice(Struct, frozen=True):
    """What one person has done, by the problem's id."""

    statuses: Statuses = {}
    latest: dict[str, Submission] = {}

    @classmethod
    def read(cls, history: History, own: Filter) -> "Practice":
        return cls(history.statuses(own), history.latest(own))


def next_problems(workspace: Workspace, query: Query) -> list[Suggestion]:
    with open_history(workspace.root) as history:
        practice = Practice.read(history, submissions_of(workspace))
    return suggest(every_problem(workspace), practice, query, partial(can_be_judged, workspace))


def suggest(
    problems: list[Listed], practice: Practice, query: Query, is_allowed: Callable[[Listed], bool]
) -> list[Suggestion]:
    """Chooses among what the query finds. `is_allowed` is asked only about the few chosen."""
    chooser = _Chooser(problems, practice, query, is_allowed)
    due = list(islice(chooser.failed(at_least_s=_DAY_S), _MOST_DUE))
    in_lists = islice(chooser.in_lists(), None if query.in_list else 1)
    others = chain(in_lists, chooser.by_level(), chooser.failed(at_least_s=0))
    new = islice(others, SUGGESTIONS - len(due))
    return due + sorted(new, key=lambda one: one.problem.drawbacks)


def can_be_judged(workspace: Workspace, listed: Listed) -> bool:
    """An archive's index knows. Any other problem must be loaded to see if it has cases."""
    if not listed.problem:
        return not listed.error and listed.entry.can_be_judged
    try:
        problem = workspace.with_cases(listed.problem)
    except (BadInput, OSError):
        return False
    makes_cases = problem.reference and (problem.case_sources or problem.input_format)
    return bool(problem.cases or makes_cases) and not why_no_verdict(problem)


class _Chooser:
    """Each method yields suggestions of one kind, the best first. No problem is yielded twice."""

    def __init__(
        self,
        problems: list[Listed],
        practice: Practice,
        query: Query,
        is_allowed: Callable[[Listed], bool],
    ) -> None:
        self._problems, self._practice, self._is_allowed = problems, practice, is_allowed
        solved = {id for id, status in practice.statuses.items() if status.solved}
        self._left = {
            one.id: one
            for one in sorted(matching(problems, query, practice.statuses), key=usual_order)
            if one.id not in solved and not one.drawbacks.cannot_be_judged
        }
        self._lists = lists_meant(query.in_list, problems) if query.in_list else None
        ranks = (one.rank for one in problems if one.id in solved and one.rank)
        self._level = min(sorted(ranks)[-_PROOFS:], default=0)

    def failed(self, at_least_s: float) -> Iterator[Suggestion]:
        for last in sorted(self._practice.latest.values(), key=lambda one: one.handed_in_at):
            one, waited_s = self._left.get(last.location), time.time() - last.handed_in_at
            if one and last.verdict is not Verdict.AC and waited_s >= at_least_s:
                yield from self._take(one, _failed(last.verdict, int(waited_s // _DAY_S)))

    def in_lists(self) -> Iterator[Suggestion]:
        """The list that was worked on last comes first, and then the one nearest to the level."""
        tallies, worked_at = by_list(self._problems, self._practice.statuses), dict[str, float]()
        for one in self._problems:
            if last := self._practice.latest.get(one.id):
                for name, _ in one.entry.lists:
                    worked_at[name] = max(worked_at.get(name, 0), last.handed_in_at)
        named = set[str]()
        while heads := self._heads_of_lists():
            name = min(
                heads,
                key=lambda name: (
                    -worked_at.get(name, 0),
                    heads[name].drawbacks,
                    _distance(heads[name], self._level),
                ),
            )
            why = _later_in_list(name) if name in named else _next_in_list(name, tallies[name])
            for suggestion in self._take(heads[name], why):
                named.add(name)
                yield suggestion

    def by_level(self) -> Iterator[Suggestion]:
        """Takes turns between the user's level and the next one up, and between topics."""
        tallies, used = by_topic(self._problems, self._practice.statuses), set[Tag]()
        for turn in count():
            if not (near := self._near(is_step_up=turn % 2 == 1)):
                return
            topics = [tag for one in near for tag in one.tags if tag.is_known]
            topic = min(
                topics, key=lambda tag: (tag in used, _strength(tallies[tag])), default=None
            )
            one = next(one for one in near if not topic or topic in one.tags)
            why = _weak(topic, tallies[topic]) if topic else message("You have not tried it yet.")
            for suggestion in self._take(one, why):
                used.update(one.tags)
                yield suggestion

    def _near(self, is_step_up: bool) -> list[Listed]:
        """Returns the new problems nearest to the level, among those with the fewest drawbacks."""
        new = self._new()
        new = [one for one in new if one.drawbacks == new[0].drawbacks]
        ranks = sorted({rank for one in new if (rank := one.rank)})
        own = min(ranks, key=lambda rank: abs(rank - self._level), default=0)
        target = next((rank for rank in ranks if rank > own), own) if is_step_up else own
        new.sort(key=partial(_distance, rank=target))
        return [one for one in new if _distance(one, target) <= _distance(new[0], target) + _NEAR]

    def _heads_of_lists(self) -> dict[str, Listed]:
        """Returns each list's first new problem, among those with the fewest drawbacks."""
        places = [(place, name, one) for one in self._new() for name, place in one.entry.lists]
        heads: dict[str, Listed] = {}
        for _, name, one in sorted(places, key=lambda at: (at[2].drawbacks, at[0])):
            if not self._lists or name in self._lists:
                heads.setdefault(name, one)
        return heads

    def _new(self) -> list[Listed]:
        return [one for id, one in self._left.items() if id not in self._practice.statuses]

    def _take(self, one: Listed, why: Wording) -> Iterator[Suggestion]:
        del self._left[one.id]
        if self._is_allowed(one):
            yield Suggestion(one, why)


def _distance(one: Listed, rank: int) -> int:
    """A problem with no level counts as just near enough."""
    return abs(own - rank) if (own := one.rank) else _NEAR


def _strength(topic: Tally) -> tuple[int, float, int]:
    return -topic.tried, topic.solved / topic.problems, -topic.problems


def _failed(verdict: Verdict, days: int) -> Wording:
    if days < 1:
        return message("Your last try got {verdict}.", verdict=verdict.value)
    if days < 2:
        return message("It is due again: you got {verdict} a day ago.", verdict=verdict.value)
    return message(
        "It is due again: you got {verdict} {days} days ago.", verdict=verdict.value, days=days
    )


def _next_in_list(name: str, tally: Tally) -> Wording:
    return message(
        "It comes next in the list {name}, where you have solved {solved} of {problems}.",
        name=name,
        solved=tally.solved,
        problems=tally.problems,
    )


def _later_in_list(name: str) -> Wording:
    return message("It is also in the list {name}.", name=name)


def _weak(topic: Tag, tally: Tally) -> Wording:
    if tally.tried:
        return message(
            "It practises {topic}, where you have solved {solved} of the {tried} that you tried.",
            topic=topic.name,
            solved=tally.solved,
            tried=tally.solved + tally.tried,
        )
    if tally.solved:
        return message(
            "It practises {topic}, where you have solved {solved} of {problems}.",
            topic=topic.name,
            solved=tally.solved,
            problems=tally.problems,
        )
    return message("It practises {topic}, where you have solved nothing yet.", topic=topic.name)
