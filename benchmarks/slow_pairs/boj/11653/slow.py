# Trial division up to the number itself is slow on a prime.
n, factor = int(input()), 2
while n > 1:
    if n % factor:
        factor += 1
    else:
        print(factor)
        n //= factor
