"""Real runs. No ranking asserted here rests on a time."""

import pytest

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
    done = judge("compare", "perfect-crime", "--budget", "1s", "--json")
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
