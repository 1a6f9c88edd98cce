"""Binary search that never sends its first guess.

Invariant: low <= secret <= high.
Mistake: output to a pipe waits in a buffer until it is flushed. The program waits for a reply to
a guess that the judge has not seen. input() would flush first; sys.stdin.readline() does not.
Cost: almost no CPU time, and all the time there is on the clock.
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
        print(guess)
        return sys.stdin.readline().strip()

    solve(int(sys.stdin.readline()), ask)


if __name__ == "__main__":
    main()
