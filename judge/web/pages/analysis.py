"""Picks submissions and variants to compare, scale or trace.

The reports show hidden cases, so in a class only a teacher has this page.
"""

from collections.abc import Sequence

from django.http import HttpResponse
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from msgspec import Struct

from judge.cases.chosen import InputChoice
from judge.features.compare import compare
from judge.features.scale import scale
from judge.features.session import Session
from judge.features.trace.trace import trace_solutions
from judge.locale import translator
from judge.model.problem import Problem
from judge.model.progress import OnProgress
from judge.model.submission import Submission
from judge.model.wording import translation
from judge.report.html import page as measured
from judge.report.trace import page as traced
from judge.storage.history.store import Filter
from judge.web.access import Refused
from judge.web.pages import task
from judge.web.rendering import PAGE_ROWS, page_of, render
from judge.web.request import Request, as_number, location_of

_MOST_PICKED = 10
_MEASURED_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"


class _Form(Struct, frozen=True):
    location: str
    files: Sequence[str]
    choice: InputChoice
    field: str | None


def choose(request: Request, name: str) -> HttpResponse:
    library, location = request.service.library, location_of(request, name)
    problem = library.problem(location)
    if request.method != "POST":
        return _choices(request, problem, location)
    # Never a path, which the features would accept too.
    variants = [one.name for one in problem.variants]
    picks = request.POST.getlist("pick")
    files = [one if one in variants else f"@{as_number(one) or 0}" for one in picks]
    tool = _TOOLS.get(request.POST.get("tool", ""))
    if not tool or not 1 <= len(files) <= _MOST_PICKED:
        raise Refused(_("Tick from 1 to %s solutions first.") % _MOST_PICKED)
    input, case = request.POST.get("input", "").encode(), request.POST.get("case", "").strip()
    if input.strip() and case:
        raise Refused(_("Give either a case or your own input."))
    choice = InputChoice(input if input.strip() else None, case or None)
    form = _Form(location, files, choice, request.POST.get("field", "").strip() or None)
    translate = translator(get_language())

    def work(progress: OnProgress) -> task.Report:
        with translation(translate):  # it runs in another thread
            return tool(library.session(progress), form)

    return task.start(request, work, is_long=True)


def _choices(request: Request, problem: Problem, location: str) -> HttpResponse:
    """Lists the ticked submissions first, however old they are, and then a page of the others."""
    ticked = list(dict.fromkeys(filter(None, map(as_number, request.GET.getlist("pick")))))
    wanted = Filter(location=location, current_only=True)
    with request.service.history() as history:
        page = page_of(request, range(history.count(wanted)))
        others = history.search(wanted, PAGE_ROWS, (page.number - 1) * PAGE_ROWS)
        found = [history.find(id) for id in ticked[:PAGE_ROWS]]
    rows = [one for one in found if isinstance(one, Submission) and one.location == location]
    rows += [one for one in others if one.id not in ticked]
    values = {"problem": problem, "location": location, "rows": rows, "ticked": ticked}
    return render(request, "analysis.html", 200, page=page, **values)


def _compare(session: Session, form: _Form) -> task.Report:
    problem, solutions = session.workspace.load_with_solutions(form.location, form.files)
    wanted = compare.Request(form.choice, field=form.field)
    comparison = compare.compare(session, problem, solutions, wanted)
    return task.Report(measured.render_page(comparison, comparison.scaling), _MEASURED_POLICY)


def _scale(session: Session, form: _Form) -> task.Report:
    scaling = scale.scale(session, form.location, form.files, scale.BUDGET_S, form.field)
    return task.Report(measured.render_page(None, scaling), _MEASURED_POLICY)


def _trace(session: Session, form: _Form) -> task.Report:
    problem, solutions = session.workspace.load_with_solutions(form.location, form.files)
    tracing = trace_solutions(session, problem, solutions, form.choice)
    return task.Report(traced.render_page(tracing), traced.content_security_policy())


_TOOLS = {"compare": _compare, "scale": _scale, "trace": _trace}
