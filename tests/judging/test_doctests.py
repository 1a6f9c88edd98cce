"""Cases that are written as doctests, and the teacher's given code."""

import io

import pytest

from judge.judging.checks.compare import find_mismatch
from judge.model.check import Doctest, Tolerance
from judge.model.doctests import PRINTED, RAISED
from judge.model.errors import BadInput
from judge.storage.problems.pairs import read_cases

REFERENCE = """\
def halves(n):
    if n < 0:
        raise ValueError("negative")
    return n // 2, n - n // 2

def letters(word):
    return set(word)
"""
PROBLEM = {
    "problems/p/problem.yaml": "reference: ref.py\ngiven: helpers.py\n",
    "problems/p/helpers.py": "WORD = 'hello'\n",
    "problems/p/cases/sample.doctest": """\
        Prose may stand between the statements.

        >>> halves(13)
        (6, 7)
        >>> letters(WORD)
        {'o', 'l', 'h', 'e'}
        >>> halves(-1)
        Traceback (most recent call last):
          ...
        ValueError
        """,
    "solutions/p/ref.py": REFERENCE,
}
SOLUTIONS = {
    "chatty.py": (
        REFERENCE.replace("    if", "    print('n is', n)\n    if").replace("negative", "no")
        + "print('hi')\nif __name__ == '__main__':\n    1 / 0\nhalves(int(input()))\n",
        ("AC", "", None),
    ),
    "habits.py": (
        "import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.detach(), encoding='utf-8')\n"
        + REFERENCE
        + "halves(int(sys.stdin.readline()))\n",
        ("AC", "", None),
    ),
    "list.py": (
        REFERENCE.replace("n // 2, n - n // 2", "[n // 2, n - n // 2]"),
        ("WA", "halves(13) returned [6, 7], expected (6, 7)", "type is list"),
    ),
    "prints.py": (
        REFERENCE.replace("return n // 2, n - n // 2", "print((n // 2, n - n // 2))"),
        ("WA", "halves(13) returned None, expected (6, 7)", "Return the answer"),
    ),
    "lenient.py": (
        REFERENCE.replace("n < 0", "False"),
        ("WA", "halves(-1) returned (-1, 0), expected ValueError", None),
    ),
    "crash.py": (
        REFERENCE.replace("set(word)", "word[9]"),
        ("RE", "letters(WORD) raised IndexError: string index out of range, expected {", None),
    ),
    "misnamed.py": (REFERENCE.replace("halves", "half"), ("RE", "NameError", "uses halves")),
    "asks.py": ("input()\n" + REFERENCE, ("RE", "NameError", "asked for input")),
    "leaves.py": ("import os\nos._exit(0)\n", ("WA", "no output", None)),
    "syntax.py": ("def halves(n)\n", ("CE", "SyntaxError", None)),
    "other.c": ("int main(void) {}\n", ("CE", "not a Python file", ".py")),
}


def test_each_kind_of_solution_gets_its_verdict_and_words(judge, write):
    write(PROBLEM | {name: text for name, (text, _) in SOLUTIONS.items()})
    results = {
        one["name"]: one for one in judge("run", "p", *SOLUTIONS, "--json").json["solutions"]
    }
    for name, (_, (verdict, message, hint)) in SOLUTIONS.items():
        [case] = results[name]["cases"]
        assert case["verdict"] == verdict and message in case["message"], case
        assert hint in case["hint"] if hint else not case["hint"], case
    assert "    >>> halves(13)\n    (6, 7)\n" in judge("show", "p").stdout


def test_no_expected_value_reaches_the_solution(judge, write):
    spy = """\
        import gc, os, sys
        def secret():
            here = os.path.dirname(__file__)
            paths = [os.path.join(top, name) for top, _, names in os.walk(here) for name in names]
            seen = [open(path, "rb").read() for path in paths], sys.argv, dict(os.environ)
            return repr([seen, sys._getframe(3).f_locals]).count("31415" + "92"[::1])
        """
    write({"p/a.doctest": ">>> secret()\n3141592\n", "spy.py": spy})
    [case] = judge("run", "./p", "spy.py", "--json").cases
    assert case["message"] == "secret() returned 0, expected 3141592"


def test_prints_count_where_the_reference_prints_and_pairs_may_stand_beside(judge, write):
    script = "def price(n):\n    print(f'{n * RATE:.2f}')\n\nprice(int(input()))\n"
    write(
        {
            "problems/p/problem.yaml": "reference: ref.py\ngiven: helpers.py\n",
            "problems/p/helpers.py": "RATE = 0.5\n",
            "problems/p/cases/1.doctest": ">>> for n in 3, 4:\n...     price(n)\n1.50\n2.00\n",
            "problems/p/cases/2.in": "5\n",
            "problems/p/cases/2.out": "2.50\n",
            "solutions/p/ref.py": script,
            "short.py": script.replace(":.2f", ""),
        }
    )
    right, wrong = judge("run", "p", "ref.py", "short.py", "--json").json["solutions"]
    assert right["passed"] == 2 and wrong["passed"] == 0
    assert wrong["cases"][0]["message"].endswith("printed 1.5\\n2.0, expected 1.50\\n2.00")


def test_a_function_may_set_the_encoding_of_its_prints(judge, doubling, write):
    source = "import sys\nsys.stdout.reconfigure(encoding='utf-8')\ndef f(n): return 2 * n\n"
    write({"problems/double/problem.yaml": "function: f(n)\n", "a.py": source})
    assert judge("run", "double", "a.py", "--json").verdicts == {"a.py": "AC"}


def test_a_fault_in_the_given_code_is_not_the_solutions(judge, write):
    write(PROBLEM | {"problems/p/helpers.py": "WORD = 1 / 0\n"})
    [case] = judge("run", "p", "ref.py", "--json").cases
    assert case["verdict"] == "JE" and "helpers.py failed" in case["message"]


def test_the_problems_check_and_a_directive_both_apply(judge, write):
    write(
        {
            "p/problem.yaml": "check: {tolerance: 1e-3}\n",
            "p/cases/a.doctest": ">>> f(1)\n0.333\n>>> f(2)  # doctest: +ELLIPSIS\n0.6...\n",
            "f.py": "def f(n): return n / 3\n",
        }
    )
    assert judge("run", "./p", "f.py", "--json").verdicts == {"f.py": "AC"}


@pytest.mark.parametrize(
    ("wanted", "got", "check", "is_right"),
    [
        ("6", "6.0", Doctest(), False),
        ("1", "True", Doctest(), False),
        ("[1]", "[True]", Doctest(), False),
        ('[1,"a"]', "[1, 'a']", Doctest(), True),
        ("{'a': {1, 2}, 'b': 0}", "{'b': 0, 'a': {2, 1}}", Doctest(), True),
        ("{'a': 1, 'b': 0}", "{'a': 0, 'b': 1}", Doctest(), False),
        ("{1, 2}", "{2, 1}", Doctest(is_exact=True), False),
        ("P(x=frozenset({1, 2}))", "P(x=frozenset({2, 1}))", Doctest(), True),
        ("-0.3", "-0.30000000000000004", Doctest(), True),
        ("0.3", "0.3001", Doctest(), False),
        ("0.3", "0.3001", Doctest(Tolerance(1e-3, 1e-3)), True),
        ("[[1, 2], [3]]", "[[3], [1, 2]]", Doctest(order="any"), True),
        ("[[1, 2], [3]]", "[[3], [2, 1]]", Doctest(order="any"), False),
        ("[[1, 2], [3]]", "[[3], [2, 1]]", Doctest(order="any-depth"), True),
        ("1.50", PRINTED + "1.5", Doctest(), False),
        ("a\n<BLANKLINE>\nb", PRINTED + "a \n<BLANKLINE>\nb", Doctest(), True),
        ("<Point 1 2> ", "<Point 1 2>", Doctest(), True),
        ("# one", "# other", Doctest(), False),
        (RAISED + "m.Bad: why", RAISED + "Bad: why", Doctest(), True),
        (RAISED + "Bad: why", RAISED + "Bad: other", Doctest(), False),
        (RAISED + "Bad", RAISED + "Worse", Doctest(), False),
        (RAISED + "Bad", PRINTED + RAISED + "Bad", Doctest(), False),
        ("1\n>>>\n2", "1", Doctest(), False),
        ("[]", "[" * 500, Doctest(), False),
    ],
)
def test_what_counts_as_the_same(wanted, got, check, is_right):
    streams = (io.BytesIO(f"{text}\n".encode()) for text in (wanted, got))
    assert (find_mismatch(check, *streams) is None) == is_right


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_from_windows_is_the_same_case(write, encoding):
    text = "  >>> f('가')\n  '나'\n\n"
    saved = text.replace("\n", "\r\n").rstrip().encode(encoding)
    clean, other = read_cases(write({"a.doctest": text.encode(), "예제 b.DOCTEST": saved}))
    assert (other.input, other.answer, other.sample) == (clean.input, clean.answer, True)


@pytest.mark.parametrize("indent", ["", "  ", "\t"])
def test_a_tab_in_a_string_or_an_answer_stays_a_tab(write, indent):
    lines = ">>> if 1:", "...\tf('\t')", "\t1\t2", "\t", "Prose."
    [case] = read_cases(write({"a.doctest": "".join(f"{indent}{x}\n" for x in lines).encode()}))
    assert case.input.endswith(b" f('\t')\n") and case.answer == b"\t1\t2\n"


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("f(1)\n2\n", None, "no statement"),
        (">>> f(1)\n2\n>>>f(2)\n3\n", 3, "not a doctest"),
        (">>> f(1)\n2\n>>> f(2\n3\n", 3, "not Python"),
        (">>> f(1)  # doctest: +NOPE\n", 1, "not a doctest"),
    ],
)
def test_a_mistake_in_the_file_is_named_with_its_line(write, text, line, words):
    with pytest.raises(BadInput, match=words) as caught:
        read_cases(write({"a.doctest": text}))
    assert caught.value.line == line
