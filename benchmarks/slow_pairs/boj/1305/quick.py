n, text = int(input()), input()
border, k = [0] * n, 0
for i in range(1, n):
    while k and text[i] != text[k]:
        k = border[k - 1]
    k += text[i] == text[k]
    border[i] = k
print(n - border[-1])
