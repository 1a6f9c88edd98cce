# Naive matching is slow when the pattern almost matches everywhere.
text, pattern = input(), input()
found = []
for start in range(len(text) - len(pattern) + 1):
    for offset, letter in enumerate(pattern):
        if text[start + offset] != letter:
            break
    else:
        found.append(start + 1)
print(len(found))
print(*found)
