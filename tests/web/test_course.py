"""A teacher adds a case, weights the problems, and gives one student more time."""

import csv
import re
import time
from datetime import datetime, timedelta

import pytest
from fixtures.served import RIGHT, Server, needs_class

pytestmark = needs_class

WRONG_ON_EQUAL = "a, b = map(int, input().split())\nprint(a + b + (a == b))"


@pytest.fixture(scope="module")
def students(server, teacher):
    """Kim's account is number 2."""
    return [server.visitor(*one) for one in teacher.add_students("kim", "lee").items()]


def points(teacher, id):
    deadline = time.monotonic() + 60
    while (reply := teacher.get(f"/assignments/{id}/grades.csv")).status == 409:
        assert time.monotonic() < deadline, reply.text
        time.sleep(0.05)
    return [row["points"] for row in csv.DictReader(reply.text.splitlines())]


def in_hours(hours):
    return (datetime.now() + timedelta(hours=hours)).isoformat(timespec="minutes")


def keep(teacher, problem, preview):
    task = re.search(r'name="previewed" value="(\w+)"', preview.text)[1]
    return teacher.post(f"/cases/{problem}", previewed=task)


def test_more_time_holds_for_one_student_and_keeps_the_exam_running(teacher, students):
    (kim, lee), homework = students, teacher.assign(hints="on")
    exam = teacher.assign(starts_at=-3, deadline=-1)
    hinted = f"/submissions/{lee.submit('print([3])', homework).attribute('data-submission')}"
    assert lee.get(hinted).select(".hint")
    assert kim.submit(RIGHT, exam).status == 409

    page = f"/assignments/{exam}/time"
    assert teacher.post(page, student=2, deadline=in_hours(-2)).status == 422
    assert teacher.post(page, student=1, deadline=in_hours(2)).status == 422  # the teacher's own
    assert teacher.post(page, student=2, deadline=in_hours(2)).status == 302
    assert (lee.submit(RIGHT, exam).status, kim.submit(RIGHT, exam).select(".mark")) == (409, [])
    assert [one.get(f"/assignments/{exam}").select("h1 .tag") for one in students] == [
        ["Open"],
        ["Closed"],
    ]
    assert "more time" not in lee.get(f"/assignments/{exam}").text
    assert not lee.get(hinted).select(".hint")

    teacher.post("/students/2", username="kim2", name="Kim")
    teacher.assign(f"/assignments/{exam}/edit", starts_at=-3, deadline=-1, title="Exam")
    assert teacher.get(page).select(".extended small") == ["kim2"]
    assert teacher.post(page, student=2).select(".changes div") == ["sum: 100 → 0"]
    assert points(teacher, exam) == ["100", "0"]
    teacher.agreed(page, student=2)
    assert points(teacher, exam) == ["0", "0"]


def test_a_weight_is_checked_kept_and_counted(teacher, students):
    id = teacher.assign(problems="sum = 12.5\ntree-bfs")
    students[0].submit(RIGHT, id)
    assert points(teacher, id) == ["12.5", "0"]
    assert teacher.get(f"/assignments/{id}/edit").select("textarea") == ["sum = 12.5 tree-bfs"]
    for typed in "sum = -1", "sum = nan", "sum = 1001", "sum =", "sum = 1\nsum = 2":
        assert "weight" in teacher.post("/assignments/new", problems=typed).select(".fault")[1]


@pytest.mark.parametrize(
    ("input", "answer", "reason"),
    [
        ("1 2 3", "", "line 1"),
        ("1 2", "", "sample-1 has this input"),
        ("4 5", "10", "The reference gets WA"),
    ],
)
def test_a_bad_case_is_refused(teacher, input, answer, reason):
    assert reason in teacher.settled("/cases/sum", input=input, answer=answer).select(".bad")[0]


def test_a_case_is_previewed_then_saved_and_everyone_is_rejudged(server, teacher, students):
    id = teacher.assign(title="<i>Week</i>")
    for student, code in zip(students, (WRONG_ON_EQUAL, RIGHT), strict=True):
        student.submit(code, id)
    preview = teacher.settled("/cases/sum", input="7 7\r\n")
    assert preview.select("pre") == ["7 7", "14"]
    assert preview.select("h3") == ["Grades that would change in <i>Week</i>"]
    assert preview.select(".changes div") == ["sum: 100 → 0"]
    assert not (server.folder / "testcases").exists()
    other = teacher.settled("/cases/sum", input="8 9", answer="17")

    assert keep(teacher, "sum", preview).status == 302
    saved = {one.read_bytes() for one in server.folder.glob("testcases/sum/stress-*")}
    assert (saved, points(teacher, id)) == ({b"7 7\n", b"14\n"}, ["0", "100"])
    assert "changed since this preview" in keep(teacher, "sum", other).text


def test_a_bundled_problem_gets_a_layer_in_a_folder_that_was_no_workspace(tmp_path, judge):
    with Server(tmp_path) as server:
        user = server.visitor()
        preview = user.settled("/cases/perfect-crime", input="1 7 9\n2 3")
        assert keep(user, "perfect-crime", preview).status == 302
        again = user.settled("/cases/perfect-crime", input="1 7 9\n2 3")
        assert "has this input already" in again.text
    assert len(list(tmp_path.glob("testcases/perfect-crime/stress-*"))) == 2


def test_a_doctest_is_typed_without_its_prompt(server, teacher):
    cases = server.folder / "problems/double/cases"
    cases.mkdir(parents=True)
    (cases / "1.doctest").write_text(">>> double(2)\n4\n")
    assert "Type the answer" in teacher.settled("/cases/double", input="double(3)").text
    keep(teacher, "double", teacher.settled("/cases/double", input="double(3)", answer="6"))
    [saved] = server.folder.glob("testcases/double/*.doctest")
    assert saved.read_text() == ">>> double(3)\n6\n"
