"""Makes, changes or deletes an assignment. What would change a grade is shown first."""

import copy
import time
from datetime import timedelta

from django.db import transaction
from django.http import HttpResponse

from judge.web.access import go_to
from judge.web.classroom.assignment_form import AssignmentForm
from judge.web.classroom.models import Assignment
from judge.web.classroom.permissions import assignment_by_id
from judge.web.classroom.preview import Preview, unconfirmed
from judge.web.classroom.standings import standings, take_roll
from judge.web.rendering import render
from judge.web.request import Request


def edit(request: Request, id: int | None = None) -> HttpResponse:
    if id is None:
        now = time.time()
        saved = Assignment(starts_at=now, deadline=now + timedelta(days=7).total_seconds())
    else:
        saved = assignment_by_id(request.viewer, id)
    posted = request.POST if request.method == "POST" else None
    form = AssignmentForm(request.service.library, posted, instance=copy.copy(saved))
    version = request.POST.get("version", saved.version)

    def shown(status: int, preview: Preview | None = None) -> HttpResponse:
        values = {"form": form, "id": id, "version": version, "preview": preview}
        return render(request, "classroom/edit.html", status, is_stale=status == 409, **values)

    if not form.is_valid():
        return shown(422 if form.is_bound else 200)
    edited: Assignment = form.instance
    with transaction.atomic():
        if id is not None:
            if assignment_by_id(request.viewer, id).version != version:
                return shown(409)
            if preview := unconfirmed(request, saved, edited):
                return shown(200, preview)
            if edited.freeze_minutes != saved.freeze_minutes or not _hides_any(request, saved):
                edited.frozen_from = None
        edited.save()
    request.service.prepare_ahead(edited.problems)
    return go_to(request, f"/assignments/{edited.pk}")


def delete(request: Request, id: int) -> HttpResponse:
    """Its submissions stay in the history, and its number is never given again."""
    assignment = assignment_by_id(request.viewer, id)
    emptied = copy.copy(assignment)
    emptied.problems = []
    if preview := unconfirmed(request, assignment, emptied):
        return render(request, "classroom/delete.html", assignment=assignment, preview=preview)
    assignment.delete()
    return go_to(request, "/")


def _hides_any(request: Request, assignment: Assignment) -> bool:
    """A freeze that hides verdicts must not end only because the deadline moves."""
    with request.service.history() as history:
        waiting = [one.submitted_at for one in history.queued() if one.assignment == assignment.pk]
    rows = standings(request, assignment, take_roll(), frozen=True).rows
    is_judged = any(cell.frozen for row in rows for cell in row.cells)
    return is_judged or any(map(assignment.rules.is_frozen, waiting))
