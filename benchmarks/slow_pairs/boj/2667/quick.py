from collections import deque

n = int(input())
free = {(r, c) for r in range(n) for c, cell in enumerate(input()) if cell == "1"}
sizes = []
while free:
    before = len(free)
    queue = deque([free.pop()])
    while queue:
        r, c = queue.popleft()
        for near in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
            if near in free:
                free.remove(near)
                queue.append(near)
    sizes.append(before - len(free))
print(len(sizes), *sorted(sizes), sep="\n")
