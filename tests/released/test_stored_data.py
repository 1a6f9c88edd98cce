"""What a release stored still opens whole.

`submissions.json` holds what the release printed for `history --show ID --json`, and
`sources.json` for `history --source ID`. Those that begin with `user-` are of the user's history.
"""

import csv
import json
from pathlib import Path

import pytest
from fixtures.served import Server, needs_class

HERE = Path(__file__).parent
PASSWORD = "not-a-real-password"
NOTHING_REJUDGED = {"format": 1, "submissions": [], "not_judged": []}


def stored(name):
    return json.loads((HERE / name).read_bytes())


def without_additions(now, then):
    """Returns `now` without the keys, at any depth, that `then` does not have."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: without_additions(now[key], then[key]) for key in then if key in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(without_additions, now, then))
    return now


def assert_still_printed(now, then):
    assert without_additions(now, then) == then


def files_in(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.*")}


@pytest.fixture
def history(judge):
    """Runs `judge history` in a folder."""
    return lambda folder, *options: judge("history", *options, cwd=folder, env={"TZ": "UTC"})


@pytest.fixture
def assert_opens_whole(history):
    def check(folder, total, submissions, sources):
        assert history(folder, "--json").json["total"] == total
        shown = [history(folder, "--show", one["id"], "--json") for one in submissions]
        printed = [history(folder, "--source", id).stdout for id in sources]
        for outcome, submission in zip(shown, submissions, strict=True):
            assert_still_printed(outcome.json["submissions"], [submission])
        assert printed == list(sources.values())

    return check


def test_the_history_of_e505123_opens_whole(workspace_of, assert_opens_whole):
    workspace = workspace_of("e505123")
    sources = {2: (workspace / "wrong.py").read_text()}
    assert_opens_whole(workspace, 17, stored("e505123/submissions.json"), sources)


def test_the_history_of_f15beba_opens_whole(workspace_of, assert_opens_whole):
    submissions, sources = stored("f15beba/submissions.json"), stored("f15beba/sources.json")
    assert_opens_whole(workspace_of("f15beba"), 21, submissions, sources)


def test_the_users_own_history_opens_whole(plain_folder, assert_opens_whole):
    submissions = stored("f15beba/user-submissions.json")
    assert_opens_whole(plain_folder, 3, submissions, stored("f15beba/user-sources.json"))


def test_a_number_that_both_histories_have_keeps_both_meanings(workspace_of, plain_folder, history):
    for folder, name in (workspace_of("f15beba"), "add.py"), (plain_folder, "hanoi.py"):
        assert history(folder, "--show", 1, "--json").json["submissions"][0]["name"] == name


def test_a_stored_message_and_hint_are_shown_in_the_readers_language(workspace_of, history):
    shown = history(workspace_of("f15beba"), "--show", 2, "--lang", "ko").stdout
    assert 'input("두 수: ")' in shown
    assert "line 1" not in shown


def test_solved_problems_and_points_are_still_listed(workspace_of, judge):
    listed = judge("list", "--json", cwd=workspace_of("e505123")).json["problems"]
    progress = {one["problem"]: (one["solved"], one["points"]) for one in listed}
    assert (progress["scored"], progress["checked"]) == ((True, 100), (False, None))


def test_no_submission_of_e505123_is_stale(workspace_of, history):
    rejudged = history(workspace_of("e505123"), "--rejudge", "--json")
    assert_still_printed(rejudged.json, NOTHING_REJUDGED)


@pytest.mark.parametrize("problem", ["sum", "scored", "divisor", "repeat", "hanoi-count"])
def test_no_submission_to_an_ordinary_or_bundled_problem_is_stale(workspace_of, history, problem):
    rejudged = history(workspace_of("f15beba"), problem, "--rejudge", "--json")
    assert_still_printed(rejudged.json, NOTHING_REJUDGED)


@pytest.mark.parametrize("problem", ["hanoi-count", "pairs"])
def test_no_submission_in_the_users_own_history_is_stale(plain_folder, history, problem):
    rejudged = history(plain_folder, problem, "--rejudge", "--json")
    assert_still_printed(rejudged.json, NOTHING_REJUDGED)


def test_an_archives_problem_is_rejudged_once_on_the_same_cases(workspace_of, history):
    """Its limits on output and on Java's memory have changed since f15beba."""
    root = workspace_of("f15beba")
    earlier = [one for one in stored("f15beba/submissions.json") if one["problem"] == "boj/1"]
    rejudged = history(root, "boj/1", "--rejudge", "--json").json["submissions"]
    assert [(one["verdict"], one["cases_hash"]) for one in rejudged] == [
        (one["verdict"], one["cases_hash"]) for one in earlier
    ]
    assert_still_printed(history(root, "boj/1", "--rejudge", "--json").json, NOTHING_REJUDGED)


@pytest.mark.parametrize(("problem", "verdicts"), [("total", ["AC"]), ("largest", ["AC", "WA"])])
def test_what_was_judged_on_drawn_cases_is_rejudged_once(workspace_of, history, problem, verdicts):
    """f15beba did not record which cases it drew, so they may have changed."""
    root = workspace_of("f15beba")
    rejudged = history(root, problem, "--rejudge", "--json").json["submissions"]
    assert [one["verdict"] for one in rejudged] == verdicts
    assert_still_printed(history(root, problem, "--rejudge", "--json").json, NOTHING_REJUDGED)


@pytest.mark.parametrize(
    ("release", "problem", "filters", "stale"),
    [("e505123", "exact", [], [3]), ("f15beba", "divisor", ["divisor"], [8, 9])],
    ids=["e505123", "f15beba"],
)
def test_a_changed_rule_makes_its_submissions_stale(
    workspace_of, history, release, problem, filters, stale
):
    workspace = workspace_of(release)
    (workspace / "problems" / problem / "problem.yaml").write_text("check: exact\n")
    rejudged = history(workspace, *filters, "--rejudge", "--json").json["submissions"]
    assert sorted(one["replaces"] for one in rejudged) == stale


def test_a_changed_case_makes_a_submission_in_the_users_own_history_stale(plain_folder, history):
    (plain_folder / "pairs/1.out").write_text("4\n")
    rejudged = history(plain_folder, "pairs", "--rejudge", "--json").json["submissions"]
    assert [one["replaces"] for one in rejudged] == [2]


def test_a_submission_with_a_limit_of_its_own_is_not_rejudged_without_one(workspace_of, history):
    workspace = workspace_of("f15beba")
    (workspace / "problems/sum/cases/sample-1.out").write_text("4\n")
    rejudged = history(workspace, "--name", "slow.py", "--rejudge", "--json").json
    assert rejudged["submissions"] == []
    assert "--time-limit 0.1s" in rejudged["not_judged"][0]["reason"]


@pytest.mark.parametrize(
    ("problem", "right", "wrong"),
    [("largest", "@14", "@15"), ("total", "@16", "solution.py"), ("boj/1", "@12", "@13")],
)
def test_imported_and_archive_problems_are_judged(workspace_of, judge, problem, right, wrong):
    """Both @13 and @15 pass the samples, so only the cases that are made can fail them."""
    outcome = judge("run", problem, right, wrong, "--json", cwd=workspace_of("f15beba"))
    assert list(outcome.verdicts.values()) == ["AC", "WA"]


def test_the_archive_is_still_registered(data_folder, judge, tmp_path):
    archive = {"name": "tiny", "source": str(tmp_path / "archive"), "problems": 1}
    assert_still_printed(judge("archive", "list", "--json").json, {"archives": [archive]})
    problem = {"problem": "boj/1", "title": "가장 작은 수", "limits": {"cpu_s": 1}}
    assert_still_printed(judge("list", "가장 작은", "--json").json, {"problems": [problem]})


def test_gen_writes_the_same_bytes(workspace_of, judge):
    workspace = workspace_of("e505123")
    generated = files_in(workspace / "testcases")
    for path in generated:
        if not path.name.startswith("stress-"):
            (workspace / "testcases" / path).unlink()
    assert judge("gen", cwd=workspace).returncode == 0
    assert files_in(workspace / "testcases") == generated


def test_on_demand_cases_and_counterexamples_are_judged(workspace_of, judge, tmp_path):
    workspace, env = workspace_of("e505123"), {"XDG_CACHE_HOME": str(tmp_path / "empty-cache")}
    cases = judge("run", "scored", "skips_last.py", "--json", cwd=workspace, env=env).cases
    failed = [case["name"] for case in cases if case["verdict"] == "WA"]
    assert failed == ["sorted", "stress-a1c5a2c5", "largest"]


@needs_class
def test_the_class_opens_whole(workspace_of):
    """Student2's @22 is still in the queue, student3 is suspended, and assignment 2 is overdue."""
    with Server(workspace_of("f15beba"), "--class") as server:
        teacher, student = (server.visitor(name, PASSWORD) for name in ("teacher", "student2"))
        suspended = server.visitor().post("/login", username="student3", password=PASSWORD)
        assert suspended.status != 302
        assert "v75u-bzc7" in teacher.get("/students").text  # This is the join code.

        assert all(title in student.get("/").text for title in ("Week 1", "Late work"))
        statuses = {id: student.get(f"/submissions/{id}").status for id in (1, 18, 19, 22)}
        assert statuses == {1: 404, 18: 404, 19: 200, 22: 200}
        student.followed(student.get("/submissions/22/result"))
        assert teacher.get("/assignments/1/edit").select("[name=why] [selected]") == ["Nothing"]

        def grades(assignment, *columns):
            sheet = teacher.get(f"/assignments/{assignment}/grades.csv").text
            rows = csv.DictReader(sheet.removeprefix("\ufeff").splitlines())
            return {row["username"]: [row[column] for column in columns] for row in rows}

        assert grades(1, "name", "rank", "points", "sum points", "sum tries", "scored points") == {
            "student1": ["학생 하나", "1", "200", "100", "1", "100"],
            "student2": ["Student Two", "2", "130", "100", "1", "30"],
            "student3": ["Student Three", "3", "0", "0", "1", "0"],
        }
        assert grades(2, "points", "sum late") == {
            "student1": ["90", "yes"],
            "student2": ["0", ""],
            "student3": ["0", ""],
        }
        teacher.agreed("/assignments/2/time", student=2, deadline="2999-01-01T00:00")
        assert grades(2, "points", "sum late")["student1"] == ["100", ""]
