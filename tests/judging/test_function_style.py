import shutil

import pytest

DESCRIBED = {
    "p/problem.yaml": """
        function: solution(xs, k)
        input:
          lines: [n k, xs]
          fields:
            n: {type: int, min: 1, max: 9}
            k: {type: int, min: 1, max: 9}
            xs: {type: list, length: n, min: 0, max: 9}
        """,
    "p/cases/1.in": "2 3\n1 2\n",
    "p/cases/1.out": "3 6\n",
    "p/cases/2.in": "2 1\n5 4\n",
    "p/cases/2.out": "5\n4\n",
}
AS_VALUES = {
    "p/problem.yaml": "function: solution(xs, k)",
    "p/cases/1.in": "[1, 2]\n\n3\n",
    "p/cases/1.out": "[3,6]",
}
BODY = "return [x * k for x in xs]"
ACCEPTED = {
    "renamed.py": "def solution(a, b): return tuple(x * b for x in a)",
    "mutates.py": "s = []\ndef solution(xs, k):\n  while xs: s.append(xs.pop(0) * k)\n  return s",
    "noisy.py": f"import os\ndef solution(xs, k): print(xs); os.write(1, b'x'); {BODY}",
    "calls_itself.py": f"def solution(xs, k): {BODY}\ninput = [9]\nprint(solution(input, 9))",
    "leftover.py": f"import sys\ninput = sys.stdin.readline\ndef solution(xs, k): {BODY}",
    "long_sum.py": f"def solution(xs, k): k += 0{' + 0' * 900}; {BODY}",
    "shadows.py": "def solution(input, k): return [x * k for x in input]",
    "local.py": "def solution(xs, k):\n  input = xs[:]\n  return [x * k for x in input]",
    "helper.py": f"class Solution:\n  def go(self, xs, k): {BODY}\n"
    "  def scale(self, xs, k): return self.go(xs, k)",
    "leetcode.py": f"class Solution:\n  def scale(self, xs: List[int], k): deque(); {BODY}",
}
JAVASCRIPT = {
    "plain.js": """// not process.stdin
        function solution(xs, k) { console.log(xs); return xs.map(x => x * k); }""",
    "class.js": "class Solution { scale(xs, k) { return xs.map(x => x * k); } }",
    "export.js": "export default function solution(xs, k) { return xs.map(x => x * k); }",
    "arrow.js": """const solution = (xs, k) => xs.map(x => BigInt(x * k));
        console.log(solution([1], 1))""",
}


@pytest.mark.parametrize("problem", [DESCRIBED, AS_VALUES], ids=["described", "values"])
def test_real_files_are_judged_unedited(write, judge, problem):
    files = ACCEPTED | (JAVASCRIPT if shutil.which("node") else {})
    write(problem | files)
    assert judge("run", "./p", *files, "--json").verdicts == dict.fromkeys(files, "AC")


@pytest.mark.parametrize(
    "reader", ["input()", "sys.stdin.readline()", "next(open(0))", "read()", "stdin.readline()"]
)
def test_a_file_that_reads_input_is_a_script(write, judge, reader):
    script = f"""
        import sys
        from sys import stdin
        def solution(): return {reader}
        read = sys.stdin.readline
        solution()
        print(3, 6)
        """
    write(DESCRIBED | {"a.py": script})
    assert judge("run", "./p", "a.py", "--case", "1").returncode == 0


@pytest.mark.parametrize(
    ("name", "code", "verdict", "words"),
    [
        ("a.py", "def solution(xs): return xs", "RE", "takes 1 argument"),
        ("a.py", "def solution(xs, k): print(3, 6)", "WA", "returned None"),
        ("a.js", "function solution(xs) { return xs; }", "WA", "takes 1 argument"),
        ("a.js", "function solution(xs, k) {}", "WA", "undefined"),
    ],
)
def test_hints(write, judge, name, code, verdict, words):
    if name.endswith(".js") and not shutil.which("node"):
        pytest.skip("node is not installed")
    write(DESCRIBED | {name: code})
    case = judge("run", "./p", name, "--json").cases[0]
    assert case["verdict"] == verdict
    assert words in case["hint"]


def test_a_traceback_shows_only_the_users_file(write, judge):
    write(
        AS_VALUES | {"mine.py": "def solution(xs, k):\n    return xs[k]", "b.py": "def solution(:"}
    )
    outcome = judge("run", "./p", "mine.py", "b.py", "--json")
    assert outcome.verdicts == {"mine.py": "RE", "b.py": "CE"}
    assert outcome.cases[0]["detail"].count("File ") == 1
    assert 'File "mine.py", line 2, in solution' in outcome.cases[0]["detail"]


@pytest.mark.parametrize(("case", "place"), [("[1]\n'a'\n", "1.in:2"), ("[1]\n", "takes 2")])
def test_a_case_that_is_not_json_is_the_cases_error(write, judge, case, place):
    write(AS_VALUES | {"p/cases/1.in": case, "a.py": "def solution(xs, k): pass"})
    outcome = judge("run", "./p", "a.py")
    assert outcome.returncode == 2
    assert place in outcome.stderr
