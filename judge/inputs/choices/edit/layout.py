"""What edits need to know of one input: its values, its columns, its lines and its lists."""

import math
from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from judge.inputs.bounds import constant
from judge.inputs.choices.cuts import Loop, counted_loops, open_loops, size_tokens
from judge.inputs.choices.record import Record
from judge.model.spec.input_format import Number, Range, Text

_MOST_SIZES = 30
_LARGEST_SIZE = 300  # that an edit sets


class Column(Struct, frozen=True):
    """The tokens of one site. For a text, the bounds are those of its length."""

    places: list[int]
    scalar: Number | Text
    least: float
    greatest: float

    def text_of(self, value: Any) -> bytes | None:
        """Moves the value within the bounds. None: it has a letter that the site does not."""
        if isinstance(self.scalar, Text):
            is_foreign = value.strip(self.scalar.alphabet)
            return None if is_foreign else value[: int(self.greatest)].encode()
        value = min(max(value, self.least), self.greatest)
        return b"%.*f" % (self.scalar.places, value) if self.scalar.places else b"%d" % value


class Items(Struct, frozen=True):
    """Loops that go round once for each item."""

    size: int | None  # the token that counts them, if any does
    loops: Sequence[Loop]


class Layout:
    def __init__(self, record: Record, lists: Sequence[Items] | None = None) -> None:
        self.record = record
        self.lists = _lists(record) if lists is None else lists
        self.values: dict[int, Any] = {}
        self.lines: list[list[int]] = []
        by_site: dict[int, list[int]] = {}
        end = 0
        for at, token in enumerate(record.tokens):
            if record.sites[token.site].kind == "more":
                continue
            self.values[at] = token_value(record, at)
            by_site.setdefault(token.site, []).append(at)
            if not self.lines or b"\n" in record.data[end : token.start]:
                self.lines.append([])
            self.lines[-1].append(at)
            end = token.end
        self.columns = {site: self._column(site, places) for site, places in by_site.items()}
        # A size seldom changes alone, and a long column holds more to change than a short one.
        self.weighted_columns = [
            column
            for site, column in self.columns.items()
            for _ in range(1 if record.sites[site].counts else 3 + len(column.places).bit_length())
        ]

    def column_of(self, token: int) -> Column:
        return self.columns[self.record.tokens[token].site]

    def _column(self, site_index: int, places: list[int]) -> Column:
        """Keeps to the bounds that were learnt, which are modest where the validator has none."""
        site, tokens = self.record.sites[site_index], [self.record.tokens[at] for at in places]
        numbers = [token.number for token in tokens]
        least = min(max(site.least, min(token.least for token in tokens)), *numbers)
        greatest = min(site.greatest, max(token.greatest for token in tokens))
        greatest = max(min(greatest, _LARGEST_SIZE) if site.counts else greatest, *numbers)
        if site.kind == "text":
            letters = set(site.letters).union(*(self.values[at] for at in places)) or {"a"}
            text = Text(site.name, _range(least, greatest), "".join(sorted(letters)))
            return Column(places, text, least, greatest)
        if site.kind == "integer":
            return Column(places, Number(site.name, _range(least, greatest)), least, greatest)
        # The engine counts a real in units of its own, which only a value other than 0 shows.
        pairs = zip(numbers, (self.values[at] for at in places), strict=True)
        unit = next((10 ** round(math.log10(n / v)) for n, v in pairs if n * v > 0), 100)
        digits = max(len(self.record.text(at).partition(b".")[2]) for at in places)
        ends = (int(end / unit * 10**digits) for end in (least, greatest))
        scalar = Number(site.name, _range(*ends), digits)
        return Column(places, scalar, least / unit, greatest / unit)


def token_value(record: Record, at: int) -> float | str:
    text, kind = record.text(at), record.site_of(at).kind
    if kind == "integer":
        return record.tokens[at].number
    if kind == "text":
        return text.decode(errors="replace")
    try:
        value = float(text)
    except ValueError:  # C reads more forms of a real than Python does
        return 0.0
    return value if math.isfinite(value) else 0.0


def _range(least: int, greatest: int) -> Range:
    return Range(constant(least), constant(greatest))


def _lists(record: Record) -> list[Items]:
    sizes = size_tokens(record, with_least=True)[:_MOST_SIZES]
    counted = [Items(at, counted_loops(record, at)) for at in sizes]
    return counted + [Items(None, [loop]) for loop in open_loops(record) if loop.rounds]
