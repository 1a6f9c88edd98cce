"""What is said of failing inputs, and when nothing is."""

import random

import pytest

from judge.analysis.conditions.claims import Claim, Sample, best_claim, shared_facts
from judge.analysis.conditions.facts import facts_of, numbers_in
from judge.analysis.conditions.words import sentence
from judge.inputs.named import Part


def sample(parts, fails, is_edit=False):
    facts = dict.fromkeys(facts_of(parts, b"", ()))
    size = sum(len(part.values) for part in parts)
    return Sample(b"", facts, numbers_in(parts), size, fails, is_edit)


def said(samples):
    failing = [one for one in samples if one.fails]
    passing = [one for one in samples if not one.fails]
    claim = best_claim(shared_facts(failing, passing), failing, passing)
    return str(sentence(claim)) if claim else ""


def lists(fails, count=400, edits=lambda at: at % 2):
    rng = random.Random(0)
    drawn = ([rng.randint(-6, 6) for _ in range(rng.randint(1, 6))] for _ in range(count))
    return [
        sample([Part("n", "single", [len(a)]), Part("a", "list", a)], fails(a), edits(at))
        for at, a in enumerate(drawn)
    ]


@pytest.mark.parametrize(
    ("fails", "expected"),
    [
        (lambda a: max(a) < 0, "It fails exactly when all values of `a` are negative."),
        (lambda a: len(a) == 1, "It fails exactly when `n` is 1."),
        (lambda a: 0 in a and sum(a) % 3 > 0, "It fails only when some value of `a` is 0."),
        (
            lambda a: len(a) % 2 == 0 and len(set(a)) < len(a),
            "It fails exactly when `n` is even, and two values of `a` are equal.",
        ),
        (lambda a: len(a) > 3, ""),
        (lambda a: sum(a) % 3 == 0, ""),
        (lambda a: max(a) < 0 or a[:2] == [5, 6] or sum(a) > 15, ""),
    ],
)
def test_the_sentence_for_a_known_rule(fails, expected):
    assert said(lists(fails)) == expected


def test_edits_of_one_failure_prove_nothing():
    assert said(lists(lambda a: max(a) < 0, edits=lambda at: True)) == ""


def test_a_threshold_is_named_only_if_both_its_sides_were_seen():
    def numbers(tried):
        return [sample([Part("n", "single", [n])], n >= 47) for n in tried]

    assert said(numbers(range(90))) == "It fails exactly when `n` is at least 47."
    assert said(numbers([*range(40), *range(50, 90)])) == ""


def test_every_fact_has_words_and_no_input_has_a_fact_and_its_opposite():
    rng, seen = random.Random(0), set()
    opposites = [("ascending", "unsorted"), ("odd", "even"), ("among", "not_among")]
    for _ in range(100):
        a, b = (rng.choices([-(2**63), -1, 0, 1, 2, 2**31], k=3) for _ in range(2))
        s, t = ("".join(rng.choices("aB(", k=rng.randint(0, 3))) for _ in range(2))
        parts = [Part("x", "single", a[:1]), Part("y", "single", b[:1]), Part("s", "single", [s])]
        parts += [Part("a", "list", a, "rows"), Part("b", "list", b, "rows"), Part("t", "bag", [t])]
        facts = set(facts_of(parts, rng.choice([b"-1\n", b"YES\n", b"1 2\n", b""]), {"a"}))
        for one, opposite in opposites:
            assert not facts & {fact._replace(kind=opposite) for fact in facts if fact.kind == one}
        seen |= facts
    for fact in {fact.kind: fact for fact in sorted(seen, key=str)}.values():
        assert (fact.name or "the answer") in str(sentence(Claim((fact,), is_exact=False)))
