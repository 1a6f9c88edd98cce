import shutil
from pathlib import Path

import pytest

from judge.analysis.batch.run import driver_of
from judge.analysis.counts.meters import meter_of
from judge.judging.programs import Judge
from judge.judging.sanitize import build_sanitized
from judge.model.errors import BadInput
from judge.model.problem import Case, Problem
from judge.model.rules import CodeRules
from judge.model.source import Solution
from judge.runner.runner import Runner, RunOptions
from judge.storage.languages import BUILT_IN
from judge.storage.problems.rules import read_rules
from judge.storage.yaml_file import parse_yaml

needs_gcc = pytest.mark.skipif(not shutil.which("gcc"), reason="no gcc")
SPEC = "problems/double/problem.yaml"
STRICT = "rules: {languages: [c], flags: [-O0, -Wall, -Wextra, -Werror, -ansi, -pedantic]}\n"
DESCRIBED = "reference: ref.py\ninput: {fields: {n: {min: 1, max: 100}}}\n"
REFERENCE = {"solutions/double/ref.py": "print(sum([int(input())] * 2))\n"}
IN_C = """#include <stdio.h>
int main(void) {
    int inline;
    if (scanf("%d", &inline) != 1) return 1;
    printf("%d\\n", ANSWER);
    return 0;
}
"""


@pytest.fixture
def runner():
    with Runner(RunOptions(languages=BUILT_IN, jobs=1)) as opened:
        yield opened


def failure(reply):
    return reply.json["solutions"][0]["cases"][0]


def test_a_new_rule_makes_a_submission_stale_and_its_rejudging_ce(judge, doubling, write):
    assert judge("submit", "double", "right.py").returncode == 0
    write({SPEC: "rules: {forbid: [int], languages: [Python, C++]}"})
    [again] = judge("history", "--rejudge", "--json").json["submissions"]
    assert again["verdict"] == "CE"
    assert "line 1 uses `int`" in again["cases"][0]["message"]
    assert judge("why", "double", "right.py", "--json").json["lines"][0]["line"] == 1
    assert "python, cpp" in judge("show", "double").stdout


def test_another_language_is_ce_but_the_reference_may_use_it(judge, doubling, write):
    write({SPEC: DESCRIBED + "rules: {languages: [c]}", "a.kt": "fun main() {}", **REFERENCE})
    for file in "a.kt", "solutions/double/ref.py":
        assert "allow only c" in failure(judge("run", "double", file, "--json"))["message"]
    [verified] = judge("verify", "double", "--json").json["problems"]
    assert verified["ok"] and "ref.py breaks the rules" in verified["warnings"][0]


def test_a_fix_never_uses_a_forbidden_name(judge, write):
    spec = "problems/big/problem.yaml"
    write(
        {
            spec: "title: Big",
            "problems/big/cases/1.in": "2 5\n",
            "problems/big/cases/1.out": "5\n",
            "a.py": "print(min(map(int, input().split())))\n",
        }
    )
    assert "max(" in judge("why", "big", "a.py", "--fix", "--json").json["fix"]["source"]
    write({spec: "rules: {forbid: [max]}"})
    fix = judge("why", "big", "a.py", "--fix", "--json").json["fix"]
    assert "max" not in str(fix)


@needs_gcc
def test_flags_bind_the_solution(judge, doubling, write):
    right = IN_C.replace("ANSWER", "2 * inline")
    write({SPEC: STRICT, "a.c": right, "b.c": right + "// a comment of C99\n"})
    assert judge("run", "double", "a.c").returncode == 0
    rejected = failure(judge("run", "double", "b.c", "--json"))
    assert rejected["verdict"] == "CE" and "b.c:8" in rejected["message"]
    assert "-ansi" in rejected["hint"]
    write({SPEC: "rules: {flags: -Wmisspelt}"})
    refused = judge("run", "double", "b.c")
    assert refused.returncode == 2 and "-Wmisspelt" in refused.stderr


@needs_gcc
def test_instrumented_builds_work_under_strict_flags(runner):
    rules = CodeRules(flags={"c": ("-Wall", "-Wextra", "-Werror", "-ansi", "-pedantic")})
    judge = Judge(Problem(slug="a", title="a", folder=Path("nowhere"), rules=rules), runner)
    solution = Solution("a.c", {"a.c": IN_C.replace("ANSWER", "inline").encode()}, "a.c")
    built = judge.build(solution)
    assert driver_of(built).run([Case("", b"7\n")], 1)[0].output == b"7\n"
    assert meter_of(built).is_exact
    assert build_sanitized(judge, solution).compiles


@pytest.mark.skipif(not shutil.which("g++"), reason="no g++")
def test_strict_flags_bind_a_function_but_not_the_harness(judge, doubling, write):
    write(
        {
            SPEC: "function: solution(n)\nrules: {flags: -Wall -Wshadow -Werror}",
            "a.cpp": "int solution(int n) { return 2 * n; }",
            "b.cpp": "int solution(int n) { int unused; return 2 * n; }",
        }
    )
    assert judge("run", "double", "a.cpp").returncode == 0
    assert "b.cpp:1:" in failure(judge("run", "double", "b.cpp", "--json"))["message"]


def test_a_doctest_problem_has_rules_and_points(judge, write):
    write(
        {
            "problems/f/problem.yaml": "points: 10\nrules: {forbid: [abs]}",
            "problems/f/cases/1.doctest": ">>> f(-1)\n1\n",
            "a.py": "f = abs",
            "b.py": "def f(x): return -x",
        }
    )
    graded = judge("submit", "f", "a.py", "b.py", "--no-search", "--json").json["solutions"]
    assert [(one["verdict"], one["points"]) for one in graded] == [("CE", 0), ("AC", 10)]


@pytest.mark.parametrize(
    "rules, said",
    [
        ("{flags: ['-Wall; touch x']}", "is not a flag"),
        ("{flags: [-fplugin=evil]}", "is not a flag"),
        ("{languages: [java], flags: [-Werror]}", "Name the language"),
        ("{flags: {python: [-O]}}", "no compiler"),
        ("{languages: [pyton]}", "Did you mean 'python'"),
        ("{forbid: ['a[0]']}", "is not a name"),
    ],
)
def test_a_bad_rule_is_refused_with_its_line(rules, said):
    with pytest.raises(BadInput, match=f"problem.yaml:2: .*{said}"):
        read_rules(parse_yaml(f"\n{rules}", Path("problem.yaml")))


def test_inputs_can_be_kept_as_they_were_saved(judge, write):
    write(
        {
            "problems/echo/cases/1.in": b"a\r\nb",
            "problems/echo/cases/1.out": b"4",
            "problems/echo/problem.yaml": "check: exact\nfinal_newline: keep",
            "a.py": "import sys\nprint(len(sys.stdin.buffer.read()), end='')\n",
        }
    )
    assert judge("run", "echo", "a.py").returncode == 0
    assert "carriage return" in judge("verify", "echo").stdout
    write({"problems/echo/problem.yaml": "check: exact"})
    assert judge("run", "echo", "a.py").returncode == 1
