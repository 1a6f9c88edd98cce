"""Walk the tree again for each limit, keeping the nodes still to visit on a stack.

Idea: a round that cuts off no child has seen the whole tree, so a deeper one finds nothing new.
Invariant: the stack holds unvisited nodes within the limit, the next in depth-first order on top.
Cost: O(n) time a round; up to n rounds by `step`, and about log n by `double`.
"""

import sys


def solve(labels: list[str], children: list[list[int]], mode: str, target: str) -> list[str]:
    trace = []
    limit = 1
    while True:
        visited = []
        cut_off = False
        stack = [(0, 0)]
        while stack:
            node, depth = stack.pop()
            visited.append(labels[node])
            if labels[node] == target:
                return [*trace, f"{limit}: {' '.join(visited)}", f"found {depth}"]
            if depth < limit:
                stack.extend((child, depth + 1) for child in reversed(children[node]))
            elif children[node]:
                cut_off = True
        trace.append(f"{limit}: {' '.join(visited)}")
        if not cut_off:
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
