"""Count upward from the empty tower.

Idea: a tower takes the moves of the next smaller tower twice, and one more for its largest disk.
Invariant: moves[d] is the least number of moves for d disks.
Cost: O(n) additions and O(n) stored numbers.
"""


def solve(n: int) -> int:
    moves = [0] * (n + 1)
    for disks in range(1, n + 1):
        moves[disks] = 2 * moves[disks - 1] + 1
    return moves[n]


def main() -> None:
    print(solve(int(input())))


if __name__ == "__main__":
    main()
