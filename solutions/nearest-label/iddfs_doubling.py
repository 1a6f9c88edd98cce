"""Iterative deepening with limits 1, 2, 4, 8, and so on. Fewer rounds, but wrong.

Invariant: when a round starts, no node within the last round's limit has the target label.
Mistake: a round adds several levels, and walks them depth first. With limit 4 it can meet a match
at depth 4 before one at depth 3.
Cost: O(n log h) time on a tree of height h.
"""

import sys


def solve(labels: list[str], children: list[list[int]], target: str) -> int:
    limit = 1
    while True:
        cut_off = False
        stack = [(0, 0)]  # Not recursion: a path of 1,000 nodes is too deep for it.
        while stack:
            node, depth = stack.pop()
            if labels[node] == target:
                return depth
            if depth < limit:
                for child in reversed(children[node]):
                    stack.append((child, depth + 1))
            elif children[node]:
                cut_off = True
        if not cut_off:
            return -1
        limit *= 2


def main() -> None:
    _, target = input().split()
    labels = input().split()
    children: list[list[int]] = [[] for _ in labels]
    for child, parent in enumerate(sys.stdin.read().split(), start=1):
        children[int(parent) - 1].append(child)  # Nodes count from 0 here.
    print(solve(labels, children, target))


if __name__ == "__main__":
    main()
