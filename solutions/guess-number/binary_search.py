"""Guess the middle of what is left.

Idea: whatever the reply, at most half of the candidates remain.
Invariant: low <= secret <= high.
Cost: at most floor(log2 n) + 1 guesses, which is 30 for n = 10^9.
"""

import sys
from collections.abc import Callable


def solve(n: int, ask: Callable[[int], str]) -> None:
    low, high = 1, n
    while True:
        middle = (low + high) // 2
        reply = ask(middle)
        if reply == "higher":
            low = middle + 1
        elif reply == "lower":
            high = middle - 1
        else:
            return


def main() -> None:
    def ask(guess: int) -> str:
        print(guess, flush=True)
        return sys.stdin.readline().strip()

    solve(int(sys.stdin.readline()), ask)


if __name__ == "__main__":
    main()
