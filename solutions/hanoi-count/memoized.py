"""The counting recursion, remembering its answers.

Idea: clear n - 1 disks away, move the largest, and bring the n - 1 back on top of it.
Invariant: the body runs once for each n; the second call finds its answer in the cache.
Cost: O(n) additions and O(n) stored numbers.
"""

from functools import cache


@cache
def solve(n: int) -> int:
    if n == 0:
        return 0
    return solve(n - 1) + 1 + solve(n - 1)


def main() -> None:
    print(solve(int(input())))


if __name__ == "__main__":
    main()
