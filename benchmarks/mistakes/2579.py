# Crashes when there is one stair.
n = int(input())
stair = [int(input()) for _ in range(n)]
best = [0, stair[0], stair[0] + stair[1]]
for i in range(2, n):
    best.append(stair[i] + max(best[i - 1], best[i - 2] + stair[i - 1]))
print(best[n])
