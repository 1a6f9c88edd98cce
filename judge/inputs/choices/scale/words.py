"""Says what a shape is, in a few words."""

from collections.abc import Sequence

from judge.inputs.choices.requests import ANY_LARGE, Layout, Place, Shape, Spread, Style
from judge.inputs.choices.scale.known import lists_of
from judge.inputs.choices.scale.reads import Read
from judge.inputs.choices.scale.styles import TYPICAL
from judge.model.wording import Wording, joined, message

_SPREADS = {
    Spread.RANDOM: message("random"),
    Spread.ASCENDING: message("ascending"),
    Spread.DESCENDING: message("descending"),
    Spread.EQUAL: message("all-equal"),
    Spread.ORGAN_PIPE: message("organ-pipe"),
    Spread.FEW: message("few-values"),
    Spread.DISTINCT: message("all-distinct"),
    Spread.TAME: message("small values"),
    Spread.PRIME: message("prime"),
    Spread.BY_SPAN: message("greater for longer edges"),
}
_GRAPHS = {
    Shape.PATH: message("path"),
    Shape.STAR: message("star"),
    Shape.BINARY: message("binary"),
    Shape.BROOM: message("broom"),
    Shape.ONE_WAY: message("path with back edges"),
    Shape.DENSE: message("dense"),
    Shape.LAYERED: message("layered"),
}


def described(reads: Sequence[Read], styles: Sequence[Style]) -> Wording:
    """Names a site only where others of its kind are chosen in another way."""
    groups: dict[Wording, list[Read]] = {}
    for read, style in zip(reads, styles, strict=True):
        if style != TYPICAL:
            groups.setdefault(_style(read, style), []).append(read)
    graphs = [read for read in reads if read.site.is_graph]
    texts = [read for read in reads if read.use == "text"]
    parts = []
    for words, group in groups.items():
        is_graph = styles[group[0].index].shape is not Shape.RANDOM
        is_clear = (
            group == graphs[:1] if is_graph else not graphs and group in (lists_of(reads), texts)
        )
        names = ", ".join(read.name for read in group)
        parts.append(words if is_clear else message("{names}: {words}", names=names, words=words))
    return joined("; ", parts) or _SPREADS[Spread.RANDOM]


def _style(read: Read, style: Style) -> Wording:
    if style.shape is not Shape.RANDOM:
        words: Wording = _GRAPHS[style.shape]
        if style.is_turned:
            words = message("{graph}, edges turned around", graph=words)
        return message("{graph}, listed backwards", graph=words) if style.is_reversed else words
    if not style.block:
        return _SPREADS[style.spread]
    words, odd = _block(read, style), _value(read, style.odd)
    match style.odd_place:
        case Place.FIRST:
            return message("{values}, but {odd} first", values=words, odd=odd)
        case Place.MIDDLE:
            return message("{values}, but {odd} in the middle", values=words, odd=odd)
        case Place.LAST:
            return message("{values}, but {odd} last", values=words, odd=odd)
    return words


def _block(read: Read, style: Style) -> Wording:
    values = [_value(read, value) for value in style.block]
    first, last = values[0], values[-1]
    if read.use in ("position", "option"):
        return first
    if len(values) == 1:
        return message("all {value}", value=first)
    match style.layout:
        case Layout.IN_PARTS:
            return message("first half {first}, then {last}", first=first, last=last)
        case Layout.WINDING:
            return message("a way of {floor} that winds through {wall}", floor=first, wall=last)
        case Layout.WALLED:
            return message("{floor} with a wall of {wall}", floor=first, wall=last)
    return message("{values} in turn", values=joined(", ", values))


def _value(read: Read, value: int) -> Wording:
    if read.site.kind == "text":
        words = read.site.words
        return f"`{words[value % len(words)] if words else chr(value)}`"
    if abs(value) == ANY_LARGE:
        return message("greatest") if value > 0 else message("least")
    return str(value)
