"""What the examples show about one place in a function's arguments."""

from collections.abc import Iterator, Sequence
from typing import Any

from judge.inputs.calls import properties
from judge.inputs.calls.call import CONTAINERS, items_of
from judge.inputs.calls.properties import Property

# A question may need two or three items, as for a second largest one, but seldom more.
_ENOUGH_ITEMS = 3
_MOST_FIELDS = 8
_SHOWN_WORDS = 8


class Shape:
    """A container is a record, whose fields each have a shape, or else all its items share one."""

    def __init__(self, name: str, examples: Sequence[Any], names: Sequence[str] = ()) -> None:
        """With `names`, the examples are whole tuples of arguments."""
        self.name, self.examples = name, examples
        self.types = {type(one) for one in examples}
        self.numbers = [one for one in examples if type(one) in (int, float)]
        self.words = sorted({one for one in examples if isinstance(one, str)})
        self.letters = sorted(set("".join(self.words)))
        # Where the same few strings come again and again, no other may have a meaning.
        self.has_few_words = 2 * len(self.words) <= sum(isinstance(one, str) for one in examples)
        lengths = {len(one) for one in examples if isinstance(one, (*CONTAINERS, str))} or {0}
        self.shortest = min(lengths) if len(lengths) == 1 else min(*lengths, _ENOUGH_ITEMS)
        self.longest = max(lengths)
        containers = [one for one in examples if isinstance(one, CONTAINERS)]
        rows = list(map(items_of, containers))
        self.fields: list[Shape] = []
        self.item: Shape | None = None
        if names or _are_records(containers):
            for index, column in enumerate(zip(*rows, strict=True)):
                self.fields.append(Shape(names[index] if names else f"{name}[{index}]", column))
        elif any(rows):
            self.item = Shape(f"{name}[i]", [item for row in rows for item in row])
        self.may_lack = {lacked for one in examples for lacked in self._lacked_by(one)}

    def parts(self, value: Any) -> list[tuple["Shape", Any]]:
        """Returns each field or item of a container, with its shape."""
        items = items_of(value) if isinstance(value, CONTAINERS) else []
        if self.item:
            return [(self.item, one) for one in items]
        return list(zip(self.fields, items, strict=False))

    def keeps(self, value: Any) -> bool:
        """Says whether it has the examples' types, and each property that they all share."""
        return self.keeps_itself(value) and all(one.keeps(part) for one, part in self.parts(value))

    def keeps_itself(self, value: Any) -> bool:
        if isinstance(value, CONTAINERS) and not self.item and len(value) != len(self.fields):
            return False
        return type(value) in self.types and self.may_lack.issuperset(self._lacked_by(value))

    def doubts(self, value: Any) -> Iterator[str]:
        """Yields, as Python, each range of the examples that the value goes beyond."""
        if type(value) in (int, float) and self.numbers:
            if not min(self.numbers) <= value <= max(self.numbers):
                yield f"{min(self.numbers)} <= {self.name} <= {max(self.numbers)}"
            elif value == 0 and not self._allows_zero:
                yield f"{self.name} != 0"
        elif isinstance(value, str) and value not in self.words and not self._is_like_words(value):
            more = ", ..." * (len(self.words) > _SHOWN_WORDS)
            yield f"{self.name} in [{', '.join(map(repr, self.words[:_SHOWN_WORDS]))}{more}]"
        elif isinstance(value, CONTAINERS) and not self.shortest <= len(value) <= self.longest:
            yield f"{self.shortest} <= len({self.name}) <= {self.longest}"
        for shape, part in self.parts(value):
            yield from shape.doubts(part)

    @property
    def _allows_zero(self) -> bool:
        """A lone number that is never 0 may be a divisor. A list's item is seldom one."""
        return 0 in self.numbers or "[i]" in self.name

    def _is_like_words(self, text: str) -> bool:
        """A string that mixes kinds of character may have a grammar, as a date or a sum has."""
        letters = "".join(self.letters)
        is_free = not self.has_few_words and (
            letters.replace(" ", "").isalpha() or letters.isdigit()
        )
        return is_free and set(text) <= set(letters) and self.shortest <= len(text) <= self.longest

    def _lacked_by(self, value: Any) -> Iterator[Property]:
        if not isinstance(value, CONTAINERS):
            return properties.lacked_by_scalar(value)
        if self.fields:
            return properties.lacked_by_record(items_of(value))
        return properties.lacked_by_items(
            items_of(value), len(self.item.fields) if self.item else 0
        )


def _are_records(containers: Sequence[Any]) -> bool:
    """Records are tuples of one length, dicts with the same keys, or lists of mixed types."""
    lengths = set(map(len, containers))
    if len(lengths) != 1 or not 0 < max(lengths) <= _MOST_FIELDS:
        return False
    first = containers[0]
    if isinstance(first, dict):
        return all(isinstance(one, dict) and list(one) == list(first) for one in containers)
    is_mixed = isinstance(first, list) and len(set(map(type, first))) > 1
    return is_mixed or all(isinstance(one, tuple) for one in containers)
