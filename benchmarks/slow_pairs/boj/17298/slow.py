# A scan to the right is slow when the numbers never rise.
n, a = int(input()), list(map(int, input().split()))
greater = [-1] * n
for i in range(n):
    for j in range(i + 1, n):
        if a[j] > a[i]:
            greater[i] = a[j]
            break
print(*greater)
