"""The recursion, with its pending calls kept in a list.

Idea: a task moves a tower. A task of one disk is a move; any other splits into three tasks.
Invariant: doing the tasks on the stack, from the top down, finishes the puzzle.
Cost: O(2^n) time and memory, the size of the output; the stack holds under 2n tasks.
"""

# A few shared strings, in place of a million new ones.
MOVE = {source: {target: f"{source} -> {target}" for target in "ABC"} for source in "ABC"}


def solve(n: int) -> list[str]:
    moves = []
    stack = [(n, "A", "B", "C")]
    while stack:
        disks, source, target, spare = stack.pop()
        if disks == 1:
            moves.append(MOVE[source][target])
        else:  # Last in, first out: the task to do first is pushed last.
            stack.append((disks - 1, spare, target, source))
            stack.append((1, source, target, spare))
            stack.append((disks - 1, source, spare, target))
    return moves


def main() -> None:
    print("\n".join(solve(int(input()))))


if __name__ == "__main__":
    main()
