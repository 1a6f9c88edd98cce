n = int(input())
grid = [list(map(int, input().split())) for _ in range(n)]
longest = [[1] * n for _ in range(n)]
for value, r, c in sorted((grid[r][c], r, c) for r in range(n) for c in range(n)):
    for y, x in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
        if 0 <= y < n and 0 <= x < n and grid[y][x] < value:
            longest[r][c] = max(longest[r][c], longest[y][x] + 1)
print(max(map(max, longest)))
