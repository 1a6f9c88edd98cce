"""Guess 1, then 2, then 3. Runs out of guesses.

Invariant: every number below `guess` is ruled out.
Mistake: a reply could rule out half of the candidates, and here it rules out one.
Cost: up to n guesses, where 30 are allowed.
"""

import sys
from collections.abc import Callable


def solve(n: int, ask: Callable[[int], str]) -> None:
    for guess in range(1, n + 1):
        if ask(guess) != "higher":
            return


def main() -> None:
    def ask(guess: int) -> str:
        print(guess, flush=True)
        return sys.stdin.readline().strip()

    solve(int(sys.stdin.readline()), ask)


if __name__ == "__main__":
    main()
