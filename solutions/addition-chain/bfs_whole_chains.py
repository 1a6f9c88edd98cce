"""Breadth-first search over chains. Right, but it runs out of memory.

Invariant: increasing chains leave the queue in order of length, so the first to end in n is best.
Mistake: the next step depends on the whole chain, so no two states merge, and the queue holds a
whole level of them at once: millions, when n = 127.
Cost: time and memory both exponential in the answer.
"""

from collections import deque


def solve(n: int) -> int:
    queue = deque([(1,)])
    while True:
        chain = queue.popleft()
        last = chain[-1]
        if last == n:
            return len(chain) - 1
        for total in {x + y for x in chain if 2 * x > last for y in chain}:
            if last < total <= n:
                queue.append((*chain, total))


def main() -> None:
    print(solve(int(input())))


if __name__ == "__main__":
    main()
