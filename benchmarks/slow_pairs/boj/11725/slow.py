# To sweep the edges until each is placed is slow on a path that is listed backwards.
import sys

read = sys.stdin.readline
n = int(read())
left = [tuple(map(int, read().split())) for _ in range(n - 1)]
parent = [0] * (n + 1)
parent[1] = 1
while left:
    edges, left = left, []
    for a, b in edges:
        if parent[a]:
            parent[b] = a
        elif parent[b]:
            parent[a] = b
        else:
            left.append((a, b))
print("\n".join(map(str, parent[2:])))
