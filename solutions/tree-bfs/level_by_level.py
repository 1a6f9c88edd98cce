"""Breadth-first search with no queue.

Idea: the children of one level, taken in order, are the next level.
Invariant: after d rounds, `level` holds the nodes at depth d, from left to right.
Cost: O(n) time and memory.
"""

import sys


def solve(labels: list[str], children: list[list[int]]) -> list[str]:
    order = []
    level = [0]
    while level:
        order += level
        level = [child for node in level for child in children[node]]
    return [labels[node] for node in order]


def main() -> None:
    input()
    labels = input().split()
    children: list[list[int]] = [[] for _ in labels]
    for child, parent in enumerate(sys.stdin.read().split(), start=1):
        children[int(parent) - 1].append(child)  # Nodes count from 0 here.
    print(" ".join(solve(labels, children)))


if __name__ == "__main__":
    main()
