# To replace again and again is slow when the bombs lie one inside another.
text, bomb = input(), input()
while bomb in text:
    text = text.replace(bomb, "")
print(text or "FRULA")
