"""Adds a case to a problem. The grades that it would change are shown first."""

from django.conf import settings
from django.contrib import messages
from django.db import connection
from django.http import Http404, HttpResponse
from django.utils.translation import gettext as _

from judge.features.classroom.changes import changes_if_rejudged
from judge.features.service.new_case import Proposal, keep, propose
from judge.model.limits import format_bytes
from judge.model.progress import OnProgress
from judge.report.terminal.text import short_path
from judge.storage.history.store import Filter
from judge.web import limits
from judge.web.access import Refused, go_to
from judge.web.classroom.permissions import assignments_with
from judge.web.classroom.standings import standings, take_roll
from judge.web.pages import task
from judge.web.rendering import problem_url, render
from judge.web.request import Request, location_of


def add(request: Request, name: str) -> HttpResponse:
    location = location_of(request, name)
    if request.method != "POST":
        problem = request.service.library.problem(location).translated()
        return render(request, "new_case.html", problem=problem, location=location)
    if previewed := request.POST.get("previewed"):
        return _keep(request, location, previewed)
    input, answer = (request.POST.get(field, "").encode() for field in ("input", "answer"))
    if not input.strip():
        raise Refused(_("Type the input first."))
    if max(len(input), len(answer)) > limits.INPUT_BYTES:
        size = format_bytes(limits.INPUT_BYTES)
        raise Refused(_("An input has at most %(size)s.") % {"size": size}, 413)

    def work(on_progress: OnProgress) -> task.Proposed:
        typed = answer if answer.strip() else None
        proposal = propose(request.service, location, input, typed, on_progress)
        if not settings.JUDGE_CLASS:
            return task.Proposed(proposal, (), {})
        try:
            return _with_grades(request, proposal)
        finally:
            connection.close()  # Django closes only those of the threads that serve requests

    return task.start(request, work, is_long=True)


def _with_grades(request: Request, proposal: Proposal) -> task.Proposed:
    roll, rejudged, found = take_roll(), {after.id: after for _, after in proposal.changed}, []
    for assignment in assignments_with(request.viewer, proposal.location):
        with request.service.history() as history:
            submissions = history.search(Filter(assignment=assignment.pk, current_only=True))
        changes = changes_if_rejudged(standings(request, assignment, roll), submissions, rejudged)
        found += [(assignment.title, changes)] if changes.students else []
    return task.Proposed(proposal, found, roll.names)


def _keep(request: Request, location: str, previewed: str) -> HttpResponse:
    outcome = task.own(request, previewed).outcome
    if not isinstance(outcome, task.Proposed) or outcome.proposal.location != location:
        raise Http404
    path, count = keep(request.service, outcome.proposal)
    told = _("Saved as %(path)s. Submissions being judged again: %(count)s")
    messages.success(request, told % {"path": short_path(path), "count": count})
    return go_to(request, problem_url(location, action="cases"))
