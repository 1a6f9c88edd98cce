"""Give B the items with the best ratio a / b first. Wrong, though it passes every sample.

Invariant: B is never caught; an item that B cannot afford goes to A.
Mistake: items cannot be split, so a good ratio can use up room that a bigger saving needed.
With (2, 1), (3, 3) and n = m = 4, B takes the first item and A leaves 3. The other way, A leaves 2.
Cost: O(k log k) time, O(k) memory.
"""


def solve(info: list[list[int]], n: int, m: int) -> int:
    a = b = 0
    for trace_a, trace_b in sorted(info, key=lambda item: item[0] / item[1], reverse=True):
        if b + trace_b < m:
            b += trace_b
        else:
            a += trace_a
    return a if a < n else -1


def main() -> None:
    k, n, m = map(int, input().split())
    info = [list(map(int, input().split())) for _ in range(k)]
    print(solve(info, n, m))


if __name__ == "__main__":
    main()
