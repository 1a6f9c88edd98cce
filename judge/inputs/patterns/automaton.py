"""A pattern as a deterministic automaton. It matches a string, or mends one, in a step a letter."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import chain

from judge.inputs.patterns.places import TOO_COMPLEX, Places

_MAX_STATES = 1000
_MAX_MOVES = 20_000  # of a state on a group of letters
_MAX_STEPS = 3000  # before the sets of states that can end repeat

# Picks so many letters from those that may come next, which are given in groups.
Choose = Callable[[list[str], int], str]


def first_letter(groups: list[str], count: int) -> str:
    return groups[0][0] * count


@lru_cache(maxsize=64)
def automaton_of(pattern: str, alphabet: str) -> "Automaton":
    """Raises ValueError, with a message for the user, if the pattern cannot be used."""
    return Automaton(Places(pattern), alphabet)


class Automaton:
    """State 0 is the start. Any thread may use it."""

    def __init__(self, places: Places, alphabet: str) -> None:
        groups = _groups(places, alphabet)
        self._group_of = {letter: at for at, (some, _) in enumerate(groups) for letter in some}
        self._moves: list[dict[int, int]] = []  # for each state, the next state by group
        states, numbers = [frozenset([0])], {frozenset([0]): 0}
        for state in states:
            following = frozenset[int]().union(*(places.follow[place] for place in state))
            self._moves.append({})
            for at, (_, fitting) in enumerate(groups):
                if target := following & fitting:
                    if target not in numbers:
                        numbers[target] = len(states)
                        states.append(target)
                    self._moves[-1][at] = numbers[target]
            if len(states) > _MAX_STATES or len(states) * len(groups) > _MAX_MOVES:
                raise ValueError(TOO_COMPLEX)
        self._letters = [letters for letters, _ in groups]
        self._find_endings(sum(1 << at for at, one in enumerate(states) if one & places.ends))

    def _find_endings(self, accepting: int) -> None:
        """Finds, for each number of letters, the states that can end after so many, as bits.

        These sets repeat sooner or later, so only those up to the first repeat are kept.
        """
        targets = [sum(1 << one for one in set(moves.values())) for moves in self._moves]
        steps: dict[int, int] = {}
        states = accepting
        while states not in steps:
            if len(steps) > _MAX_STEPS:
                raise ValueError(TOO_COMPLEX)
            steps[states] = len(steps)
            states = sum(1 << at for at, some in enumerate(targets) if some & states)
        self._endings, self._cycle_start = list(steps), steps[states]

    def _ending_after(self, letters: int) -> int:
        if letters >= len(self._endings):
            start = self._cycle_start
            letters = start + (letters - start) % (len(self._endings) - start)
        return self._endings[letters]

    @property
    def alphabet(self) -> str:
        """The letters that the pattern uses."""
        used = {group for moves in self._moves for group in moves}
        return "".join(sorted("".join(self._letters[group] for group in used)))

    def lengths(self) -> tuple[int, int | None] | None:
        """Returns the least and the greatest length, or None if no string matches."""
        found = [length for length, states in enumerate(self._endings) if states & 1]
        if not found:
            return None
        return found[0], found[-1] if found[-1] < self._cycle_start else None

    def nearest_length(self, wanted: int, low: int, high: int) -> int | None:
        """Returns a length that a string can have. A shorter one is preferred to a longer."""
        reach = len(self._endings)  # no gap between two lengths is wider
        is_finite = not any(states & 1 for states in self._endings[self._cycle_start :])
        high = min(high, reach) if is_finite else high
        wanted = min(max(wanted, low), high)
        shorter = range(wanted, max(low, wanted - reach) - 1, -1)
        longer = range(wanted + 1, min(high, wanted + reach) + 1)
        return next((one for one in chain(shorter, longer) if self._ending_after(one) & 1), None)

    def matches(self, word: str) -> bool:
        state = 0
        try:
            for letter in word:
                state = self._moves[state][self._group_of[letter]]
        except KeyError:
            return False
        return bool(self._endings[0] >> state & 1)

    def nearest(self, word: str, shortest: int, longest: int) -> str:
        """Returns a match that is like `word`, or `word` itself if none has such a length."""
        length = self.nearest_length(len(word), shortest, longest)
        return word if length is None else self.mended(word, length)

    def every(self, length: int) -> Iterator[str]:
        """Yields the matches of that length."""
        letters: list[str] = []
        stack = [(0, "", 0)] if self._ending_after(length) & 1 else []
        while stack:
            depth, letter, state = stack.pop()
            letters[depth:] = [letter]
            if depth == length:
                yield "".join(letters)
                continue
            viable = self._ending_after(length - depth - 1)
            for group, target in reversed(self._moves[state].items()):
                if viable >> target & 1:
                    stack += ((depth + 1, one, target) for one in self._letters[group][::-1])

    def mended(self, word: str, length: int, choose: Choose = first_letter) -> str:
        """Returns a match of that length, which keeps each letter of `word` where it can."""
        state, letters = 0, list[str]()
        for at in range(length):
            moves, viable = self._moves[state], self._ending_after(length - at - 1)
            letter = word[at : at + 1]
            target = moves.get(self._group_of.get(letter, -1))
            if target is None or not viable >> target & 1:
                groups = [self._letters[one] for one, to in moves.items() if viable >> to & 1]
                if at >= len(word) and all(to == state for to in moves.values()):
                    # The rest is free, as after `.*`, and may be millions of letters.
                    return "".join(letters) + choose(groups, length - at)
                letter = choose(groups, 1)
                target = moves[self._group_of[letter]]
            state = target
            letters.append(letter)
        return "".join(letters)


def _groups(places: Places, alphabet: str) -> list[tuple[str, frozenset[int]]]:
    """Groups the letters that the pattern does not tell apart, each with the places it fits."""
    by_class: dict[str, set[int]] = {}
    for place, letters in enumerate(places.classes[1:], 1):
        by_class.setdefault(letters, set()).add(place)
    groups = [(set(alphabet), frozenset[int]())]
    for letters, where in by_class.items():
        members = set(re.findall(letters, alphabet, re.ASCII))
        halves = (((some & members, at | where), (some - members, at)) for some, at in groups)
        groups = [half for pair in halves for half in pair if half[0]]
    return sorted(("".join(sorted(some)), at) for some, at in groups if at)
