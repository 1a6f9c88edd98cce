"""Starts work that is not recorded, and shows it while it waits and when it is done."""

from collections.abc import Callable, Mapping, Sequence
from typing import Literal

from django.http import Http404, HttpResponse
from django.utils.translation import gettext as _
from msgspec import Struct

from judge.features.classroom.changes import Changes
from judge.features.classroom.explaining import ShownExplanation
from judge.features.classroom.mistakes import Mistakes
from judge.features.classroom.progress import Stuck
from judge.features.service.new_case import Proposal
from judge.features.service.runs import OwnRun
from judge.features.service.service import Task
from judge.model.data import Data, read_data
from judge.model.progress import OnProgress
from judge.model.submission import Details, Submission
from judge.model.wording import Wording
from judge.web.access import Refused, admit_work, go_to
from judge.web.failed_line import FailedLine
from judge.web.rendering import download, render, said
from judge.web.request import Request


class Ran(Struct, frozen=True):
    """Holds what the viewer may see of a run."""

    kind: Literal["samples", "input", "counterexample"]
    details: Details | None
    input: Data | None = None  # the one that failed
    line: FailedLine | None = None
    own: OwnRun | None = None
    doubt: Wording = ""  # about the expected answer


class Explained(Struct, frozen=True):
    submission: Submission
    shown: ShownExplanation
    doubt: Wording = ""  # about the expected answer
    kind: Literal["why"] = "why"

    @property
    def input(self) -> Data | None:
        return self.shown.case.input if self.shown.case else None


class Proposed(Struct, frozen=True):
    """Holds a case that waits for the teacher's yes, and the grades that it would change."""

    proposal: Proposal
    changes: Sequence[tuple[str, Changes]]  # with the title of each assignment
    names: Mapping[str, str]
    kind: Literal["case"] = "case"


class Grouped(Struct, frozen=True):
    """Holds the mistakes of the students who are stuck on one problem."""

    mistakes: Mistakes  # in which each solution has its author's username
    stuck: Mapping[str, Stuck]
    names: Mapping[str, str]
    kind: Literal["mistakes"] = "mistakes"


Shown = Ran | Explained | Proposed | Grouped


class Report(Struct, frozen=True):
    """Holds a page that a command would have written to a file."""

    html: str
    policy: str


def start(
    request: Request,
    work: Callable[[OnProgress], Shown | Report],
    key: str = "",
    *,
    is_long: bool = False,
    shows_progress: bool = False,
) -> HttpResponse:
    admit_work(request)
    task = request.service.start(request.viewer.user, work, key, is_long=is_long)
    task.shows_progress = shows_progress
    return _follow(request, task)


def _follow(request: Request, task: Task) -> HttpResponse:
    return show(request, task.id) if request.htmx else go_to(request, f"/tasks/{task.id}")


def show(request: Request, id: str, *, shows_fix: bool = False) -> HttpResponse:
    task = own(request, id)
    is_done = task.is_done  # first, since the rest is final only then
    return render(
        request,
        "task_result.html" if request.htmx else "task.html",
        task=task,
        is_done=is_done,
        shows_fix=shows_fix,
        kind=task.outcome.kind if isinstance(task.outcome, Shown) else "report",
        error=task.error and said(task.error, request.viewer),
        ahead=request.service.ahead_of(task),
    )


def stop(request: Request, id: str) -> HttpResponse:
    task = own(request, id)
    task.is_cancelled = True
    return _follow(request, task)


def failing_input(request: Request, id: str) -> HttpResponse:
    ran = own(request, id).outcome
    if not isinstance(ran, Ran | Explained) or ran.input is None:
        raise Http404
    return download(read_data(ran.input), "input.txt", "text/plain")


def report(request: Request, id: str) -> HttpResponse:
    made = own(request, id).outcome
    if not isinstance(made, Report):
        raise Http404
    page = made.html.encode(errors="backslashreplace")
    if "save" in request.GET:
        return download(page, "report.html", "text/html")
    # The sandbox gives it an origin of its own, without our cookies.
    policy = f"{made.policy}; frame-ancestors 'self'; sandbox allow-scripts"
    return HttpResponse(page, headers={"Content-Security-Policy": policy})


def own(request: Request, id: str) -> Task:
    if task := request.service.task(request.viewer.user, id):
        return task
    raise Refused(_("This run is no longer kept. Run it again."), 404)
