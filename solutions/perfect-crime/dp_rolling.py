"""The knapsack table, kept in a single row.

Idea: a row of the table reads only the row before it, and only at or left of its own column.
Going from right to left, it can overwrite that row.
Invariant: spared[b] is the most traces that B can spare A on the items so far, leaving up to b.
Cost: O(k m) time, O(m) memory.
"""


def solve(info: list[list[int]], n: int, m: int) -> int:
    spared = [0] * m
    for trace_a, trace_b in info:
        for b in reversed(range(trace_b, m)):  # Left to right, B would take the item twice.
            spared[b] = max(spared[b], spared[b - trace_b] + trace_a)
    best = sum(trace_a for trace_a, _ in info) - spared[m - 1]
    return best if best < n else -1


def main() -> None:
    k, n, m = map(int, input().split())
    info = [list(map(int, input().split())) for _ in range(k)]
    print(solve(info, n, m))


if __name__ == "__main__":
    main()
