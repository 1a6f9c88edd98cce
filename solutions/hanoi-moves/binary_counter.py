"""Read each move off the bits of its number, with no recursion and no pegs.

Idea: move i shifts the disk given by the lowest set bit of i, and each disk always goes round
the pegs in the same direction.
Invariant: move i goes from peg (i with that bit cleared) mod 3 to peg (i plus that bit) mod 3.
The tower starts on peg 0 and ends on peg 2^n mod 3, so that peg is the one named B.
Cost: O(2^n) time and memory, the size of the output; O(1) for any single move.
"""


def solve(n: int) -> list[str]:
    pegs = "ACB" if n % 2 else "ABC"
    move = [[f"{source} -> {target}" for target in pegs] for source in pegs]
    moves = []
    for i in range(1, 1 << n):
        bit = i & -i
        moves.append(move[(i - bit) % 3][(i + bit) % 3])
    return moves


def main() -> None:
    print("\n".join(solve(int(input()))))


if __name__ == "__main__":
    main()
