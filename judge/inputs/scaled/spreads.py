"""Patterns of numbers that can be made at any length."""

from itertools import cycle, islice
from operator import add

from judge.inputs.rng import Rng

# Each is a short block of the least values, which is repeated.
BLOCKS = {"least": (0,), "ab": (0, 1), "aab": (0, 0, 1), "abc": (0, 1, 2)}
# These say only which item is greater than which, so distinct items can follow them too.
ORDERS = ("organ-pipe", "alternating")

_DRAWN = ("random", "ascending", "descending", "few", "equal")


class PatternRng(Rng):
    """With `to_the_top`, the greatest of some drawn numbers is the greatest allowed."""

    def __init__(self, seed: str, to_the_top: bool = False) -> None:
        super().__init__(seed)
        self._to_the_top = to_the_top

    def spread(self, spread: str, low: int, high: int, count: int) -> list[int]:
        if low == high or not count:
            return [low] * count
        if block := BLOCKS.get(spread):
            return _repeated([min(low + step, high) for step in block], count)
        match spread:
            case "alternating":
                return _repeated([low, high], count)
            case "halves":
                return [low] * (count // 2) + [high] * (count - count // 2)
            case "ascending" | "descending" if high - low >= count:
                base = sorted(self.spread("random", low, high - count + 1, count))
                rising = list(map(add, base, range(count)))  # with no ties
                return rising if spread == "ascending" else rising[::-1]
            case "organ-pipe":
                rising = self.spread("ascending", low, high, count // 2 + 1)
                return (rising + rising[-2::-1])[:count]
            case "mirrored":
                half = self.spread("random", low, high, (count + 1) // 2)
                return half + half[::-1][count % 2 :]
            case "consecutive":
                start = max(low, min(1, high - count + 1))
                return _repeated(list(range(start, min(start + count, high + 1))), count)
            case "rotated":  # as links, each item points to the next, in one cycle
                numbers = self.spread("consecutive", low, high, count)
                return numbers[1:] + numbers[:1]
            case "distinct":
                last = min(count, high - low + 1) - 1
                numbers = [high - (high - low) * at // max(last, 1) for at in range(last + 1)]
                self.shuffle(numbers)
                return _repeated(numbers, count)
            case "even":
                halves = self.spread("random", (low + 1) // 2, high // 2, count)
                return [2 * half for half in halves]
        numbers = super().spread(spread, low, high, count)
        if self._to_the_top and spread in _DRAWN and (top := max(numbers)) < high:
            return [high if number == top else number for number in numbers]
        return numbers


def _repeated(block: list[int], count: int) -> list[int]:
    return list(islice(cycle(block), count))
