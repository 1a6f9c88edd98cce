"""Makes new values of a shape: afresh, by an edit, or from JSON."""

from collections.abc import Sequence, Set
from contextlib import suppress
from functools import partial
from typing import Any

from judge.inputs.calls.call import CONTAINERS, scalars_in, written
from judge.inputs.calls.properties import ASCENDING, DESCENDING, DISTINCT, RECTANGULAR, column_of
from judge.inputs.calls.shape import Shape
from judge.inputs.clues import Constants
from judge.inputs.rng import QuickRng

_TRIES = 12  # for a value that keeps the examples' properties
_NEAR = 4
_BEYOND = 10  # the least by which a bold draw may pass the examples' numbers


class Drawing:
    """Draws the values of one call. It often repeats one, since ties show many mistakes."""

    def __init__(
        self, seed: str, size: int, constants: Constants, avoided: Set[object], *, is_bold: bool
    ) -> None:
        """A bold one also goes beyond the examples' ranges."""
        self._rng, self._size, self._is_bold = QuickRng(seed), size, is_bold
        self._constants, self._avoided = constants, avoided
        self._numbers: list[float] = []
        self._words: list[str] = []
        self._lengths: list[int] = []

    def value(self, shape: Shape, length: int | None = None) -> Any:
        """The result may still lack a property or hold what is avoided, so the caller checks."""
        for _ in range(_TRIES):
            value = self._like(self._rng.pick(shape.examples), shape, length)
            is_avoided = not isinstance(value, CONTAINERS) and value in self._avoided
            if not is_avoided and shape.keeps_itself(value):
                break
        return value

    def edited(self, shape: Shape, value: Any) -> Any:
        """Changes one number, string or item somewhere inside the value."""
        rng, parts = self._rng, shape.parts(value)
        if not parts:
            is_nudged = type(value) is int and rng.one_in(2)
            return value + rng.pick((-1, 1)) if is_nudged else self.value(shape)
        items, at = [part for _, part in parts], rng.between(0, len(parts) - 1)
        other = rng.between(0, len(items) - 1)
        match rng.between(0, 6) if shape.item else None:
            case 0:
                del items[at]
            case 1:
                items.insert(other, items[at])
            case 2:
                items.insert(at + rng.between(0, 1), self.value(parts[at][0]))
            case 3:
                items[at], items[other] = items[other], items[at]
            case _:
                items[at] = self.edited(*parts[at])
        return _container(value, _arranged(shape, items))

    def remember(self, value: Any) -> None:
        """Makes later draws likely to repeat the value, or what is inside it."""
        scalars = [one for one in scalars_in(value) if one not in self._avoided]
        self._words += (one for one in scalars if isinstance(one, str))
        self._numbers += (one for one in scalars if type(one) in (int, float))

    def typed(self, shape: Shape | None, value: Any) -> Any:
        """Gives a JSON value the types that the examples have in its place."""
        if not shape:
            return value
        if not isinstance(value, list):
            return float(value) if shape.types == {float} and type(value) is int else value
        shapes = shape.fields if len(shape.fields) == len(value) else [shape.item] * len(value)
        containers = [one for one in shape.examples if isinstance(one, CONTAINERS)]
        items = list(map(self.typed, shapes, value))
        return _container(self._rng.pick(containers or [[]]), items)

    def _like(self, example: Any, shape: Shape, length: int | None) -> Any:
        if isinstance(example, CONTAINERS):
            return _container(example, self._items(shape, length))
        if type(example) not in (int, float, str):
            return example
        is_text = isinstance(example, str)
        value = self._text(shape, length) if is_text else self._number(shape, example)
        self.remember(value)
        return value

    def _items(self, shape: Shape, length: int | None) -> list[Any]:
        if not (item := shape.item):
            return list(map(self.value, shape.fields))
        count = self._length(shape) if length is None else length
        width = None if (RECTANGULAR,) in shape.may_lack else self._length(item)
        return _arranged(shape, [self.value(item, width) for _ in range(count)])

    def _length(self, shape: Shape) -> int:
        rng = self._rng
        least, most = (
            (0, 2 * shape.longest + 2) if self._is_bold else (shape.shortest, shape.longest)
        )
        is_repeated = self._lengths and rng.one_in(3)
        length = (
            rng.pick(self._lengths) if is_repeated else rng.between(self._size // 2, self._size)
        )
        self._lengths.append(min(max(length, least), most))
        return self._lengths[-1]

    def _number(self, shape: Shape, example: float) -> float:
        rng, low, high = self._rng, min(shape.numbers), max(shape.numbers)
        if self._is_bold:
            beyond = max(_BEYOND, (high - low) // 2)
            low, high = low - beyond, high + beyond
        centre = min(max(0, low), high)
        choices: Sequence[Sequence[float]] = (
            self._numbers,
            self._numbers,
            [centre + rng.between(-_NEAR, _NEAR)],
            [centre + rng.between(-_NEAR, _NEAR)],
            [one for one in (example, low, high) if one not in self._avoided],
            [*self._constants.numbers, *self._lengths],
            [],
        )
        number = rng.pick(rng.pick(choices) or [low - 1]) + rng.pick((0, 0, 0, 0, 1, -1))
        if isinstance(example, float):
            number = number if low <= number <= high else low + (high - low) * self._fraction()
            return float(number) if rng.one_in(2) else round(float(number), 2)
        return int(number) if low <= number <= high else rng.between(int(low), int(high))

    def _fraction(self) -> float:
        return self._rng.between(0, 100) / 100

    def _text(self, shape: Shape, length: int | None) -> str:
        rng = self._rng
        known = [one for one in self._words if one in shape.words or not shape.has_few_words]
        if known and rng.one_in(3):
            return rng.pick(known)
        if self._is_bold and self._constants.texts and rng.one_in(4):
            return rng.pick(self._constants.texts)
        if shape.has_few_words or not shape.letters or rng.one_in(3):
            return rng.pick(shape.words)
        letters = rng.picks(shape.letters, rng.pick((2, 3, len(shape.letters))))
        return "".join(rng.picks(letters, self._length(shape) if length is None else length))


def _arranged(shape: Shape, items: list[Any]) -> list[Any]:
    """Sorts them and drops repeats, where every example is sorted or has none."""
    for column in (*range(len(shape.item.fields)), None) if shape.item else ():
        key = partial(_cell, column)
        if (DISTINCT, column) not in shape.may_lack:
            items = list({written(key(one)): one for one in items}.values())
        for order in DESCENDING, ASCENDING:
            if (order, column) not in shape.may_lack:
                with suppress(TypeError):
                    items = sorted(items, key=key, reverse=order == DESCENDING)
    return items


def _cell(column: int | None, item: Any) -> Any:
    return next(iter(column_of([item], column)), None)


def _container(example: Any, items: list[Any]) -> Any:
    try:
        return type(example)(items)
    except (TypeError, ValueError):  # the examples mix dicts or sets with other containers
        return example
