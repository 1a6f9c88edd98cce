"""One vocabulary of topics, whichever site's or language's name a problem's tag has."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache

from msgspec import Struct

from judge.model.wording import tr

# Each row has the English name, the Korean name, and other spellings: solved.ac's keys, LeetCode's
# tags, Programmers' categories and the words that people type. A spelling may be in several rows.
_TABLE = """
implementation | 구현
simulation | 시뮬레이션
case work | 많은 조건 분기
ad hoc | 애드 혹 | brainteaser
constructive | 해 구성하기 | 구성적
brute force | 브루트포스 알고리즘 | bruteforcing, enumeration, 브루트포스, 완전 탐색, 완탐
backtracking | 백트래킹
recursion | 재귀 | 재귀 함수
divide and conquer | 분할 정복
greedy | 그리디 알고리즘 | 그리디, 탐욕법
sorting | 정렬 | sort, merge sort, counting sort, bucket sort, radix sort
binary search | 이분 탐색 | 이진 탐색
parametric search | 매개 변수 탐색 | 파라메트릭 서치
two pointers | 두 포인터 | two pointer, 투 포인터
sliding window | 슬라이딩 윈도우
prefix sum | 누적 합 | 구간 합
sweeping | 스위핑 | line sweep, sweep line
coordinate compression | 값 / 좌표 압축 | 좌표 압축
meet in the middle | 중간에서 만나기 | mitm
bitmask | 비트마스킹 | bit manipulation, 비트마스크, 비트 연산
DP | 다이나믹 프로그래밍 | dynamic programming, memoization, 동적 계획법, 동적 프로그래밍, 디피
knapsack | 배낭 문제 | 배낭, 냅색
LIS | 가장 긴 증가하는 부분 수열 문제 | 가장 긴 증가하는 부분 수열, longest increasing subsequence
LCS | 최장 공통 부분 수열 문제 | 최장 공통 부분 수열, longest common subsequence
tree DP | 트리에서의 다이나믹 프로그래밍 | dp tree, dynamic programming on trees, 트리 디피, 트리 DP
bitmask DP | 비트필드를 이용한 다이나믹 프로그래밍 | dp bitfield, 비트 DP
traceback | 역추적
graphs | 그래프 이론 | graph, graph theory, 그래프
graph traversal | 그래프 탐색 | DFS/BFS
BFS | 너비 우선 탐색 | breadth-first search, 넓이 우선 탐색, DFS/BFS
DFS | 깊이 우선 탐색 | depth-first search, DFS/BFS
0-1 BFS | 0-1 너비 우선 탐색
grid | 격자 그래프 | grid graph, matrix, 격자
flood fill | 플러드 필
shortest path | 최단 경로 | 최단 거리
Dijkstra | 데이크스트라 | 다익스트라
Floyd-Warshall | 플로이드-워셜 | floyd, 플로이드, 플로이드 와샬
Bellman-Ford | 벨만-포드
topological sort | 위상 정렬 | topological sorting
DAG | 방향 비순환 그래프
MST | 최소 스패닝 트리 | minimum spanning tree, 최소 신장 트리
SCC | 강한 연결 요소 | strongly connected component
maximum flow | 최대 유량 | flow, 네트워크 플로우
bipartite matching | 이분 매칭
trees | 트리 | tree, binary tree, binary search tree, 이진 트리
LCA | 최소 공통 조상 | lowest common ancestor
data structures | 자료 구조 | data structure
arrays | 배열 | array
stack | 스택 | monotonic stack, 스택/큐
queue | 큐 | monotonic queue, 스택/큐
deque | 덱
linked list | 연결 리스트 | doubly-linked list
heap | 우선순위 큐 | priority queue, 힙
sets and maps | 집합과 맵 | set, map
hash table | 해시를 사용한 집합과 맵 | hash set, hash map, hash, 해시
ordered set | 트리를 사용한 집합과 맵 | tree set
union-find | 분리 집합 | disjoint set, dsu, 유니온 파인드
segment tree | 세그먼트 트리 | segtree, binary indexed tree, fenwick tree, 펜윅 트리
strings | 문자열 | string
parsing | 파싱
string matching | 문자열 매칭 | kmp
hashing | 해싱 | hash function, rolling hash
trie | 트라이
math | 수학 | maths, mathematics
arithmetic | 사칙연산
number theory | 정수론
primes | 소수 판정 | primality test, prime, 소수
sieve | 에라토스테네스의 체
GCD | 유클리드 호제법 | euclidean, 최대공약수
big integers | 임의 정밀도 / 큰 수 연산 | arbitrary precision, 큰 수
fast power | 분할 정복을 이용한 거듭제곱 | exponentiation by squaring
combinatorics | 조합론
probability | 확률론 | probability and statistics, 확률
geometry | 기하학 | 기하
convex hull | 볼록 껍질
game theory | 게임 이론
interactive | 인터랙티브
"""
_BROAD = ("implementation", "graphs", "graph traversal", "data structures", "arrays", "math")
_MEANS_NONE = ("", "없음", "분류없음", "empty")  # what BaekjoonHub saves in place of tags


class Tag(Struct, frozen=True, cache_hash=True):
    """A tag that is not in the table has its own text as both names."""

    english: str
    korean: str
    is_known: bool = False

    @property
    def name(self) -> str:
        """Returns its name in the language in force."""
        return self.korean if tr("en") == "ko" else self.english

    @property
    def is_broad(self) -> bool:
        """Whether the sites give it to a problem beside a narrower tag."""
        return self.english in _BROAD


def tags_of(spelled: Iterable[str]) -> tuple[Tag, ...]:
    """Returns the tags that the texts stand for, each once."""
    return tuple(dict.fromkeys(tag for text in spelled for tag in _tags_in(text)))


def known_tags(text: str) -> tuple[Tag, ...]:
    return next(filter(None, map(_by_spelling().get, spellings_in(text))), ())


def known_spellings() -> list[str]:
    return [name for row in _rows() for name in row]


def spellings_in(text: str) -> list[str]:
    """Returns the whole text, and both parts of one like `너비 우선 탐색(bfs)`, each squeezed."""
    both = re.fullmatch(r"([^(]+)\((.+)\)\s*", unicodedata.normalize("NFKC", text))
    return [squeezed(one) for one in (text, *(both.groups() if both else ()))]


def squeezed(text: str) -> str:
    """Drops what people spell in different ways: letter case, spaces and joining marks."""
    return re.sub(r"[\s_.\u2013\u2014-]", "", unicodedata.normalize("NFKC", text).casefold())


@cache
def _tags_in(text: str) -> tuple[Tag, ...]:
    if squeezed(text) in _MEANS_NONE:
        return ()
    own = unicodedata.normalize("NFC", text).strip()
    # Programmers writes a path, such as `코딩테스트 연습 > 해시`. Lists are numbered, as `DP 2`.
    return known_tags(re.sub(r".*>|(?<=\D)[12]$", "", own)) or (Tag(own, own),)


@cache
def _by_spelling() -> dict[str, tuple[Tag, ...]]:
    found: dict[str, tuple[Tag, ...]] = {}
    for row in _rows():
        for spelling in set(map(squeezed, row)):
            found[spelling] = (*found.get(spelling, ()), Tag(row[0], row[1], is_known=True))
    return found


def _rows() -> list[list[str]]:
    return [re.split(r" \| |, ", line) for line in _TABLE.strip().splitlines()]
