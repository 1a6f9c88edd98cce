# Fails when an edge is given from its far end: edges are kept in one direction only.
n = int(input())
near = [[] for _ in range(n + 1)]
for _ in range(int(input())):
    a, b = map(int, input().split())
    near[a].append(b)
infected = [1]
for node in infected:
    infected += [other for other in set(near[node]) if other not in infected]
print(len(infected) - 1)
