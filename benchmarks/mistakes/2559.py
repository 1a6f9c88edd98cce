# Fails when the answer is negative.
n, k = map(int, input().split())
sums = [0]
for value in map(int, input().split()):
    sums.append(sums[-1] + value)
best = 0
for end in range(k, n + 1):
    best = max(best, sums[end] - sums[end - k])
print(best)
