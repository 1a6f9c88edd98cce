# Bellman-Ford with an early exit is slow on a long path that is listed backwards.
import sys

read = sys.stdin.readline
v, e = map(int, read().split())
far = float("inf")
distance = [far] * (v + 1)
distance[int(read())] = 0
edges = [tuple(map(int, read().split())) for _ in range(e)]
changed = True
while changed:
    changed = False
    for a, b, weight in edges:
        if distance[a] + weight < distance[b]:
            distance[b], changed = distance[a] + weight, True
print("\n".join("INF" if one == far else str(one) for one in distance[1:]))
