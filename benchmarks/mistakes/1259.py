# A line is read with its newline.
import sys

while True:
    word = sys.stdin.readline()
    if int(word) == 0:
        break
    print("yes" if word == word[::-1] else "no")
