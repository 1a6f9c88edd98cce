"""Filters, order and suggestions, over problems of several sites."""

import time
from types import SimpleNamespace

import pytest

from judge.features.choosing.listed import Listed
from judge.features.choosing.query import Query, found_by
from judge.features.choosing.suggest import Practice, suggest
from judge.model.errors import BadInput
from judge.model.submission import ProblemStatus
from judge.model.verdict import Verdict
from judge.storage.archives.registry import Archive
from judge.storage.index import Entry

ARCHIVE = Archive("a", "/a", False, 0, ("boj",))


def problem(id, level="", *tags, title="", **others):
    others = {"has_statement": True} | others
    id = f"boj/{id}" if isinstance(id, int) else id
    return Listed(Entry(id, title, "", tags=tags, level=level, **others), ARCHIVE)


def practice(solved=(), failed_days_ago=None):
    tries = dict.fromkeys(solved, (Verdict.AC, 9))
    tries |= {id: (Verdict.WA, days) for id, days in (failed_days_ago or {}).items()}
    statuses, latest = {}, {}
    for number, (verdict, days) in tries.items():
        id, at = f"boj/{number}", time.time() - days * 24 * 3600
        statuses[id] = ProblemStatus(1, verdict is Verdict.AC, None, None)
        latest[id] = SimpleNamespace(location=id, verdict=verdict, handed_in_at=at)
    return Practice(statuses, latest)


MIXED = [
    problem(2, "Gold V", "너비 우선 탐색", "그래프 이론", lists=(("graph_traversal", 1),)),
    problem(4, "Silver I", "너비 우선 탐색(bfs)", lists=(("graph_traversal", 2),)),
    problem(6, "Silver III", "이분 탐색", has_statement=False),
    problem(8, "Bronze II", "2021 KAKAO", has_reference=False, has_answers=False),
    problem(10, title="DFS와 BFS 1", has_statement=False),
    problem("leetcode/x", "Medium", "Breadth-First Search", "Binary Search"),
    problem("programmers/12", "level 2", "완전탐색"),
]


@pytest.mark.parametrize(
    ("query", "numbers"),
    [
        (Query(), "12 4 x 2 6 10 8"),
        (Query(text="bfs"), "4 x 2 10"),
        (Query(text="너비 우선 탐색 실버"), "4"),
        (Query(text="binary search medium"), "x"),
        (Query(text="silver 1"), "4"),
        (Query(text="Lv.2"), "12"),
        (Query(text="2"), "2"),
        (Query(text="10"), "10"),
        (Query(tags=("BFS",)), "4 x 2"),
        (Query(tags=("bfs", "그래프")), "2"),
        (Query(tags=("너비",)), "4 x 2"),
        (Query(tags=("kakao",)), "8"),
        (Query(tags=("trie",)), ""),
        (Query(levels=("실버", "medium")), "4 x 6"),
        (Query(levels=("s1..",)), "4 2"),
        (Query(in_list="graph_traversal"), "2 4"),
        (Query(in_list="그래프 탐색", sort="level"), "4 2"),
        (Query(state="solved"), "4"),
        (Query(state="unsolved", tags=("bfs",)), "x 2"),
        (Query(sort="level"), "8 6 12 4 x 2 10"),
        (Query(sort="hardest"), "2 4 x 12 6 8 10"),
        (Query(sort="number"), "2 4 6 8 10 x 12"),
        (Query(sort="state"), "2 12 x 6 10 8 4"),
        (Query(sort="tag"), "8 4 x 2 6 12 10"),
    ],
)
def test_what_a_query_finds_and_in_what_order(query, numbers):
    found = found_by(query, MIXED, practice([4], {2: 0}).statuses)
    assert [one.number for one in found] == numbers.split()


@pytest.mark.parametrize(
    ("query", "advice"),
    [
        (Query(tags=("gredy",)), "Did you mean 'greedy'?"),
        (Query(tags=("zzzz",)), "judge list --tags"),
        (Query(levels=("sliver",)), "Did you mean 'Silver'?"),
        (Query(levels=("easy..gold",)), "a range like"),
        (Query(in_list="graph_travresal"), "Did you mean 'graph_traversal'?"),
    ],
)
def test_a_slip_gets_advice(query, advice):
    with pytest.raises(BadInput) as refusal:
        found_by(query, MIXED, {})
    assert advice in str(refusal.value)


def suggested(problems, done, is_allowed=lambda one: True, **query):
    found = suggest(problems, done, Query(**query), is_allowed)
    return {one.problem.number: str(one.why) for one in found}


def test_a_failure_is_due_after_a_day_and_two_are_enough():
    problems = [problem(number) for number in range(1, 10)]
    found = suggested(problems, practice([5], {1: 0.5, 2: 1.5, 3: 8, 4: 3}))
    assert list(found) == ["3", "4", "6", "7", "8"]
    assert "WA 8 days ago" in found["3"]
    assert suggested(problems[:1], practice([], {1: 0})) == {"1": "Your last try got WA."}


def test_it_goes_on_with_the_list_that_was_worked_on_last():
    problems = [
        problem(10 * tens + place, lists=((name, -place),))
        for tens, name in enumerate(["a", "b"], 1)
        for place in range(4)
    ]
    found = suggested(problems, practice([13, 23], {22: 0}))
    assert next(iter(found.items())) == (
        "21",
        "It comes next in the list b, where you have solved 1 of 4.",
    )
    assert list(suggested(problems, practice([13]), in_list="a")) == ["12", "11", "10"]


def test_a_weak_topic_comes_first_at_the_level_of_the_third_hardest_solved():
    levels = ["Bronze V", "Silver II", "Silver I", "Ruby I"]
    problems = [
        *(problem(number, level, "math") for number, level in enumerate(levels[1:], 1)),
        problem(4, "Silver II", "greedy"),
        *(problem(10 + number, level, "math") for number, level in enumerate(levels)),
        *(problem(20 + number, level, "greedy") for number, level in enumerate(levels)),
    ]
    found = suggested(problems, practice([1, 2, 3], {4: 0}))
    assert list(found)[:2] == ["21", "12"]
    assert "greedy, where you have solved 0 of the 1 that you tried" in found["21"]
    assert next(iter(suggested(problems, Practice()))) in ("10", "20")


def test_only_what_can_be_judged_is_suggested_and_what_can_be_read_comes_first():
    found = suggested(MIXED, Practice(), lambda one: one.number != "4")
    assert set(list(found)[:3]) == {"2", "12", "x"} and set(list(found)[3:]) == {"6", "10"}


def test_the_bundled_problems_alone_give_suggestions_until_they_are_solved(judge, own_archives):
    first = judge("next", "--json", "--lang", "ko").json["problems"]
    assert len(first) == 5 and first[0]["level"] == "easy"
    assert all(one["why"].isascii() for one in first)
    assert "hanoi-count" in judge("next", "--tag", "재귀").stdout
    judge("submit", "hanoi-count", "closed_form.py")
    assert "hanoi-count" not in judge("next", "--tag", "재귀").stdout
    [tally] = (one for one in judge("list", "--tags", "--json").json["tags"] if one["tag"] == "DP")
    assert tally == {"tag": "DP", "problems": 2, "solved": 1, "tried": 0}


def test_what_the_workspace_adds_to_an_archive_is_listed(archive, added, judge, write):
    archive({"correct_a.py": None}, "boj/1002")
    archive({"metadata.yaml": "title: x\nisSpecialJudge: true"}, "boj/1004")
    added()
    write(
        {
            "problems/boj/1004/statement.md": "Print any.",
            "problems/boj/1000/problem.yaml": 'tags: ["\\e[2J", 정렬]\nlevel: s1',
        }
    )
    found = judge("list", "boj", "--json").json["problems"]
    assert [(one["problem"], one["has_statement"], one["has_reference"]) for one in found] == [
        ("boj/1000", False, True),
        ("boj/1002", False, False),
        ("boj/1004", True, True),
    ]
    shown = judge("list", "--tag", "sort", "--level", "실버", "--unsolved").stdout
    assert "Silver I" in shown and "␛[2J" in shown and "1004" not in shown
    write({"problems/boj/1004/problem.yaml": "tags: [sort]"})
    found = judge("next", "--tag", "sort", "--json").json["problems"]
    assert [one["problem"] for one in found] == ["boj/1000"]  # the other has no checker


def test_a_long_list_fits_80_columns_and_keeps_ids_whole(judge, write):
    spec = f"title: {'아주 긴 제목 ' * 9}\ntags: [bfs, dfs, dp, 위상 정렬]\nlevel: Platinum III"
    slugs = [f"p{number}" for number in range(44)] + ["a-" * 30 + "z"]
    write({f"problems/{slug}/problem.yaml": spec for slug in slugs})
    lines = judge("list", "--level", "p3", env={"COLUMNS": "80"}).stdout.splitlines()
    assert max(len(line.encode("cp949")) for line in lines) < 80
    assert slugs[-1] in lines and any(line.startswith("and 5 more.") for line in lines)
    assert "p43" in judge("list", "--level", "p3", "--all").stdout
