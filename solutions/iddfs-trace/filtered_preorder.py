"""Walk the tree once, and read every round off that walk.

Idea: a limit removes nodes from the depth-first order, but never reorders the others.
Invariant: a round is the full preorder without the nodes deeper than its limit.
Cost: O(n) time a round. It keeps the whole tree's order, which a real search would not have.
"""

import sys


def solve(labels: list[str], children: list[list[int]], mode: str, target: str) -> list[str]:
    preorder = []

    def walk(node: int, depth: int) -> None:
        preorder.append((labels[node], depth))
        for child in children[node]:
            walk(child, depth + 1)

    walk(0, 0)
    trace = []
    limit = 1
    while True:
        line = f"{limit}:"
        for label, depth in preorder:
            if depth <= limit:
                line += f" {label}"
                if label == target:
                    return [*trace, line, f"found {depth}"]
        trace.append(line)
        if all(depth <= limit for _, depth in preorder):
            return [*trace, "absent"]
        limit = limit + 1 if mode == "step" else limit * 2


def main() -> None:
    _, mode, target = input().split()
    labels = input().split()
    children: list[list[int]] = [[] for _ in labels]
    for child, parent in enumerate(sys.stdin.read().split(), start=1):
        children[int(parent) - 1].append(child)  # Nodes count from 0 here.
    print("\n".join(solve(labels, children, mode, target)))


if __name__ == "__main__":
    main()
