"""Breadth-first search with a list for a queue. Accepted here, but quadratic on wide trees.

Invariant: the queue holds the rest of one level, then the start of the next, in order.
Mistake: pop(0) shifts every other item of the list. That happens in C, so it looks free until
the queue is long. `judge scale tree-bfs` shows it.
Cost: O(n w) time on a tree of width w, so O(n^2) on a star; O(n) memory.
"""

import sys


def solve(labels: list[str], children: list[list[int]]) -> list[str]:
    order = []
    queue = [0]
    while queue:
        node = queue.pop(0)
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
