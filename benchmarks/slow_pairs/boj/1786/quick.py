text, pattern = input(), input()
border, k = [0] * len(pattern), 0
for i in range(1, len(pattern)):
    while k and pattern[i] != pattern[k]:
        k = border[k - 1]
    k += pattern[i] == pattern[k]
    border[i] = k
found, k = [], 0
for i, letter in enumerate(text):
    while k and letter != pattern[k]:
        k = border[k - 1]
    k += letter == pattern[k]
    if k == len(pattern):
        found.append(i - k + 2)
        k = border[k - 1]
print(len(found))
print(*found)
