"""A count of tests that testcase-ac bounds by 100,000 may have no bound in the statement."""

import pytest
from fixtures.archives import needs_compiler
from fixtures.validators import validator_text

from judge.cases.many_tests import has_unstated_count
from judge.inputs.choices.record import Site

VALIDATOR = """
    int t = inf.readInt(1, 100000, "T"); inf.readEoln();
    while (t--) { inf.readInt(1, 1000, "n"); inf.readEoln(); }
"""
DOUBLE = "t = int(input())\nfor _ in range(t):\n    print(2 * int(input()))\n"


@needs_compiler
def test_a_solution_that_is_too_slow_only_for_very_many_tests_is_accepted(
    archive, judge, write, testlib
):
    files = {"validator.cpp": validator_text(VALIDATOR), "correct_a.py": DOUBLE}
    sample = {"sample_1.in": "1\n3\n", "sample_1.out": "6\n", "generator_random.py": None}
    archive(files | sample, id="koi/1")
    write({"ac/third_party/testlib/testlib.h": testlib, "a.py": DOUBLE + "while t > 10: pass"})
    write({"b.py": DOUBLE})
    done = judge("run", "ac/testcase/koi/1", "a.py", "--json")
    failed = [(one["name"], one["counted"]) for one in done.cases if one["verdict"] != "AC"]
    assert (done.verdicts, failed) == ({"a.py": "AC"}, [("drawn-many-tests", False)])
    assert done.json["coverage"] == "full"
    shown = " ".join(judge("run", "ac/testcase/koi/1", "a.py").stdout.split())
    assert "only if the statement allows that many" in shown
    compared = judge("compare", "ac/testcase/koi/1", "a.py", "b.py", "--json", "--budget", "0.2s")
    assert "drawn-many-tests" not in [one["name"] for one in compared.json["inputs"]]
    assert judge("adopt", "ac/testcase/koi/1", "a.py").returncode == 0


@pytest.mark.parametrize(
    ("name", "greatest", "source", "is_unstated"),
    [
        ("T", 100_000, "", True),
        ("T", 10_000, "", False),
        ("C", 100_000, "", False),
        ("C", 100_000, "setTestCase(i);", True),
        ("N", 100_000, "setTestCase(i);", False),
        ("N", 100_000, "// CHECK: N has no stated bound\nsetTestCase(i);", True),
    ],
)
def test_which_counts_are_unstated(name, greatest, source, is_unstated):
    site = Site(name, 1, "integer", "size", 1, greatest, (1,), False, False, False, False)
    assert has_unstated_count([site], source, "") is is_unstated


@pytest.mark.parametrize(
    ("statement", "is_unstated"),
    [
        ("테스트 케이스의 개수 T(1 ≤ T ≤ 100,000)가 주어진다.", False),
        (r"$1 \le T \le 100\,000$", False),
        ("1 <= T <= 10^5", False),
        ("T가 주어진다. (1 ≤ N ≤ 100,000)", True),
        ("The cost has 1 ≤ COST ≤ 100,000 and T ≤ 100,000,000.", True),
    ],
)
def test_a_statement_that_gives_the_bound_is_believed(statement, is_unstated):
    site = Site("T", 1, "integer", "size", 1, 100_000, (1,), False, False, False, False)
    assert has_unstated_count([site], "", statement) is is_unstated
