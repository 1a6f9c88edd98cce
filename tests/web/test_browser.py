"""A learner's and a teacher's main paths, in Chromium."""

from fixtures.browser import follow, press, write
from fixtures.served import RIGHT, WRONG_ON_LARGE, Server, needs_class, write_workspace
from playwright.sync_api import expect


def test_a_learner_finds_a_problem_fails_learns_why_and_solves_it(tmp_path, open_page):
    with Server(write_workspace(tmp_path)) as server:
        page = open_page(server)
        page.get_by_label("Number, title, tag or level").fill("two")
        page.keyboard.press("Enter")
        follow(page, "Sum <b>of</b> Two")
        expect(page.locator(".prose math")).to_be_visible()
        expect(page).to_have_title("Sum <b>of</b> Two · judge")

        write(page, WRONG_ON_LARGE)
        page.reload()
        expect(page.locator("#editor")).to_contain_text("a < 50")
        page.locator("#editor").click()
        page.keyboard.press("Control+Enter")
        expect(page.locator(".verdict")).to_have_text("The samples pass")
        press(page, "Submit")
        expect(page.locator(".counterexample pre")).to_have_text(["50 0", "50", "0"])

        upload = {"name": "a.py", "mimeType": "text/plain", "buffer": RIGHT.encode("utf-16")}
        page.get_by_label("Open a file").set_input_files(upload)
        expect(page.locator("#editor")).to_contain_text("sum(map")
        page.locator(".sample").get_by_role("button", name="Edit and run").click()
        page.keyboard.press("Control+A")
        page.keyboard.insert_text("40 2")
        press(page, "Run on this input")
        expect(page.locator("#outcome pre")).to_have_text(["42"])
        press(page, "Submit")
        expect(page.locator(".verdict")).to_have_text("Accepted")

        follow(page, "@2")
        follow(page, "Changes since @1")
        expect(page.locator(".added").last).to_contain_text(RIGHT)
        page.go_back()
        follow(page, "Compare, scale or trace")
        press(page, "Trace")
        expect(page.frame_locator("iframe").locator("h1")).to_contain_text("Sum <b>of</b> Two")

        page.goto("/problems")
        press(page, "한국어")
        expect(page.locator("td .tag")).to_have_text("해결")


@needs_class
def test_a_teacher_sets_an_assignment_and_sees_who_is_stuck(tmp_path, open_page):
    with Server(write_workspace(tmp_path), "--class") as server:
        teacher, student = open_page(server), open_page(server)
        teacher.get_by_label("Username").fill("teacher")
        teacher.get_by_label("Password").fill(server.password)
        press(teacher, "Sign in")
        follow(teacher, "Students")
        code = teacher.locator("#code").inner_text()
        roster = {"name": "a.csv", "mimeType": "text/csv", "buffer": "lee,이서연".encode()}
        teacher.get_by_label("File", exact=True).set_input_files(roster)
        press(teacher, "Preview")
        press(teacher, "Save")
        expect(teacher.locator(".password")).to_have_count(1)
        follow(teacher, "Assignments")
        follow(teacher, "New assignment")
        teacher.get_by_label("Title").fill("Week 1")
        teacher.get_by_label("Problems").fill("sum")
        press(teacher, "Save")
        follow(teacher, "Scoreboard")

        follow(student, "Join with a code")
        typed = {
            "Join code": code,
            "Username": "kim",
            "Name": "김민준",
            "Password": "a long phrase",
        }
        for label, text in typed.items():
            student.get_by_label(label, exact=True).fill(text)
        press(student, "Join the class")
        follow(student, "Week 1")
        follow(student, "Sum <b>of</b> Two")
        write(student, WRONG_ON_LARGE)
        press(student, "Submit")
        expect(student.locator(".failure")).to_contain_text("This case is hidden")
        press(student, "Sign out")
        expect(student.locator("h1")).to_have_text("Sign in")
        assert student.evaluate("localStorage.length") == 0

        expect(teacher.locator(".cell")).to_have_text("0")  # with no reload
        with teacher.expect_download() as download:
            follow(teacher, "Export grades")
        assert "김민준" in download.value.path().read_text("utf-8")
        follow(teacher, "Who is stuck")
        press(teacher, "Group by small input")
        expect(teacher.locator(".mistakes pre")).to_have_text(["50 0", "50", "0"])
        follow(teacher, "김민준")
        expect(teacher.locator(".source")).to_contain_text("a < 50")
        press(teacher, "Rejudge")
        expect(teacher.locator("[data-submission='2'] .verdict")).to_have_text("Wrong answer")


def test_a_problem_is_found_by_any_of_its_names_and_read_in_korean(tmp_path, open_page, judge):
    (tmp_path / "a.py").write_text(RIGHT)
    for slug in "perfect-crime", "nearest-label":
        judge("submit", slug, "a.py")
    with Server(tmp_path) as server:
        for width, height in (1280, 800), (390, 844):
            page = open_page(server)
            page.set_viewport_size({"width": width, "height": height})
            page.goto("/submissions")
            for text, slugs in (
                ("perfect", ["perfect-crime"]),
                ("이름표", ["nearest-label"]),
                ("dp", []),
            ):
                page.get_by_label("Problem", exact=True).fill(text)
                press(page, "Search")
                expect(page.locator("td a.strong")).to_have_text(slugs)
            expect(page.locator("main")).to_contain_text("No submission matches.")
            page.goto("/problems?q=389480")
            expect(page.locator("td a.strong")).to_have_text(["Perfect Crime"])
            press(page, "한국어")
            follow(page, "완전범죄")
            expect(page.locator(".prose")).to_contain_text("배울 점")
