import sys

read = sys.stdin.readline
n, m = map(int, read().split())
parent, size = list(range(n)), [1] * n


def find(node):
    while parent[node] != node:
        node = parent[node]
    return node


for turn in range(1, m + 1):
    a, b = map(find, map(int, read().split()))
    if a == b:
        print(turn)
        break
    if size[a] > size[b]:
        a, b = b, a
    parent[a] = b
    size[b] += size[a]
else:
    print(0)
