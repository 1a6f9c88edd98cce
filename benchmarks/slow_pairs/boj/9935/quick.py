text, bomb = input(), list(input())
kept = []
for letter in text:
    kept.append(letter)
    if letter == bomb[-1] and kept[-len(bomb) :] == bomb:
        del kept[-len(bomb) :]
print("".join(kept) or "FRULA")
