from hashlib import sha256

import pytest
from input_formats import FIRST_FORMATS, FORMATS, LATER_FORMATS, format_of, plan_of

from judge.inputs.generate.planned import Unsatisfiable, generate
from judge.inputs.generate.trials import input_of, sweep
from judge.inputs.parse.parser import parse, unreached
from judge.inputs.parse.render import render
from judge.inputs.shapes import SHAPES
from judge.inputs.spec.plan import read_plan
from judge.model.spec.plan import Recipe

TREE = format_of(FORMATS["labelled tree"])


def drawn(entry, format=TREE):
    cases = plan_of(f"[{entry}]", format).cases
    return [parse(format, generate(case.source, case.seed)) for case in cases]


@pytest.mark.parametrize("name", FORMATS)
def test_whatever_is_generated_is_valid_and_round_trips(name):
    format = format_of(FORMATS[name])
    inputs = [generate(Recipe(format, shape), seed) for shape in SHAPES for seed in range(2)]
    inputs += [input_of(format, trial) for trial in sweep(format, "seed", 100)]
    for data in inputs:
        assert render(format, parse(format, data)) == data
    assert len(set(inputs)) > 60


@pytest.mark.parametrize(
    "description",
    [
        "fields: {x: {type: decimal, min: 0.05, max: 0.1, places: 18}}",
        "{lines: [n s], fields: {n: {min: 0, max: 3}, s: {type: string, length: n}}}",
        """fields: {t: {min: 0, max: 9}, tests: {type: repeat, times: t, lines: [a b],
            fields: {a: {min: 1, max: 9}, b: {min: a, max: 9}}}}""",
    ],
)
def test_awkward_corners_are_valid_too(description):
    format = format_of(description)
    for shape in SHAPES:
        data = generate(Recipe(format, shape), 0)
        assert render(format, parse(format, data)) == data


@pytest.mark.parametrize(
    ("formats", "expected"),
    [(FIRST_FORMATS, "56201e59a6c8735c"), (LATER_FORMATS, "b5ecd27e98907f82")],
)
def test_the_bytes_never_change(formats, expected):
    """Stored hashes of on-demand cases rest on this, on every Python and in every release."""
    digest = sha256()
    for description in formats.values():
        for case in read_plan(None, format_of(description)).cases:
            digest.update(generate(case.source, case.seed))
    assert digest.hexdigest()[:16] == expected


@pytest.mark.parametrize("name", ["labelled tree", "blocks", "weighted tree", "unstated"])
def test_the_default_plan_reaches_every_bound(name):
    format, reached = format_of(FORMATS[name]), set()
    for case in read_plan(None, format).cases:
        parse(format, generate(case.source, case.seed), reached)
    assert unreached(format, reached) == []


@pytest.mark.parametrize(
    ("shape", "parents"),
    [
        ("path", [1, 2, 3, 4, 5]),
        ("star", [1, 1, 1, 1, 1]),
        ("broom", [1, 2, 3, 3, 3]),
        ("binary", [1, 1, 2, 2, 3]),
        ("caterpillar", [1, 2, 1, 2, 3]),
    ],
)
def test_tree_shapes(shape, parents):
    [values] = drawn(f"{{name: {shape}, set: {{n: 6}}}}")
    assert values["parents"] == parents


def test_smallest_and_all_equal():
    assert drawn("{name: smallest}") == [{"n": 1, "target": "A", "labels": ["A"], "parents": []}]
    [values] = drawn("{name: all-equal}")
    assert (values["n"], len(set(values["labels"]))) == (50, 1)


def test_a_target_is_often_but_not_always_among_the_labels():
    found = [x["target"] in x["labels"] for x in drawn("{name: largest, count: 40}")]
    assert 20 < sum(found) < 38


def test_set_pins_and_narrows():
    narrowing = "n: {min: 7, max: 9}, labels: {length: 2, alphabet: XY}, target: {pick: last}"
    for values in drawn(f"{{name: a, count: 9, set: {{{narrowing}, parents: {{shape: star}}}}}}"):
        assert 7 <= values["n"] <= 9
        assert set(values["labels"]) <= {"XX", "XY", "YX", "YY"}
        assert (values["target"], set(values["parents"])) == (values["labels"][-1], {1})
    assert {x["target"] for x in drawn("{name: a, count: 9, set: {target: ZZ}}")} == {"ZZ"}


def test_set_reaches_a_column_in_a_repeat():
    changes = "t: 2, tests.q: 3, tests.queries.r: l, tests.queries.kind: get"
    [values] = drawn(f"{{name: a, set: {{{changes}}}}}", format_of(FORMATS["blocks"]))
    queries = [query for block in values["tests"] for query in block[3]]
    assert [(kind, right - left) for kind, left, right in queries] == [("get", 0)] * 6


def test_bounds_that_allow_nothing_are_reported():
    format = format_of("fields: {n: {min: 1, max: 5}, k: {min: 6, max: n}}")
    with pytest.raises(Unsatisfiable, match="k would have to be at least 6"):
        generate(Recipe(format, "largest"), 0)


def test_a_sweep_of_any_length_goes_from_smallest_to_largest():
    for most in 2, 30, 10_000:
        sizes = [trial.size for trial in sweep(TREE, "s", most)]
        assert len(sizes) <= most
        assert (sizes[0], sizes[-1], sizes) == (1, 50, sorted(sizes))
