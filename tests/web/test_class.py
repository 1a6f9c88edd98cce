"""`judge serve --class`, over HTTP."""

import csv
import json
import re
import shutil
import subprocess
import sys
from itertools import count
from zlib import crc32

import pytest
from fixtures.served import (
    RIGHT,
    SECRET_ANSWER,
    SECRET_INPUT,
    SECRET_NAME,
    WRONG_ON_LARGE,
    Server,
    needs_class,
    write_workspace,
)

pytestmark = needs_class

SECRETS = (SECRET_INPUT[:6], SECRET_ANSWER, SECRET_NAME, "only for the teacher")
_numbers = count()
_LIST_ROUTES = """
import json, pathlib
from judge.web import settings, site
settings.configure(site.Site(host="localhost", port=0, for_class=True), None, *[pathlib.Path()] * 2)
from judge.web.urls import urlpatterns
print(json.dumps([str(one.pattern) for one in urlpatterns]))
"""
# Written out here, so that a slip in the product's own table shows. The rest is the teacher's.
FOR_ANYONE = {"healthz", "language", "login", "join"}
FOR_STUDENTS = {
    *("", "logout", "password", "submissions", "submissions/difference"),
    *("problems/<path:name>", "examples/<path:name>", "run/<path:name>", "submit/<path:name>"),
    *("assignments/<int:id>", "assignments/<int:id>/scoreboard"),
}
# The route test asks these of a run, which has none of them. The test of "Why?" has them all.
NOT_OF_A_RUN = {"tasks/<str:id>/fix", "tasks/<str:id>/trace", "tasks/<str:id>/report"}
FOR_THE_AUTHOR = NOT_OF_A_RUN | {
    *("submissions/<int:id>", "submissions/<int:id>/result", "submissions/<int:id>/counterexample"),
    *("tasks/<str:id>", "tasks/<str:id>/stop", "tasks/<str:id>/input"),
    *("submissions/<int:id>/input", "submissions/<int:id>/why"),
}


@pytest.fixture(scope="module")
def new_student(server, teacher):
    def signed_in(name=None):
        name = name or f"student{next(_numbers)}"
        return server.visitor(name, teacher.add_students(name)[name])

    return signed_in


@pytest.fixture(scope="module")
def kim(new_student):
    return new_student("kim")


def test_every_route_as_a_stranger_a_student_and_a_teacher(tmp_path):
    listed = subprocess.check_output([sys.executable, "-c", _LIST_ROUTES], cwd=tmp_path)
    last = ("students/<int:id>/active", "delete", "logout")
    routes = sorted(
        json.loads(listed), key=lambda route: [route.endswith(one) for one in last][::-1]
    )
    assert set(routes) > FOR_ANYONE | FOR_STUDENTS | FOR_THE_AUTHOR
    assert set(routes) > {
        "cases/<path:name>",
        "assignments/<int:id>/time",
        "assignments/<int:id>/mistakes",
    }
    with Server(write_workspace(tmp_path), "--class") as server:
        teacher, stranger = server.visitor("teacher", server.password), server.visitor()
        teacher.assign(counterexamples="on", hints="on", why=2)
        passwords = teacher.add_students("unused", "author", "other")
        author, other = (server.visitor(name, passwords[name]) for name in ("author", "other"))
        author.submit(f"# the author's own\n{WRONG_ON_LARGE}", 1)
        tasks = {
            one: one.settled("/run/sum?assignment=1", code="print(0)", language="python").attribute(
                "data-url"
            )
            for one in (author, teacher)
        }

        def replies(visitor, route):
            path = "/" + route.replace("<path:name>", "sum").replace(
                "students/<int:id>", "students/2"
            )
            path = path.replace("/tasks/<str:id>", tasks.get(visitor, tasks[author]))
            path = path.replace("<int:id>", "1") + "?assignment=1&pick=1&pick=1" * (
                visitor != other
            )
            path += "?assignment=1&user=author" * (visitor == other)
            return [one for one in (visitor.get(path), visitor.post(path)) if one.status != 405]

        def is_sent_to_login(reply):
            return reply.status == 302 and reply.headers["Location"].startswith("/login?")

        for route in routes:
            for reply in replies(stranger, route):
                assert is_sent_to_login(reply) != (route in FOR_ANYONE), route
            for student in (other, author):
                for reply in replies(student, route):
                    is_open = route in FOR_ANYONE | FOR_STUDENTS | FOR_THE_AUTHOR
                    is_anothers = route in FOR_THE_AUTHOR and student is other
                    is_hidden = route == "submissions/<int:id>/input"  # it failed on a hidden case
                    is_missing = is_anothers or is_hidden or route in NOT_OF_A_RUN
                    refusal = 403 if not is_open else 404 if is_missing else None
                    assert reply.status in ([refusal] if refusal else (200, 302, 400, 422)), route
                    assert not [one for one in SECRETS if one in reply.text], route
                    assert student is author or "the author's own" not in reply.text, route
            answers = replies(teacher, route)
            assert answers, route
            for reply in answers:
                assert reply.status in ([404] if route in NOT_OF_A_RUN else (200, 302, 400, 422)), (
                    route
                )
                assert not is_sent_to_login(reply), route


def test_anothers_source_is_not_reached_sideways(teacher, kim, new_student):
    id, other = teacher.assign(), new_student()
    theirs, own = (one.submit(RIGHT, id).attribute("data-submission") for one in (kim, other))
    assert other.get(f"/problems/sum?assignment={id}&edit={own}").status == 200
    assert other.get(f"/problems/sum?assignment={id}&edit={theirs}").status == 404
    assert other.get(f"/submissions/difference?pick={own}&pick={theirs}").status == 404


@pytest.mark.parametrize(
    "leak",
    [
        "print(line)",
        "print(f'{a + b}.0')",
        "print(line, file=sys.stderr)",
        "open(line)",
        "int(line)",
        "__import__(line[:6])",
    ],
)
def test_a_program_cannot_bring_out_a_hidden_case(teacher, kim, leak):
    start = "import sys\nline = input()\na, b = map(int, line.split())\n"
    reply = kim.submit(f"{start}print(3) if a == 1 else {leak}", teacher.assign(hints="on"))
    assert reply.select(".failure code") == ["#2"]
    page = f"/submissions/{reply.attribute('data-submission')}"
    assert not [one for one in SECRETS if one in reply.text + kim.get(page).text]
    assert SECRET_INPUT in teacher.get(page).text


def test_the_teacher_chooses_hints_and_counterexamples(teacher, kim):
    id = teacher.assign()
    for earlier in range(1, id):
        teacher.agreed(f"/assignments/{earlier}/delete")
    listed = kim.submit("print([3])", id).attribute("data-submission")
    wrong = kim.submit(WRONG_ON_LARGE, id).attribute("data-submission")

    def feedback():
        fields = {"code": RIGHT, "language": "python", "on": "input", "input": SECRET_INPUT}
        return (
            len(kim.get(f"/submissions/{listed}").select(".hint")),
            kim.settled(f"/submissions/{wrong}/counterexample").select(".excerpts pre"),
            kim.settled(f"/run/sum?assignment={id}", **fields).attribute("data-verdict"),
        )

    assert feedback() == (0, [], "")
    teacher.assign(f"/assignments/{id}/edit", hints="on", counterexamples="on")
    assert feedback() == (1, ["50 0", "50", "0"], "AC")
    teacher.assign(title="An exam on the same problem")
    assert feedback() == (0, [], "")


def task_of(explanation):
    return re.search(r"/tasks/\w+", explanation.text)[0]


def submitted(student, expression, assignment, problem="sum"):
    code = f"import zlib; a, b = map(int, input().split())\nprint({expression})  # <i>"
    return f"/submissions/{student.submit(code, assignment, problem).attribute('data-submission')}"


def test_why_tells_as_much_as_the_teacher_allows(teacher, kim, new_student):
    id, other = teacher.assign(counterexamples="on"), new_student()
    for earlier in range(1, id):
        teacher.agreed(f"/assignments/{earlier}/delete")
    mendable, twice_wrong, passing_sample = (
        submitted(kim, one, id) for one in ("a - b", "a * b + (a > 1)", "a % 50 + b")
    )
    assert "Why?" not in kim.get(mendable).text
    assert kim.post(f"{mendable}/why").status == 404

    teacher.assign(f"/assignments/{id}/edit", why=1)
    assert kim.post(f"{passing_sample}/why").status == 404
    asked = kim.post(f"{mendable}/why").headers["Location"]
    assert kim.post(f"{twice_wrong}/why").status == 429
    answer = kim.followed(kim.get(asked))
    assert answer.select(".excerpts pre") == ["1 2", "3", "-1"]
    assert answer.select("li code")[0] == "print(a - b) # <i>"
    assert kim.post(f"{asked}/fix").status == 404

    teacher.assign(f"/assignments/{id}/edit", why=2)
    answer = kim.settled(f"{twice_wrong}/why")  # Its fix passes the sample, and no hidden case.
    assert "does not pass every case" in answer.select("li")[0]
    assert kim.post(f"{task_of(answer)}/fix").status == 404
    answer = kim.settled(f"{mendable}/why")
    task = task_of(answer)
    assert "a + b" not in answer.text + kim.get(task).text
    assert kim.post(f"{task}/fix").select(".added") == ["+print(a + b) # <i>"]
    report = task_of(kim.settled(f"{task}/trace")) + "/report"
    assert kim.get(report).select(".input code") == ["1 2"]

    posts = f"{task}/fix", f"{task}/trace", f"{mendable}/why"
    assert {other.get(report).status, *(other.post(one).status for one in posts)} == {404}
    teacher.assign(title="An exam on the same problem")
    assert {kim.post(one).status for one in posts} == {404}


def test_why_searches_for_a_student_and_never_uses_a_hidden_case(server, teacher, kim):
    for kind in "problems", "solutions":
        unsampled = shutil.ignore_patterns("sample-*")
        shutil.copytree(
            server.folder / kind / "sum", server.folder / kind / "bare", ignore=unsampled
        )
    id = teacher.assign(problems="bare", counterexamples="on", why=2)
    answer = kim.settled(submitted(kim, "a % 50 + b", id, "bare") + "/why")
    assert answer.select(".excerpts pre") == ["50 0", "50", "0"]
    assert kim.post(f"{task_of(answer)}/fix").select(".added") == ["+print(a + b) # <i>"]

    is_secret = f"zlib.crc32(b'%d %d' % (a, b)) == {crc32(SECRET_INPUT.encode())}"
    why = submitted(kim, f"a + b + ({is_secret})", id, "bare") + "/why"
    assert "No failure was found" in kim.settled(why).text
    assert teacher.settled(why).select(".excerpts pre")[0] == SECRET_INPUT


def test_a_problem_is_open_only_through_an_assignment_that_has_started(teacher, kim):
    upcoming, other = teacher.assign(starts_at=1, deadline=2), teacher.assign(problems="tree-bfs")
    for query in ("", f"?assignment={upcoming}", f"?assignment={other}"):
        assert kim.get(f"/problems/sum{query}").status == 404
        assert kim.post(f"/submit/sum{query}", code=RIGHT, language="python").status == 404
    assert kim.get(f"/assignments/{upcoming}/scoreboard").status == 404


def test_late_work_is_marked_down_and_then_refused(teacher, kim):
    teacher.post("/students/roster", text="formula,=1+1")
    late = teacher.assign(starts_at=-3, deadline=-1, late_until=1, late_penalty=25)
    kim.submit(RIGHT, late)
    sheet = teacher.get(f"/assignments/{late}/grades.csv").text.removeprefix("\ufeff")
    rows = {row["username"]: row for row in csv.DictReader(sheet.splitlines())}
    assert (rows["kim"]["points"], rows["kim"]["sum late"]) == ("75", "yes")
    assert rows["formula"]["name"] == "'=1+1"
    assert kim.submit(RIGHT, teacher.assign(starts_at=-3, deadline=-1)).status == 409


def test_a_frozen_scoreboard_opens_when_the_teacher_says(teacher, kim):
    teacher.add_students("classmate")
    id = teacher.assign(scoring="icpc", freeze_minutes=90)
    kim.submit(RIGHT, id)
    page = f"/assignments/{id}/scoreboard"
    assert kim.get(page).select(".cell") == teacher.get(f"{page}?frozen").select(".cell") == ["?1"]
    teacher.assign(f"/assignments/{id}/edit", scoring="icpc", freeze_minutes=90, deadline=5)
    assert kim.get(page).select(".cell") == ["?1"]
    teacher.post(f"/assignments/{id}/unfreeze")
    assert kim.get(page).select(".cell.AC")
    teacher.assign(f"/assignments/{id}/edit", shows_scoreboard="")
    assert kim.get(page).text.count("<tr") == 2 < teacher.get(page).text.count("<tr")


def test_rejudging_mends_the_scoreboard(server, teacher, kim):
    cases = server.folder / "problems/mistyped/cases"
    cases.mkdir(parents=True)
    (cases / "1.in").write_text("1 2\n")
    (cases / "1.out").write_text("4\n")
    id = teacher.assign(problems="mistyped")
    old = int(kim.submit(RIGHT, id, "mistyped").attribute("data-submission"))
    assert teacher.get(f"/assignments/{id}/progress").select(".same a") == ["kim try 1"]
    (cases / "1.out").write_text("3\n")
    teacher.post(f"/assignments/{id}/rejudge")
    assert kim.followed(kim.get(f"/submissions/{old + 1}/result")).attribute("data-verdict") == "AC"
    assert kim.get(f"/assignments/{id}/scoreboard").select(".cell") == ["100"]
    (cases.parent / "problem.yaml").write_text("limit: 1s\n")
    assert teacher.post(f"/assignments/{id}/rejudge").status == 422
    assert kim.get(f"/assignments/{id}/scoreboard").select(".cell") == ["100"]


def test_a_class_stops_at_the_first_failure(teacher, kim):
    number = kim.submit("print(0)", teacher.assign()).attribute("data-submission")
    assert SECRET_NAME not in teacher.get(f"/submissions/{number}").text


def test_another_time_zone_moves_no_deadline(tmp_path, monkeypatch):
    with Server(write_workspace(tmp_path), "--class") as server:
        password = server.password
        teacher = server.visitor("teacher", password)
        id, students = teacher.assign(), teacher.add_students("kim")
    monkeypatch.setenv("TZ", "EAST-11")
    with Server(tmp_path, "--class") as server:
        reply = server.visitor("kim", students["kim"]).submit(RIGHT, id)
        assert reply.attribute("data-verdict") == "AC"
    alone = [sys.executable, "-m", "judge", "serve", "--port", "0"]
    refused = subprocess.run(alone, cwd=tmp_path, capture_output=True, text=True, timeout=60)
    assert refused.returncode == 2 and "Add --class" in refused.stderr


def test_one_students_slow_submissions_do_not_hold_up_another(tmp_path):
    with Server(write_workspace(tmp_path), "--class") as server:
        teacher = server.visitor("teacher", server.password)
        id = teacher.assign()
        slow = server.visitor("slow", teacher.add_students("slow")["slow"])
        fields = {"code": f"import time; time.sleep(3); {RIGHT}", "language": "python"}
        replies = [slow.post(f"/submit/sum?assignment={id}", **fields) for _ in range(30)]
        assert replies[24].status == 302 and "runs waiting" in replies[-1].text
        assert teacher.submit(RIGHT, id).attribute("data-verdict") == "AC"
        assert len(slow.get("/submissions").select("td .tag")) > 20
        assert teacher.get(f"/assignments/{id}/grades.csv").status == 409


def test_too_many_runs_in_a_minute_are_refused(teacher, new_student):
    student, path = new_student(), f"/run/sum?assignment={teacher.assign()}"
    fields = {"code": RIGHT, "language": "python", "on": "input", "input": "?"}
    replies = [student.settled(path, **fields) for _ in range(31)]
    assert [one.status for one in replies] == [200] * 30 + [429]
    assert 0 < int(replies[-1].headers["Retry-After"]) <= 60


def test_joining_takes_the_code_while_it_is_open(server, teacher):
    [code] = teacher.get("/students").select("#code")

    def join(name, code):
        fields = {"code": code, "username": name, "name": "<i>Lee", "password": "a long phrase"}
        return server.visitor().post("/join", is_staff="on", **fields)

    assert join("teacher", "aaaa-aaaa").select(".fault") == [
        "This is not the join code. Ask your teacher."
    ]
    assert join("Teacher", code).select(".fault") == ["This username is taken."]
    assert join("lee", code.upper().replace("-", " ")).status == 302
    assert "&lt;i&gt;Lee" in teacher.get("/students").text
    teacher.post("/students/code", joining="closed")
    assert join("park", code).status == 422


def test_a_new_password_or_a_suspension_ends_the_session(server, teacher, new_student):
    student = new_student("aaa")
    account = re.search(r"/students/\d+", teacher.get("/students").text)[0]
    id = account.rpartition("/")[2]
    shown = teacher.post(f"/students/reset?pick={id}", ids=id).headers["Location"]
    [password] = teacher.get(shown).select(".password")
    assert student.get("/").status == 302
    student = server.visitor("AAA", password)
    teacher.post(f"{account}/active", active="no")
    assert '"aaa"' in teacher.get(f"/assignments/{teacher.assign()}/grades.csv").text
    teacher.post(f"{account}/active", active="yes")
    assert student.get("/").status == 302
    assert teacher.post("/students/1/active", active="no").status == 404  # the teacher's own


def test_guessing_a_password_is_throttled(server, teacher):
    password, visitor = teacher.add_students("guessed")["guessed"], server.visitor()
    tries = ["wrong"] * 5 + [password]
    statuses = [visitor.post("/login", username="guessed", password=one).status for one in tries]
    assert statuses == [422] * 5 + [429]


def test_signing_in_leads_only_to_our_own_pages(server):
    fields = {"username": "teacher", "password": server.password}
    assert server.visitor().post("/login?next=//other.test/", **fields).headers["Location"] == "/"


def test_behind_a_proxy_with_a_new_password_for_the_teacher(tmp_path):
    with Server(tmp_path, "--class") as first:
        assert (tmp_path / ".judge/secret_key").stat().st_mode & 0o077 == 0
        assert (tmp_path / ".judge").stat().st_mode & 0o077 == 0
        assert (tmp_path / ".judge/class.db").stat().st_mode & 0o077 == 0
    with Server(tmp_path, "--class", "--reset-teacher", "--url", "https://judge.test") as second:
        assert second.password != first.password
        token = "a" * 32
        headers = {"Host": "judge.test", "Origin": "https://judge.test", "X-CSRFToken": token}
        headers |= {"Cookie": f"judge_csrf={token}", "X-Forwarded-For": "192.0.2.1"}
        data = f"username=teacher&password={second.password}".encode()
        reply = second.visitor().get("/login", headers, data)
        [session] = [one for one in reply.headers.get_all("Set-Cookie") if "judge_session" in one]
        assert "Secure" in session and "HttpOnly" in session
