# A list of ancestors is slow to search in a deep tree.
import sys

read = sys.stdin.readline
for _ in range(int(read())):
    parent = dict(map(int, read().split()[::-1]) for _ in range(int(read()) - 1))
    a, b = map(int, read().split())
    above = []
    while a:
        if a not in above:
            above.append(a)
        a = parent.get(a)
    while b not in above:
        b = parent[b]
    print(b)
