"""Iterative deepening over star chains, in which every step uses the latest number.

Idea: that leaves one choice of addend a step, in place of two. It rests on a known result and not
on a proof you could give in a contest: some shortest chain is a star chain for every n < 12,509.
Invariant: `chain` is an increasing star chain, and no smaller limit reaches n.
Cost: time exponential in the answer; memory only for the current chain.
"""


def solve(n: int) -> int:
    def reaches(chain: list[int], steps: int) -> bool:
        last = chain[-1]
        if last >= n or last << steps < n:  # A step at most doubles the latest number.
            return last == n
        if steps == 1:
            return n - last in chain
        return any(reaches([*chain, last + x], steps - 1) for x in reversed(chain))

    limit = 0
    while not reaches([1], limit):
        limit += 1
    return limit


def main() -> None:
    print(solve(int(input())))


if __name__ == "__main__":
    main()
