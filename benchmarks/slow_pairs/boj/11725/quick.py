import sys

read = sys.stdin.readline
n = int(read())
near = [[] for _ in range(n + 1)]
for _ in range(n - 1):
    a, b = map(int, read().split())
    near[a].append(b)
    near[b].append(a)
parent, queue = [0] * (n + 1), [1]
parent[1] = 1
for node in queue:
    for other in near[node]:
        if not parent[other]:
            parent[other] = node
            queue.append(other)
print("\n".join(map(str, parent[2:])))
