import csv
import shutil

import pytest

from judge.judging.checks.checker import read_reply
from judge.model.check import Checker
from judge.model.errors import ToolFailure
from judge.model.run import Run
from judge.model.source import Source

SPEC = "problems/double/problem.yaml"
GROUPS = """\
groups:
  - {name: small, points: 40, cases: ['1'], bounds: [n <= 2]}
  - {name: large, points: 60, requires: [small]}
input: {fields: {n: {min: 2, max: 3}}}
"""
CHECKER = """#include "testlib.h"
int main(int argc, char** argv) {
    registerTestlibCmd(argc, argv);
    int answer = ans.readInt(), got = ouf.readInt();
    if (got == 3) quitf(_pc(25), "a quarter");
    quitp(10.0 * got / answer, "in proportion");
}
"""
GENERATOR = """#include "testlib.h"
int main(int argc, char** argv) {
    registerGen(argc, argv, 1);
    println(opt<int>(2));
}
"""


def grade(judge, file):
    [solution] = judge("submit", "double", file, "--no-search", "--json").json["solutions"]
    return solution["verdict"], solution["points"]


@pytest.mark.parametrize("points, each", [("10", "5"), ("{each: 2}", "2")])
def test_a_sheet_gives_points_for_each_case(judge, doubling, write, points, each):
    write({SPEC: f"points: {points}", "a.py": "print(6)"})
    sheet = judge("submit", "double", "a.py", "--csv").stdout
    [row] = csv.DictReader(sheet.splitlines())
    assert (row["points"], row["case 1"], row["case 2"]) == (each, "0", each)


def test_a_group_earns_nothing_without_those_that_it_requires(judge, doubling, write):
    write({SPEC: GROUPS, "a.py": "print(6)"})
    assert grade(judge, "a.py") == ("WA", 0)
    write({SPEC: GROUPS.replace("[small]", "[large]")})
    assert "problem.yaml:3" in judge("show", "double").stderr


def test_verify_checks_bounds_and_points(judge, doubling, write):
    def verified(spec):
        write({SPEC: spec, "solutions/double/four.py": "print(4)"})
        return judge("verify", "double", "--json").json["problems"][0]

    right = verified(GROUPS + "expect: {four.py: 40}")
    assert right["ok"] and right["solutions"][0]["points"] == 40
    wrong = verified(GROUPS.replace("<=", "<") + "expect: {four.py: {verdict: WA, points: 60}}")
    assert "1.in: is in group 'small', but `n < 2` is false" in wrong["errors"][0]
    assert wrong["solutions"][0]["why"] == "it earns 40 points, not 60"


@pytest.mark.parametrize(
    "status, said, outcome",
    [
        (7, "points 0.25 near", (False, 0.25)),
        (7, "points 1.0", (True, 0)),
        (0, "partially correct (0) nothing", (False, 0)),
        (1, "partially correct (1) ", (False, 0.01)),
        (150, "debugging\npartially correct (100) all", (True, 0)),
        (1, "wrong answer found\npartially correct (1) ", (False, 0)),
        (7, "points 2.0", None),
        (7, "points points_info=x", None),
        (-11, "points 1.0", None),
    ],
)
def test_testlibs_partial_points_are_read_from_its_message(tmp_path, status, said, outcome):
    checker = Checker(Source("checker.cpp", {}, ""), protocol="testlib")
    run = Run(status=status, cpu_s=0, wall_s=0, memory_bytes=0, stderr=said)
    if outcome:
        reply = read_reply(checker, run, tmp_path)
        assert (reply.accepted, reply.share) == outcome
    else:
        with pytest.raises(ToolFailure):
            read_reply(checker, run, tmp_path)


@pytest.mark.skipif(not shutil.which("g++"), reason="no g++")
def test_a_testlib_checker_and_generator(judge, doubling, write, testlib, tmp_path):
    write(
        {
            SPEC: """\
                check: {program: checker.cpp, protocol: testlib, full_score: 10}
                groups: [{name: all, points: 100}]
                reference: right.py
                generate: [{name: nine, generator: [9]}]
            """,
            "problems/double/testlib.h": testlib,
            "problems/double/checker.cpp": CHECKER,
            "problems/double/generator.cpp": GENERATOR,
            "solutions/double/right.py": "print(2 * int(input()))",
            "half.py": "print(int(input()))",
        }
    )
    assert judge("gen", "double").returncode == 0
    assert (tmp_path / "testcases/double/nine.in").read_text() == "9\n"
    assert grade(judge, "right.py") == ("AC", 100)
    assert grade(judge, "half.py") == ("WA", 25)


@pytest.mark.skipif(not shutil.which("g++"), reason="no g++")
def test_a_testlib_validator_is_told_each_cases_group(judge, doubling, write, testlib):
    write(
        {
            SPEC: "groups: [{name: small, points: 1}]",
            "problems/double/testlib.h": testlib,
            "problems/double/validator.cpp": """\
                #include "testlib.h"
                int main(int argc, char** argv) {
                    registerValidation(argc, argv);
                    inf.readInt(1, validator.group() == "small" ? 2 : 9, "n");
                    inf.readEoln();
                    inf.readEof();
                }
            """,
        }
    )
    [error] = judge("verify", "double", "--json").json["problems"][0]["errors"]
    assert "2.in: is in group 'small', but validator.cpp rejects it" in error
