# Fails when a word is given twice.
words = [input() for _ in range(int(input()))]
words.sort(key=lambda word: (len(word), word))
print("\n".join(words))
