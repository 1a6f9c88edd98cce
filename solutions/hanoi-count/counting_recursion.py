"""Play the whole game and count the moves. Right, but too slow.

Invariant: solve(n) counts the moves that clear n - 1 disks away, move the largest, and bring
the n - 1 back on top of it.
Mistake: the two halves have the same count, and it works that count out twice at every level.
Cost: O(2^n) time, O(n) memory.
"""


def solve(n: int) -> int:
    if n == 0:
        return 0
    return solve(n - 1) + 1 + solve(n - 1)


def main() -> None:
    print(solve(int(input())))


if __name__ == "__main__":
    main()
