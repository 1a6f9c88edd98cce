"""Breadth-first search with a recursive call for a loop. Crashes on large trees.

Invariant: the queue holds the rest of one level, then the start of the next, in order.
Mistake: no call returns until the queue is empty, so the recursion is n deep however shallow the
tree is. Python keeps a frame for a tail call too, and by default stops at 1,000 of them.
Cost: O(n) time and memory, with n stack frames.
"""

import sys
from collections import deque


def solve(labels: list[str], children: list[list[int]]) -> list[str]:
    order = []
    queue = deque([0])

    def visit_next() -> None:
        if queue:
            node = queue.popleft()
            order.append(labels[node])
            queue.extend(children[node])
            visit_next()

    visit_next()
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
