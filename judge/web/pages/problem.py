"""Shows a problem's statement beside the editor, and serves the editor's buttons."""

import time
from typing import Any

from django.http import HttpResponse
from django.utils.translation import gettext as _

from judge.cases.examples import lacks_examples, with_samples
from judge.cases.obstacle import why_no_verdict
from judge.features.classroom.disclosure import Feedback
from judge.features.classroom.rules import Phase
from judge.features.service.runs import run_on_samples
from judge.features.show import format_text, how_to_add_statement
from judge.features.starting import starter_text
from judge.judging.harness.function_style import call_for
from judge.model.data import Data, data_size, read_data
from judge.model.doctests import as_doctest
from judge.model.errors import MissingToolchain
from judge.model.levels import level_of
from judge.model.limits import format_bytes
from judge.model.problem import Case, Problem
from judge.model.progress import OnProgress
from judge.model.source import Solution
from judge.model.tags import tags_of
from judge.report.rules import rule_facts
from judge.report.show import about_examples, about_format
from judge.storage.history.store import Filter
from judge.web import limits
from judge.web.access import Refused, admit_work, go_to
from judge.web.classroom.models import Assignment
from judge.web.classroom.pages.assignment import faults
from judge.web.classroom.permissions import assignment_for, feedback_for
from judge.web.classroom.standings import Marks
from judge.web.failed_line import failed_line
from judge.web.pages import submission, task
from judge.web.rendering import render, translated
from judge.web.request import Request, as_number, location_of
from judge.web.statement import statement_html

_SAMPLE_BYTES = 10_000
_SAMPLES_SHOWN = 10
_RECENT = 5


def show(request: Request, name: str) -> HttpResponse:
    location, assignment = _asked_for(request, name)
    library = request.service.library
    problem = library.problem(location).translated()
    feedback, format = feedback_for(request.viewer, assignment, location), _format(problem)
    with request.service.history() as history:
        own = Filter(location=location, user=request.viewer.user, current_only=True)
        recent = history.search(own, _RECENT)
        waiting = [
            one
            for one in reversed(history.queued())
            if (one.location, one.user, one.rejudges) == (location, request.viewer.user, None)
        ]
    id = as_number(request.GET.get("edit"))
    earlier = submission.source_of(request, id) if id else None
    language = library.language_of(earlier) if earlier else ""
    samples = _samples(request, location, feedback)
    request.service.background.opened(location)
    offered = {name: one for name, one in library.languages.items() if problem.rules.allows(name)}
    return render(
        request,
        "problem.html",
        problem=problem,
        location=location,
        assignment=assignment,
        phase=_phase(request, assignment, time.time()),
        statement=statement_html(problem.statement, problem.folder),
        how_to_add_statement=how_to_add_statement(problem),
        format=format,
        about_format=about_format(problem),
        **samples,
        level=level_of(problem.level),
        tags=tags_of(problem.tags) if feedback.hints else (),
        offered=offered,
        code_rules=rule_facts(problem.rules),
        limits={name: library.limits(problem, name) for name in offered},
        starters={name: starter_text(problem, name, format) for name in offered},
        obstacle=why_no_verdict(problem),
        earlier=earlier,
        chosen=language if language in offered else next(iter(offered), ""),
        waiting=waiting,
        recent=recent,
        marks=Marks(recent),
        faults=faults(request, [location]),
        source_bytes=limits.SOURCE_BYTES,
        input_bytes=limits.INPUT_BYTES,
    )


def examples(request: Request, name: str) -> HttpResponse:
    """Serves the part of the page that waits for them."""
    location, assignment = _asked_for(request, name)
    problem = request.service.library.problem(location)
    samples = _samples(request, location, feedback_for(request.viewer, assignment, location))
    return render(
        request,
        "samples.html",
        problem=problem,
        location=location,
        assignment=assignment,
        **samples,
    )


def submit(request: Request, name: str) -> HttpResponse:
    location, assignment = _asked_for(request, name)
    now = time.time()
    if _phase(request, assignment, now) == "closed" and not request.viewer.sees_all:
        raise Refused(_("This assignment is closed. You can still run your code."), 409)
    _require_verdict(request, location)
    solution = _solution(request, location)
    _require_callable(request, location, solution)
    admit_work(request)
    queued = request.service.submit(
        location, solution, request.viewer.user, assignment.pk if assignment else None, now
    )
    viewer = request.viewer
    if assignment and assignment.rules.of(viewer.user).counts(now) and not viewer.sees_all:
        request.service.catch_up(location, assignment.pk)  # so that all are graded on one set
    if request.htmx:
        return submission.result(request, queued.id)
    return go_to(request, f"/submissions/{queued.id}")


def run(request: Request, name: str) -> HttpResponse:
    location, assignment = _asked_for(request, name)
    solution, library = _solution(request, location), request.service.library
    feedback = feedback_for(request.viewer, assignment, location)
    input = request.POST.get("input", "").encode() if request.POST.get("on") == "input" else None
    if input is None:
        _require_verdict(request, location)
    if input and len(input) > limits.INPUT_BYTES:
        raise Refused(
            _("An input has at most %(size)s.") % {"size": format_bytes(limits.INPUT_BYTES)}, 413
        )

    def work(on_progress: OnProgress) -> task.Ran:
        judge = library.judge_for_samples(location, on_progress)
        if input is None:
            if feedback.counterexamples:
                judge = with_samples(judge, on_progress)
            found = run_on_samples(judge, solution)
            shown = feedback.shown(found.details)
            doubt = submission.saved_doubt(judge.problem, shown, feedback)
            line = failed_line(shown, solution)
            return task.Ran("samples", shown, found.input, line, doubt=doubt)
        own = feedback.own_run(judge, solution, input)
        return task.Ran("input", own.details, line=failed_line(own.details, solution), own=own)

    return task.start(request, work)


def _asked_for(request: Request, name: str) -> tuple[str, Assignment | None]:
    location = location_of(request, name)
    return location, assignment_for(request, location)


def _format(problem: Problem) -> str:
    """A statement says what its author wants known, and a validator may say more."""
    return "" if problem.statement else format_text(problem)


def _samples(request: Request, location: str, feedback: Feedback) -> dict[str, Any]:
    """Made examples hold the reference's answers, so they go only to one who may ask for those."""
    problem = request.service.library.problem(location)
    are_made = feedback.counterexamples and lacks_examples(problem)
    cases = request.service.background.examples(location) if are_made else problem.samples
    shown = [_sample(problem, case) for case in (cases or ())[:_SAMPLES_SHOWN]]
    return {
        "samples": None if cases is None else shown,
        "about_examples": about_examples(problem) if are_made else "",
    }


def _phase(request: Request, assignment: Assignment | None, moment: float) -> Phase:
    return assignment.rules.of(request.viewer.user).phase(moment) if assignment else "open"


def _solution(request: Request, location: str) -> Solution:
    library, language = request.service.library, request.POST.get("language", "")
    upload = request.FILES.get("file")
    # A browser sends a text area with CRLF.
    code = upload.read() if upload else request.POST.get("code", "").replace("\r\n", "\n").encode()
    if language not in library.languages:
        raise Refused(_("This language is not installed on the judge."))
    problem = library.problem(location)
    if code.strip() in (b"", starter_text(problem, language, _format(problem)).strip().encode()):
        raise Refused(_("There is no code yet. Write some, or open a file."))
    if len(code) > limits.SOURCE_BYTES:
        raise Refused(
            _("A source has at most %(size)s.") % {"size": format_bytes(limits.SOURCE_BYTES)}, 413
        )
    return library.solution(language, code, request.viewer.user)


def _require_verdict(request: Request, location: str) -> None:
    if obstacle := why_no_verdict(request.service.library.problem(location)):
        raise Refused(translated(obstacle.reason), 409)


def _require_callable(request: Request, location: str, solution: Solution) -> None:
    """Refuses a function that we cannot call. Once in the queue, it would be recorded as JE."""
    try:
        call_for(request.service.library.problem(location), solution)
    except MissingToolchain as error:
        raise Refused(f"{solution.name}: {translated(error.message)}") from None


def _sample(problem: Problem, case: Case) -> tuple[str, str | None, bool]:
    """Returns its input, its answer, and whether the input is whole. A doctest is one text."""
    if not problem.is_doctest(case):
        return _shown(case.input), _shown(case.answer), data_size(case.input) <= _SAMPLE_BYTES
    doctest = as_doctest(case.input, case.answer).encode()
    return _shown(doctest), None, len(doctest) <= _SAMPLE_BYTES


def _shown(data: Data) -> str:
    start = read_data(data, _SAMPLE_BYTES + 1)
    return start[:_SAMPLE_BYTES].decode(errors="replace") + "…" * (len(start) > _SAMPLE_BYTES)
