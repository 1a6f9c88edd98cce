"""The edits that may fix a program: what they can write, and what they must leave alone."""

import ast
import random
from pathlib import Path

import pytest

from judge.analysis.mutants.catalogue import likely_fixes
from judge.analysis.mutants.code import code_of
from judge.model.source import Solution


def read(data):
    data = data if isinstance(data, bytes) else data.encode()
    return code_of(Solution("a.py", {"a.py": data}, "a.py"))


def edited(code):
    edits = likely_fixes(code, {"n": 5000}, range(1000))
    return [edit.applied_to(code.text) for _, edit in edits]


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("x=a<b", "x=a>=b"),
        ("x = [0] * 1000", "x = [0] * 5001"),
        ("a = b = 0\nx = a*a", "a = b = 0\nx = a*b"),
        ("x = a * b", "x = (a + 1) * b"),
        ("x = (a - b) * c", "x = (a - b + 1) * c"),
        ("x = a + b // 2", "x = (a + b) // 2"),
        ("x = g[i][j + 1]", "x = g[j + 1][i]"),
        ("f(a - b, c)", "f(c, a - b)"),
        ("MOD = 7\nprint(a + b)", "MOD = 7\nprint((a + b) % MOD)"),
        ("x = a - b", "x = abs(a - b)"),
        ("for i in a: pass", "for i in range(len(a)): pass"),
        ("x = sorted(a)[0]", "x = a[0]"),
        ("x = sys.stdin.readline()", "x = sys.stdin.readline().rstrip()"),
        ("if a or b: pass", "if not (a or b): pass"),
        ("if a[0] < b[0]: pass", "if a[1] < b[1]: pass"),
        ("a.sort(key=lambda m: m[1])", "a.sort(key=lambda m: (m[1], m[0]))"),
        ("a.sort()", "a.sort(reverse=True)"),
        ("a = [1]\nb = a", "a = [1]\nb = a[:]"),
        ("g = [[0] * m] * n", "g = [[0] * m for _ in range(n)]"),
        ("q = deque()", "from collections import deque\nq = deque()"),
        ("total = 0\nf(totl, totl)", "total = 0\nf(total, total)"),
        ("x = t.left\ny = t.right", "x = t.left\ny = t.left"),
        ("a = a.append(1)", "a.append(1)"),
        ("def f(a):\n print(a)", "def f(a):\n return a"),
        ("def f(a):\n return a.sort()", "def f(a):\n a.sort()\n return a"),
        ("def f(a):\n return a[0]", "def f(a):\n if not a:\n  return 0\n return a[0]"),
        ("def f(a):\n for x in a: g()", "def f(a):\n for x in a: g()\n return len(a)\n"),
        ("a = []\nwhile a[0]: pass", "a = []\nwhile a and a[0]: pass"),
        ("for x in a:\n\tf()\n\tg()  # 끝\n", "for x in a:\n\tf()\ng()  # 끝\n"),
        ("for x in a:\n\tf()\ng()\n", "for x in a:\n\tf()\n\tg()\n"),
        ("for x in a:\n if x:\n  f()\n", "for x in a:\n if x:\n  f()\n  break\n"),
        ("for x in a:\n s = 0\n f()\n", "s = 0\nfor x in a:\n f()\n"),
        ("for x in a:\n if x: f()\n else:\n  g()\n", "for x in a:\n if x: f()\ng()\n"),
        ("if a: f()\nelif b: g()\nelse: h()\n", "if a: f()\nelse: h()\n"),
        ("if a: f()\nif b: g()\n", "if a: f()\nelif b: g()\n"),
        ("f()\ng()", "g()\nf()\n"),
    ],
)
def test_a_usual_fix_is_one_edit(wrong, right):
    assert right in edited(read(wrong))


def test_an_edit_keeps_the_rest_of_the_file_to_the_byte():
    head = "\ufeff# 가장 큰 값\r\n\x0c\r\ndef 최대(목록):  # 주석\r\n"
    body = "\tif '한글' and (목록[0]  # 첫째\r\n\t\t<  1):\r\n\t\treturn 1\r\n"
    code = read(head + body)
    files = {code.solution_with(text).files["a.py"].decode() for text in edited(code)}
    assert head + body.replace("<", "<=") in files
    assert head + "\tif not 목록:\r\n\t\treturn 0\r\n" + body in files
    assert not any("\n" in file.replace("\r\n", "") for file in files)


def test_the_diff_and_the_lines_show_only_the_change():
    code = read("a = 1\nb = 2\nc = 3")
    assert code.changed_lines("a = 1\nb = 2\nb += 1\nc = 3") == (2,)
    assert code.diff("a = 1\nb = 5\nc = 3", "a.py").splitlines()[2:] == [
        "@@ -1,3 +1,3 @@",
        " a = 1",
        "-b = 2",
        "+b = 5",
        " c = 3",
        "\\ No newline at end of file",
    ]


def test_nearly_all_edits_of_real_programs_can_be_read():
    rng = random.Random(1)
    paths = sorted(Path(__file__).parents[2].glob("solutions/*/*.py"))
    texts = [text for path in rng.sample(paths, 3) for text in edited(read(path.read_bytes()))]
    assert sum(map(is_python, rng.sample(texts, 200))) >= 190


def is_python(text):
    try:
        return bool(ast.parse(text))
    except SyntaxError:
        return False
