# Too slow: the recursion needs a memo.
def side(n):
    if n <= 3:
        return 1
    return side(n - 2) + side(n - 3)


for _ in range(int(input())):
    print(side(int(input())))
