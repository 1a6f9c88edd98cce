"""Tags and levels mean the same, whichever site or person spelled them."""

# ruff: noqa: RUF001
import unicodedata

import pytest

from judge.model.levels import known_levels, level_of
from judge.model.tags import tags_of


@pytest.mark.parametrize(
    ("spelled", "names"),
    [
        (["bfs", "너비 우선 탐색", "너비 우선 탐색(bfs)", "Breadth-First Search"], ["BFS"]),
        ([unicodedata.normalize("NFD", "너비우선탐색")], ["BFS"]),
        (["깊이／너비\u2005우선\u2005탐색（DFS／BFS）"], ["graph traversal", "BFS", "DFS"]),
        (["코딩테스트\u2005연습 > 스택／큐"], ["stack", "queue"]),
        (["탐욕법（Greedy）", "그리디 알고리즘"], ["greedy"]),
        (["힙（Heap）", "Heap (Priority Queue)", "우선순위 큐"], ["heap"]),
        (["dynamic_programming_1", "동적계획법 2", "다이나믹 프로그래밍(dp)"], ["DP"]),
        (["플로이드–워셜", "floyd_warshall", "0-1 너비 우선 탐색"], ["Floyd-Warshall", "0-1 BFS"]),
        (["분류 없음", " "], []),
        (["week 1", "<b>C++</b>", "Winter(2019)"], ["week 1", "<b>C++</b>", "Winter(2019)"]),
    ],
)
def test_what_tags_stand_for(spelled, names):
    assert [tag.english for tag in tags_of(spelled)] == names


@pytest.mark.parametrize(
    ("texts", "names"),
    [
        (["Silver I", "silver 1", "s1", "S1", "실버 1", "실1", "실버 I", "Silver-1"], ["Silver I"]),
        (["level 2", "Lv.2", "Lv. 2", "레벨2", "2"], ["Level 2"]),
        (["medium", "보통"], ["Medium"]),
        (["s1..g4", "g4-s1", "실버 1 ~ 골드 4"], ["Silver I", "Gold V", "Gold IV"]),
        (["..b4"], ["Bronze V", "Bronze IV"]),
        (["medium..", "medium-hard"], ["Medium", "Hard"]),
        (["lv1-2", "1..2"], ["Level 1", "Level 2"]),
        (["s6", "s", "실", "level 9", "easy..gold", "..", "s1..x", ""], []),
    ],
)
def test_what_levels_a_text_names(texts, names):
    for text in texts:
        assert {level.english for level in known_levels(text)} == set(names), text


def test_a_tier_names_its_five_levels_and_itself():
    assert known_levels("실버") == known_levels("SILVER") == known_levels("s5..s1")
    assert len(known_levels("silver")) == 6 and level_of("silver") in known_levels("silver")


def test_the_levels_of_all_sites_have_one_order():
    names = ["Bronze V", "level 0", "easy", "Silver", "Lv.2", "Medium", "Gold V", "Hard", "Ruby I"]
    ranks = [level_of(name).rank for name in names]
    assert ranks == sorted(set(ranks))
    assert (level_of("Unrated").name, level_of("Unrated").rank) == ("Unrated", None)
