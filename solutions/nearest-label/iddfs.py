"""Iterative deepening: depth-first search to depth 0, then 1, then 2, and so on.

Idea: a round adds one level, so the first match it meets is on that level.
Invariant: when a round starts, no node shallower than its limit has the target label.
Cost: O(n h) time on a tree of height h, or O(n) if each level is twice the size of the last.
The stack holds only the siblings of one path.
"""

import sys


def solve(labels: list[str], children: list[list[int]], target: str) -> int:
    limit = 0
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
        limit += 1


def main() -> None:
    _, target = input().split()
    labels = input().split()
    children: list[list[int]] = [[] for _ in labels]
    for child, parent in enumerate(sys.stdin.read().split(), start=1):
        children[int(parent) - 1].append(child)  # Nodes count from 0 here.
    print(solve(labels, children, target))


if __name__ == "__main__":
    main()
