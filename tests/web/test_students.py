"""Rosters, accounts and new passwords, over HTTP and in Chromium."""

import csv
import re
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from fixtures.served import RIGHT, needs_class
from playwright.sync_api import expect

pytestmark = needs_class


@pytest.fixture(scope="module")
def homework(teacher):
    return teacher.assign()


def id_of(teacher, user):
    [id] = re.findall(r'name="pick" value="(\d+)"', teacher.get(f"/students?q={user}").text)
    return id


def signed_in(server, teacher, user):
    return server.visitor(user, teacher.add_students(user)[user])


def sheet(reply):
    return {row["username"]: row for row in csv.DictReader(reply.text[1:].splitlines())}


def points(teacher, homework):
    rows = sheet(teacher.get(f"/assignments/{homework}/grades.csv"))
    return {user: row["points"] for user, row in rows.items()}


def test_a_preview_saves_nothing_and_a_name_changes_only_if_ticked(teacher):
    teacher.post("/students/roster", text="p1,Ann\np2,Bo\np3,Cy")
    text = "My class\np1,Ann\np2,Bob\np3,Di\np4,Ed\nteacher,Me"
    page = teacher.get(teacher.post("/students/preview", text=text).headers["Location"])
    assert page.select("#known td") == ["p1", "Ann"]
    assert page.select("#other-name td") == ["p2", "Bo", "Bob", "p3", "Cy", "Di"]
    assert page.select("#new td") == ["p4", "Ed"]
    assert page.select("#taken td") == ["teacher", "Me"]
    assert page.select("#left-out td") == ["Line 1", "My class"]
    assert "p4" not in sheet(teacher.get("/students/passwords.csv?all="))
    teacher.post("/students/roster", text=text, rename=["p2", "teacher"])
    assert "Not added, because the username is taken: 2" in teacher.get("/students").text
    names = {
        user: row["name"]
        for user, row in sheet(teacher.get("/students/passwords.csv?all=")).items()
    }
    assert names.items() >= {"p1": "Ann", "p2": "Bob", "p3": "Cy", "p4": "Ed"}.items()


def test_submissions_follow_a_corrected_username(server, teacher, homework):
    student = signed_in(server, teacher, "mistyped")
    number = student.submit(RIGHT, homework).attribute("data-submission")
    assert points(teacher, homework)["mistyped"] == "100"
    page = f"/students/{id_of(teacher, 'mistyped')}"
    assert teacher.post(page, username="Teacher").select(".fault") == ["This username is taken."]
    assert teacher.post(page, username="Mended", name="Kim").status == 302
    assert signed_in(server, teacher, "mistyped").get(f"/submissions/{number}").status == 404
    assert student.get(f"/submissions/{number}").status == 200
    assert points(teacher, homework).items() >= {"mended": "100", "mistyped": "0"}.items()


def test_a_removed_name_hands_on_nothing(server, teacher, homework):
    student = signed_in(server, teacher, "leaver")
    page = "/submissions/" + student.submit(RIGHT, homework).attribute("data-submission")
    assert points(teacher, homework)["leaver"] == "100"
    id = id_of(teacher, "leaver")
    assert teacher.get(f"/students/remove?pick={id}").select("td.number") == ["1"]
    teacher.post("/students/remove", ids=f"1 {id}")  # the teacher's own account is the first
    assert student.get("/").status == 302
    assert signed_in(server, teacher, "leaver").get(page).status == 404
    assert points(teacher, homework)["leaver"] == "0"
    assert f"leaver#{id}" in teacher.get("/submissions").text
    for path in (page, f"/assignments/{homework}/progress", f"/assignments/{homework}/scoreboard"):
        assert teacher.get(path).status == 200


def test_a_name_that_is_only_in_the_history_is_taken(server, teacher, homework):
    signed_in(server, teacher, "lost").submit(RIGHT, homework)
    with closing(sqlite3.connect(server.folder / ".judge/class.db")) as database, database:
        database.execute("UPDATE auth_user SET username = 'found' WHERE username = 'lost'")
    teacher.post("/students/roster", text="lost")
    assert sheet(teacher.get("/students/passwords.csv?all=lost")) == {}
    [code] = teacher.get("/students").select("#code")
    fields = {"code": code, "username": "lost", "name": "Lee", "password": "a long phrase"}
    assert server.visitor().post("/join", **fields).select(".fault") == ["This username is taken."]


def test_an_account_stays_as_it_is_while_its_submission_is_judged(server, teacher):
    student, homework = signed_in(server, teacher, "waiting"), teacher.assign()
    id = id_of(teacher, "waiting")
    student.post(
        f"/submit/sum?assignment={homework}", code="import time; time.sleep(60)", language="python"
    )
    assert "being judged" in teacher.post(f"/students/{id}", username="other").text
    assert "being judged" in teacher.post("/students/remove", ids=id).text
    assert id_of(teacher, "waiting") == id


def test_a_suspension_is_told_only_to_who_has_the_password(server, teacher):
    password = teacher.add_students("paused")["paused"]
    teacher.post(f"/students/{id_of(teacher, 'paused')}/active", active="no")
    visitor = server.visitor()
    assert "suspended" not in visitor.post("/login", username="paused", password="guess").text
    assert "suspended" in visitor.post("/login", username="paused", password=password).text
    assert visitor.get("/").status == 302


def test_a_reset_unlocks(server, teacher):
    teacher.add_students("locked")
    visitor, id = server.visitor(), id_of(teacher, "locked")
    tries = [visitor.post("/login", username="locked", password="guess") for _ in range(6)]
    assert tries[-1].status == 429
    shown = teacher.post(f"/students/reset?pick={id}", ids=id).headers["Location"]
    [password] = teacher.get(shown).select(".password")
    assert visitor.post("/login", username="locked", password=password).status == 302


def test_a_password_is_shown_until_it_is_used_and_is_never_stored(server, teacher):
    text = "\n".join(f"twice{number}" for number in range(10))
    with ThreadPoolExecutor() as pool:  # a double click
        sent = [pool.submit(teacher.post, "/students/roster", text=text) for _ in range(2)]
    assert [one.result().status for one in sent] == [302, 302]
    elsewhere = server.visitor("teacher", server.password)
    given = sheet(elsewhere.get("/students/passwords.csv?all=twice"))
    assert len({row["password"] for row in given.values()}) == 10
    password = given.pop("twice0")["password"]
    assert not any(
        password.encode() in one.read_bytes() for one in server.folder.glob(".judge/class*")
    )
    server.visitor("twice0", password)
    assert sheet(teacher.get("/students/passwords.csv?all=twice")) == given


@pytest.mark.parametrize(("width", "height"), [(1280, 800), (375, 667)])
def test_a_teacher_adds_finds_resets_corrects_and_removes(server, teacher, browser, width, height):
    teacher.add_students(f"stays{width}")  # An empty class has no search box.
    page = browser.new_page(base_url=server.url, viewport={"width": width, "height": height})
    page.set_default_timeout(60_000)

    def press(name, role="button"):
        with page.expect_navigation():
            page.get_by_role(role, name=name, exact=True).first.click()
        assert page.evaluate("document.documentElement.scrollWidth") <= width

    def reload_and_switch_language():
        page.reload()
        press("한국어")
        press("English")

    def search(text):
        page.goto("/students")
        page.get_by_label("Username or name").fill(text)
        press("Search")

    page.goto("/students")
    page.get_by_label("Username").fill("teacher")
    page.get_by_label("Password").fill(server.password)
    press("Sign in")
    roster = f"2026학년도 명단\n학년,반,번호,성명(한글)\n{width},3,5,김민준\n{width},4,5,김민준\n"
    upload = {"name": "명단.csv", "mimeType": "text/csv", "buffer": roster.encode("cp949")}
    page.get_by_label("File", exact=True).set_input_files(upload)
    press("Preview")
    reload_and_switch_language()
    expect(page.locator("#new td")).to_have_text(
        [f"{width}0305", "김민준", f"{width}0405", "김민준"]
    )
    press("Save")
    passwords = page.locator("tr", has_text="김민준").locator(".password")
    first = passwords.all_inner_texts()
    reload_and_switch_language()
    assert passwords.all_inner_texts() == first and len(first) == 2

    search("민준")
    page.get_by_label("All 2").check()
    press("Reset passwords")
    press("Reset passwords")
    second = page.locator(".password").all_inner_texts()
    assert len({*first, *second}) == 4
    with page.expect_download() as download:
        page.get_by_role("link", name="Download as CSV").click()
    rows = csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())
    assert [row["password"] for row in rows] == second

    search("김민준 0405")
    press("Edit", "link")
    page.get_by_label("Name", exact=True).fill("김민중")
    press("Save")
    search("김민")
    page.get_by_label(f"김민준 {width}0305").check()
    page.get_by_label(f"김민중 {width}0405").check()
    press("Remove")
    press("Remove accounts")
    search("김민")
    expect(page.locator(".empty")).to_contain_text("No student matches")
    page.close()
