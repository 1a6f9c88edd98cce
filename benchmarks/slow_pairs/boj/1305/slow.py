# To try each period is slow when every one holds until the last letter.
n, text = int(input()), input()
for period in range(1, n + 1):
    i = period
    while i < n and text[i] == text[i - period]:
        i += 1
    if i == n:
        print(period)
        break
