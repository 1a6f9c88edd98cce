from collections import deque
from pathlib import Path
from random import Random

import pytest
from input_formats import FORMATS, format_of

from judge.cases.described import DescribedInputs
from judge.inputs.parse.parser import parse
from judge.inputs.scaled.scalable import ScalableFormat
from judge.inputs.spec.format import read_format
from judge.model.errors import BadInput
from judge.storage.yaml_file import parse_yaml

TEXTS = """fields:
    text: {type: string, length: {min: 1, max: 1e6}}
    word: {type: string, length: {min: 1, max: 1e6}, alphabet: "*a-z"}"""
LIST = "fields: {n: {min: 1, max: 1e5}, a: {type: list, length: n, min: -1e9, max: 1e9}}"
ORDER = "fields: {n: {min: 1, max: 1e5}, a: {type: permutation, length: n}}"
GRAPH = """fields: {n: {min: 1, max: 1000}, m: {min: 0, max: 1e5},
    e: {type: graph, nodes: n, edges: m, directed: true, weight: {min: 1, max: 99}}}"""
PAIRS = """fields: {n: {min: 2, max: 1e5}, m: {min: 1, max: 1e5},
    e: {type: matrix, rows: m, columns: 2, min: 0, max: n - 1}}"""
GRID = """fields: {n: {min: 1, max: 1e4}, m: {min: 1, max: 1e4 / n},
    grid: {type: grid, rows: n, columns: m, alphabet: SE.X, count: {S: 1, E: 1}}}"""
KNAPSACK = """{size: n, fields: {W: {min: 1, max: 1e5}, n: {min: 1, max: 100}, k: {min: 1, max: n},
    items: {type: matrix, rows: n, columns: {w: {min: 1, max: 500}, v: {min: 0, max: 1e9}}}}}"""
TESTS = """fields: {t: {min: 1, max: 99}, tests: {type: repeat, times: t, total: {n: 500},
    fields: {n: {min: 2, max: 1000}, s: {type: string, length: n}}}}"""
DRAFT = """{lines: json, fields: {
    words_length: {min: 1, max: 50}, groups_of_s_length: {min: 1, max: 9},
    words: {type: list, length: words_length, of: {type: string, length: {min: 1, max: 7}}},
    s: {type: string, length: 2 * groups_of_s_length}}}"""


def scalable(description, allowed=None):
    parameters = ("words", "s") if description is DRAFT else None
    format = read_format(parse_yaml(description, Path("problem.yaml")), parameters)
    return ScalableFormat(format, allowed)


@pytest.mark.parametrize("name", FORMATS)
def test_every_shape_is_valid_and_has_the_sizes_that_it_says(name):
    inputs, random = scalable(FORMATS[name]), Random(1)
    shapes = inputs.shapes()
    for _ in range(30):
        shapes.append(inputs.varied(random.choice(shapes[-5:]), random))
    requests = [
        (shape, {size.name: random.randint(0, 12) for size in inputs.sizes if random.randrange(3)})
        for shape in shapes
    ]
    made = inputs.make(requests)
    assert made == inputs.make(requests)
    assert made.count(None) < len(requests) / 10
    for one in filter(None, made):
        assert inputs.sizes_of(one.input) == one.sizes
    for shape in shapes:
        assert str(inputs.describe(shape))
        assert shape not in inputs.simpler(shape)


@pytest.mark.parametrize(
    ("description", "sizes"),
    [
        (TEXTS, {"len(text)": 10**6, "len(word)": 10**6}),
        (GRAPH, {"n": 1000, "m": 10**5, "max(e)": 99}),
        (KNAPSACK, {"n": 100, "W": 10**5, "k": 100, "max(w)": 500, "max(v)": 10**9}),
        (TESTS, {"n": 500}),
        (DRAFT, {"len(words)": 50, "len(s)": 18, "len(words[i])": 7}),
    ],
)
def test_sizes_have_the_names_and_bounds_of_the_problem(description, sizes):
    assert [(size.name, size.most) for size in scalable(description).sizes] == [*sizes.items()]


@pytest.mark.parametrize(
    ("description", "asked", "expected"),
    [
        (LIST, {"n": 7, "max(a)": 300}, {"n": 7, "max(a)": 300}),
        (GRAPH, {"n": 5, "m": 900}, {"n": 5, "m": 20}),
        (GRAPH, {"n": 50}, {"n": 50, "m": 150}),
        (GRAPH, {"n": 5000, "m": 0}, {"n": 1000, "m": 0}),
        (KNAPSACK, {"n": 10, "k": 40}, {"n": 10, "k": 10, "W": 10**5}),
        (KNAPSACK, {"k": 40}, {"n": 40, "k": 40}),
        (KNAPSACK, {"n": 10}, {"k": 5}),
        (GRID, {"n": 10**4, "m": 10**4}, {"n": 100, "m": 100}),
        (GRID, {"n": 10**4, "m": 4}, {"n": 2500, "m": 4}),
        (TESTS, {"n": 400}, {"n": 400}),
        (DRAFT, {"len(s)": 11, "len(words[i])": 3}, {"len(s)": 10, "len(words[i])": 3}),
    ],
)
def test_sizes_move_to_the_nearest_that_fit(description, asked, expected):
    inputs = scalable(description)
    [made] = inputs.make([(inputs.shapes()[0], asked)])
    assert {name: made.sizes[name] for name in expected} == expected


def naive_search(text, word):
    ends = range(len(text) - len(word))
    if word in text:
        return 0
    return sum(next(i for i, x in enumerate(word) if text[at + i] != x) + 1 for at in ends)


def first_pivot(n, a):
    parts = [[x for x in a[1:] if (x < a[0]) == side] for side in (True, False)]
    return len(a) + sum(first_pivot(n, part) for part in parts if part)


def bellman_ford(n, m, e):
    distances, before, rounds = {1: 0}, None, 0
    while distances != before:
        before, rounds = dict(distances), rounds + 1
        for u, v, w in e:
            if u in distances:
                distances[v] = min(distances.get(v, distances[u] + w), distances[u] + w)
    return rounds * m


def plain_union_find(n, m, e):
    parents, steps = {}, 0
    for u, v in e:
        while u in parents or v in parents:
            u, v, steps = parents.get(u, u), parents.get(v, v), steps + 1
        if u != v:
            parents[u] = v
    return steps


def longest_way(n, m, grid):
    cells = {(y, x): cell for y, row in enumerate(grid) for x, cell in enumerate(row)}
    queue = deque((at, 0) for at in cells if cells[at] == "S")
    while queue:
        (y, x), steps = queue.popleft()
        if (cell := cells.pop((y, x), "X")) == "E":
            return steps
        around = (y + 1, x), (y - 1, x), (y, x + 1), (y, x - 1)
        queue += [(at, steps + 1) for at in around if cell != "X"]
    return 0


@pytest.mark.parametrize(
    ("description", "sizes", "work", "least", "words"),
    [
        (
            TEXTS,
            {"len(text)": 80, "len(word)": 40},
            naive_search,
            40 * 40,
            "`text`: one letter repeated; "
            "`word`: one letter repeated, with a different one at the end",
        ),
        (ORDER, {"n": 60}, first_pivot, 60 * 61 / 2, "`a`: in ascending order"),
        (
            GRAPH,
            {"n": 40, "m": 120},
            bellman_ford,
            40 * 120,
            "`e`: a path, with edges in reverse order",
        ),
        (
            PAIRS,
            {"n": 60, "m": 59},
            plain_union_find,
            58 * 59 / 2,
            "`e`: a star",
        ),
        (GRID, {"n": 13, "m": 13}, longest_way, 13 * 13 / 2, "`grid`: one winding corridor"),
    ],
)
def test_a_known_shape_is_the_worst_case(description, sizes, work, least, words):
    format, inputs = format_of(description), scalable(description)
    shapes = inputs.shapes()
    made = inputs.make([(shape, sizes) for shape in shapes])
    costs = [work(**parse(format, one.input)) for one in made]
    assert costs[0] < least <= max(costs)
    assert str(inputs.describe(shapes[costs.index(max(costs))])) == words


def test_the_typical_shape_is_one_that_require_allows():
    description = LIST + "\nrequire: [a == sorted(a)]"

    def is_sorted(input):
        items = parse(format_of(LIST), input)["a"]
        return items == sorted(items)

    inputs = scalable(description, lambda some: list(map(is_sorted, some)))
    shapes = inputs.shapes()
    made = inputs.make([(shape, {"n": 20}) for shape in shapes])
    by_words = {str(inputs.describe(shape)): one for shape, one in zip(shapes, made, strict=True)}
    assert str(inputs.describe(shapes[0])) == "`a`: in ascending order"
    assert by_words["`a`: in ascending order"] and not by_words["random"]


def test_an_input_with_nothing_to_grow_is_refused():
    format = format_of("fields: {date: {type: string, length: 10}}")
    with pytest.raises(BadInput, match="nothing in the input of day can grow"):
        DescribedInputs("day", format).scaling()


def test_a_large_input_that_was_refused_is_not_drawn_larger():
    asked = []
    inputs = scalable(LIST, lambda made: asked.extend(made) or [False] * len(made))
    for n in 10, 10_000, 100_000, 20:
        assert inputs.make([(inputs.shapes()[0], {"n": n})]) == [None]
    assert [int(one.split()[0]) for one in asked] == [10, 10_000, 20]
