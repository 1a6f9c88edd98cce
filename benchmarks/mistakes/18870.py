# Too slow: `index` on a list.
input()
points = list(map(int, input().split()))
order = sorted(set(points))
print(*(order.index(point) for point in points))
