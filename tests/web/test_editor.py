"""The problem's page in Chromium: drafts, keys, and where the result is."""

import re
import shutil

import pytest
from fixtures.browser import follow, press, write
from fixtures.served import RIGHT, WRONG_ON_LARGE, Server, write_workspace
from playwright.sync_api import expect

DESKTOP, PHONE = {"width": 1280, "height": 800}, {"width": 390, "height": 844}
LONG = "".join(f"{number}\n" for number in range(500))
FILES = {
    "long/problem.yaml": "limits: {time: 1s, memory: 128MB}\nallowances: baekjoon\n",
    "long/cases/1.in": LONG,
    "long/cases/1.out": "500\n",
    "steps/problem.yaml": "groups: [{name: all, points: 100, cases: '*'}]\n",
    **{f"steps/cases/{n}.{end}": f"{n}\n" for n in range(1, 6) for end in ("in", "out")},
}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = write_workspace(tmp_path_factory.mktemp("editor"))
    for name, text in FILES.items():
        (folder / "problems" / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / "problems" / name).write_text(text)
    with Server(folder) as served:
        yield served


@pytest.fixture
def size():
    return DESKTOP


@pytest.fixture
def page(server, open_page, size):
    return open_page(server, "/problems/sum", viewport=size)


def code_of(page):
    return page.locator("[name=code]")


def other_code(page):
    return page.locator("#solution > .drafts pre")


def bring_back(page, drafts):
    page.locator(f"{drafts} summary").click()
    page.locator(drafts).get_by_role("button", name="Bring back").first.click()


@pytest.mark.parametrize("size", [PHONE], ids=["phone"])
def test_nothing_that_fills_the_editor_loses_typed_work(server, page, size):
    id = server.visitor().submit(RIGHT).attribute("data-submission")
    write(page, "mine = 1")
    page.goto(f"/submissions/{id}")
    follow(page, "Open in the editor")
    expect(code_of(page)).to_have_value(RIGHT)
    page.reload()
    expect(code_of(page)).to_have_value(RIGHT)
    bring_back(page, "#solution > .drafts")
    expect(code_of(page)).to_have_value("mine = 1")

    upload = {"name": "a.py", "mimeType": "text/plain", "buffer": b"opened = 1\r\n"}
    page.get_by_label("Open a file").set_input_files(upload)
    expect(code_of(page)).to_have_value("opened = 1\n")
    expect(other_code(page)).to_have_text(["mine = 1"])

    own = page.get_by_label("Your own input")
    page.locator("#own > summary").click()
    own.fill("7 8")
    press(page, "Edit and run")
    page.reload()
    expect(own).to_have_value("1 2\n")
    page.locator("#own > summary").click()
    bring_back(page, "#own .drafts")
    expect(own).to_have_value("7 8")
    assert page.evaluate("document.documentElement.scrollWidth") == size["width"]


def test_each_tab_keeps_its_own_draft(page):
    write(page, "first")
    newer = page.context.new_page()
    newer.goto("/problems/sum")
    expect(code_of(newer)).to_have_value("first")
    write(newer, "second")
    expect(other_code(newer)).to_have_text(["first"])
    write(page, "third")
    for tab, own, other in (page, "third", "second"), (newer, "second", "third"):
        tab.reload()
        expect(code_of(tab)).to_have_value(own)
        expect(other_code(tab)).to_have_text([other])
    newer.close()
    page.on("dialog", lambda question: question.accept())
    page.locator("#solution > .drafts summary").click()
    press(page, "Delete")
    expect(other_code(page)).to_have_count(0)


def test_a_draft_of_an_earlier_release_opens_and_a_full_storage_is_told(page):
    old = '{"code": "old", "language": "python", "input": "3 4"}'
    page.evaluate("old => localStorage.setItem('judge::draft:sum', old)", old)
    page.reload()
    expect(code_of(page)).to_have_value("old")
    expect(page.get_by_label("Your own input")).to_have_value("3 4")
    page.evaluate("""() => {
        for (let size = 1 << 23; size; size >>= 1) {
            try { localStorage.setItem(size, "x".repeat(size)); } catch {}
        }
    }""")
    write(page, "new " * 100)
    expect(page.get_by_text("cannot keep your draft").first).to_be_visible()
    upload = {"name": "a.py", "mimeType": "text/plain", "buffer": b"opened"}
    with page.expect_event("dialog") as question:
        page.get_by_label("Open a file").set_input_files(upload)
    question.value.dismiss()
    expect(code_of(page)).to_have_value("new " * 100)


def test_hangul_is_composed_kept_and_submitted(page):
    write(page, "print('")
    keyboard = page.context.new_cdp_session(page)

    def compose(*steps):
        for text in steps:
            place = {"selectionStart": len(text), "selectionEnd": len(text)}
            keyboard.send("Input.imeSetComposition", {"text": text, **place})

    # The last consonant of 한 and of 글 first joins the syllable, and ㄹ then moves on to 로.
    for steps, syllable in [("ㅎ하한", "한"), ("ㄱ그글", "글"), ("ㅇ이일", "이"), ("ㄹ로", "로")]:
        compose(*steps)
        keyboard.send("Input.insertText", {"text": syllable})
    page.keyboard.insert_text("') # ")
    compose(*"ㄲ끄끝")  # it is still being composed when the button is pressed
    press(page, "Run samples")
    expect(page.locator(".actual pre")).to_have_text("한글이로")
    expect(page.locator("#changed")).to_be_hidden()
    page.reload()
    expect(code_of(page)).to_have_value("print('한글이로') # 끝")


def test_the_keys_that_the_page_names_work(page):
    write(page, "x")
    page.keyboard.press("Backspace")
    page.get_by_label("Open a file").focus()
    page.keyboard.press("Tab")
    expect(page.get_by_role("textbox", name=re.compile("Your code.*Esc"))).to_be_focused()
    page.keyboard.type("if 1:")
    for key in "Enter", "Shift+Tab", "Tab":
        page.keyboard.press(key)
    page.keyboard.insert_text(RIGHT)
    expect(code_of(page)).to_have_value(f"if 1:\n    {RIGHT}")
    for key in "Escape", "Tab":
        page.keyboard.press(key)
    expect(page.locator("#own > summary")).to_be_focused()
    for key in "Shift+Tab", "Control+Shift+Enter":
        page.keyboard.press(key)
    expect(page.locator(".verdict")).to_have_text("Accepted")
    for key in "Escape", "Shift+Tab":
        page.keyboard.press(key)
    expect(page.get_by_label("Open a file")).to_be_focused()


@pytest.mark.parametrize("size", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_the_newest_result_is_in_view_and_belongs_to_the_code(page):
    write(page, WRONG_ON_LARGE + "\n#" * 40)
    press(page, "Submit")
    expect(page.locator(".counterexample .actual")).to_be_in_viewport(ratio=0.99)
    expect(page.locator(".verdict")).to_be_in_viewport()

    write(page, f"import time; time.sleep(0.3); {RIGHT}")
    expect(page.locator("#changed")).to_be_visible()
    with page.expect_response("**/submit/sum"):
        press(page, "Submit")
    expect(page.locator("#changed")).to_be_hidden()
    page.reload()
    expect(page.get_by_text("Accepted")).to_be_in_viewport()
    write(page, "print(0)")
    page.reload()
    expect(page.locator("#changed")).to_be_visible()


def test_the_limits_are_those_of_the_chosen_language(page):
    page.goto("/problems/long")
    page.get_by_label("Language").select_option("python")
    expect(page.locator(".facts")).to_have_text(re.compile(r"\(Python\)\s*5 s.*288 MB", re.DOTALL))
    if shutil.which("g++"):
        page.get_by_label("Language").select_option("cpp")
        expect(page.locator(".facts dd")).to_have_text(["1 s", "128 MB"])


def test_cases_that_were_not_run_are_not_failures(server):
    reply = server.visitor().submit("print(min(2, int(input())))", problem="steps")
    assert "2 passed, 1 failed, 2 not run" in reply.text


def test_a_long_failing_input_is_downloaded_and_run_whole(server, page):
    page.goto("/problems/long")
    write(page, "print(0)")
    press(page, "Submit")
    with page.expect_download() as download:
        follow(page, "Download")
    assert download.value.path().read_text() == LONG
    page.locator("#outcome").get_by_role("button", name="Edit and run").click()
    expect(page.get_by_label("Your own input")).to_have_value(LONG)

    (server.folder / "problems/long/cases/1.in").write_text("changed\n")
    assert page.request.get(download.value.url).status == 409


def test_a_small_failing_input_and_a_sample_are_downloaded(server):
    me = server.visitor()
    id = me.submit(WRONG_ON_LARGE).attribute("data-submission")
    small = me.settled(f"/submissions/{id}/counterexample")
    sample = me.settled("/run/sum", code="print(0)", language="python")
    assert [me.get(one.attribute("data-from")).text for one in (small, sample)] == [
        "50 0\n",
        "1 2\n",
    ]


TEMPLATE_ERROR = """#include <set>
struct Point {};
int main() {
    std::set<Point> points;
    points.insert(Point());
}"""


@pytest.mark.parametrize(
    ("language", "tool", "code", "line"),
    [
        ("cpp", "g++", TEMPLATE_ERROR, "Line 5 points.insert(Point());"),
        ("python", "python3", "def f():\n    return 1 // 0\nf()", "Line 2 return 1 // 0"),
    ],
    ids=["cpp", "python"],
)
def test_the_line_at_fault_is_marked_until_the_code_changes(page, language, tool, code, line):
    if not shutil.which(tool):
        pytest.skip(f"needs {tool}")
    page.get_by_label("Language").select_option(language)
    write(page, code)
    press(page, "Run samples")
    expect(page.locator("[data-line]")).to_have_text(line)
    row = page.locator(".ace_line").nth(int(line.split()[1]) - 1)
    expect(page.locator(".failed-line")).to_have_count(1)
    marked = page.locator(".failed-line").bounding_box()["y"]
    assert marked == pytest.approx(row.bounding_box()["y"], abs=2)
    write(page, "changed")
    expect(page.locator(".failed-line")).to_have_count(0)


def test_an_invalid_input_is_quoted_with_its_line(server):
    fields = {"code": RIGHT, "language": "python", "on": "input", "input": "1 1000001"}
    assert server.visitor().settled("/run/sum", **fields).select("figcaption, pre, p")[1:] == [
        "Line 1 of your input",
        "1 1000001",
        "b is 1000001, but must be from 0 to 1000000",
    ]


def test_the_editor_starts_from_the_starter_of_the_chosen_language(page, server):
    page.goto("/problems/perfect-crime")
    expect(code_of(page)).to_have_value(re.compile(r"^def solution\(info, n, m\):"))
    fields = {"code": code_of(page).input_value(), "language": "python"}
    assert "no code yet" in server.visitor().post("/submit/perfect-crime", **fields).text
    if not shutil.which("node"):
        return
    page.get_by_label("Language").select_option("javascript")
    page.reload()
    expect(code_of(page)).to_have_value(re.compile(r"^function solution\(info, n, m\)"))
    write(page, "mine")
    page.get_by_label("Language").select_option("python")
    expect(code_of(page)).to_have_value("mine")


def test_a_problem_with_no_verdict_says_so_and_still_runs(archive, judge, tmp_path, open_page):
    archive({"metadata.yaml": "isSpecialJudge: true"}, "boj/1001")
    folder = archive({"correct_a.py": None, "sample_1.in": None, "sample_1.out": None})
    assert judge("archive", "add", folder).returncode == 0
    with Server(tmp_path) as server:
        me, page = server.visitor(), open_page(server, None, viewport=PHONE)
        for name, reason in ("boj/1000", "no reference"), ("boj/1001", "no checker"):
            page.goto(f"/problems/{name}")
            expect(page.get_by_text(reason)).to_be_in_viewport()
            expect(page.locator("#submit")).to_be_disabled()
            for action in "submit", "run":
                reply = me.post(f"/{action}/{name}", code="print(1)", language="python")
                assert (reply.status, reason in reply.text) == (409, True)
            write(page, "print(input())")
            page.get_by_label("Your own input").fill("3\n1 5 2")
            press(page, "Run on this input")
            expect(page.locator("#outcome :is(.verdict, pre)")).to_have_text(
                ["It ran to its end", "3"]
            )
        assert me.get("/problems").select("td .tag") == []


def test_results_arrive_without_javascript(server, open_page):
    page = open_page(server, None, java_script_enabled=False)
    for button, verdict in ("Run samples", "The samples pass"), ("Submit", "Accepted"):
        page.goto("/problems/sum")
        page.get_by_label("Your code").fill(f"import time; time.sleep(0.2); {RIGHT}")
        press(page, button)
        expect(page.locator(".verdict")).to_have_text(verdict)
        assert 'http-equiv="refresh"' not in page.request.get(page.url).text()


def test_why_marks_the_line_and_then_gives_the_fix_and_the_trace(page):
    write(page, "a, b = map(int, input().split())\nprint(a - b)")
    press(page, "Submit")
    press(page, "Why?")
    expect(page.locator(".why li").first).to_contain_text("print(a - b)", timeout=60_000)
    marker, line = page.locator("#editor .failed-line"), page.locator("#editor .ace_line").nth(1)
    expect(marker).to_be_visible()
    assert marker.bounding_box()["y"] == pytest.approx(line.bounding_box()["y"], abs=2)
    assert "a + b)" not in page.content()
    press(page, "Show the fix")
    expect(page.locator(".why .added")).to_have_text("+print(a + b)")
    press(page, "Trace this input")
    expect(page.frame_locator(".why iframe").locator(".code")).to_contain_text("print(a - b)")
