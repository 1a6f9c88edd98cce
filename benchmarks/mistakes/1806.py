# Fails when no stretch reaches S, so that the answer is 0.
n, s = map(int, input().split())
a = list(map(int, input().split()))
best, left, total = n, 0, 0
for right in range(n):
    total += a[right]
    while total >= s:
        best = min(best, right - left + 1)
        total -= a[left]
        left += 1
print(best)
