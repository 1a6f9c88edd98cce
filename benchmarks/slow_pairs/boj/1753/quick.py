import heapq
import sys

read = sys.stdin.readline
v, e = map(int, read().split())
heap = [(0, int(read()))]
edges = [[] for _ in range(v + 1)]
for _ in range(e):
    a, b, weight = map(int, read().split())
    edges[a].append((b, weight))
distance = {}
while heap:
    so_far, node = heapq.heappop(heap)
    if node not in distance:
        distance[node] = so_far
        for other, weight in edges[node]:
            if other not in distance:
                heapq.heappush(heap, (so_far + weight, other))
print("\n".join(str(distance.get(node, "INF")) for node in range(1, v + 1)))
