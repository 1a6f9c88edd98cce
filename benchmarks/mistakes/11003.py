# Too slow: `pop(0)` on a list.
n, width = map(int, input().split())
a = list(map(int, input().split()))
window, least = [], []
for i in range(n):
    while window and a[window[-1]] >= a[i]:
        window.pop()
    window.append(i)
    if window[0] <= i - width:
        window.pop(0)
    least.append(a[window[0]])
print(*least)
