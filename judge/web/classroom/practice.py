"""What a student's home page suggests, and their progress. Only started assignments count."""

import time
from collections.abc import Sequence
from itertools import islice
from typing import Any

from msgspec.structs import replace

from judge.features.choosing.listed import Listed
from judge.features.choosing.listing import submissions_of
from judge.features.choosing.progress import by_topic
from judge.features.choosing.query import Query
from judge.features.choosing.suggest import SUGGESTIONS, Practice, suggest
from judge.web.classroom.models import Assignment
from judge.web.classroom.permissions import open_assignments
from judge.web.request import Request


def own_practice(request: Request) -> dict[str, Any]:
    """Returns the values for practice.html. The nearest deadline is suggested first."""
    started = list(open_assignments(request.viewer).reverse())
    problems = _disclosed(request, started)
    workspace, user = request.service.library.workspace, request.viewer.user
    with request.service.history() as history:
        statuses = history.statuses(submissions_of(workspace, user))
        suggestions = (
            replace(suggestion, assignment=one.pk)
            for one in started
            if one.rules.of(user).counts(time.time()) and problems.keys() & one.problems
            for suggestion in suggest(
                _as_list(one, problems),
                Practice.read(history, submissions_of(workspace, user, one.pk)),
                Query(in_list=one.title),
                is_allowed=lambda problem: True,
            )
        )
        return {
            "suggestions": list(islice(suggestions, SUGGESTIONS)),
            "topics": by_topic(problems.values(), statuses),
        }


def _disclosed(request: Request, started: Sequence[Assignment]) -> dict[str, Listed]:
    """A tag is a hint, so it is left out if any assignment withholds hints."""
    locations = frozenset(location for one in started for location in one.problems)
    no_hints = {location for one in started if not one.hints for location in one.problems}
    return {
        one.id: one.with_entry(tags=()) if one.id in no_hints else one
        for one in request.service.library.listed(locations)
    }


def _as_list(assignment: Assignment, problems: dict[str, Listed]) -> list[Listed]:
    """An assignment is the only list that a student sees, and all its problems can be judged."""
    return [
        replace(problems[location], archive=None).with_entry(lists=((assignment.title, place),))
        for place, location in enumerate(assignment.problems)
        if location in problems
    ]
