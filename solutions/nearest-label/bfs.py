"""Breadth-first search: the first match is the nearest.

Idea: nodes leave the queue in order of depth.
Invariant: no node shallower than the front of the queue has the target label.
Cost: O(n) time; the queue grows to the width of the tree.
"""

import sys
from collections import deque


def solve(labels: list[str], children: list[list[int]], target: str) -> int:
    queue = deque([(0, 0)])
    while queue:
        node, depth = queue.popleft()
        if labels[node] == target:
            return depth
        for child in children[node]:
            queue.append((child, depth + 1))
    return -1


def main() -> None:
    _, target = input().split()
    labels = input().split()
    children: list[list[int]] = [[] for _ in labels]
    for child, parent in enumerate(sys.stdin.read().split(), start=1):
        children[int(parent) - 1].append(child)  # Nodes count from 0 here.
    print(solve(labels, children, target))


if __name__ == "__main__":
    main()
