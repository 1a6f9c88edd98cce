"""Each validator here costs two builds, so each has several conditions and serves several tests."""

import random
from collections import Counter

import pytest
from fixtures.validators import ARRAY, MAZES, TESTS, TREE

from judge.cases.validity import rejection
from judge.inputs.clues import NO_CONSTANTS, Comparison, Constants, Parent
from judge.model.errors import BadInput

# The first line is a pattern, and the second must match it.
PATTERNS = """
    string form = inf.readLine("[^]{1,40}", "form");
    inf.readLine(form, "text");
    if (form == "crash") abort();
"""


def numbers(data):
    return [int(word) for word in data.split()]


def at_bounds(inputs):
    made = {name: make() for name, make in inputs.bound_cases().items()}
    assert not any(one.small for one in made.values())
    return {name: one.input for name, one in made.items()}


def shrunk(judge, inputs, data, fails):
    def first_failing(candidates):
        return next((one for one in candidates if not rejection(judge, one) and fails(one)), None)

    assert not rejection(judge, data) and fails(data)
    return inputs.shrink(data, first_failing)


def test_edge_cases_are_what_their_names_say(drawing):
    made = drawing(ARRAY)[1].edge_cases()
    cases = {one.name.removeprefix("drawn-"): numbers(one.input) for one in made}
    assert cases["least"] == [1, -1000]
    assert cases["least-size"] == [1, 1000]
    assert cases["greatest-values"] == [6, *[1000] * 6]
    assert len(set(cases["equal"][1:])) == 1
    assert cases["ascending"][1:] == sorted(set(cases["ascending"][1:]))
    assert cases["descending"][1:] == sorted(set(cases["descending"][1:]), reverse=True)


def test_the_same_validator_gives_the_same_inputs(drawing):
    first, second = (drawing(TESTS)[1] for _ in range(2))
    assert first.edge_cases() == second.edge_cases()
    assert [one.make() for one in first.sweep("7", 30)] == [
        one.make() for one in second.sweep("7", 30)
    ]
    assert first.sweep("7", 30)[20].make() != first.sweep("8", 30)[20].make()


@pytest.mark.parametrize("body", [TREE, TESTS, MAZES], ids=["tree", "tests", "mazes"])
def test_the_real_validator_accepts_what_a_search_draws(drawing, body):
    judge, inputs = drawing(body)
    made = [one.make() for one in inputs.sweep("1", 40)]
    assert None not in made
    assert [data for data in made if rejection(judge, data)] == []
    assert len(set(made)) > 30


def test_a_tree_at_the_bounds_comes_as_a_path_and_as_a_star(drawing):
    def degrees(data):
        n, *rest = numbers(data)
        assert n == 50000
        return max(Counter(rest[n:]).values())

    cases = at_bounds(drawing(TREE)[1])
    assert (degrees(cases["max-path"]), degrees(cases["max-star"])) == (2, 49999)
    assert 2 < degrees(cases["max-random"]) < 100


def test_a_limit_on_the_sum_goes_to_one_test_or_to_many(drawing):
    cases = at_bounds(drawing(TESTS)[1])
    assert numbers(cases["max-random"])[:2] == [1, 20000]
    assert numbers(cases["max-many"])[0] == 10000


def test_a_grid_at_the_bounds_still_ends_with_its_terminator(drawing):
    data = at_bounds(drawing(MAZES)[1])["max-random"]
    assert data.startswith(b"100 300\n") and data.endswith(b"\n0 0\n")


def test_an_input_too_long_to_record_is_shrunk_to_the_two_items_that_matter(drawing):
    values = [5] * 100000
    values[70000], values[90000] = -700, 900
    data = f"100000\n{' '.join(map(str, values))}\n".encode()

    def fails(data):
        return min(numbers(data)[1:]) < -3 and max(numbers(data)[1:]) > 10

    assert shrunk(*drawing(ARRAY), data, fails) == b"2\n-4 11\n"


def test_a_tree_stays_a_tree_while_it_shrinks(drawing):
    judge, inputs = drawing(TREE)

    def has_a_fork(data):
        n, *rest = numbers(data)
        return max(Counter(rest[n:]).values()) >= 3

    scaling = inputs.scaling()
    [start] = scaling.make([(scaling.shapes()[0], {"n": 40})])
    assert numbers(shrunk(judge, inputs, start.input, has_a_fork))[0] == 4


def test_a_grid_loses_its_other_tests_and_its_rows_and_columns(drawing):
    data = b"1 2\nS.\n3 4\n....\n.#S.\n...#\n1 1\nS\n0 0\n"
    assert shrunk(*drawing(MAZES), data, lambda one: b"#S" in one) == b"1 2\n#S\n0 0\n"


def test_our_patterns_match_what_the_real_ones_do(drawing):
    judge, inputs = drawing(PATTERNS)
    chooser = inputs._chooser()
    rng = random.Random(1)
    atoms = ["a", "b", "[ab]", "[^a]", "[a-]", "[a-c\\ ]", "\\ ", " ", "\\|"]
    counts = ["", "", "?", "*", "+", "{2}", "{0,2}"]
    agreed = Counter()
    for _ in range(150):
        parts = [rng.choice(atoms) for _ in range(rng.randint(1, 2))]
        form = "a?" + "".join(part + rng.choice(counts) * (part != " ") for part in parts)
        form = rng.choice([form, f"{form}|b", f"({form}|ab)", f"{form}(a|b+)"])
        data = f"{form}\n{''.join(rng.choices('aaabb- ', k=rng.randint(0, 3)))}\n".encode()
        is_valid = not rejection(judge, data)
        assert bool(chooser.record(data)) == is_valid, data
        agreed[is_valid] += 1
    assert min(agreed[True], agreed[False]) > 15


def test_a_validator_that_crashes_gives_no_inputs_and_its_text_still_shrinks(drawing):
    judge, inputs = drawing(PATTERNS, samples=[b"crash\ncrash\n"])
    assert (inputs.edge_cases(), inputs.bound_cases(), inputs.sweep("1", 9)) == ([], {}, [])
    with pytest.raises(BadInput, match="crashed or hung"):
        inputs.scaling()
    data = b"[a-z]+\nabxcd\n"
    assert (
        shrunk(judge, inputs, data, lambda one: one.startswith(b"[a-z]+\n") and b"x" in one)
        == b"[a-z]+\nx\n"
    )


def test_a_part_of_testlib_that_we_lack_is_named(drawing):
    _, inputs = drawing("inf.unreadChar('1');")
    assert inputs.edge_cases() == []
    assert "unreadChar" in str(inputs.why_no_input())


def children(inputs, parent, constants=NO_CONSTANTS, each=400):
    return inputs.edits([parent], each, "1", constants)


@pytest.mark.parametrize("body", [TREE, TESTS, MAZES], ids=["tree", "tests", "mazes"])
def test_edits_are_new_valid_and_the_same_each_time(drawing, body):
    judge, inputs = drawing(body)
    parents = [Parent(case.input) for case in inputs.edge_cases()[-4:]]
    made = inputs.edits(parents, 8, "1", NO_CONSTANTS)
    assert len(set(made) - {parent.data for parent in parents}) == len(made) >= 16
    assert [data for data in made if rejection(judge, data)] == []
    assert inputs.edits(parents, 8, "1", NO_CONSTANTS) == made
    assert inputs.edits(parents, 8, "2", NO_CONSTANTS) != made


def test_edits_use_constants_and_bounds_and_move_items_with_their_count(drawing):
    made = children(drawing(ARRAY)[1], Parent(b"3\n70 50 60\n"), Constants((345,)), each=1500)
    arrays = [numbers(data)[1:] for data in made]
    assert {0, 1, -1, -1000, 1000, 344, 345, 346} <= {item for array in arrays for item in array}
    for wanted in [50, 60, 70], [70, 60], [70, 50, 50, 60], [70, 70, 60]:
        assert wanted in arrays


def test_edits_make_the_sides_of_a_comparison_equal(drawing):
    parent = Parent(b"3\n70 50 60\n", (Comparison(0, 597, 180, 777),))
    assert 777 in [sum(numbers(data)[1:]) for data in children(drawing(ARRAY)[1], parent)]


def test_an_input_that_cannot_be_recorded_is_edited_by_its_words(drawing):
    made = children(drawing(ARRAY)[1], Parent(b"2\nab 5\ncd 7\n"))
    assert {b"1\nab 5\n", b"3\nab 5\nab 5\ncd 7\n", b"2\nab 7\ncd 7\n"} <= set(made)


def test_a_sweep_draws_constants_as_values_as_sizes_and_to_fill_an_input(drawing):
    rounds = drawing(ARRAY)[1].sweep("1", 1000, Constants((345, 2**70)))
    arrays = [numbers(one.make())[1:] for one in rounds if one.size < 400]
    assert {0, 1, -1, 344, 345, 346} <= {item for array in arrays[:100] for item in array}
    assert {344, 345, 346} & set(map(len, arrays))
    assert numbers(rounds[-1].make()) == [100000, *[345] * 100000]


def test_a_numeral_of_no_stated_length_fits_in_32_bits(drawing):
    _, inputs = drawing('inf.readToken("[1-9][0-9]*", "x"); inf.readEoln();')
    made = [*at_bounds(inputs).values(), *(one.make() for one in inputs.sweep("1", 40))]
    assert 10**8 <= max(map(int, made)) < 2**31
