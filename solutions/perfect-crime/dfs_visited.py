"""Depth-first search that enters each state once.

Idea: what can still happen depends on the state (items taken, traces of A, traces of B) and
not on the path to it, so paths that meet are merged.
Invariant: every state in `visited` is reachable with neither thief caught, and is pushed once.
Cost: O(k n m) time and memory: at most 40 * 120 * 120 = 576,000 states, in place of 2^40 paths.
"""


def solve(info: list[list[int]], n: int, m: int) -> int:
    best = n  # Worse than any real answer.
    stack = [(0, 0, 0)]
    visited = set(stack)
    while stack:
        i, a, b = stack.pop()
        if i == len(info):
            best = min(best, a)
            continue
        trace_a, trace_b = info[i]
        for next_a, next_b in (a + trace_a, b), (a, b + trace_b):
            state = (i + 1, next_a, next_b)
            if next_a < n and next_b < m and state not in visited:
                visited.add(state)
                stack.append(state)
    return best if best < n else -1


def main() -> None:
    k, n, m = map(int, input().split())
    info = [list(map(int, input().split())) for _ in range(k)]
    print(solve(info, n, m))


if __name__ == "__main__":
    main()
