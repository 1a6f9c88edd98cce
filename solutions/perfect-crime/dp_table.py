"""A knapsack table, filled an item at a time.

Idea: B can afford m - 1 traces. Spend them on the items that spare A the most.
Invariant: fewest[i][b] is the least that A leaves on the first i items, if B may leave up to b.
Cost: O(k m) time and memory.
"""


def solve(info: list[list[int]], n: int, m: int) -> int:
    fewest = [[0] * m for _ in range(len(info) + 1)]
    for i, (trace_a, trace_b) in enumerate(info):
        for b in range(m):
            by_a = fewest[i][b] + trace_a
            if b >= trace_b:
                fewest[i + 1][b] = min(by_a, fewest[i][b - trace_b])
            else:
                fewest[i + 1][b] = by_a
    best = fewest[-1][m - 1]
    return best if best < n else -1


def main() -> None:
    k, n, m = map(int, input().split())
    info = [list(map(int, input().split())) for _ in range(k)]
    print(solve(info, n, m))


if __name__ == "__main__":
    main()
