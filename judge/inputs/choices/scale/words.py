"""Says what a shape is, in the phrases that a description's shapes have too."""

from collections.abc import Iterator, Sequence

from judge.inputs.choices.requests import ANY_LARGE, Layout, Place, Shape, Spread, Style
from judge.inputs.choices.scale.reads import Read
from judge.inputs.choices.scale.styles import TYPICAL
from judge.model.wording import Wording, joined, message

_SPREADS = {
    Spread.ASCENDING: message("in ascending order"),
    Spread.DESCENDING: message("in descending order"),
    Spread.EQUAL: message("all equal"),
    Spread.ORGAN_PIPE: message("rising and then falling"),
    Spread.FEW: message("three different values"),
    Spread.DISTINCT: message("as many different values as possible"),
    Spread.TAME: message("small values"),
    Spread.PRIME: message("a prime"),
    Spread.BY_SPAN: message("greater where an edge skips more nodes"),
}
_GRAPHS = {
    Shape.PATH: message("a path"),
    Shape.STAR: message("a star"),
    Shape.BINARY: message("a balanced binary tree"),
    Shape.BROOM: message("a path that ends in a star"),
    Shape.ONE_WAY: message("a path whose other edges lead back"),
    Shape.DENSE: message("a path with a dense start"),
    Shape.LAYERED: message("layers, each joined to the next"),
}
_SINGLES = {-ANY_LARGE: message("as small as possible"), ANY_LARGE: message("as large as possible")}
_ALL = {-ANY_LARGE: message("all the least value"), ANY_LARGE: message("all the greatest value")}
_ENDS = {-ANY_LARGE: message("the least value"), ANY_LARGE: message("the greatest value")}


def described(reads: Sequence[Read], styles: Sequence[Style]) -> Wording:
    """Sites that are alike are named together."""
    alike: dict[Wording, list[str]] = {}
    for read, style in zip(reads, styles, strict=True):
        if style != TYPICAL:
            names = alike.setdefault(joined(", ", _phrases(read, style)), [])
            names.append(f"`{read.name}`")
            if style.shape is not Shape.RANDOM and read.site.partner > read.index:
                names.append(f"`{reads[read.site.partner].name}`")
    parts = [joined(": ", [", ".join(names), words]) for words, names in alike.items()]
    return joined("; ", parts) or message("random")


def _phrases(read: Read, style: Style) -> Iterator[Wording]:
    if style.block:
        yield _block(read, style)
    else:
        yield _GRAPHS.get(style.shape) or _SPREADS[style.spread]
    if style.is_turned:
        yield message("with the ends of each edge swapped")
    if style.is_reversed:
        yield message("with edges in reverse order")
    match style.odd_place:
        case Place.FIRST:
            yield message("with {value} at the start", value=_value(read, style.odd))
        case Place.MIDDLE:
            yield message("with {value} in the middle", value=_value(read, style.odd))
        case Place.LAST:
            yield message("with {value} at the end", value=_value(read, style.odd))


def _block(read: Read, style: Style) -> Wording:
    values = [_value(read, value) for value in style.block]
    first, last = values[0], values[-1]
    if read.use in ("position", "option"):
        return _SINGLES.get(style.block[0], first)
    if len(values) == 1:
        return _ALL.get(style.block[0], message("all {value}", value=first))
    match style.layout:
        case Layout.IN_PARTS:
            return message("{first} in the first half, then {last}", first=first, last=last)
        case Layout.WINDING:
            return message("a corridor of {floor} winding through {wall}", floor=first, wall=last)
        case Layout.WALLED:
            return message("{floor} with one wall of {wall}", floor=first, wall=last)
    if len(values) == 2:
        return message("{first} and {last} in turn", first=first, last=last)
    return message("`{block}` repeated", block="".join(map(chr, style.block)))  # only texts have it


def _value(read: Read, value: int) -> Wording:
    if read.site.kind == "text":
        return f"`{read.site.words[value] if read.site.words else chr(value)}`"
    return _ENDS.get(value, str(value))
