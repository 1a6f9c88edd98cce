"""Recursion that remembers its answers.

Idea: A's traces are the thing to minimise, so return them instead of passing them down.
That leaves two arguments, and few enough pairs of them to remember all.
Invariant: fewest(i, b) is the least that A leaves on items i onward, when B has left b < m.
Cost: O(k m) time and memory.
"""

from functools import cache


def solve(info: list[list[int]], n: int, m: int) -> int:
    @cache
    def fewest(i: int, b: int) -> int:
        if i == len(info):
            return 0
        trace_a, trace_b = info[i]
        by_a = trace_a + fewest(i + 1, b)
        if b + trace_b >= m:
            return by_a
        return min(by_a, fewest(i + 1, b + trace_b))

    best = fewest(0, 0)
    return best if best < n else -1


def main() -> None:
    k, n, m = map(int, input().split())
    info = [list(map(int, input().split())) for _ in range(k)]
    print(solve(info, n, m))


if __name__ == "__main__":
    main()
