# A queue that is marked late holds a cell once for each shortest path to it.
from collections import deque

n = int(input())
free = {(r, c) for r in range(n) for c, cell in enumerate(input()) if cell == "1"}
sizes = []
while free:
    before, queue = len(free), deque([min(free)])
    while queue:
        r, c = queue.popleft()
        free.discard((r, c))
        for near in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
            if near in free:
                queue.append(near)
    sizes.append(before - len(free))
print(len(sizes), *sorted(sizes), sep="\n")
