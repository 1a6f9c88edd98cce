n, a = int(input()), list(map(int, input().split()))
greater, waiting = [-1] * n, []
for i in range(n):
    while waiting and a[waiting[-1]] < a[i]:
        greater[waiting.pop()] = a[i]
    waiting.append(i)
print(*greater)
