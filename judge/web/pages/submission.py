"""Shows one submission: its verdict as it arrives, why it failed, and its source."""

from contextlib import suppress
from typing import Any

from django.http import Http404, HttpResponse
from django.utils.translation import gettext as _

from judge.features.classroom.disclosure import Feedback
from judge.features.classroom.explaining import can_explain
from judge.features.service.counterexample import can_have_counterexample, counterexample
from judge.model.data import read_data
from judge.model.errors import BadInput
from judge.model.problem import Problem
from judge.model.progress import OnProgress, no_progress
from judge.model.source import Solution
from judge.model.submission import Details, Queued, Submission
from judge.model.verdict import Verdict
from judge.model.wording import Wording
from judge.report.run.coverage import may_be_right, may_be_wrong
from judge.storage.history.history import History
from judge.storage.history.store import Filter
from judge.web.access import Refused, go_to
from judge.web.classroom.permissions import assignments_with, feedback_on, places_to_edit
from judge.web.classroom.standings import Marks, known_names
from judge.web.failed_line import failed_line
from judge.web.pages import task
from judge.web.rendering import download, render
from judge.web.request import Request


def show(request: Request, id: int) -> HttpResponse:
    with request.service.history() as history:
        one = visible(request, history, id)
        same = Filter(location=one.location, user=one.user, current_only=True)
        return render(
            request,
            "submission.html",
            source=history.source(one),
            previous=next((other for other in history.search(same) if other.id < id), None),
            is_served=bool(request.service.library.location_of(one.location)),
            places=places_to_edit(request, one),
            holders=assignments_with(request.viewer, one.location),
            names=known_names(request.viewer),
            **_result(request, history, one),
        )


def result(request: Request, id: int) -> HttpResponse:
    with request.service.history() as history:
        values = _result(request, history, visible(request, history, id))
    return render(request, "result.html", **values)


def failing_input(request: Request, id: int) -> HttpResponse:
    """The history keeps only the start of the input, so the rest comes from the problem."""
    with request.service.history() as history:
        one = visible(request, history, id)
        if isinstance(one, Queued):
            raise Http404
        evidence = feedback_on(request.viewer, one).shown(history.details(one)).evidence
    if not (evidence and evidence.input):
        raise Http404
    prepared = request.service.library.prepared(one.location, no_progress)
    case = next((case for case in prepared.suite.cases if case.name == evidence.case), None)
    if not case or prepared.conditions(None).cases_hash != one.cases_hash:
        raise Refused(_("The problem's cases have changed since. Submit again."), 409)
    return download(read_data(case.input), f"input-{id}.txt", "text/plain")


def find_counterexample(request: Request, id: int) -> HttpResponse:
    with request.service.history() as history:
        one = visible(request, history, id)
        if isinstance(one, Queued):
            raise Http404
        feedback, library = feedback_on(request.viewer, one), request.service.library
        if not _offers_counterexample(request, one, feedback):
            raise Http404
        solution, failure = history.source(one), history.details(one).first_failure
    case = failure.name if failure and feedback.sees_all else None

    def work(on_progress: OnProgress) -> task.Ran:
        judge = library.prepared(one.location, on_progress).judge
        found = counterexample(feedback.visible_part(judge), solution, case, on_progress)
        if not found:
            return task.Ran("counterexample", None)
        shown = feedback.shown(found.details, is_own_input=True)
        is_wrong = shown.cases[0].verdict is Verdict.WA
        is_doubted = is_wrong and feedback.sees_all and judge.problem.in_archive
        doubt = may_be_wrong(judge.problem, "--input FILE") if is_doubted else ""
        doubt = doubt or saved_doubt(judge.problem, shown, feedback)
        return task.Ran("counterexample", shown, found.input, doubt=doubt)

    return task.start(request, work, f"counterexample to {id}, {feedback.hints}")


def rejudge(request: Request, id: int) -> HttpResponse:
    with request.service.history() as history:
        one = visible(request, history, id)
    queued = request.service.rejudge([one] if isinstance(one, Submission) else [])
    if not queued:
        reason = _("It is being judged already, or its problem or options are not served here.")
        raise Refused(reason, 409)
    if one.assignment:
        request.service.catch_up(one.location)
    return go_to(request, f"/submissions/{queued[0].id}")


def source_of(request: Request, id: int) -> Solution:
    with request.service.history() as history:
        return history.source(visible(request, history, id))


def visible(request: Request, history: History, id: int) -> Submission | Queued:
    one = history.find(id)
    if not one or not (request.viewer.sees_all or one.user == request.viewer.user):
        raise Http404
    return one


def _result(request: Request, history: History, one: Submission | Queued) -> dict[str, Any]:
    both = {"submission": one, "marks": Marks([one])}
    if isinstance(one, Queued):
        work = request.service.work_on(one.id)
        ahead = request.service.ahead_of(work) if work else 0
        return both | {"details": None, "work": work, "ahead": ahead}
    feedback = feedback_on(request.viewer, one)
    stored = history.details(one)
    details = feedback.shown(stored)
    return both | {
        "details": details,
        "line": failed_line(details, history.source(one)) if details.error_output else None,
        "offers_counterexample": _offers_counterexample(request, one, feedback),
        "offers_why": offers_why(request, one, stored, feedback),
        "doubt": _doubt(request, one, details, feedback),
    }


def saved_doubt(problem: Problem, details: Details, feedback: Feedback) -> Wording:
    """Its remedies need the judge's machine, so a student is not told."""
    wrong = (case.name for case in details.cases if case.counted and case.verdict is Verdict.WA)
    return may_be_right(problem, wrong) if feedback.sees_all else ""


def _doubt(request: Request, one: Submission, details: Details, feedback: Feedback) -> Wording:
    """An archive's lone reference is doubted only on cases that we drew."""
    failed = [case for case in details.cases if case.counted and case.verdict is not Verdict.AC]
    wrong = [case for case in failed if case.verdict is Verdict.WA]
    if wrong and feedback.sees_all:
        with suppress(BadInput, OSError):  # its problem may be gone
            problem = request.service.library.problem(one.location)
            are_drawn = all(case.drawn for case in failed)
            lone = may_be_wrong(problem, f"--case {wrong[0].name}") if are_drawn else ""
            return lone or saved_doubt(problem, details, feedback)
    return ""


def offers_why(request: Request, one: Submission, details: Details, feedback: Feedback) -> bool:
    if one.verdict is not Verdict.AC and feedback.why:
        with suppress(BadInput, OSError):  # its problem may be gone
            return can_explain(feedback, request.service.library.problem(one.location), details)
    return False


def _offers_counterexample(request: Request, one: Submission, feedback: Feedback) -> bool:
    if one.verdict is not Verdict.AC and feedback.counterexamples:
        with suppress(BadInput, OSError):  # its problem may be gone
            problem = request.service.library.problem(one.location)
            return can_have_counterexample(problem, one.verdict)
    return False
