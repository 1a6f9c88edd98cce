import pytest

from judge.judging.judge import Judge
from judge.lab.session import Settings, open_runner
from judge.model.problem import Case, Problem
from judge.model.source import Solution


@pytest.fixture(scope="module")
def judged(tmp_path_factory):
    problem = Problem(slug="p", title="p", folder=tmp_path_factory.mktemp("p"))
    with open_runner(Settings()) as runner:

        def judge(code, answer):
            text = code if isinstance(code, bytes) else code.encode()
            entrant = Judge(problem, runner).enter(Solution("a.py", {"a.py": text}, "a.py"))
            return entrant.judge(Case("1", b"3 4\n", f"{answer}\n".encode()))

        yield judge


@pytest.mark.parametrize(
    ("code", "answer", "verdict", "words"),
    [
        (
            '\ninput("원판의 개수: "); print(7)',
            7,
            "WA",
            'input("원판의 개수: ") on line 2 prints its prompt',
        ),
        ('n = 1; input(f"number {n}: "); print(7)', 7, "WA", "prompt"),
        ('ask = "n? "; input(ask); print(7)', 7, "WA", "prompt"),
        ("print(1, 2)", "1\n2", "WA", "whitespace"),
        ("print('yes')", "YES", "WA", "letter case"),
        ("print(2); print(1)", "1\n2", "WA", "order"),
        ("print('이동횟수: 7회')", 7, "WA", "label around it ('이동횟수:' and '회')"),
        ("print(14 / 2)", 7, "WA", "7.0 is a float"),
        ("print([1, 2])", "1 2", "WA", "brackets"),
        ("print(['a', 'b'])", "a b", "WA", "brackets"),
        ("pass", 7, "WA", "no output"),
        ("def solution(n): return 7", 7, "WA", "nothing calls solution()"),
        ("def f(): f()\nf()", 7, "RE", "recursion"),
        ("input(); input()", 7, "RE", "input had ended"),
        ("int(input())", 7, "RE", "several numbers (3 4)"),
        ("import sys; int(sys.stdin.readline())", 7, "RE", "several numbers"),
        ("open('input.txt')", 7, "RE", "'input.txt'"),
        ("import not_a_module", 7, "RE", "'not_a_module' is not installed"),
        ("if 1:\n\u00a0\u00a0print(7)", 7, "CE", "no-break spaces (U+00A0)"),
        ("print('가')".encode("cp949"), 7, "CE", "Save it as UTF-8"),
    ],
)
def test_the_cause_is_named(judged, code, answer, verdict, words):
    result = judged(code, answer)
    assert result.verdict == verdict
    assert words in result.hint


@pytest.mark.parametrize(
    ("code", "answer"),
    [
        ("print(8)", 7),
        ("print(-7)", 7),
        ("print(7.5)", 7),
        ("print('answer: 17')", 7),
        ("print('answer: 7 or 8')", 7),
        ("print('not possible')", "possible"),
        ("print([2, 1])", "1 2"),
        ("print(8)\nif False: input('n: ')", 7),
        ("int('seven')", 7),
        ("import sys; print('EOFError: EOF when reading a line', file=sys.stderr); 1 / 0", 7),
        ("# a\u00a0comment\nprint(7", 7),
    ],
)
def test_no_hint_without_evidence(judged, code, answer):
    result = judged(code, answer)
    assert result.verdict != "AC"
    assert result.hint is None
