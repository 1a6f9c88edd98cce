"""Iterative deepening: is there a chain of 0 steps? Of 1? Of 2?

Idea: a step at most doubles the largest number, so give up on a chain that cannot reach n even
by doubling at every step it has left.
Invariant: `chain` is increasing (any chain can be sorted), and no smaller limit reaches n.
Cost: time exponential in the answer; memory only for the current chain and its choices.
"""


def solve(n: int) -> int:
    def reaches(chain: list[int], steps: int) -> bool:
        last = chain[-1]
        if last == n:
            return True
        if last << steps < n:
            return False
        if steps == 1:
            return any(n - x in chain for x in chain)
        sums = {x + y for x in chain if 2 * x > last for y in chain if last < x + y <= n}
        return any(reaches([*chain, total], steps - 1) for total in sorted(sums, reverse=True))

    limit = 0
    while not reaches([1], limit):
        limit += 1
    return limit


def main() -> None:
    print(solve(int(input())))


if __name__ == "__main__":
    main()
