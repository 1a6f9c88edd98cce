"""What a site accepts is accepted, what it rejects is rejected, and the message says why."""

import shutil

import pytest
from msgspec.structs import replace

from judge.features.doctor import _try_language
from judge.features.session import open_runner
from judge.features.settings import Settings
from judge.judging.harness.python import adapter
from judge.judging.judge import judge_case
from judge.judging.programs import Judge
from judge.model.check import JsonValues
from judge.model.function import Signature
from judge.model.problem import Case, Problem
from judge.model.source import Solution

TOOLS = {"py": "python3", "js": "node", "mjs": "node", "java": "javac", "cpp": "g++"}
PLAIN = Signature("f", ("a",))


@pytest.fixture(scope="module")
def runner():
    with open_runner(Settings()) as opened:
        yield opened


@pytest.fixture
def judged(runner, tmp_path):
    def judge(suffix, code, given, answer, function=PLAIN):
        if not shutil.which(TOOLS[suffix]):
            pytest.skip(f"no {TOOLS[suffix]}")
        case, name = Case("1", given.encode(), answer.encode()), f"mine.{suffix}"
        problem = Problem(
            slug="p",
            title="p",
            folder=tmp_path,
            cases=(case,),
            check=JsonValues(),
            function=function,
        )
        built = Judge(problem, runner).build(Solution(name, {name: code.encode()}, name))
        return judge_case(built, case)

    return judge


LIST = replace(PLAIN, types=("ListNode",), returns="ListNode")
TREE = Signature("f", ("a", "b"), ("TreeNode", "TreeNode"), "TreeNode")
CYCLE = Signature("f", ("a", "pos"), ("ListNode", ""), "ListNode")


@pytest.mark.parametrize(
    ("suffix", "code", "function", "given", "answer"),
    [
        ("py", "def f(a): return [1, 2]", LIST, "[1, 2]", "[1, 2]"),
        ("py", "def f(a) -> ListNode: return []", PLAIN, "[]", "[]"),
        ("py", "def f(a): return TreeNode(1)", LIST, "[1]", "[1]"),
        ("py", "def f(a) -> 'list[TreeNode]': return [[1]]", PLAIN, "1", "[[1]]"),
        ("py", "def f(a, b): return a.val", TREE, "[1, 2]\n2", "1"),
        ("py", "def f(a): return 0", CYCLE, "[1, 2]\n0", "0"),
        ("js", "const f = a => [1, 2]", LIST, "[1, 2]", "[1, 2]"),
        ("js", "const f = (a, b) => a.val", TREE, "[1, 2]\n2", "1"),
        ("js", "const f = a => 0", CYCLE, "[1, 2]\n0", "0"),
        ("java", "class Solution { int f(ListNode a) { return 0; } }", CYCLE, "[1, 2]\n0", "0"),
        ("cpp", "std::vector<int> f(ListNode* a) { return {1}; }", LIST, "[1]", "[1]"),
    ],
)
def test_only_a_node_passes_for_a_node(judged, suffix, code, function, given, answer):
    result = judged(suffix, code, given, answer, function)
    assert result.verdict == "RE" and "node" in str(result.message).lower()


def test_a_wrong_annotation_does_not_ask_for_a_node(judged):
    code = "def f(a: TreeNode) -> TreeNode: return a.val"
    assert judged("py", code, "[3]", "3").verdict == "AC"


@pytest.mark.parametrize(
    ("returned", "answer", "verdict"),
    [
        ("None", "false", "AC"),
        ("0", "false", "AC"),
        ("1", "true", "AC"),
        ("[1, None]", "[true, false]", "AC"),
        ("None", "true", "WA"),
        ("1", "false", "WA"),
        ("'false'", "true", "WA"),
        ("True", "1", "WA"),
    ],
)
def test_leetcode_reads_a_python_value_as_a_bool(judged, returned, answer, verdict):
    code = f"class Solution:\n def f(self, a) -> bool: return {returned}"
    assert judged("py", code, "1", answer).verdict == verdict


def test_a_design_has_bools_too_and_programmers_does_not(judged):
    box = "class Box:\n def has(self) -> bool: pass\n def size(self): return 1"
    given = '["Box", "has", "size"]\n[[], [], []]'
    assert judged("py", box, given, "[null, false, 1]", Signature.of_class("Box")).verdict == "AC"
    plain = replace(PLAIN, name="solution")
    assert judged("py", "def solution(a): return 1", "1", "true", plain).verdict == "WA"


@pytest.mark.parametrize(
    ("suffix", "code"),
    [
        ("mjs", "import { EOL } from 'os';\nexport const f = a => new ListNode(a.val + 1) // end"),
        ("js", "function f(a) { a.val++; return a; }\nexport { f };"),
        ("js", "export function f(a) { sloppy = require('os'); a.val++; return a; }"),
        ("py", "def f(a): a.val += 1; return a\nif __name__ == '__main__': f(input())"),
        ("cpp", "struct Solution { ListNode* f(ListNode* a) {"
         " a->val += string(\"ab\").contains('b'); return a; } };"),
    ],
)  # fmt: skip
def test_a_right_function_is_accepted(judged, suffix, code):
    assert judged(suffix, code, "[1]", "[2]", LIST).verdict == "AC"


@pytest.mark.parametrize(
    ("suffix", "code"),
    [
        ("py", "def g(a): return a"),
        ("py", "def g(a): return a\nprint(g(5))"),
        ("cpp", "int g(int);"),
    ],
)
def test_a_misspelt_name_is_told(judged, suffix, code):
    assert "no function named f" in str(judged(suffix, code, "1", "1").hint)


@pytest.mark.parametrize(
    ("code", "line"),
    [
        ("\nint f(int a) {\n if (a) {\n  return 1;\n}\n", 5),
        ("\n\nint f(int a, int b) { return a; }", 3),
    ],
    ids=["an open brace", "a call that cannot be made"],
)
def test_an_error_is_on_a_line_of_the_users_file(judged, code, line):
    result = judged("cpp", code, "1", "1")
    assert result.verdict == "CE" and str(result.message).startswith(f"mine.cpp:{line}:")
    assert "judge_main" not in result.detail


@pytest.mark.parametrize(
    ("code", "name"),
    [
        ("#include <cmath>\nint y1;", "y1"),
        ("\nint sleep[3];\n#include <unistd.h>", "sleep"),
        ("#include <vector>\nint size;\nusing namespace std;\nint g() { return size; }", "size"),
    ],
)
def test_a_clash_with_the_library_is_named(judged, code, name):
    result = judged("cpp", code + "\nint f(int a) { return a; }", "1", "1")
    assert f"`{name}` on line 2 is also a name" in str(result.hint)
    assert "from /" not in result.detail


def test_a_clash_within_the_file_is_not_blamed_on_the_library(judged):
    result = judged("cpp", "int g();\nint g;\nint f(int a) { return a; }", "1", "1")
    assert result.verdict == "CE" and not result.hint


def test_doctor_reports_a_harness_that_cannot_call(runner, tmp_path, monkeypatch):
    python = runner.builder.language_of(Solution("a.py", {}, "a.py"))
    assert _try_language(runner, python).state == "holds"
    # As when a new Python drops a name that the harness uses. Scripts still run.
    (tmp_path / "start.py").write_text("from json import a_private_name")
    adapter._call_files(adapter.CALL)  # which are kept, and must come from the real folder
    monkeypatch.setattr(adapter, "_HERE", tmp_path)
    found = _try_language(runner, python)
    assert found.state == "broken"
    assert "a function cannot be called: ImportError" in str(found.detail)
