"""What the history keeps, what it calls solved, and when it judges again."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest
from fixtures.served import Server, needs_class

from judge import judge_batch, load_problem
from judge.features.choosing.listing import list_problems
from judge.storage.history.history import open_history
from judge.storage.workspace import Workspace

HANOI = "print(2 ** int(input()) - 1)"
SPEC = "function: solution(n)\ninput: {lines: json, fields: {n: {min: 1, max: 9}}}\n"
EXAMPLES_ONLY = {
    "problems/p/problem.yaml": SPEC,
    "problems/p/cases/sample-1.in": "3\n",
    "problems/p/cases/sample-1.out": "3\n",
    "problems/p/cases/sample-2.in": "4\n",
    "problems/p/cases/sample-2.out": "4\n",
    "right.py": "def solution(n):\n    return n\n",
    "hard_coded.py": "def solution(n):\n    return 3 if n == 3 else 4\n",
}


def status(root, slug):
    """As `judge list` and the web judge have it."""
    return list_problems(Workspace.around(root)).statuses[slug]


def rejudged(judge, *options):
    submissions = judge("history", "--rejudge", "--json", *options).json["submissions"]
    return [(one["replaces"], one["verdict"]) for one in submissions]


def test_a_hard_coded_answer_is_unsolved_and_fails_once_there_is_a_reference(judge, write):
    root = write(EXAMPLES_ONLY)
    assert "2/2 passed" in judge("submit", "p", "hard_coded.py").stdout
    assert "2 of 2 cases passed, samples only" in judge("history", "--show", 1).stdout
    assert not status(root, "p").solved

    assert judge("adopt", "p", "right.py").returncode == 0
    assert rejudged(judge) == [(1, "WA")]


def test_the_history_keeps_a_crash_on_a_doubtful_input_apart_from_the_verdict(judge, write):
    doubtful = SPEC.replace("{lines", "{unchecked: [Muzi likes numbers], lines")
    write(EXAMPLES_ONLY | {"problems/p/problem.yaml": doubtful})
    write({"a.py": "def solution(n):\n    return range(9)[n]"})
    shown = judge("submit", "p", "a.py")
    assert shown.returncode == 0 and "IndexError" in shown.stdout
    [kept] = judge("history", "--show", 1, "--json").json["submissions"]
    assert (kept["verdict"], kept["passed"], kept["coverage"]) == ("AC", 2, "samples")
    [crash] = [case for case in kept["cases"] if case["verdict"] == "RE"]
    assert (crash["counted"], crash["input"]) == (False, "9\n")
    assert "IndexError" in crash["detail"]


def test_a_file_that_differs_from_the_reference_is_not_adopted(judge, write):
    root = write(EXAMPLES_ONLY)
    judge("adopt", "p", "right.py")
    refused = judge("adopt", "p", "hard_coded.py", "--json")
    assert (refused.returncode, refused.json["input"]) == (1, "1\n")
    assert [path.name for path in root.glob("solutions/p/*")] == ["accepted.py"]
    assert Workspace(root).load("p").reference.name == "accepted.py"


@needs_class
def test_a_problem_with_only_examples_is_assigned_only_if_the_teacher_confirms(write):
    with Server(write(EXAMPLES_ONLY), "--class") as server:
        teacher = server.visitor("teacher", server.password)
        with pytest.raises(AssertionError, match="only on the samples"):
            teacher.assign(problems="p")
        id = teacher.assign(problems="p", samples_suffice="on")
        reply = teacher.submit(EXAMPLES_ONLY["hard_coded.py"], id, "p")
        assert "2 of 2 cases" in reply.text and "answers were not checked" in reply.text
        assert "1 of 2 cases" in teacher.submit("def solution(n): return 3", id, "p").text


def test_changed_flags_rejudge_each_file_once(judge, doubling, write, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(doubling / "config"))
    write({"class/kim.py": "assert False\nprint(2 * int(input()))"})
    judge("submit", "double", "class")
    assert judge("submit", "double", "class", "--again", "--json").verdicts == {"kim.py": "RE"}
    write({"config/judge/languages.yaml": "python: {run: '{tool} -O {main}'}"})
    assert rejudged(judge) == [(2, "AC")]
    assert rejudged(judge) == []


def test_nothing_disappears_when_a_folder_becomes_a_workspace(judge, write, tmp_path):
    write({"hanoi.py": HANOI, "zero.py": "print(0)", "p/1.in": "", "p/1.out": "0"})
    judge("submit", "hanoi-count", "hanoi.py")
    judge("submit", "p", "zero.py")
    assert judge("new", "mine").returncode == 0
    write({"problems/mine/cases/1.in": "", "problems/mine/cases/1.out": "0"})
    judge("submit", "mine", "zero.py")
    listed = judge("history", "--json").json["submissions"]
    problems = [(one["id"], one["problem"]) for one in listed]
    assert problems == [(3, "mine"), (2, "p"), (1, "hanoi-count")]
    assert status(tmp_path, "hanoi-count").solved and status(tmp_path.parent, "hanoi-count").solved


def test_an_import_in_the_browser_changes_no_number_in_an_open_page(tmp_path):
    with Server(tmp_path) as server:
        visitor = server.visitor()
        assert visitor.submit(HANOI, problem="hanoi-count").attribute("data-submission") == "1"
        page = "제한사항\nn은 1 이상 9 이하입니다.\n입출력 예\nn\tresult\n3\t3\n"
        assert visitor.post("/import", slug="same", text=page).status == 302
        reply = visitor.submit("def solution(n): return 0", problem="same")
        assert reply.attribute("data-submission") == "2"
        assert visitor.get("/submissions/1/result").attribute("data-verdict") == "AC"
        assert visitor.post("/submissions/1/counterexample").status == 404
        assert visitor.get("/problems").select("td .tag").count("Solved") == 1


def test_a_pass_under_a_limit_of_ones_own_solves_nothing(judge, doubling):
    assert "--time-limit 5s" in judge("submit", "double", "right.py", "--time-limit", "5s").stdout
    assert "--time-limit 5s" in judge("history").stdout
    assert not status(doubling, "double").solved


def test_two_folders_of_one_name_are_told_apart(judge, write):
    for folder in "a", "b":
        write({f"{folder}/test/1.in": "", f"{folder}/test/1.out": "0", "zero.py": "print(0)"})
        judge("submit", f"{folder}/test", "zero.py")
    lines = judge("history").stdout.replace("\\", "/").splitlines()
    assert "b/test" in lines[0] and "a/test" in lines[1]
    assert [one["id"] for one in judge("history", "a/test", "--json").json["submissions"]] == [1]


@pytest.mark.parametrize(
    ("second", "points"),
    [
        ("[large-*]", {"sample-1": 30, "negative": 30, "small-1": 70, "large-1": 30, "": 100}),
        ("[small-*, large-*]", {"sample-1": 30, "small-1": 0, "large-1": 30, "": 100}),
    ],
)
def test_a_case_counts_in_every_group_that_names_it_and_no_failure_is_free(
    write, monkeypatch, second, points
):
    """Each file is named after the one case that it fails."""
    groups = f"{{name: a, points: 30, cases: [small-*]}}, {{name: b, points: 70, cases: {second}}}"
    monkeypatch.chdir(write({"problems/p/problem.yaml": f"groups: [{groups}]"}))
    for name in points:
        write({f"{name}_.py": f"print(input() != {name!r})"})
    for name in filter(None, points):
        write({f"problems/p/cases/{name}.in": name, f"problems/p/cases/{name}.out": "True"})
    problem = load_problem("p")
    items = judge_batch([(problem, f"{name}_.py") for name in points], scored=True)
    assert {item.file.removesuffix("_.py"): item.judgement.points for item in items} == points


def test_a_file_that_fails_only_a_sample_has_not_solved_a_problem(judge, doubling, write):
    write({"problems/double/problem.yaml": "groups: [{name: all, points: 100, cases: ['1', '2']}]"})
    write({"problems/double/cases/sample.in": "0\n", "problems/double/cases/sample.out": "1\n"})
    assert judge("submit", "double", "right.py", "--json").verdicts == {"right.py": "WA"}
    assert (status(doubling, "double").solved, status(doubling, "double").points) == (False, 0)


def test_a_judge_error_replaces_no_verdict(judge, doubling, write):
    judge("submit", "double", "right.py")
    write({"problems/double/problem.yaml": "check: {program: checker.py}"})
    write({"problems/double/checker.py": "exit(7)"})
    assert judge("history", "--rejudge").returncode == 3
    assert status(doubling, "double").solved
    write({"problems/double/checker.py": "exit(43)"})
    assert rejudged(judge) == [(1, "WA")]


@pytest.mark.skipif(not shutil.which("gcc"), reason="gcc is not installed")
def test_a_server_rebuilds_what_it_loses_from_the_cache(write, tmp_path):
    """Both the checker's build and the converted copy of a long case lie there."""
    write(
        {
            "problems/p/problem.yaml": "check: {program: checker.c}",
            "problems/p/checker.c": "int getchar(); int main() { return 42 + (getchar() != '9'); }",
            "problems/p/cases/1.in": b"1\r\n" * 30_000 + b"9\r\n",
            "problems/p/cases/1.out": "9\n",
        }
    )
    cache = tmp_path / "cache"
    with Server(tmp_path, env={"XDG_CACHE_HOME": str(cache)}) as server:
        visitor = server.visitor()
        assert visitor.submit("print(max(open(0)))", problem="p").attribute("data-verdict") == "AC"

        def rejudge(id):
            again = visitor.post(f"/submissions/{id}/rejudge").headers["Location"]
            return visitor.followed(visitor.get(f"{again}/result")).attribute("data-verdict")

        shutil.rmtree(cache)
        assert rejudge(1) == "AC"
        next(cache.glob("judge/clean/*")).write_text("1\n")
        assert rejudge(2) == "AC"


def test_a_stored_case_opens_after_its_record_gains_or_loses_a_field(judge, doubling):
    judge("submit", "double", "wrong.py")

    def details():
        with open_history(doubling) as history:
            return history.details(history.get(1))

    before = details()
    assert str(before.first_failure.message)
    with closing(sqlite3.connect(doubling / ".judge/history.db", isolation_level=None)) as database:
        stored = json.loads(database.execute("SELECT json FROM details").fetchone()[0])
        assert not any("counted" in case for case in stored["cases"])  # the record's last field
        stored["cases"] = [{"added": 1, **dict(reversed(one.items()))} for one in stored["cases"]]
        database.execute("UPDATE details SET json = ?", [json.dumps(stored)])
    assert details() == before
