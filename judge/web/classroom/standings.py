"""Gives an assignment's standings. The scoreboard, the sheet and every other view use these."""

import json
from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache

from django.conf import settings
from django.db import connection
from msgspec import Struct
from msgspec.structs import replace

from judge.features.classroom.gradebook import Gradebook
from judge.features.classroom.scoreboard import Standings, counts, worth
from judge.model.submission import Queued, Submission
from judge.web.classroom.models import Assignment
from judge.web.request import Request, Viewer

_gradebook = lru_cache(maxsize=32)(Gradebook)


class Roll(Struct, frozen=True):
    """The students at one moment, by username."""

    ids: Mapping[str, int]
    names: Mapping[str, str]
    suspended: frozenset[str]


def take_roll() -> Roll:
    """Asks for one row, since Python may switch to another thread at each row that it reads."""
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT json_group_array(json_array(username, id, first_name, is_active))"
            " FROM auth_user WHERE NOT is_staff"
        )
        return _parsed_roll(cursor.fetchone()[0])


@lru_cache(maxsize=1)
def _parsed_roll(text: str) -> Roll:
    found = json.loads(text)
    return Roll(
        {user: id for user, id, _, _ in found},
        {user: name for user, _, name, _ in found},
        frozenset(user for user, _, _, is_active in found if not is_active),
    )


def standings(
    request: Request, assignment: Assignment, roll: Roll, *, frozen: bool = False
) -> Standings:
    """Ranks every student, also the suspended, so that no suspension changes a rank."""
    rules = assignment.rules if frozen else replace(assignment.rules, frozen_from=None)
    with request.service.history() as history:
        rows = _gradebook(assignment.pk).standings(history, rules, assignment.problems, roll.ids)
    return Standings(rules, assignment.problems, rows)


def known_names(viewer: Viewer) -> Mapping[str, str]:
    """Returns the names of those whose submissions the viewer may open."""
    return (
        take_roll().names
        if settings.JUDGE_CLASS and viewer.sees_all
        else {viewer.user: viewer.name}
    )


class Marks:
    """Says what submissions are worth in their assignments, where that is not what they show."""

    def __init__(self, submissions: Iterable[Submission | Queued]) -> None:
        self._ids = {one.assignment for one in submissions if one.assignment}

    @cached_property
    def _assignments(self) -> dict[int | None, Assignment]:
        return Assignment.objects.in_bulk(self._ids) if settings.JUDGE_CLASS else {}

    def assignment(self, submission: Submission | Queued) -> Assignment | None:
        return self._assignments.get(submission.assignment)

    def is_late(self, submission: Submission) -> bool:
        assignment = self.assignment(submission)
        rules = assignment and assignment.rules.of(submission.user)
        return bool(rules and submission.handed_in_at > rules.deadline)

    def points(self, submission: Submission) -> float | None:
        """Returns None if it does not count."""
        assignment = self.assignment(submission)
        if not assignment or submission.location not in assignment.problems:
            return None
        rules = assignment.rules
        return worth(rules, submission) if counts(rules, submission) else None
