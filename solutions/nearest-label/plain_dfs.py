"""Depth-first search that stops at its first match. Wrong.

Invariant: no node earlier in depth-first order has the target label.
Mistake: that match is the leftmost, and the nearest may be in a later branch.
Cost: O(n) time; the stack holds only the siblings of one path.
"""

import sys


def solve(labels: list[str], children: list[list[int]], target: str) -> int:
    stack = [(0, 0)]
    while stack:
        node, depth = stack.pop()
        if labels[node] == target:
            return depth
        for child in reversed(children[node]):
            stack.append((child, depth + 1))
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
