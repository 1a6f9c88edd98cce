"""Every route, with the least role that may use it."""

from django.conf import settings
from django.urls import path
from msgspec import Struct

from judge.web.access import View, restricted
from judge.web.classroom.pages import (
    accounts,
    assignment,
    edit,
    extension,
    progress,
    roster,
    scoreboard,
    students,
)
from judge.web.pages import (
    analysis,
    errors,
    history,
    importing,
    mistakes,
    new_case,
    problem,
    problems,
    site,
    submission,
    task,
    why,
)
from judge.web.request import Role

STRANGER, STUDENT, TEACHER = Role
GET, POST, FORM = ("GET",), ("POST",), ("GET", "POST")


class Route(Struct, frozen=True):
    pattern: str
    view: View
    least: Role
    methods: tuple[str, ...]


ALWAYS = [
    Route("healthz", site.health, STRANGER, GET),
    Route("language", site.set_language, STRANGER, POST),
    Route("problems", problems.show, TEACHER, GET),
    Route("problems/<path:name>", problem.show, STUDENT, GET),
    Route("examples/<path:name>", problem.examples, STUDENT, GET),
    Route("run/<path:name>", problem.run, STUDENT, POST),
    Route("submit/<path:name>", problem.submit, STUDENT, POST),
    Route("analyse/<path:name>", analysis.choose, TEACHER, FORM),
    Route("cases/<path:name>", new_case.add, TEACHER, FORM),
    Route("import", importing.paste, TEACHER, FORM),
    Route("submissions", history.show, STUDENT, GET),
    Route("submissions/difference", history.difference, STUDENT, GET),
    Route("submissions/<int:id>", submission.show, STUDENT, GET),
    Route("submissions/<int:id>/result", submission.result, STUDENT, GET),
    Route("submissions/<int:id>/input", submission.failing_input, STUDENT, GET),
    Route("submissions/<int:id>/counterexample", submission.find_counterexample, STUDENT, POST),
    Route("submissions/<int:id>/why", why.ask, STUDENT, POST),
    Route("submissions/<int:id>/rejudge", submission.rejudge, TEACHER, POST),
    Route("tasks/<str:id>", task.show, STUDENT, GET),
    Route("tasks/<str:id>/input", task.failing_input, STUDENT, GET),
    Route("tasks/<str:id>/stop", task.stop, STUDENT, POST),
    Route("tasks/<str:id>/fix", why.fix, STUDENT, POST),
    Route("tasks/<str:id>/trace", why.trace, STUDENT, POST),
    Route("tasks/<str:id>/report", task.report, STUDENT, GET),
]
ALONE = [Route("", problems.show, TEACHER, GET)]
CLASS = [
    Route("", assignment.index, STUDENT, GET),
    Route("login", accounts.log_in, STRANGER, FORM),
    Route("join", accounts.join, STRANGER, FORM),
    Route("logout", accounts.log_out, STUDENT, POST),
    Route("password", accounts.change_password, STUDENT, FORM),
    Route("students", students.show, TEACHER, GET),
    Route("students/preview", roster.preview, TEACHER, FORM),
    Route("students/roster", roster.add, TEACHER, POST),
    Route("students/code", students.change_code, TEACHER, POST),
    Route("students/passwords", students.passwords, TEACHER, GET),
    Route("students/passwords.csv", students.download_passwords, TEACHER, GET),
    Route("students/reset", students.reset_passwords, TEACHER, FORM),
    Route("students/remove", students.remove, TEACHER, FORM),
    Route("students/<int:id>", students.edit, TEACHER, FORM),
    Route("students/<int:id>/active", students.set_active, TEACHER, POST),
    Route("assignments/new", edit.edit, TEACHER, FORM),
    Route("assignments/<int:id>", assignment.show, STUDENT, GET),
    Route("assignments/<int:id>/edit", edit.edit, TEACHER, FORM),
    Route("assignments/<int:id>/time", extension.edit, TEACHER, FORM),
    Route("assignments/<int:id>/delete", edit.delete, TEACHER, POST),
    Route("assignments/<int:id>/scoreboard", scoreboard.show, STUDENT, GET),
    Route("assignments/<int:id>/unfreeze", scoreboard.unfreeze, TEACHER, POST),
    Route("assignments/<int:id>/grades.csv", scoreboard.grades, TEACHER, GET),
    Route("assignments/<int:id>/progress", progress.show, TEACHER, GET),
    Route("assignments/<int:id>/mistakes", mistakes.group, TEACHER, POST),
    Route("assignments/<int:id>/rejudge", progress.rejudge, TEACHER, POST),
]

urlpatterns = [
    path(route.pattern, restricted(route.view, route.least, route.methods))
    for route in ALWAYS + (CLASS if settings.JUDGE_CLASS else ALONE)
]
handler400, handler403 = errors.bad_request, errors.forbidden
handler404, handler500 = errors.not_found, errors.bug
