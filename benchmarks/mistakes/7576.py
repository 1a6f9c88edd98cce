# Too slow, or too large: the queue is marked late.
from collections import deque

m, n = map(int, input().split())
box = [list(map(int, input().split())) for _ in range(n)]
queue = deque((r, c, 0) for r in range(n) for c in range(m) if box[r][c] == 1)
last = 0
while queue:
    r, c, day = queue.popleft()
    if box[r][c] == 0:
        last = day
    box[r][c] = 1
    for y, x in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
        if 0 <= y < n and 0 <= x < m and box[y][x] == 0:
            queue.append((y, x, day + 1))
print(-1 if any(0 in row for row in box) else last)
