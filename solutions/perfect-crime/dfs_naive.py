"""Try both thieves for every item. Right, but too slow.

Invariant: search(i, a, b) is the best total for A, given that the first i items have left
a traces of A and b of B.
Mistake: it forgets where it has been. With items (1, 2) and (1, 2), both "A then B" and
"B then A" reach (2, 1, 2), and everything below that state is searched twice.
Cost: O(2^k) time when n and m are too large to prune anything, O(k) memory.
"""


def solve(info: list[list[int]], n: int, m: int) -> int:
    k = len(info)

    def search(i: int, a: int, b: int) -> int:
        if a >= n or b >= m:
            return n  # Caught: worse than any real answer.
        if i == k:
            return a
        trace_a, trace_b = info[i]
        by_a = search(i + 1, a + trace_a, b)
        by_b = search(i + 1, a, b + trace_b)
        return by_a if by_a < by_b else by_b

    best = search(0, 0, 0)
    return best if best < n else -1


def main() -> None:
    k, n, m = map(int, input().split())
    info = [list(map(int, input().split())) for _ in range(k)]
    print(solve(info, n, m))


if __name__ == "__main__":
    main()
