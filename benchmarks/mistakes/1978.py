# Fails when one of the numbers is 1.
input()
count = 0
for number in map(int, input().split()):
    if all(number % factor for factor in range(2, number)):
        count += 1
print(count)
