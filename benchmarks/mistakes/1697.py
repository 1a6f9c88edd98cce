# Fails when N equals K.
from collections import deque

n, k = map(int, input().split())
time, queue = {n: 0}, deque([n])
while True:
    at = queue.popleft()
    if k in (at - 1, at + 1, 2 * at):
        print(time[at] + 1)
        break
    for to in at - 1, at + 1, 2 * at:
        if 0 <= to <= 100_000 and to not in time:
            time[to] = time[at] + 1
            queue.append(to)
