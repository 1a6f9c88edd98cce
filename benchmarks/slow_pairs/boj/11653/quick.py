n, factor = int(input()), 2
while factor * factor <= n:
    if n % factor:
        factor += 1
    else:
        print(factor)
        n //= factor
if n > 1:
    print(n)
