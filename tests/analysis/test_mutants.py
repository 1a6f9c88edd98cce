import ast
from pathlib import Path

import pytest

from judge.analysis.mutants.mutate import MOST_MUTANTS, mutants_of
from judge.model.source import Solution


def mutants(code, name="a.py", **bounds):
    data = code if isinstance(code, bytes) else code.encode()
    return mutants_of(Solution(name, {name: data}, name), bounds)


@pytest.mark.parametrize(
    ("code", "changed"),
    [
        ("a >= b", ["a > b"]),
        ("a < b < c", ["a <= b < c", "a < b <= c", "a < b", "b < c"]),
        ("a[i - 1]", ["a[i + 1]", "a[i - 2]", "a[i]"]),
        ("x = -1", ["x = 0", "x = -2"]),
        ("x = 10 ** 6", ["x = 999999", "x = 100000"]),
        ("x = float('inf')", ["x = 1000000000"]),
        ("min(a, b)", ["max(a, b)", "a", "b"]),
        ("a and b", ["a or b", "b", "a"]),
        ("a if b else c", ["a", "c"]),
        ("range(k)", ["range(k + 1)", "range(k - 1)", "range(1, k)"]),
        ("a[i:]", ["a[i + 1:]", "a[i - 1:]"]),
        ("x = a % b", ["x = a"]),
        ("x = a // b", ["x = a / b"]),
        ("seen.add(x)", ["pass"]),
        ("while a: break", ["while a: continue"]),
        ("f'{a<b}'", ["f'{a<=b}'"]),
        ("c*abs(a-b)  # 차이", ["c*(a-b)  # 차이", "c*abs(a+b)  # 차이"]),
        ("[x for x in a if x]", ["[x for x in a]"]),
        ("x < n", ["x <= n", "x < min(n, 119)", "x < min(n, 100)"]),
        ("n < 1", ["n <= 1", "n < 2", "n < 0"]),
        ("[x] * n", ["[x] * min(n, 119)", "[x] * min(n, 100)"]),
        ("0 ** x", ["1 ** x", "(-1) ** x"]),
    ],
)
def test_the_slips_of_one_line(code, changed):
    made = mutants(code, n=120)
    assert [one.solution.text for one in made] == changed
    assert {one.line for one in made} == {1}


def test_a_change_is_told_with_its_line_and_a_little_context():
    made = mutants("# 주석\r\nif a:\r\n    이름 = f(b,\r\n  c < d)\r\n")
    assert [(one.line, one.change) for one in made] == [
        (2, "if a: -> if True:"),
        (2, "if a: -> if False:"),
        (4, "이름 = f(b, c < d) -> 이름 = f(b, c <= d)"),
    ]


def test_what_does_not_compute_the_answer_is_left_alone():
    code = (
        "def f(a: Literal[1]) -> Literal[2]:\n    assert a < 3\nif __name__ == '__main__':\n f(x)"
    )
    assert mutants(code) == []


def test_a_file_in_another_encoding_keeps_its_strings():
    [made] = mutants("# coding: cp949\nx = '가' < y".encode("cp949"))
    assert made.solution.files["a.py"] == "# coding: cp949\nx = '가' <= y".encode("cp949")


@pytest.mark.parametrize(
    ("code", "name"), [("a < (", "a.py"), ("a < b", "a.js"), ("a" + " + a" * 2000, "a.py")]
)
def test_what_cannot_be_read_has_no_mutants(code, name):
    assert mutants(code, name) == []


def test_a_long_program_gets_an_even_selection():
    lines = [one.line for one in mutants("a < b\n" * (MOST_MUTANTS + 50))]
    assert (len(lines), lines[0], lines[-1]) == (MOST_MUTANTS, 1, MOST_MUTANTS + 50)


def test_mutants_of_real_programs_compile_and_all_differ():
    paths = sorted(Path(__file__).parents[2].glob("solutions/*/*.py"))
    assert paths
    for path in paths:
        texts = [one.solution.text for one in mutants(path.read_bytes(), n=200)]
        assert len({ast.unparse(ast.parse(path.read_bytes())), *texts}) == len(texts) + 1 > 1
        for text in texts:
            compile(text, path.name, "exec")
