# Fails when all the numbers are negative.
input()
best = ending = 0
for value in map(int, input().split()):
    ending = max(ending + value, value)
    best = max(best, ending)
print(best)
