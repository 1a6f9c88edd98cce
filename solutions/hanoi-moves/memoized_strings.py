"""The recursion, remembering the text of each tower's moves.

Idea: a million calls have only a few dozen different arguments. Build each one's text once, and
the rest of the work is copying bytes.
Invariant: solve(disks, source, target, spare) is the full text for that tower, a move a line.
Cost: O(n) calls, which copy and keep O(2^n) characters.
"""

from functools import cache


@cache
def solve(disks: int, source: str = "A", target: str = "B", spare: str = "C") -> str:
    if disks == 0:
        return ""
    clear_away = solve(disks - 1, source, spare, target)
    bring_back = solve(disks - 1, spare, target, source)
    return f"{clear_away}{source} -> {target}\n{bring_back}"


def main() -> None:
    print(solve(int(input())), end="")


if __name__ == "__main__":
    main()
