"""Shows the list of assignments, the problems of one, and what all its tabs have in common."""

import time
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from django.http import HttpResponse

from judge.model.errors import BadInput, JudgeFailure
from judge.web.classroom.models import Assignment
from judge.web.classroom.permissions import assignment_by_id
from judge.web.classroom.practice import own_practice
from judge.web.classroom.standings import standings, take_roll
from judge.web.rendering import page_of, render, said
from judge.web.request import Request


def index(request: Request) -> HttpResponse:
    """A student sees that an assignment is coming, but not what is in it."""
    every = list(Assignment.objects.order_by("-deadline", "-pk"))
    current = (one for one in every if one.rules.longest.phase(time.time()) != "closed")
    return render(
        request,
        "classroom/assignments.html",
        page=page_of(request, every),
        faults=faults(request, (location for one in current for location in one.problems)),
        **({} if request.viewer.sees_all else own_practice(request)),
    )


def show(request: Request, id: int) -> HttpResponse:
    assignment = assignment_by_id(request.viewer, id)
    rows = standings(request, assignment, take_roll()).rows
    own = next((row.cells for row in rows if row.user == request.viewer.user), None)
    titles = list(map(request.service.library.title, assignment.problems))
    return render_tab(request, "classroom/assignment.html", assignment, titles=titles, cells=own)


def render_tab(
    request: Request, template: str, assignment: Assignment, **values: Any
) -> HttpResponse:
    """Every tab tells the teacher what has happened to the problems' files."""
    outdated = {}
    if request.viewer.sees_all and not request.htmx:
        outdated = {one: _outdated(request, assignment, one) for one in assignment.problems}
    return render(
        request,
        template,
        assignment=assignment,
        faults=faults(request, assignment.problems),
        outdated=outdated,
        **values,
    )


def faults(request: Request, locations: Iterable[str]) -> dict[str, str]:
    """Returns why problems do not load, by location. Only the teacher is told."""
    if not request.viewer.sees_all:
        return {}
    found = {one: request.service.library.fault(one) for one in dict.fromkeys(locations)}
    return {location: said(fault, request.viewer) for location, fault in found.items() if fault}


def _outdated(request: Request, assignment: Assignment, location: str) -> int:
    with suppress(BadInput, JudgeFailure, OSError):  # the page must open, whatever the problem
        return len(request.service.outdated(location, assignment.pk))
    return 0
