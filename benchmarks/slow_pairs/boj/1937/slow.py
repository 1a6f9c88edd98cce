# A search with no memo is slow when the numbers rise across the grid.
import sys

sys.setrecursionlimit(10**6)
n = int(input())
grid = [list(map(int, input().split())) for _ in range(n)]


def longest(r, c):
    best = 0
    for y, x in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
        if 0 <= y < n and 0 <= x < n and grid[y][x] > grid[r][c]:
            best = max(best, longest(y, x))
    return best + 1


print(max(longest(r, c) for r in range(n) for c in range(n)))
