# Crashes when n is 1.
n = int(input())
ways = [0] * (n + 1)
ways[1] = 1
ways[2] = 2
for i in range(3, n + 1):
    ways[i] = (ways[i - 1] + ways[i - 2]) % 10007
print(ways[n])
