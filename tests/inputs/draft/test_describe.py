import collections
import json
from contextlib import suppress
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from judge.inputs.draft.describe import NoDraft, describe
from judge.inputs.generate.planned import generate
from judge.inputs.parse.parser import InvalidInput, parse
from judge.inputs.shapes import shapes_for
from judge.model.function import Signature
from judge.model.spec.plan import Recipe


def as_case(values):
    return "".join(f"{json.dumps(value)}\n" for value in values).encode()


def drafted(lines, prose="", types=(), **example):
    heading = "Constraints:" if lines.isascii() else "제한사항"
    statement = "\n".join([prose, heading, *lines.split(" | ")])
    return describe(statement, Signature("f", tuple(example), types), [as_case(example.values())])


def allows(description, *values):
    try:
        parse(description.format, as_case(values))
    except InvalidInput:
        return False
    return True


def draws(description):
    for shape in shapes_for(description.format):
        yield list(map(json.loads, generate(Recipe(description.format, shape), 1).splitlines()))


LIST = "1 <= a.length <= 4 | "
EDGES = "2 <= n <= 6 | edges[i] = [u, v] | 0 <= u, v < n | "
# The constraints, an example, an input at their edge, and inputs that each break one of them.
UNDERSTOOD = [
    (
        "1 <= k <= a.length <= 3 | -5 <= a[i] < 5",
        {"a": [1], "k": 1},
        ([-5, 4, 0], 3),
        [([5], 1), ([1], 2), ([1] * 4, 1)],
    ),
    ("1 <= n <= 1.5 * 10^2", {"n": 1}, (150,), [(151,)]),
    ("1 <= x, y <= 2 * 10^2 | x != y", {"x": 1, "y": 2}, (200, 1), [(201, 1), (3, 3)]),
    (
        "n == a.length == b.length | 1 <= n <= 3 | 0 <= a[i], b[i] <= n",
        {"a": [1], "b": [0]},
        ([2, 2], [0, 2]),
        [([1], [1, 1]), ([2], [0])],
    ),
    (
        "2 <= n <= 9 | 1 <= q.length <= 3 | 0 <= q[i][0] < q[i][1] < n",
        {"n": 3, "q": [[0, 1]]},
        (9, [[7, 8]]),
        [(3, [[1, 1]]), (3, [[0, 3]])],
    ),
    (
        "m == g.length | n == g[i].length | 1 <= m, n <= 5 | m * n <= 6 | g[i][j] is 0 or 1.",
        {"g": [[0], [1]]},
        ([[0, 1, 0]] * 2,),
        [([[0] * 4] * 2,), ([[2]],)],
    ),
    (
        "2 <= s.length <= 4 | s.length is even. | s consists of lowercase English letters and '?'.",
        {"s": "ab"},
        ("z?z?",),
        [("abc",), ("aB",)],
    ),
    (LIST + "a[i] is either '0' or '1'.", {"a": ["0"]}, (["1", "0"],), [([1],), (["2"],)]),
    (
        LIST + "0 <= a[i] <= 9 | a is sorted in strictly increasing order.",
        {"a": [1]},
        ([0, 9],),
        [([1, 1],), ([2, 1],)],
    ),
    (LIST + "0 <= a[i] <= 9 | All the values of a are unique.", {"a": [1]}, ([9, 0],), [([1, 1],)]),
    (
        LIST + "a is a permutation of the integers from 1 to a.length.",
        {"a": [2, 1]},
        ([3, 1, 2],),
        [([1, 3],), ([1, 1],)],
    ),
    (
        LIST + "1 <= a[i].length <= 3 | 1 <= a[i][j] <= 9 | sum(a[i].length) <= 5",
        {"a": [[1], [2, 3]]},
        ([[9, 9, 9], [1, 1]],),
        [([[]],), ([[1] * 3] * 2,)],
    ),
    (
        LIST + "0 <= a[i].length <= 3 | a[i] consists of digits and spaces.",
        {"a": ["1", "22"]},
        (["", "1 2", ""],),
        [(["a"],)],
    ),
    (
        EDGES + "edges.length == n - 1 | edges represents a valid tree.",
        {"n": 2, "edges": [[0, 1]]},
        (3, [[2, 0], [1, 2]]),
        [(3, [[0, 1], [1, 0]])],
    ),
    (
        EDGES + "0 <= edges.length <= 9 | u != v | There are no repeated edges.",
        {"n": 2, "edges": [[0, 1]]},
        (2, []),
        [(2, [[1, 1]]), (2, [[0, 1]] * 2)],
    ),
    (
        "p.length == 2 | 0 <= p[0] <= 3 | 5 <= p[1] <= 6",
        {"p": [0, 5]},
        ([3, 6],),
        [([5, 5],), ([0, 5, 5],)],
    ),
    ("n은 2 이상 100,000 이하인 자연수입니다.", {"n": 5}, (100_000,), [(1,), (100_001,)]),
    ("가로의 길이 n은 1만 이하의 자연수 입니다.", {"n": 5}, (10_000,), [(0,), (10_001,)]),
    ("n은 자연수입니다. | 0 ≤ n < 10", {"n": 5}, (0,), [(10,)]),
    (
        "s는 길이 1 이상 3 이하인 문자열입니다. | s는 알파벳 소문자로만 이루어져 있습니다.",
        {"s": "a"},
        ("xyz",),
        [("",), ("A",)],
    ),
    (
        "a와 b의 길이는 1 이상 2 이하입니다. | a와 b의 원소는 0 또는 7입니다.",
        {"a": [0], "b": [7]},
        ([7, 0], [0]),
        [([3], [0]), ([0] * 3, [0])],
    ),
    (
        "1 ≤ a의 길이 ≤ 3 | 1 ≤ a의 원소 ≤ 9 | 중복된 원소는 없습니다.",
        {"a": [1]},
        ([9, 1, 2],),
        [([1, 1],)],
    ),
    ('hand는 "left" 또는 "right" 입니다.', {"hand": "left"}, ("right",), [("lift",)]),
    (
        "1 ≤ a의 길이 ≤ 4 | a[i]는 [처음 무게, 나중 무게] 형태입니다. | 1 ≤ 무게 ≤ 3",
        {"a": [[1, 2]]},
        ([[3, 3]],),
        [([[1, 4]],), ([[0, 1]],)],
    ),
]


@pytest.mark.parametrize(("lines", "example", "edge", "broken"), UNDERSTOOD)
def test_constraints_become_exactly_their_bounds(lines, example, edge, broken):
    description = drafted(lines, **example)
    assert (description.format.unchecked, description.guesses) == ((), ())
    assert allows(description, *edge)
    assert [one for one in broken if allows(description, *one)] == []
    assert all(allows(description, *values) for values in draws(description))


@pytest.mark.parametrize(
    ("bound", "most", "remark"),
    [
        ("105", 10**5, "Read 105 as 10^5"),
        ("2 * 104", 20_000, "Read 104 as 10^4"),
        ("231 - 1", 2**31 - 1, "Read 231 as 2^31"),
        ("250", 250, "It may be 2^50"),
        ("1000", 1000, ""),
        ("10⁵", 10**5, ""),
        ("105 | 1 <= n <= 10^3", 105, ""),
    ],
)
def test_a_flattened_power_is_restored_and_remarked_on(bound, most, remark):
    statement = f"Constraints:\n1 <= n <= {bound}".replace(" | ", "\n")
    description = describe(statement, Signature("f", ("n",)), [b"1\n"])
    assert allows(description, most) and not allows(description, most + 1)
    assert remark in "".join(map(str, description.remarks)) and bool(remark) == bool(
        description.remarks
    )


@pytest.mark.parametrize(
    "line",
    [
        "a[i] is a Fibonacci number.",
        "a is not sorted in ascending order.",
        "If k is odd, a is sorted in ascending order.",
        "a[0] == 2 if a has one item",
        "a[i] <= b[i]",
        "5 <= k <= 9",  # the example breaks it
    ],
)
def test_a_line_that_is_not_held_is_kept_in_words(line):
    lines = f"1 <= a.length, b.length, k <= 4 | 0 <= a[i], b[i] <= 9 | {line}"
    description = drafted(lines, a=[2, 3], b=[5, 5], k=1)
    assert description.format.unchecked == (line,)
    assert allows(description, [2, 3], [5, 5], 1)


def test_the_prose_adds_what_the_constraints_leave_out():
    prose = "You are given a sorted array of distinct integers a of length n."
    description = drafted("1 <= n <= 3 | 0 <= a[i] <= 9", prose, a=[1, 2])
    assert allows(description, [0, 5, 9])
    assert not any(allows(description, a) for a in ([2, 1], [1, 1], [1, 2, 3, 4]))


def test_what_the_prose_says_of_three_lists_holds_for_each():
    prose = "Given three integer arrays a, b and c sorted in strictly increasing order, return 0."
    lines = "1 <= a.length, b.length, c.length <= 3 | 0 <= a[i], b[i], c[i] <= 9"
    description = drafted(lines, prose, a=[1], b=[2], c=[3])
    assert allows(description, [1, 2], [1, 2], [1, 2])
    for lists in permutations([[2, 1], [1], [2]]):
        assert not allows(description, *lists)


@pytest.mark.parametrize(
    "prose",
    [
        "Find the value that appears twice, and the one that it replaced.",
        "All the values in a have the same parity, except one.",
        "There is exactly one value in the array that is greater than its neighbours.",
    ],
)
def test_a_task_about_one_item_doubts_inputs_that_may_lack_it(prose):
    description = drafted(LIST + "0 <= a[i] <= 9", prose, a=[1, 1, 2])
    assert description.doubts == (prose,)


def test_a_single_among_repeated_values_is_required_from_the_prose():
    prose = "Given an array a where every value appears three times except for one."
    description = drafted(LIST + "0 <= a[i] <= 9", prose, a=[1, 1, 2, 1])
    [requirement] = description.format.require
    assert not description.doubts
    holds = [eval(requirement, {"collections": collections, "a": a}) for a in ([5], [5, 5, 6])]
    assert holds == [True, False]


def test_lists_that_the_prose_says_are_equally_long_share_a_length():
    prose = "길이가 같은 정수 배열 a와 b를 받습니다."
    lines = "1 ≤ a의 길이 ( = n) ≤ 3 | 0 ≤ a[i], b[i] ≤ 9"
    description = drafted(lines, prose, a=[1, 2], b=[3, 4])
    assert not description.doubts and allows(description, [1, 2, 3], [4, 5, 6])
    assert not allows(description, [1, 2], [3])


def test_a_number_of_nodes_needs_no_owner():
    lines = "Number of nodes will not exceed 4. | 0 <= Node.val <= 1"
    description = drafted(lines, types=("ListNode",), head=[1])
    assert allows(description, [1] * 4) and not allows(description, [1] * 5)


def test_a_search_tree_is_drawn_as_one():
    lines = "The number of nodes in the tree is in the range [0, 9]. | 1 <= Node.val <= 20"
    prose = "Given the root of a binary search tree, return its height."
    description = drafted(lines, prose, ("TreeNode",), root=[2, None, 3])
    assert allows(description, []) and allows(description, [5, 1, 9, None, 3])
    assert not allows(description, [5, 1, 9, None, 6])


def test_what_is_not_stated_comes_from_the_examples_and_is_said():
    description = drafted("1 <= a.length <= 5", a=[3, 8])
    assert set(map(str, description.guesses)) == {
        "lower bound of a[i] (3)",
        "upper bound of a[i] (8)",
    }


def test_sizes_that_no_input_could_hold_are_capped_and_said():
    description = drafted("1 <= g.length, g[i].length <= 10^5 | 0 <= g[i][j] <= 1", g=[[0], [1]])
    assert "capped" in str(description.remarks[0])


def test_values_of_no_known_type_get_no_draft():
    with pytest.raises(NoDraft, match="three deep"):
        drafted("1 <= a.length <= 5", a=[[[1]]])


WORDS = "a a[i] a[0] a.length s s[i] k n 0 1 5 10^99 <= < == != , - * / ^ ( ) sum( min( is unique "
WORDS += "sorted even consists of 'x' or 는 의 길이 원소 이상 이하 자연수 |"


@settings(max_examples=300)
@given(st.lists(st.sampled_from(WORDS.split()), max_size=14).map(" ".join))
def test_whatever_the_constraints_say_the_example_passes(lines):
    with suppress(NoDraft):
        assert allows(drafted(lines, a=[1, 5], s="xy", k=2), [1, 5], "xy", 2)
