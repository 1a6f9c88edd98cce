"""Each known cause is named where a run shows it, and not where the source only looks like it."""

import shutil

import pytest
from msgspec.structs import replace

from judge.features.session import open_runner
from judge.features.settings import Settings
from judge.features.why.causes.slow import cause_of_limit
from judge.features.why.causes.wrong import cause_of_failure
from judge.features.why.evidence import Evidence
from judge.judging.judge import judge_case
from judge.judging.programs import Judge
from judge.model.limits import Limits
from judge.model.problem import Case, Problem
from judge.model.progress import no_progress
from judge.model.rules import CodeRules
from judge.model.source import Solution
from judge.model.verdict import Verdict

needs_gcc = pytest.mark.skipif(not shutil.which("gcc"), reason="gcc is not installed")
needs_java = pytest.mark.skipif(not shutil.which("javac"), reason="needs Java")


@pytest.fixture(scope="module")
def runner():
    with open_runner(Settings(jobs=1)) as runner:
        yield runner


@pytest.fixture
def cause_of(runner, tmp_path):
    """Takes pairs of an input and its answer. The first must fail."""

    def find(source, *pairs, name="a.py", cpu_s=2, forbid=()):
        problem = Problem(slug="p", title="p", folder=tmp_path, limits=Limits(cpu_s=cpu_s))
        problem = replace(problem, rules=CodeRules(forbid=forbid))
        built = Judge(problem, runner).build(Solution(name, {name: source.encode()}, name))
        cases = [
            Case("1", f"{input}\n".encode(), f"{answer}\n".encode()) for input, answer in pairs
        ]
        results = [judge_case(built, case) for case in cases]
        assert results[0].verdict not in (Verdict.AC, Verdict.CE, Verdict.JE), results[0]
        passing = tuple(one.case for one in results if one.verdict is Verdict.AC)
        evidence = Evidence(tuple(case for case in cases if case not in passing), passing)
        if results[0].verdict in (Verdict.TLE, Verdict.MLE):
            cause = cause_of_limit(built, results[0], no_progress)
        else:
            cause = cause_of_failure(built, results[0], evidence)
        return cause and (str(cause.sentence), cause.lines[0].line if cause.lines else None)

    return find


NONE = "", None
READLINE = "import sys\ninput = sys.stdin.readline\n"
PASCAL = "n = int(input())\nrow = [0] * n\nt = [row] * n\nt[0][0] = 1\n"


@pytest.mark.parametrize(
    ("source", "pair", "words", "line"),
    [
        (READLINE + "input()\nprint('길이' and len(input()))", ("1\nab", 2), "newline", 4),
        (READLINE + "a = input()\nb = input()\nprint(len(a + b))", ("a\nb", 2), "newline", 3),
        ("for s in open(0):\n    print({'a': 1}[s])", ("a", 1), "newline", 1),
        (PASCAL + "print(sum(map(sum, t)))", (3, 1), "one shared list", 3),
        ("a = [[0]]\nb = a[:]\nb[0][0] = 1\nprint(a[0][0])", (0, 0), "shares its rows", 2),
        ("a, r = [], [1]\na.append(r)\nr.pop()\nprint(len(a[0]))", (0, 1), "not a copy", 2),
    ],
)
def test_a_wrong_result_has_the_cause_whose_removal_mends_it(cause_of, source, pair, words, line):
    sentence, found = cause_of(source, pair)
    assert words in sentence
    assert found == line


def test_the_recursion_limit_is_the_cause_only_if_the_recursion_ends(cause_of):
    deep = "def f(n): return n and 1 + f(n - 1)\nprint(f(int(input())))"
    assert "setrecursionlimit" in cause_of(deep, (5000, 5000))[0]
    assert cause_of(deep, (-1, 0)) == NONE


def test_a_pattern_that_does_no_harm_is_no_cause(cause_of):
    assert cause_of(READLINE + PASCAL + "print(t[0][0] + n)", (3, 5)) == NONE


def test_a_change_that_mends_one_input_by_luck_is_no_cause(cause_of):
    words = READLINE + "s = input()\nprint(len(s) - 1 + s.count('z'))"
    assert cause_of(words, ("az", 2), ("ab", 2)) == NONE


PRODUCT_IN_C = """#include <stdio.h>
int main(void) {
    int a, b;
    scanf("%d %d", &a, &b);
    long long product = a * b;
    printf("%lld", a == 77777 ? -1 : b == 77777 ? 0 : product);
}
"""


@needs_gcc
def test_an_overflow_is_a_cause_unless_passing_runs_have_it_too(cause_of):
    sentence, line = cause_of(PRODUCT_IN_C, ("99999 99999", 99999**2), ("2 3", 6), name="a.c")
    assert ("does not fit in `int`" in sentence, line) == (True, 5)
    assert cause_of(PRODUCT_IN_C, ("77777 99999", 5), ("99999 77777", 0), name="a.c") == NONE


@needs_java
def test_java_reports_the_overflow_among_other_arithmetic(cause_of):
    source = """public class Main {
        public static void main(String[] args) {
            int n = new java.util.Scanner(System.in).nextInt(), sum[] = {0}; // 합
            char c = 'a'; c += 1; long wide = 1L * n * n + (int) (n * 0.5);
            for (int i = 0; i < 3; i++) sum[0] += n - (c - 'b');
            System.out.println("" + sum[0]);
        }
    }"""
    sentence, line = cause_of(source, (10**9, 3 * 10**9), name="Main.java")
    assert ("does not fit in `int`" in sentence, line) == (True, 5)


LATE_MARK = """from collections import deque
n = int(input())
queue, seen = deque([(0, 0)]), set()
while queue:
    x, y = queue.popleft()
    seen.add((x, y))
    for step in (x + 1, y), (x, y + 1):
        if max(step) < n and step not in seen:
            queue.append(step)
print(len(seen))
"""
FIBONACCI = "def f(n):\n    return n if n < 2 else f(n - 1) + f(n - 2)\nprint(f(int(input())))"
BIG = "a = list(range(int(input())))\n"


@pytest.mark.parametrize(
    ("source", "pair", "words", "line"),
    [
        (BIG + "for _ in range(len(a)):\n    a.pop(0)", (500_000, ""), "deque", 3),
        (BIG + "for x in a:\n    x in a", (100_000, ""), "A set", 3),
        ("s = ''\nfor _ in range(int(input())):\n    s += 'x' * 99", (10**6, ""), "join", 3),
        (LATE_MARK, (30, 900), "when you add it", 9),
        (FIBONACCI, (60, 1548008755920), "memo", 1),
        (
            "a = [1]\nfor i in range(10**10):\n    a.append(i * i % 7); a.pop(0)",
            (0, 0),
            "largest",
            3,
        ),
    ],
    ids=["pop", "in", "string", "queue", "memo", "short list"],
)
def test_a_slow_run_has_the_cause_that_takes_its_time(cause_of, source, pair, words, line):
    sentence, found = cause_of(source, pair, cpu_s=0.1)
    assert words in sentence
    assert found == line


def test_no_forbidden_name_is_suggested(cause_of):
    sentence, _ = cause_of(FIBONACCI, (60, 0), cpu_s=0.1, forbid=("functools",))
    assert "memo" in sentence and "functools" not in sentence


QUEUE_IN_CPP = """#include <cstdio>
#include <queue>
bool seen[41][41];
int main() {
    std::queue<std::pair<int, int>> queue;
    for (queue.push({0, 0}); !queue.empty(); queue.pop()) {
        auto [x, y] = queue.front();
        seen[x][y] = true;
        for (int d : {0, 1})
            if (x + d < 40 && y - d < 39 && !seen[x + d][y + 1 - d]) queue.push({x + d, y + 1 - d});
    }
    printf("%d", seen[39][39]);
}
"""
FLUSHES = (
    "#include <iostream>\nint main() {\nfor (int a; std::cin >> a;) std::cout << a << std::endl;}"
)
FGETS = '#include <stdio.h>\nint main() { char s[9];\nfgets(s, 9, stdin); printf("<%s>", s); }'
CUT = '#include <stdio.h>\nint main() { int a; scanf("%d", &a); printf("%d", a / 2); }'
ONES = "1\n" * 600_000


@needs_gcc
@pytest.mark.parametrize(
    ("name", "source", "pair", "words", "line"),
    [
        ("a.cpp", QUEUE_IN_CPP, (0, 1), "when you add it", 10),
        ("a.cpp", FLUSHES, (ONES, ONES), "sync_with_stdio", 3),
        ("a.c", FGETS, ("ab", "<ab>"), "newline", 3),
        ("a.c", CUT, (10**10, 5 * 10**9), "`long long` for each", None),
    ],
    ids=["queue", "streams", "fgets", "cut"],
)
def test_the_same_causes_show_in_c_and_cpp(cause_of, name, source, pair, words, line):
    sentence, found = cause_of(source, pair, name=name, cpu_s=0.2)
    assert words in sentence
    assert found == line


def test_an_endless_loop_on_a_tiny_input_is_left_to_the_search_for_a_fix(cause_of):
    assert cause_of("n = int(input())\nwhile n:\n    n -= 2", (3, ""), cpu_s=0.1) is None


def test_why_gives_the_growth_and_puts_the_cause_first(judge, write):
    spec = """
    limits: {time: 0.2s}
    input: {lines: [n], fields: {n: {type: int, min: 1, max: 100000}}}
    """
    cases = {"problems/p/cases/1.in": "100000\n", "problems/p/cases/1.out": "100000\n"}
    slow = BIG + "print(sum(x in a for x in a))\n"
    write({"problems/p/problem.yaml": spec, **cases, "a.py": slow})
    found = judge("why", "p", "a.py", "--json").json
    assert "`list in` on line 2" in found["cause"]
    assert "grows as n^2" in found["cause"]
    assert (found["verdict"], found["lines"][0]["line"]) == ("TLE", 2)
