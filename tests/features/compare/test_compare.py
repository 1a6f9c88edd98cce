"""Real runs. No ranking asserted here rests on a time."""

import pytest

from judge import compare_files
from judge.judging.python_source import library_imports
from judge.model.source import Source

FIBONACCI = """\
def fib(n):
    return n if n < 2 else fib(n - 1) + fib(n - 2)
print(fib(int(input())))
"""
BACKTRACKING = """\
path = []
def count(n):
    path.append(n)
    found = n if n < 2 else count(n - 1) + count(n - 2)
    path.pop()
    return found
print(count(int(input())))
"""
CASES = {"c/1.in": "16\n", "c/1.out": "987\n"}


@pytest.fixture
def compare(judge, write):
    def run(files, *options):
        write(CASES | files)
        return judge("compare", "./c", *files, "--budget", "0.2s", *options, env={"COLUMNS": "80"})

    return run


def test_the_variants_of_perfect_crime_are_judged_ranked_and_explained(judge):
    variants = "dfs_naive", "memoized", "dp_table", "greedy"
    done = judge("compare", "perfect-crime", *variants, "--budget", "0.2s", "--json")
    found = {one["name"]: one for one in done.json["solutions"]}
    failing = {name: verdict for name, verdict in done.verdicts.items() if verdict != "AC"}
    assert (done.returncode, failing) == (0, {"dfs_naive.py": "TLE", "greedy.py": "WA"})
    assert {name for name, one in found.items() if one["rank"] is None} == failing.keys()
    assert min(one["rank"] or 9 for one in found.values()) == 1
    assert found["dfs_naive.py"]["counts"]["memoize"] == "search"
    assert found["memoized.py"]["counts"]["memoize"] is None
    assert "greedy.py is wrong" in done.json["conclusion"]


def test_counts_are_exact_and_only_a_pure_function_is_worth_memoizing(compare):
    done = compare({"pure.py": FIBONACCI, "back.py": BACKTRACKING}, "--json")
    pure, backtracking = (one["counts"] for one in done.json["solutions"])
    [fib] = pure["functions"]
    assert (fib["calls"], fib["distinct_arguments"], fib["deepest"]) == (3193, 17, 16)
    assert (pure["lines"], pure["hottest"][0]["line"], pure["hottest"][0]["runs"]) == (
        3195,
        2,
        3193,
    )
    assert (pure["memoize"], backtracking["memoize"]) == ("fib", None)


def test_a_failure_is_not_ranked_and_sets_the_exit_status(compare):
    done = compare({"right.py": FIBONACCI, "wrong.py": "print(0)", "broken.py": "def"})
    said = " ".join(done.stdout.split())
    assert done.returncode == 1
    assert "fib was called 3,193 times with only 17 distinct arguments: memoize it." in said
    assert said.endswith("has no accepted rival. wrong.py is wrong; broken.py is broken.")
    assert max(map(len, done.stdout.splitlines())) < 80


def test_files_of_one_name_are_told_apart_and_names_stay_text_in_markdown(compare):
    files = {"a/x.py": FIBONACCI, "b/x.py": "print(987)", "<b>|*.py": "print(0)"}
    table = compare(files, "--markdown").stdout
    assert "| a/x.py | AC |" in table and "| b/x.py | AC |" in table
    assert r"| \<b\>\|\*.py | WA |" in table


def test_a_past_submission_takes_part(judge, write):
    write(CASES | {"problems/.keep": "", "a.py": FIBONACCI})
    judge("submit", "./c", "a.py")
    write({"a.py": "print(0)"})
    done = judge("compare", "./c", "@1", "a.py", "--budget", "0.1s", "--json")
    assert done.verdicts == {"a.py@1": "AC", "a.py": "WA"}


def test_a_page_replaces_no_file_of_the_users(compare, write):
    path = write({"index.html": "<p>mine"}) / "index.html"
    assert compare({"a.py": FIBONACCI}, "--html", "index.html").returncode == 2
    assert path.read_text() == "<p>mine"


def test_the_idle_program_makes_the_imports_that_every_run_makes():
    code = b"import sys, heapq\nfrom functools import cache\nimport mine\ndef f(): import decimal"
    found = library_imports(Source("a.py", {"a.py": code}, "a.py"))
    assert found == ["import sys, heapq", "from functools import cache"]


SEARCH = {
    "p/problem.yaml": """
        limits: {time: 0.3s}
        reference: quick.py
        input:
          fields:
            text: {type: string, length: {min: 1, max: 40000}, alphabet: a-z}
            word: {type: string, length: {min: 1, max: 40000}, alphabet: a-z}
    """,
    "p/solutions/quick.py": "text, word = input(), input()\nprint(int(text.endswith(word)))",
    "p/solutions/naive.py": """
        text, word = input(), input()
        for at in range(len(text) - len(word) + 1):
            same = 0
            while same < len(word) and text[at + same] == word[same]:
                same += 1
        print(int(text.endswith(word)))
    """,
}


@pytest.mark.parametrize(("case", "verdict", "rank"), [("1", "AC", 2), ("sample-1", "TLE", None)])
def test_one_that_is_slow_on_a_pattern_is_last_and_is_tle_only_if_the_cases_are_ours(
    judge, write, case, verdict, rank
):
    folder = write(SEARCH | {f"p/cases/{case}.in": "ab\nb\n", f"p/cases/{case}.out": "1\n"})
    report = judge("compare", "./p", "naive.py", "quick.py", "--budget", "0.1s", "--json").json
    naive, quick = report["solutions"]
    assert (naive["verdict"], naive["rank"], quick["rank"]) == (verdict, rank, 1)
    on = {one["input"]: one["verdict"] for one in naive["times"]}
    assert (on["typical"], on[naive["worst_input"]]) == ("AC", "TLE")
    assert {one["input"] for one in quick["times"]} == {one["name"] for one in report["inputs"]}
    source = (folder / "p/solutions/naive.py").read_text().splitlines()
    assert naive["counts"]["complete"]
    assert "while" in source[naive["counts"]["hottest"][0]["line"] - 1]
    assert "naive.py passes the cases, but gets TLE on a generated input" in report["conclusion"]


def test_with_no_problem_outputs_are_compared_and_a_whole_run_is_profiled(judge, write):
    loops = "n = int(input())\nfor _ in range(n): pass\nfor _ in range(9 * n): pass\nprint('a\\n1')"
    queue = "q = [0] * int(input())\nwhile q:\n    q.pop(0)\nprint('a\\n2')"
    write({"loops.py": loops, "queue_.py": queue, "n.txt": "20000"})
    done = judge(
        "compare", "loops.py", "queue_.py", "--input", "n.txt", "--budget", "0.1", "--json"
    )
    [difference] = done.json["outputs"]["differences"]
    assert (done.returncode, done.json["problem"]) == (1, None)
    assert (difference["line"], difference["other_text"], difference["text"]) == (2, "1", "2")
    hottest = (one["counts"]["hottest"][0] for one in done.json["solutions"])
    assert [(one["line"], one["built_in"]) for one in hottest] == [(3, None), (3, "list.pop")]


def test_the_api_compares_programs_that_read_nothing(write, monkeypatch):
    monkeypatch.chdir(write({"a.py": "print(6)", "b.py": "print(2 * 3, '')"}))
    report = compare_files(None, ["a.py", "b.py"])
    assert report["outputs"] == {"agree": True, "differences": []}
    assert report["conclusion"].startswith("a.py and b.py print the same. On an empty input, ")


def test_a_chosen_case_is_the_only_one_timed(compare, write):
    write({"c/2.in": "1\n", "c/2.out": "1\n"})
    report = compare({"right.py": FIBONACCI, "wrong.py": "print(1)"}, "--case", "2", "--json").json
    right, wrong = report["solutions"]
    assert (report["timing"]["cases"], right["counts"]["case"]) == (["2"], "2")
    assert (right["rank"], wrong["rank"], wrong["verdict"]) == (1, None, "WA")


@pytest.mark.parametrize(
    ("words", "error"),
    [
        ("a.py tree-bfs", "tree-bfs is a problem. Name it first"),
        ("a.py --case 1", "--case needs a PROBLEM"),
        ("a.py --field n", "--field needs a problem"),
        ("tree-bfs.py hanoi-moves.py", "two problems, tree-bfs and hanoi-moves"),
    ],
)
def test_words_that_leave_the_problem_unclear_are_refused(judge, write, words, error):
    write(dict.fromkeys(["a.py", "tree-bfs.py", "hanoi-moves.py"], "pass"))
    done = judge("compare", *words.split())
    assert done.returncode == 2 and error in " ".join(done.stderr.split())


def test_a_program_that_imports_a_file_of_its_own_is_counted_whole(judge, write):
    work = "def spin(n):\n    for _ in range(9 * n): pass\n"
    main = "from work import spin\nfor _ in range(1000): pass\nspin(1000)\n"
    write({"a/main.py": main, "a/work.py": work, "c/1.in": "", "c/1.out": ""})
    words = "compare", "./c", "a", "--budget", "0.1"
    counts = judge(*words, "--json").json["solutions"][0]["counts"]
    assert (counts["hottest"][0]["line"], counts["hottest"][0]["runs"]) == (2, 1000)
    assert 10_000 < counts["lines"] < 10_010
    assert [(one["name"], one["line"]) for one in counts["functions"]] == [("spin", None)]
    assert "of the time in its other files" in judge(*words).stdout
