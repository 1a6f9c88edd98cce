import re
from itertools import product

import pytest
from input_formats import FORMATS, format_of

from judge.inputs.generate.planned import generate
from judge.inputs.parse.parser import InvalidInput, parse
from judge.inputs.parse.render import render
from judge.inputs.patterns.automaton import automaton_of
from judge.inputs.rng import Rng
from judge.inputs.shrink.fit import fit
from judge.model.errors import BadInput
from judge.model.spec.plan import Recipe

WORDS = ["".join(letters) for length in range(6) for letters in product("ab1", repeat=length)]


def random_pattern(rng, depth):
    if not depth:
        return rng.pick(["a", "b", ".", "[ab]", "[^a]", r"\d", r"\w", "()"])
    left, right = random_pattern(rng, depth - 1), random_pattern(rng, rng.between(0, depth - 1))
    repeat = rng.pick(["?", "*", "+", "{2}", "{0}", "{,2}", "{1,3}", "{2,}"])
    return rng.pick([left + right, f"{left}|{right}", f"({left}){repeat}", f"(?:{left}){right}"])


def test_an_automaton_agrees_with_re():
    rng = Rng("patterns")
    for _ in range(150):
        pattern = random_pattern(rng, 3)
        automaton, expected = automaton_of(pattern, "1ab"), re.compile(pattern).fullmatch
        matches = list(filter(expected, WORDS))
        assert list(filter(automaton.matches, WORDS)) == matches, pattern
        assert sorted(word for n in range(6) for word in automaton.every(n)) == sorted(matches)
        for word in rng.picks(WORDS, 10) if matches else ():
            mended = automaton.nearest(word, 0, 5)
            assert mended == word if expected(word) else mended in matches, pattern


def test_the_free_end_of_a_long_match_is_chosen_at_once():
    asked = []

    def last_letter(groups, count):
        asked.append(count)
        return groups[-1][-1] * count

    assert automaton_of("0|[^0].*", "012").mended("", 1000, last_letter) == "2" * 1000
    assert asked == [1, 1, 998]


def test_a_pattern_that_would_hang_re_is_matched():
    assert not automaton_of("(a+)+b", "ab").matches("a" * 10_000)


@pytest.mark.parametrize(
    ("field", "says"),
    [
        ("{type: string, pattern: '(a'}", "is not a regular expression"),
        (r"{type: string, pattern: '(a)\1'}", "cannot be used here"),
        ("{type: string, pattern: '(?=a)a'}", "cannot be used here"),
        ("{type: string, pattern: '[ab]*a[ab]{30}'}", "too complex"),
        ("{type: string, pattern: '((){999}){999999}'}", "too complex"),
        ("{type: string, pattern: 'a+'}", "length"),
        ("{type: string, pattern: 'A', alphabet: a-z}", "matches no string"),
        ("{type: string, length: 3, count: {A: 1}}", "is not a letter"),
        ("{type: string, pattern: a, count: {a: 1}}", "together with `pattern`"),
        ("{type: list, length: 3, min: 0, max: 1, count: {2: 1}}", "is not a letter"),
        ("{type: list, length: 3, min: 0, max: 9, sorted: true, count: {2: 1}}", "`sorted`"),
        ("{min: 0, max: 1, count: {1: 1}}", "needs a string"),
    ],
)
def test_a_bad_pattern_or_count_is_refused(field, says):
    with pytest.raises(BadInput, match=says):
        format_of(f"fields: {{x: {field}}}")


@pytest.mark.parametrize(
    ("field", "text", "says"),
    [
        (r"{type: string, pattern: '[01]\d:\d\d'}", "21:00", "does not match"),
        ("{type: grid, rows: 2, columns: 1, alphabet: S., count: {S: 1}}", "S\nS", "may have 1"),
        ("{type: list, length: 2, min: 0, max: 1, count: {1: {min: 1}}}", "0 0", "needs 1"),
        ("{type: string, length: 2, count: {a: 1}}", "bb", "needs 1"),
    ],
)
def test_an_input_that_breaks_one_is_invalid_until_it_is_fitted(field, text, says):
    format = format_of(f"fields: {{x: {field}}}")
    with pytest.raises(InvalidInput, match=says):
        parse(format, text.encode())
    value = text.split() if "\n" in text else [0, 0] if " " in text else text
    parse(format, render(format, fit(format, {"x": value})))


def test_small_records_share_their_parts_without_being_equal():
    format = format_of(FORMATS["patterns"])
    lists = [parse(format, generate(Recipe(format, "small"), n))["records"] for n in range(20)]
    sharing = [some for some in lists if len({one[6:10] for one in some}) < len(set(some))]
    assert len(sharing) >= 10
