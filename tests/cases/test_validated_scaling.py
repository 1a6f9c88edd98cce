"""Each slow method counts its own steps, and some known shape must raise that count."""

import heapq
import random
import sys

import pytest
from fixtures.validators import ARRAY, MAZES, TESTS, TREE

from judge.analysis.batch.native.status import exit_statuses
from judge.cases.validity import are_valid, rejection
from judge.inputs.choices.record import Site
from judge.inputs.choices.scale.names import names_of
from judge.inputs.choices.scale.reads import reads_of
from judge.inputs.choices.scale.scalable import ChosenScaling
from judge.inputs.choices.scale.sizes import InputSizes
from judge.model.limits import TOOL_LIMITS
from judge.runner.program import Job

GRAPH_AND_TEXTS = """
    int n = inf.readInt(1, 200, "V"); inf.readSpace();
    int m = inf.readInt(0, n * (n - 1) / 2, "E"); inf.readEoln();
    set<pair<int, int>> seen;
    for (int i = 0; i < m; i++) {
        int u = inf.readInt(1, n, "u_i"); inf.readSpace();
        int v = inf.readInt(1, n, "v_i"); inf.readSpace();
        inf.readInt(1, 100000, "w_i"); inf.readEoln();
        ensuref(u != v && seen.insert(minmax(u, v)).second, "not simple");
    }
    inf.readLine("[a-z]{1,1000}", "T");
    inf.readLine("[a-z]{1,1000}", "P");
"""


@pytest.fixture(scope="module")
def graph_and_texts(drawing):
    """It leaves out the real validator, whose build would take longer than all these tests."""
    inputs = drawing(GRAPH_AND_TEXTS)[1]
    chooser = inputs._chooser()
    reads = reads_of(chooser, "", inputs._largest)
    return ChosenScaling(chooser, reads, InputSizes(reads), lambda made: [True] * len(made))


def steps_by_shape(scaling, sizes, steps):
    shapes = scaling.shapes()
    made = scaling.make([(shape, sizes) for shape in shapes])
    return {
        str(scaling.describe(shape)): steps(one.input.decode().splitlines())
        for shape, one in zip(shapes, made, strict=True)
        if one  # a complete graph has no layers
    }


def rows(lines):
    return [[int(word) for word in line.split()] for line in lines]


def naive_matching(lines):
    text, pattern = lines[-2:]
    starts = range(len(text) - len(pattern) + 1)
    differs = (
        (at for at, letter in enumerate(pattern) if text[start + at] != letter) for start in starts
    )
    return sum(next(places, len(pattern)) + 1 for places in differs)


def bellman_ford(lines):
    edges, distance, rounds, before = rows(lines[1:-2]), {1: 0}, 0, None
    while distance != before:
        before, rounds = dict(distance), rounds + 1
        for u, v, w in edges:
            if u in distance:
                distance[v] = min(distance.get(v, 10**9), distance[u] + w)
    return rounds


def dijkstra_with_no_stale_check(lines):
    edges, distance, heap, pops = rows(lines[1:-2]), {1: 0}, [(0, 1)], 0
    while heap:
        at, pops = heapq.heappop(heap)[1], pops + 1
        for u, v, w in edges:
            if u == at and distance[u] + w < distance.get(v, 10**9):
                distance[v] = distance[u] + w
                heapq.heappush(heap, (distance[v], v))
    return pops


def search_that_marks_late(lines):
    edges, queue, marked = rows(lines[1:-2]), [1], set()
    for at in queue:
        marked.add(at)
        queue += [v for u, v, _ in edges if u == at and v not in marked][: 1000 - len(queue)]
    return len(queue)


def union_with_no_balancing(lines):
    parent, steps = {}, 0
    for ends in rows(lines[2:]):
        for side in (0, 1):
            while ends[side] in parent:
                ends[side], steps = parent[ends[side]], steps + 1
        parent[ends[0]] = ends[1]
    return steps


def quicksort(items):
    if not items:
        return 0
    lower = [one for one in items[1:] if one < items[0]]
    return len(items) + quicksort(lower) + quicksort([one for one in items[1:] if one >= items[0]])


@pytest.mark.parametrize(
    ("steps", "sizes", "shape", "least"),
    [
        (naive_matching, {"E": 1, "len(T)": 100, "len(P)": 50}, "`T`, `P`: all `a`", 2500),
        (bellman_ford, {"V": 40, "E": 120}, "other edges lead back", 40),
        (dijkstra_with_no_stale_check, {"V": 25, "E": 300}, "dense start", 250),
        (search_that_marks_late, {"V": 30, "E": 54}, "layers", 1000),
    ],
)
def test_a_known_shape_slows_a_weak_method(graph_and_texts, steps, sizes, shape, least):
    counts = steps_by_shape(graph_and_texts, sizes, steps)
    worst = max(count for words, count in counts.items() if shape in words)
    assert worst >= least > 3 * counts["random"]


def test_an_ordered_list_slows_a_quicksort(drawing):
    scaling = drawing(ARRAY)[1].scaling()
    counts = steps_by_shape(scaling, {"n": 100}, lambda lines: quicksort(rows(lines)[1]))
    assert counts["`a`: in descending order"] == counts["`a`: all equal"] == 5050
    assert counts["random"] < 1000


def test_a_star_slows_a_union_with_no_balancing(drawing):
    counts = steps_by_shape(drawing(TREE)[1].scaling(), {"n": 60}, union_with_no_balancing)
    assert counts["`u`, `v`: a star"] == 58 * 59 // 2 > 3 * counts["random"]


def test_a_corridor_winds_through_a_grid_of_one_test(drawing):
    scaling = drawing(MAZES)[1].scaling()
    assert [(one.name, one.most) for one in scaling.sizes] == [("rows", 100), ("columns", 300)]
    grids = steps_by_shape(scaling, {"rows": 5, "columns": 4}, " ".join)
    expected = "5 4 .... ###. .... .### .... 0 0"
    winding = grids["`row`: a corridor of `.` winding through `#`"]
    assert [got for got, wanted in zip(winding, expected, strict=True) if got != wanted] == ["S"]


def test_each_size_is_named_and_moves_alone_within_what_the_others_allow(graph_and_texts):
    scaling = graph_and_texts
    assert [(one.name, one.kind, one.most) for one in scaling.sizes] == [
        ("V", "count", 200),
        ("E", "count", 19900),
        ("len(T)", "count", 1000),
        ("len(P)", "count", 1000),
        ("max(w)", "value", 100000),
    ]
    sizes = {"V": 20, "E": 100, "len(T)": 7, "len(P)": 900, "max(w)": 5}
    exact, moved = scaling.make([(scaling.shapes()[0], one) for one in (sizes, sizes | {"V": 9})])
    assert exact.sizes == scaling.sizes_of(exact.input) == sizes
    assert moved.sizes == sizes | {"V": 9, "E": 36}
    assert scaling.sizes_of(b"no input\n") is None


@pytest.mark.parametrize("body", [TREE, TESTS, MAZES], ids=["tree", "tests", "mazes"])
def test_varied_shapes_are_valid_and_lead_back_to_the_typical_one(drawing, body):
    judge, inputs = drawing(body)
    scaling, rng = inputs.scaling(), random.Random(1)
    shapes = [typical := scaling.shapes()[0]]
    for _ in range(30):
        shapes.append(scaling.varied(rng.choice(shapes), rng))
    made = scaling.make([(shape, {scaling.sizes[0].name: 12}) for shape in shapes])
    distinct = {one.input for one in made if one}
    assert len(distinct) > 5
    assert not any(rejection(judge, input) for input in distinct)
    assert len({str(scaling.describe(shape)) for shape in shapes}) == len(set(shapes))
    for shape in shapes:
        while simpler := scaling.simpler(shape):
            shape = rng.choice(simpler)
        assert shape == typical


def test_one_run_of_the_real_validator_judges_each_input_by_itself(drawing):
    judge = drawing(ARRAY)[0]
    inputs = [b"2\n1 2\n", b"2\n1\n", b"1\n5\n", b"1\n5\n\n", b"", b"1\n05\n", b"1\n-7\n"]
    assert are_valid(judge, inputs) == [True, False, True, False, False, False, True]
    if sys.platform == "linux":
        job = Job(judge.tool(judge.problem.validators[0]), TOOL_LIMITS)
        assert exit_statuses(judge.runner.pool, job, inputs) == [0, 3, 0, 3, 3, 3, 0]


def test_a_read_with_no_name_takes_that_of_its_variable():
    def site(name, line, role):
        return Site(name, line, "integer", role, 1, 9, (), False, False, False, False)

    source = (
        "int h = inf.readInt(), w = inf.readInt();\ncost[i] = inf.readInt();\nf(inf.readInt());"
    )
    sites = [site("", 1, "size"), site("", 1, "size"), site("the cost", 2, "item")]
    sites += [site("", 3, "size"), site("h[0]", 3, "item")]
    assert names_of(sites, source) == ["h", "w", "cost", "n", "h2"]
