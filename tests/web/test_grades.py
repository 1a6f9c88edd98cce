"""No grade changes, or fails to, with nobody told. One class serves all these tests."""

import csv
import re
import time
from datetime import datetime, timedelta

import pytest
from fixtures.served import RIGHT, WRONG_ON_LARGE, needs_class
from playwright.sync_api import expect

LAPTOP, PHONE = {"width": 1280, "height": 800}, {"width": 375, "height": 667}
at_both_sizes = pytest.mark.parametrize("size", [LAPTOP, PHONE], ids=["laptop", "phone"])
pytestmark = needs_class

_BEGAN = datetime.now().replace(second=0, microsecond=0)


@pytest.fixture(scope="module")
def students(server, teacher):
    """The first two have one name."""
    [code], found = teacher.get("/students").select("#code"), []
    for user, name in ("s1", "김민준"), ("s2", "김민준"), ("s3", "이서연"):
        found.append(server.visitor())
        fields = {"code": code, "username": user, "name": name, "password": "a long phrase"}
        assert found[-1].post("/join", **fields).status == 302
    return found


@pytest.fixture
def problem(server, request):
    """Returns the slug of a problem of this test's own, whose one case is small."""
    slug = re.sub(r"\W+", "-", request.node.name)[-40:].strip("-_").replace("_", "-")
    add_case(server, slug, "1", "1 2", "3")
    return slug


@pytest.fixture
def page_of(browser, server, size):
    """Opens a page in a visitor's session. Any error in it fails the test."""
    errors, context = [], browser.new_context(base_url=server.url, viewport=size)

    def opened(visitor, path):
        cookies = ({"name": one.name, "value": one.value} for one in visitor._cookies)
        context.add_cookies([one | {"url": server.url} for one in cookies])
        page = context.new_page()
        page.on("pageerror", errors.append)
        page.clock.install()
        page.goto(path)
        return page

    yield opened
    context.close()
    assert errors == []


def add_case(server, slug, name, input, answer=None):
    cases = server.folder / "problems" / slug / "cases"
    cases.mkdir(parents=True, exist_ok=True)
    (cases / f"{name}.in").write_text(f"{input}\n")
    if answer:
        (cases / f"{name}.out").write_text(f"{answer}\n")


def moment(hours):
    return (_BEGAN + timedelta(hours=hours)).isoformat(timespec="minutes")


def save(teacher, id, **changes):
    """Posts the form. Times are in hours since these tests began."""
    fields = {"title": "Week 1", "starts_at": -3, "deadline": 2, "scoring": "points"}
    fields |= {"late_penalty": 20, "freeze_minutes": 0, "shows_scoreboard": "on", **changes}
    for name in fields.keys() & {"starts_at", "deadline", "late_until"}:
        fields[name] = moment(fields[name])
    return teacher.post(f"/assignments/{id}/edit" if id else "/assignments/new", **fields)


def assign(teacher, **fields):
    return int(save(teacher, None, **fields).headers["Location"].rpartition("/")[2])


def hidden(reply, name):
    return re.search(f'name="{name}" value="([^"]*)"', reply.text)[1]


def sheet(teacher, id, column="points", everyone=False):
    """Returns a column for the three students. It waits while the export is refused."""
    deadline = time.monotonic() + 60
    while (reply := teacher.get(f"/assignments/{id}/grades.csv")).status == 409:
        assert time.monotonic() < deadline, reply.text
        time.sleep(0.05)
    rows = csv.DictReader(reply.text.removeprefix("\ufeff").splitlines())
    return [row[column] for row in rows if everyone or row["username"].startswith("s")]


def wait_for_cells(visitor, id, cells):
    deadline = time.monotonic() + 60
    while (found := visitor.get(f"/assignments/{id}/scoreboard").select(".cell")) != cells:
        assert time.monotonic() < deadline, found
        time.sleep(0.05)


@at_both_sizes
def test_editing_from_an_exam_stays_in_the_exam(teacher, students, problem, page_of):
    homework, exam = (assign(teacher, problems=problem, title=one) for one in ("Homework", "Exam"))
    number = students[0].submit(RIGHT, homework, problem).attribute("data-submission")
    offered = students[0].get(f"/submissions/{number}").select(".heading .button")
    assert offered == ["Open in the editor · Homework", "Open in the editor · Exam"]

    page = page_of(students[0], f"/problems/{problem}?assignment={exam}")
    expect(page.locator(".compact .tag")).to_have_text("Homework")
    page.get_by_role("link", name=f"@{number}").click()
    page.get_by_role("link", name="Open in the editor").click()
    expect(page.locator("#editor")).to_contain_text("sum(map")
    page.get_by_role("button", name="Submit", exact=True).click()
    expect(page.locator(".verdict")).to_have_text("Accepted")
    assert sheet(teacher, exam) == ["100", "0", "0"]


def test_a_new_case_is_used_for_everybody_or_for_nobody(server, teacher, students, problem):
    id, other = (assign(teacher, problems=problem) for _ in range(2))
    for assignment in id, other:
        students[0].submit(WRONG_ON_LARGE, assignment, problem)
    add_case(server, problem, "2", "60 1", "61")
    assert "to rejudge: 1" in teacher.get(f"/assignments/{id}").text
    students[1].submit(WRONG_ON_LARGE, id, problem)
    wait_for_cells(students[0], id, ["0", "0"])
    [change] = teacher.get(f"/assignments/{id}/progress").select(".changes > tr")
    assert change == f"김민준 s1 {problem}: 100 → 0 100 → 0"
    assert sheet(teacher, other) == ["100", "0", "0"]  # until the teacher says

    teacher.post(f"/assignments/{id}/rejudge", problem=problem)
    wait_for_cells(students[0], other, ["0"])
    assert not teacher.get(f"/assignments/{other}").select(".outdated")


def test_the_sheet_never_mixes_old_and_new_cases(server, teacher, students, problem, judge):
    id = assign(teacher, problems=problem)
    for student in students[:2]:
        student.submit(WRONG_ON_LARGE, id, problem)
    assert sheet(teacher, id) == ["100", "100", "0"]
    add_case(server, problem, "2", "60 1", "61")
    judge("history", problem, "--rejudge", "--name", "s1/", cwd=server.folder)
    assert teacher.get(f"/assignments/{id}/scoreboard").select(".cell") == ["100", "0"]
    assert sheet(teacher, id) == ["0", "0", "0"]


def test_an_edit_that_changes_a_grade_waits_for_a_yes(server, teacher, students, problem):
    late = {"problems": problem, "deadline": -1, "late_until": 2}
    id = assign(teacher, **late)
    students[0].submit(RIGHT, id, problem)
    lost = [f"김민준 s1 {problem}: 80 → 0 80 → 0"]
    moved = save(teacher, id, problems=problem, starts_at=1)
    cleared = save(teacher, id, problems=problem, deadline=-1)
    deleted = teacher.post(f"/assignments/{id}/delete")
    (server.folder / "problems" / problem).rename(server.folder / "problems/renamed")
    renamed = save(teacher, id, **late | {"problems": "renamed"})
    assert [one.select(".changes > tr") for one in (moved, cleared, deleted, renamed)] == [lost] * 4

    yes = hidden(moved, "confirm")
    assert save(teacher, id, **late, title="Only the title").status == 302
    assert save(teacher, id, **late, late_penalty=50, confirm=yes).status == 200  # not what it saw
    assert sheet(teacher, id) == ["80", "0", "0"]
    assert teacher.post(f"/assignments/{id}/delete", confirm=yes).status == 302
    assert teacher.get(f"/assignments/{id}").status == 404


@at_both_sizes
def test_late_work_and_its_loss_are_shown(teacher, students, problem, page_of):
    id = assign(teacher, problems=problem, deadline=-1, late_until=2)
    reply = students[0].submit(RIGHT, id, problem)
    number = reply.attribute("data-submission")
    paths = f"/problems/{problem}?assignment={id}", f"/submissions?assignment={id}"
    for shown in reply, *map(students[0].get, paths):
        assert shown.select(".mark") == ["late · counts 80 of 100"]

    page = page_of(teacher, f"/assignments/{id}/edit")
    page.get_by_label("Take late work until").fill("")
    for _ in range(2):  # Enter is not a yes
        with page.expect_navigation():
            page.get_by_label("Title").press("Enter")
    expect(page.locator(".changes strong")).to_be_in_viewport()
    assert sheet(teacher, id) == ["80", "0", "0"]
    page.get_by_role("button", name="Save and change these grades").click()
    page.wait_for_url(f"**/assignments/{id}")
    assert sheet(teacher, id) == ["0", "0", "0"]
    page.goto(f"/submissions/{number}")
    expect(page.locator(".mark")).to_have_text("late · does not count")
    expect(page.locator(".heading")).to_contain_text("김민준 s1")


def test_a_freeze_is_neither_brought_back_nor_kept_by_mistake(teacher, students, problem):
    id = assign(teacher, problems=problem, freeze_minutes=300)
    board = f"/assignments/{id}/scoreboard"
    students[0].submit(RIGHT, id, problem)
    assert save(teacher, id, problems=problem, freeze_minutes=300, deadline=9).status == 302
    assert students[0].get(board).select(".cell") == ["?1"]
    save(teacher, id, problems=problem, freeze_minutes=30)
    assert students[0].get(board).select(".cell") == ["100"]

    save(teacher, id, problems=problem, freeze_minutes=300)
    version = hidden(teacher.get(f"/assignments/{id}/edit"), "version")
    teacher.post(f"/assignments/{id}/unfreeze")
    old = save(teacher, id, problems=problem, freeze_minutes=300, title="Typed", version=version)
    assert (old.status, 'value="Typed"' in old.text, hidden(old, "version")) == (409, True, version)
    assert students[0].get(board).select(".cell") == ["100"]

    mistyped = assign(teacher, problems=problem, freeze_minutes=30, deadline=-1)
    save(teacher, mistyped, problems=problem, freeze_minutes=30)
    assert "is frozen" not in students[0].get(f"/assignments/{mistyped}/scoreboard").text


def test_a_suspension_moves_no_rank(server, teacher, students, problem):
    id, [code] = assign(teacher, problems=problem), teacher.get("/students").select("#code")
    leader = server.visitor()
    leader.post("/join", code=code, username="a", name="A", password="a long phrase")
    leader.submit(RIGHT, id, problem)
    account = re.search(r"/students/\d+", teacher.get("/students").text)[0]
    teacher.post(f"{account}/active", active="no")
    board = f"/assignments/{id}/scoreboard"

    def ranks(visitor):
        return re.findall(r'<td class="letter">(\d+)', visitor.get(board).text)

    assert ranks(teacher) == sheet(teacher, id, "rank", everyone=True) == ["1", "2", "2", "2"]
    assert ranks(students[0]) == ["2", "2", "2"]


def test_students_go_on_while_a_case_is_half_saved(server, teacher, students, problem):
    id, page = assign(teacher, problems=problem), f"/problems/{problem}"
    add_case(server, problem, "hush", "60 1")
    seen = students[0].get(f"{page}?assignment={id}")
    assert seen.status == 200 and "hush" not in seen.text
    assert students[0].submit(WRONG_ON_LARGE, id, problem).attribute("data-verdict") == "AC"
    for path in "/", page, f"/assignments/{id}", f"/assignments/{id}/scoreboard":
        assert any("hush.in" in one for one in teacher.get(path).select("main .notice.bad")), path
    add_case(server, problem, "hush", "60 1", "61")
    assert not teacher.get(f"/assignments/{id}").select("main .notice.bad")
    assert students[1].submit(WRONG_ON_LARGE, id, problem).attribute("data-verdict") == "WA"


@at_both_sizes
def test_a_live_board_tells_names_apart_and_stays_where_it_was_scrolled(
    server, teacher, students, problem, page_of
):
    others = [f"{problem}-{number}" for number in range(19)]
    for slug in others:
        add_case(server, slug, "1", "1 2", "3")
    id = assign(teacher, problems=",".join([problem, *others]))
    page = page_of(students[2], f"/assignments/{id}/scoreboard")
    board = page.locator("#standings")
    students[0].submit(RIGHT, id, problem)
    page.clock.fast_forward(5000)
    expect(board.locator(".cell")).to_have_count(1)
    left = board.evaluate("box => { box.scrollLeft = 200; return box.scrollLeft }")
    top = page.evaluate("scrollTo(0, 30), scrollY")
    students[1].submit("print(0)", id, problem)
    page.clock.fast_forward(5000)
    expect(board.locator(".cell")).to_have_count(2)
    assert (board.evaluate("box => box.scrollLeft"), page.evaluate("scrollY")) == (left, top)
    assert left or page.viewport_size == LAPTOP
    expect(board.locator("small:visible")).to_have_text(["s1", "s2", "s3"])
    assert teacher.get(f"/assignments/{id}/progress").select(".same a") == ["김민준 s2 try 1"]
    assert "김민준 <small" in teacher.get(f"/submissions?assignment={id}").text


def test_programs_that_sleep_keep_nobody_waiting(server, teacher, students, problem):
    """It is the last test, since the two that sleep still do so when the server is stopped."""
    (server.folder / f"problems/{problem}/problem.yaml").write_text("limits: {time: 30s}\n")
    id, code = assign(teacher, problems=problem), "import time; time.sleep(55)"
    for student in students[:2]:
        student.post(f"/submit/{problem}?assignment={id}", code=code, language="python")
    assert students[2].submit(RIGHT, id, problem).attribute("data-verdict") == "AC"
    assert len(teacher.get(f"/submissions?assignment={id}").select("td .tag")) == 2
