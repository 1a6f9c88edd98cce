"""Shows the teacher who is stuck on what and what a rejudging changed, and starts one."""

from django.contrib import messages
from django.http import HttpResponse
from django.utils.translation import gettext as _
from msgspec.structs import replace

from judge.features.classroom.changes import changes_by_rejudging
from judge.features.classroom.progress import class_progress
from judge.features.classroom.scoreboard import Standings
from judge.storage.history.store import Filter
from judge.web.access import go_to
from judge.web.classroom.pages.assignment import render_tab
from judge.web.classroom.permissions import assignment_by_id, assignments_with
from judge.web.classroom.standings import Roll, standings, take_roll
from judge.web.request import Request


def show(request: Request, id: int) -> HttpResponse:
    assignment, roll = assignment_by_id(request.viewer, id), take_roll()
    now = standings(request, assignment, roll)
    with request.service.history() as history:
        submissions = history.search(Filter(assignment=id))
        problems = class_progress(without_suspended(now, roll), submissions, history.details)
    return render_tab(
        request,
        "classroom/progress.html",
        assignment,
        titles=list(map(request.service.library.title, assignment.problems)),
        problems=problems,
        rejudged=changes_by_rejudging(now, submissions),
        holders={one: assignments_with(request.viewer, one) for one in assignment.problems},
        names=roll.names,
    )


def without_suspended(now: Standings, roll: Roll) -> Standings:
    return replace(now, rows=[row for row in now.rows if row.user not in roll.suspended])


def rejudge(request: Request, id: int) -> HttpResponse:
    """Other assignments follow, where their verdicts rest on older cases."""
    assignment_by_id(request.viewer, id)
    wanted = Filter(assignment=id, location=request.POST.get("problem"), current_only=True)
    with request.service.history() as history:
        past = history.search(wanted)
    queued = request.service.rejudge(reversed(past))
    for location in {one.location for one in past}:
        request.service.catch_up(location)
    messages.success(request, _("Submissions being judged again: %s") % len(queued))
    return go_to(request, f"/assignments/{id}/progress")
