import sys

read = sys.stdin.readline
for _ in range(int(read())):
    parent = dict(map(int, read().split()[::-1]) for _ in range(int(read()) - 1))
    a, b = map(int, read().split())
    above = set()
    while a:
        above.add(a)
        a = parent.get(a)
    while b not in above:
        b = parent[b]
    print(b)
