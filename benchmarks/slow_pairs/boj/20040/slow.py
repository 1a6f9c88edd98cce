# Union-find with no balancing is slow when the unions build one chain.
import sys

read = sys.stdin.readline
n, m = map(int, read().split())
parent = list(range(n))


def find(node):
    while parent[node] != node:
        node = parent[node]
    return node


for turn in range(1, m + 1):
    a, b = map(find, map(int, read().split()))
    if a == b:
        print(turn)
        break
    parent[a] = b
else:
    print(0)
