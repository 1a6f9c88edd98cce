"""The search for a fix: what it shows, and what must never mislead it."""

import pytest

from judge.analysis.batch.python.versions import version_driver
from judge.features.session import open_runner
from judge.features.settings import Settings
from judge.judging.programs import Judge
from judge.model.problem import Case, Problem
from judge.model.source import Solution

SPEC = """
function: solution(a)
reference: right.py
generate: [{name: small}]
input:
  lines: json
  fields:
    a: {type: list, length: {min: 0, max: 3}, min: 0, max: 3}
"""
RIGHT = "def solution(a):\n    return sum(1 for secret in a if secret >= 2)\n"
CASES = {"problems/p/cases/1.in": "[3, 2, 0]\n", "problems/p/cases/1.out": "2\n"}
TWO_FAULTS = (
    "\ufeffdef solution(a):  # 개수\r\n\tn = 0\r\n\tfor x in a:\r\n"
    "\t\tif x>2:\r\n\t\t\tn += 1\r\n\treturn m\r\n"
)


def test_two_faults_are_fixed_in_the_users_own_formatting(judge, write, tmp_path):
    write({"problems/p/problem.yaml": SPEC, "solutions/p/right.py": RIGHT, **CASES})
    (tmp_path / "a.py").write_bytes(TWO_FAULTS.encode())
    found = judge("why", "p", "a.py", "--fix", "--json").json
    right = TWO_FAULTS[1:].replace("x>2", "x>=2").replace("return m", "return n")
    assert found["fix"]["source"] == right
    assert {one["line"] for one in found["lines"][:2]} == {4, 6}
    assert (tmp_path / "a.py").read_bytes() == TWO_FAULTS.encode()


def test_with_only_stored_cases_the_fix_says_so_and_is_shown_only_on_request(judge, write):
    cases = {"problems/p/cases/1.in": "4\n", "problems/p/cases/1.out": "10\n"}
    write({**cases, "a.py": "print(sum(range(int(input()))))\n"})
    shown = judge("why", "p", "a.py", "--fix").stdout
    assert "+print(sum(range(int(input()) + 1)))" in shown
    assert "no other inputs" in " ".join(shown.split())
    assert "+ 1" not in judge("why", "p", "a.py").stdout


def test_a_change_that_passes_only_the_small_cases_is_not_shown(judge, write):
    numbers = {"1": "2 2", "2": "5 " * 3000}
    cases = {f"problems/p/cases/{name}.in": text for name, text in numbers.items()}
    answers = {"problems/p/cases/1.out": "2", "problems/p/cases/2.out": "77"}
    write({**cases, **answers, "a.py": "print(int(input()[0]) - 1)\n"})
    found = judge("why", "p", "a.py", "--fix", "--json").json
    assert (found["verdict"], found["fix"]) == ("WA", None)


@pytest.mark.parametrize(
    ("version", "ending"),
    [
        ("while True:\n    x = 1", "stopped"),
        ("print('x' * 100_000)", "stopped"),
        ("import time; time.sleep(3)", "timed out"),
        ("import os; os.abort()", "timed out"),
        ("import builtins; builtins.input = None; 1 / 0", "crashed"),
        ("print(", "not run"),
    ],
)
def test_a_version_that_misbehaves_leaves_the_next_alone(runner, tmp_path, version, ending):
    right = "print(input())"
    judge = Judge(Problem(slug="p", title="p", folder=tmp_path), runner)
    driver = version_driver(judge.build(Solution("a.py", {"a.py": right.encode()}, "a.py")))
    [[first], [second]], _ = driver.run([(version, [0]), (right, [0])], [(Case("1", b"7\n"), 100)])
    assert (first.ending, second.ending, second.text.strip()) == (ending, "returned", "7")


@pytest.fixture(scope="module")
def runner():
    with open_runner(Settings(jobs=1)) as runner:
        yield runner
