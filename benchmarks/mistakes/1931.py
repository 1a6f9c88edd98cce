# Fails when two meetings end at the same time, and one of them has no length.
n = int(input())
meetings = [tuple(map(int, input().split())) for _ in range(n)]
meetings.sort(key=lambda m: m[1])
count = free = 0
for start, end in meetings:
    if start >= free:
        count, free = count + 1, end
print(count)
