# Fails when the hour is 0 and the minute is below 45.
hour, minute = map(int, input().split())
if minute < 45:
    hour -= 1
    minute += 60
print(hour, minute - 45)
