"""Decides which assignments and problems are open to a viewer, and with what feedback."""

import time

from django.conf import settings
from django.db.models import QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from judge.features.classroom.disclosure import Feedback, WhyLevel
from judge.model.submission import Queued, Submission
from judge.web.classroom.models import Assignment
from judge.web.request import Request, Viewer, as_number


def open_assignments(viewer: Viewer) -> "QuerySet[Assignment]":
    every = Assignment.objects.order_by("-deadline", "-pk")
    return every if viewer.sees_all else every.filter(starts_at__lte=time.time())


def assignment_by_id(viewer: Viewer, id: int) -> Assignment:
    return get_object_or_404(open_assignments(viewer), pk=id)


def assignment_for(request: Request, location: str) -> Assignment | None:
    """A student reaches a problem only through an assignment that has started."""
    id = as_number(request.GET.get("assignment")) if settings.JUDGE_CLASS else None
    if request.viewer.sees_all and not id:
        return None
    assignment = assignment_by_id(request.viewer, id or 0)
    if location not in assignment.problems:
        raise Http404
    return assignment


def assignments_with(viewer: Viewer, location: str) -> list[Assignment]:
    every = open_assignments(viewer) if settings.JUDGE_CLASS else ()
    return [one for one in every if location in one.problems]


def places_to_edit(request: Request, submission: Submission | Queued) -> list[Assignment]:
    """Returns the assignments in which to offer its source for editing, the likeliest first.

    A problem may be in a homework and an exam at once. If the visitor came from one of them, it
    is that one. Otherwise they choose among those that still take work.
    """
    holders = assignments_with(request.viewer, submission.location)
    holders.sort(key=lambda one: one.pk != submission.assignment)
    asked = [one for one in holders if one.pk == as_number(request.GET.get("assignment"))]
    if asked or request.viewer.sees_all:
        return asked
    user, now = request.viewer.user, time.time()
    return [one for one in holders if one.rules.of(user).phase(now) != "closed"] or holders[:1]


def feedback_for(viewer: Viewer, assignment: Assignment | None, location: str) -> Feedback:
    """An old homework gives nothing that a running exam on the same problem withholds.

    An exam runs for as long as any student has time.
    """
    if viewer.sees_all:
        return Feedback(hints=True, counterexamples=True, sees_all=True, why=WhyLevel.FIX)
    if not assignment:
        return Feedback()
    now = time.time()
    running = (one for one in assignments_with(viewer, location) if one.rules.longest.counts(now))
    deciding = [assignment, *running]
    return Feedback(
        hints=all(one.hints for one in deciding),
        counterexamples=all(one.counterexamples for one in deciding),
        why=WhyLevel(min(one.why for one in deciding)),
    )


def feedback_on(viewer: Viewer, submission: Submission) -> Feedback:
    if viewer.sees_all:
        return feedback_for(viewer, None, submission.location)
    assignment = Assignment.objects.filter(pk=submission.assignment or 0).first()
    return feedback_for(viewer, assignment, submission.location)
