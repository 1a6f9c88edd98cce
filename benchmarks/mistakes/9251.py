# The rows are one shared list.
a, b = input(), input()
common = [[0] * (len(b) + 1)] * (len(a) + 1)
for i in range(len(a)):
    for j in range(len(b)):
        if a[i] == b[j]:
            common[i + 1][j + 1] = common[i][j] + 1
        else:
            common[i + 1][j + 1] = max(common[i][j + 1], common[i + 1][j])
print(common[-1][-1])
