"""Solve the recurrence on paper: 2^n - 1.

Idea: moves(n) = 2 moves(n - 1) + 1, so moves(n) + 1 doubles with each disk, starting from 1.
Invariant: the arithmetic stays in integers. A float, as from math.pow, loses the -1 from n = 54.
Cost: one shift and one subtraction.
"""


def solve(n: int) -> int:
    return (1 << n) - 1


def main() -> None:
    print(solve(int(input())))


if __name__ == "__main__":
    main()
