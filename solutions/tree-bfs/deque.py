"""Breadth-first search with a double-ended queue.

Idea: visit the node that has waited longest, and put its children at the back.
Invariant: the queue holds the rest of one level, then the start of the next, in order.
Cost: O(n) time and memory.
"""

import sys
from collections import deque


def solve(labels: list[str], children: list[list[int]]) -> list[str]:
    order = []
    queue = deque([0])
    while queue:
        node = queue.popleft()
        order.append(labels[node])
        queue.extend(children[node])
    return order


def main() -> None:
    input()
    labels = input().split()
    children: list[list[int]] = [[] for _ in labels]
    for child, parent in enumerate(sys.stdin.read().split(), start=1):
        children[int(parent) - 1].append(child)  # Nodes count from 0 here.
    print(" ".join(solve(labels, children)))


if __name__ == "__main__":
    main()
