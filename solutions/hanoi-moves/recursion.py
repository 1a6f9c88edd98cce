"""Clear the smaller disks away, move the largest, and bring them back on top of it.

Invariant: when move(disks, ...) starts, the smallest `disks` disks are on top of `source`.
Every other disk is larger than they are, and so never in the way.
Cost: O(2^n) time and memory, the size of the output; the recursion is n calls deep.
"""

# A few shared strings, in place of a million new ones.
MOVE = {source: {target: f"{source} -> {target}" for target in "ABC"} for source in "ABC"}


def solve(n: int) -> list[str]:
    moves = []

    def move(disks: int, source: str, target: str, spare: str) -> None:
        if disks > 1:
            move(disks - 1, source, spare, target)
        moves.append(MOVE[source][target])
        if disks > 1:
            move(disks - 1, spare, target, source)

    move(n, "A", "B", "C")
    return moves


def main() -> None:
    print("\n".join(solve(int(input()))))


if __name__ == "__main__":
    main()
