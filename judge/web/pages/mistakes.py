"""Groups the students who are stuck on a problem by a small input that they fail on."""

from django.http import HttpResponse
from msgspec.structs import replace

from judge.features.classroom.mistakes import Failed, find_mistakes
from judge.features.classroom.progress import class_progress
from judge.model.progress import OnProgress
from judge.storage.history.store import Filter
from judge.web.access import go_to
from judge.web.classroom.pages.progress import without_suspended
from judge.web.classroom.permissions import assignment_by_id
from judge.web.classroom.standings import standings, take_roll
from judge.web.pages import task
from judge.web.request import Request


def group(request: Request, id: int) -> HttpResponse:
    """It runs the students' programs, so it waits to be asked."""
    assignment, roll = assignment_by_id(request.viewer, id), take_roll()
    location = request.POST.get("problem", "")
    active = without_suspended(standings(request, assignment, roll), roll)
    with request.service.history() as history:
        every = class_progress(active, history.search(Filter(assignment=id)), history.details)
        students = next((one.students for one in every if one.location == location), [])
        failed = [
            Failed(replace(history.source(latest), name=latest.user), history.details(latest))
            for latest in (one.latest for one in students)
        ]
    if not failed:
        return go_to(request, f"/assignments/{id}/progress")
    library, stuck = request.service.library, {one.latest.user: one for one in students}

    def work(on_progress: OnProgress) -> task.Grouped:
        judge = library.prepared(location, on_progress).judge
        return task.Grouped(find_mistakes(judge, failed, on_progress), stuck, roll.names)

    return task.start(request, work, is_long=True)
