# Too slow: `in` on a list.
input()
numbers = list(map(int, input().split()))
input()
for wanted in map(int, input().split()):
    print(1 if wanted in numbers else 0)
