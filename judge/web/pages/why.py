"""Answers "Why?" about a failed submission, and then gives the fix or the trace on request."""

from django.http import Http404, HttpResponse
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from judge.features.classroom.disclosure import Feedback, WhyLevel
from judge.features.classroom.explaining import explain_for, trace_for
from judge.locale import translator
from judge.model.progress import OnProgress, no_progress
from judge.model.submission import Queued
from judge.model.wording import translation
from judge.report.trace import page as traced
from judge.web.access import Refused
from judge.web.classroom.permissions import feedback_on
from judge.web.pages import task
from judge.web.pages.submission import offers_why, saved_doubt, source_of, visible
from judge.web.request import Request


def ask(request: Request, id: int) -> HttpResponse:
    with request.service.history() as history:
        one = visible(request, history, id)
        if isinstance(one, Queued):
            raise Http404
        solution, details = history.source(one), history.details(one)
    feedback, library = feedback_on(request.viewer, one), request.service.library
    if not offers_why(request, one, details, feedback):
        raise Http404
    key = f"why {id}, {feedback}"
    if not feedback.sees_all and request.service.has_other_long_task(request.viewer.user, key):
        raise Refused(_("Your earlier question has no answer yet. Wait for it, or stop it."), 429)

    def work(on_progress: OnProgress) -> task.Explained:
        # The progress of preparing may name hidden cases.
        prepared = library.prepared(one.location, on_progress if feedback.sees_all else no_progress)
        shown = explain_for(feedback, prepared.judge, solution, on_progress)
        doubt = shown.details and saved_doubt(prepared.judge.problem, shown.details, feedback)
        return task.Explained(one, shown, doubt or "")

    return task.start(request, work, key, is_long=True, shows_progress=True)


def fix(request: Request, id: str) -> HttpResponse:
    explained, feedback = _answer(request, id)
    if not explained.shown.fix or feedback.why is not WhyLevel.FIX:
        raise Http404
    return task.show(request, id, shows_fix=True)


def trace(request: Request, id: str) -> HttpResponse:
    explained, feedback = _answer(request, id)
    one, case = explained.submission, explained.shown.case
    if not (case and explained.shown.can_trace and feedback.why):
        raise Http404
    solution, library = source_of(request, one.id), request.service.library
    language = get_language()

    def work(on_progress: OnProgress) -> task.Report:
        judge = library.prepared(one.location, on_progress).judge
        with translation(translator(language)):  # it runs in another thread
            page = traced.render_page(trace_for(feedback, judge, solution, case))
        return task.Report(page, traced.content_security_policy())

    return task.start(request, work, f"trace of {id}, {feedback}, {language}")


def _answer(request: Request, id: str) -> tuple[task.Explained, Feedback]:
    """Also returns what is allowed now, since an exam may have begun after the answer."""
    explained = task.own(request, id).outcome
    if not isinstance(explained, task.Explained):
        raise Http404
    return explained, feedback_on(request.viewer, explained.submission)
