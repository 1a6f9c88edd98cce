"""`judge serve` for one person, over HTTP."""

import os
import signal
import subprocess
import sys
from urllib.parse import quote

import pytest
from fixtures.served import RIGHT, SECRET_INPUT, WRONG_ON_LARGE, Server, write_workspace

from judge.storage.history.history import open_history
from judge.storage.history.store import Filter


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(write_workspace(tmp_path_factory.mktemp("내 문제"))) as served:
        yield served


@pytest.fixture
def me(server):
    return server.visitor()


def test_it_is_healthy_and_has_a_policy(me):
    reply = me.get("/healthz")
    assert reply.status == 200
    assert "default-src 'none'" in me.get("/nowhere").headers["Content-Security-Policy"]


def test_each_front_end_sees_the_others_submissions(server, me, judge):
    id = me.submit(RIGHT).attribute("data-submission")
    assert judge("history", "--source", id, cwd=server.folder).stdout == RIGHT
    (server.folder / "typed.py").write_text("print(0)")
    judge("submit", "sum", "typed.py", cwd=server.folder)
    assert "typed.py" in me.get("/submissions").text
    assert me.get(f"/submissions/{int(id) + 1}").select(".expected pre") == ["3"]
    assert "-print(sum" in me.get(f"/submissions/difference?pick={id}&pick={int(id) + 1}").text
    assert me.get("/problems?state=solved").select("td .strong") == ["Sum <b>of</b> Two"]


def test_a_failure_has_its_input_and_a_smaller_one(me):
    reply = me.submit(WRONG_ON_LARGE)
    assert reply.select(".excerpts pre")[0] == SECRET_INPUT
    smaller = me.settled(f"/submissions/{reply.attribute('data-submission')}/counterexample")
    assert smaller.select(".excerpts pre") == ["50 0", "50", "0"]


def test_a_stored_hint_is_worded_in_the_visitors_language(me):
    id = me.submit("print([sum(map(int, input().split()))])").attribute("data-submission")
    assert "with its brackets" in me.get(f"/submissions/{id}").text
    korean = me.get(f"/submissions/{id}", {"Accept-Language": "ko-KR"}).text
    assert "대괄호째" in korean and "1번째 줄이 다릅니다" in korean


def test_own_input_is_answered_or_refused_with_its_reason(me):
    def run(input):
        return me.settled("/run/sum", code=RIGHT, language="python", on="input", input=input)

    assert run("20 22\r\n").select(".verdict, pre") == ["Right on this input", "42"]
    assert "does not allow" in run("20").text


def test_a_comparison_is_served_as_a_sandboxed_page(me):
    assert me.post("/analyse/sum", tool="compare").status == 400
    reply = me.settled("/analyse/sum", tool="compare", pick="reference.py")
    report = me.get(reply.attribute("src"))
    assert "reference.py is accepted" in report.text
    assert "sandbox" in report.headers["Content-Security-Policy"]
    for tool in ("compare", "scale"):
        refusal = me.settled("/analyse/sum", tool=tool, pick="reference.py", field="depth")
        assert "is not a size of this problem" in refusal.text


def test_a_task_can_be_stopped(me):
    task = me.post("/analyse/hanoi-count", tool="scale", pick="dp_table.py").headers["Location"]
    assert me.settled(f"{task}/stop").select(".notice") == ["Stopped."]


def test_a_changed_problem_is_noticed(server, me):
    cases = server.folder / "problems/changing/cases"
    cases.mkdir(parents=True)
    for name, answer, verdict in [("1", "3", "AC"), ("2", "4", "WA"), ("2", "3", "AC")]:
        (cases / f"{name}.in").write_text("1 2\n")
        (cases / f"{name}.out").write_text(f"{answer}\n")
        assert me.submit(RIGHT, problem="changing").attribute("data-verdict") == verdict


def test_a_problem_that_cannot_be_judged_gives_a_judge_error(server, me):
    (server.folder / "problems/empty").mkdir()
    assert me.submit(RIGHT, problem="empty").attribute("data-verdict") == "JE"
    assert "empty" in me.get("/problems?state=new").select("td > a")


def test_a_pasted_page_becomes_a_problem(me):
    assert me.post("/import", slug="twice", text="no table").status == 422
    reply = me.post("/import", slug="twice", text="n\tresult\r\n1\t2\r\n4\t8\r\n")
    assert "solution(n)" in me.get(reply.headers["Location"]).text
    done = me.submit("def solution(n):\n    return 2 * n", problem="twice")
    assert done.attribute("data-verdict") == "AC" and "Only the samples" in done.text


def test_another_website_cannot_submit(server, me):
    before = me.get("/submissions").select("h1")
    fields = {"code": RIGHT, "language": "python"}
    assert me.get("/submit/sum", data=b"language=python&code=1").status == 403
    assert me.post("/submit/sum", {"Origin": "https://other.test"}, **fields).status == 403
    assert me.post("/submit/sum", {"Host": "rebound.test"}, **fields).status == 400
    assert me.get("/submissions", {"Host": "rebound.test"}).status == 400
    assert me.get("/submissions").select("h1") == before


def test_no_path_is_taken_for_a_problem_or_a_solution(server, me):
    for name in ("problems/sum", "..%2Fproblems%2Fsum", ".", "%00"):
        assert me.get(f"/problems/{name}").status == 404
    reply = me.settled("/analyse/sum", tool="trace", pick="solutions/sum/reference.py")
    assert "there is no submission" in reply.text


@pytest.mark.parametrize(
    ("fields", "status", "words"),
    [
        ({"code": " \r\n"}, 400, "no code yet"),
        ({"language": "cobol"}, 400, "not installed"),
        ({"code": "x" * 300_000}, 413, "A source has at most 256 KB"),
        ({"code": "x" * 5_000_000}, 413, "A request holds at most 4"),
    ],
)
def test_a_refusal_says_why(me, fields, status, words):
    reply = me.post("/submit/sum", **({"code": RIGHT, "language": "python"} | fields))
    assert (reply.status, words in reply.text) == (status, True)


@pytest.mark.parametrize(
    "query", ["page=x", "page=9999999999999999999999", "assignment=²", "q=%00"]
)
def test_an_odd_query_is_harmless(me, query):
    for page in ("/problems", "/submissions"):
        assert me.get(f"{page}?{quote(query, '=%')}").status == 200


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--host", "0.0.0.0"], "Add --class"),
        (["--class", "--no-sandbox"], "needs the sandbox"),
        (["--class", "--portable"], "needs the sandbox"),
        (["--class", "--url", "judge.test/path"], "--url is an address"),
    ],
)
def test_it_refuses_to_start_unsafely(judge, options, words):
    done = judge("serve", "--port", "0", *options, timeout=30)
    assert (done.returncode, words in done.stderr) == (2, True)


def test_a_port_in_use_is_explained(server, judge):
    assert "Choose another" in judge("serve", "--port", server.url.rpartition(":")[2]).stderr


def test_without_its_extra_it_says_how_to_install_it(tmp_path):
    script = "import sys; sys.modules['django'] = None; from judge.cli import main; main(['serve'])"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert "pip install" in done.stderr and "[web]" in done.stderr


@pytest.mark.skipif(os.name == "nt", reason="sends signals")
@pytest.mark.parametrize("how", ["SIGKILL", "SIGTERM"])
def test_what_was_acknowledged_is_judged_once_after_a_restart(tmp_path, how):
    slow = f"import time; time.sleep(0.15); {RIGHT}"
    with Server(write_workspace(tmp_path)) as first:
        me = first.visitor()
        for _ in range(4):
            assert me.post("/submit/sum", code=slow, language="python").status == 302
        first.process.send_signal(getattr(signal, how))
    with open_history(tmp_path) as history:
        assert history.queued()
    with Server(tmp_path) as second:
        assert second.visitor().submit(RIGHT).attribute("data-submission") == "5"
    with open_history(tmp_path) as history:
        judged = [(one.id, one.verdict) for one in history.search(Filter())]
        assert (judged, history.queued()) == ([(id, "AC") for id in (5, 4, 3, 2, 1)], [])
