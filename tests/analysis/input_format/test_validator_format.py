"""The format that is read from a validator's source says nothing that is not true."""

import random
import re
from textwrap import dedent

import pytest
from fixtures.validators import ARRAY, MAZES, START, TESTS, TREE

from judge.analysis.input_format.terms import Term
from judge.analysis.input_format.validator import outline_of_validator
from judge.analysis.input_format.words import outline_text

N = 'int n = inf.readInt(1, 9, "n"); inf.readEoln();\n'
N_SAID = "1 line: n\n  n: 1 to 9\n"
X = 'inf.readInt(0, 5, "x");'
X_LINE = f"{{ {X} inf.readEoln(); }}"
REST = "(The rest is not described here.)"


def said(body, above=""):
    outline = outline_of_validator(f"{above}\n{START}{body}\ninf.readEof(); return 0; }}")
    return outline and outline_text(outline)


def after_n(body, above=""):
    text = said(N + body, above)
    assert text.startswith(N_SAID.rstrip())
    return text.removeprefix(N_SAID)


def test_a_count_and_a_list():
    wanted = "1 line: n\n  n: 1 to 100,000\n1 line: a ...\n  a: n integers, -1,000 to 1,000"
    assert said(ARRAY) == wanted
    assert said(ARRAY.replace("\n", "\r\n") + "// 한글 주석", "\ufeff") == wanted
    for end in "  \n", "\r":
        source = f"{START}{ARRAY}}}".replace("\n", end)
        assert outline_text(outline_of_validator(source)) == wanted


def test_tests_with_checks_in_words_and_others_by_their_messages():
    assert said(TESTS) == dedent("""\
        1 line: t
          t: 1 to 10,000
        t times:
          1 line: n
            n: 1 to 20,000
          1 line: x ...
            x: n integers, 0 to 10^12
          1 line: l r
            l, r: 1 to n
            l <= r
        There are further conditions. When one is broken, the validator says:
          "the sum of n is too large\"""")


def test_a_terminator_ends_its_loop():
    lines = said(MAZES).splitlines()
    assert lines[0] == "Repeated:"
    assert "  If rows = 0 and columns = 0: the repetition ends here" in lines


def test_each_command_has_its_own_values():
    body = """for (int i = 0; i < n; i++) {
        string op = inf.readToken("add|pop", "op");
        if (op == "add") { inf.readSpace(); inf.readInt(1, 2 * n, "v"); inf.readEoln(); }
        else if (op == "pop") inf.readEoln();
        else { /* no other */ quitf(_fail, "x"); }
    }"""
    assert after_n(body).splitlines() == [
        "n lines: op ...",
        "  op: one of add pop",
        '  If op = "add": v',
        "    v: 1 to 2 * n",
        '  Otherwise: op = "pop"',
        "There are further conditions, which are not listed here.",
    ]


@pytest.mark.parametrize(
    ("loop", "heading"),
    [
        ("for (int i = 1; i <= n; ++i)", "n lines"),
        ("for (int i = 1; i < n; i++)", "n - 1 lines"),
        ("for (int i = 0; i + 2 < 2 * n; i += 1)", "2 * n - 2 lines"),
        ("for (int i = n; i >= 0; i--)", "n + 1 lines"),
        ("for (int i = 0; i < (1 << n); i++)", "2^n lines"),
        ("for (int i = 0; i < n * (n - 1) / 2; i++)", "floor((n * (n - 1)) / 2) lines"),
        ("vector<int> a(n); for (int &v : a)", "n lines"),
        ("while (n--)", "n lines"),
        ("while (!inf.eof())", "Lines, until the input has ended"),
        ("for (int i = 0; i < n; i += 2)", "Some lines"),
        ("for (int i = 0; i * i < n; i++)", "Some lines"),
        ("n *= 2; for (int i = 0; i < n; i++)", "Some lines"),
        ("int m = n; if (n > 3) m = 3; for (int i = 0; i < m; i++)", "Some lines"),
        ("int m = 3; swap(n, m); for (int i = 0; i < n; i++)", "Some lines"),
        ("auto grow = [&]() { n++; }; grow(); for (int i = 0; i < n; i++)", "Some lines"),
        ("int &m = n; m++; for (int i = 0; i < n; i++)", "Some lines"),
        ("{ int n = 4; } for (int i = 0; i < n; i++)", "n lines"),
    ],
)
def test_a_count_is_given_only_where_it_is_certain(loop, heading):
    assert after_n(f"{loop} {X_LINE}") == f"{heading}: x\n  x: 0 to 5"


@pytest.mark.parametrize(
    "loop",
    [
        f"for (int i = 0; i < n; i++) {{ if (i) inf.readSpace(); {X} }} inf.readEoln();",
        f"for (int i=0; i<n; i++) {{ {X} if (i + 1 < n) inf.readSpace(); else inf.readEoln(); }}",
        f"for (int i = 1; i <= n; i++) {{ {X} if (i == n) inf.readEoln(); else inf.readSpace(); }}",
    ],
)
def test_a_list_is_one_line_however_its_spaces_are_read(loop):
    assert after_n(loop) == "1 line: x ...\n  x: n integers, 0 to 5"


@pytest.mark.parametrize(
    ("read", "value"),
    [
        ('inf.readLong(-1e18, 1\'000LL * MOST, "v")', "-10^18 to 7,000"),
        ('inf.readInt(1, unknown(n), "v")', "at least 1"),
        ('inf.readInt(1, n / 2.0 * 2, "v")', "at least 1"),
        ('inf.readInt(0, SUM * 2, "v")', "at least 0"),
        ('inf.readLong(LLONG_MIN, LLONG_MAX, "v")', "an integer"),
        ('inf.readDouble(0.5, 10, "v")', "a decimal number, 0.5 to 10"),
        ('inf.readToken("[.#]{" + to_string(n) + "}", "v")', "a word, length n, made of . #"),
        ('inf.readToken(format("[a-z]{1,%d}", n), "v")', "a word, length 1 to n, made of a-z"),
        ('inf.readToken("[^ ]+", "v")', "a word"),
        ('inf.readToken("[0-9]{2}:[0-9]{2}", "v")', "a word, of the form [0-9]{2}:[0-9]{2}"),
        ('inf.readToken("\\\\d+", "v")', "a word"),
    ],
)
def test_a_bound_is_left_out_unless_it_is_known(read, value):
    above = "#define MOST 7\n#define SUM 1 + 2"
    assert after_n(f"{read}; inf.readEoln();", above) == f"1 line: v\n  v: {value}"


def test_a_bound_that_changes_between_rounds_is_left_out():
    body = 'int last = 0; while (n--) { last = inf.readInt(last + 1, 99, "t"); inf.readEoln(); }'
    assert after_n(body) == "n lines: t\n  t: at most 99"


def test_a_bound_never_names_two_values():
    body = 'inf.readInt(0, 1, "n"); inf.readSpace(); inf.readInt(1, n, "v"); inf.readEoln();'
    assert after_n(body) == "1 line: n_2 v\n  n_2: 0 to 1\n  v: 1 to n"


def test_helpers_are_followed_and_a_round_is_named_where_it_matters():
    above = 'void row(int n) { inf.readInts(n, 0, 9, "a"); inf.readEoln(); }'
    text = after_n("for (int k = 0; k < n; k++) row(k + 1);", above)
    assert text == "n lines (i = 1, 2, ...): a ...\n  a: i integers, 0 to 9"


@pytest.mark.parametrize(
    "body",
    [
        f"inf.readChar(); {X_LINE}",
        f"while (!inf.seekEof()) {X}",
        f"switch (n) {{ case 1: {X_LINE} }}",
        f"parse(inf); {X_LINE}",
        f"int v = n > 1 ? inf.readInt() : 0; {X_LINE}",
        f"for (int i = 0; i < n; i++) {{ {X} if (i % 3 == 2) inf.readEoln(); }}",
    ],
)
def test_it_stops_where_it_cannot_follow(body):
    assert after_n(body) == REST


@pytest.mark.parametrize("above", ["#define rep(i) for (;;)", "#ifdef SMALL\n#endif", "int f( {"])
def test_code_that_is_not_what_it_seems_gives_no_format(above):
    assert said(N, above) is None


def test_a_damaged_or_deeply_nested_validator_raises_nothing():
    rng, words = random.Random(1), re.split(r"(\W)", TREE + TESTS + MAZES)
    for _ in range(60):
        at = rng.randrange(len(words))
        text = said("".join(words[:at] + words[at + rng.randint(1, 9) :]))
        assert text is None or text.startswith("1 line")
    assert said("{" * 2000 + N + "}" * 2000) is None


def test_a_bound_that_doubles_in_length_is_given_up():
    body = "n = n * n + 1; " * 60 + 'inf.readInt(1, n, "v"); inf.readEoln();'
    assert after_n(body) == "1 line: v\n  v: at least 1"


def test_a_term_is_written_with_its_value():
    rng = random.Random(2)
    for _ in range(200):
        term, value = Term.named("n"), 7
        for _ in range(4):
            number = rng.randint(-3, 3)
            other, worth = rng.choice([(Term(number), number), (Term.named("m"), 5)])
            both = [(term + other, value + worth), (other - term, worth - value)]
            term, value = rng.choice([*both, (term * other, value * worth)])
        assert eval(str(term), {"n": 7, "m": 5}) == value
