"""The outline of an `input:` description."""

from collections.abc import Iterator
from decimal import Decimal
from itertools import groupby
from typing import Literal

from judge.analysis.input_format.outline import Condition, Line, Outline, Repeat, Step, Value
from judge.analysis.input_format.terms import number_text
from judge.inputs.bounds import plus
from judge.model.spec import input_format as kinds
from judge.model.spec.input_format import Bound, Field, InputFormat, Range, Scalar, takes_lines
from judge.model.wording import Wording, message, wording_of


def outline_of_description(format: InputFormat) -> Outline | None:
    """Returns None for a function's arguments, which are not read from lines."""
    fields = list(format.walk())
    if format.arguments is not None or any(isinstance(one, kinds.BinaryTree) for one in fields):
        return None
    stated = map(Condition, (*format.require, *format.unchecked))
    has_counts = any(getattr(one, "counts", ()) for one in fields)
    return Outline((*_block(format), *stated), has_more_checks=has_counts)


def _block(format: InputFormat) -> Iterator[Step]:
    for names in format.lines:
        fields = {name: format.fields[name] for name in names}
        steps = tuple(step for name, field in fields.items() for step in _steps(name, field))
        yield from steps if takes_lines(fields[names[0]]) else [Line(steps)]


def _steps(name: str, field: Field) -> Iterator[Step]:
    match field:
        case kinds.Series():
            item = _scalar(name, field.item)
            yield Repeat((Line(item),) if field.vertical else item, _count(field.length))
        case kinds.Ragged():
            yield Repeat((Line(tuple(_steps(name, field.row))),), _text(field.rows))
        case kinds.Matrix():
            row = Repeat(_scalar(name, field.item), _text(field.columns))
            yield Repeat((Line((row,)),), _text(field.rows))
        case kinds.Table():
            cells = (step for column in field.columns.items() for step in _scalar(*column))
            yield Repeat((Line(tuple(cells)),), _text(field.rows))
        case kinds.Parents():
            parent = Value(
                name, "integer", str(field.first), _shifted(field.nodes, field.first - 1)
            )
            yield Repeat((parent,), _shifted(field.nodes, -1))
        case kinds.Graph():
            last = _shifted(field.nodes, field.first - 1)
            ends = [Value(end, "integer", str(field.first), last) for end in "uv"]
            weight = _scalar("w", field.weight) if field.weight else ()
            yield Repeat((Line((*ends, *weight)),), _text(field.edges))
        case kinds.Repeat():
            yield Repeat(tuple(_block(field.block)), _text(field.times))
        case kinds.Number() | kinds.Choice() | kinds.Text():
            yield from _scalar(name, field)
    yield from _conditions(name, field)


def _conditions(name: str, field: Field) -> Iterator[Condition]:
    texts: list[object] = []
    match field:
        case kinds.Series():
            is_text = isinstance(field.item, kinds.Text)
            texts = [
                field.distinct and message("no two of {name} are equal", name=name),
                field.order == "ascending" and message("{name} is in ascending order", name=name),
                field.order == "descending" and message("{name} is in descending order", name=name),
                field.total and _total(f"len({name})" if is_text else name, field.total),
            ]
        case kinds.Ragged():
            texts = [field.total and _total(f"len({name})", field.total)]
        case kinds.Matrix(distinct=True):
            texts = [message("no two of {name} are equal", name=name)]
        case kinds.Table(distinct=True):
            texts = [message("no two of these lines are equal")]
        case kinds.Parents():
            texts = [
                message(
                    "{name} gives each node after the first an earlier node as its parent",
                    name=name,
                )
            ]
        case kinds.Graph():
            texts = [
                field.directed and message("each edge leads from u to v"),
                field.simple and message("the graph has no loop and no repeated edge"),
                field.connected and not field.directed and message("the graph is connected"),
                field.acyclic and message("the graph has no cycle"),
            ]
        case kinds.Repeat():
            texts = [_total(*one) for one in field.totals.items()]
    return (Condition(wording_of(text)) for text in texts if text)


def _total(name: str, most: Bound) -> Wording:
    return message("the sum of {name} is at most {most}", name=name, most=_text(most))


def _scalar(name: str, field: Scalar) -> tuple[Step, ...]:
    if isinstance(field, kinds.Choice):
        return (Value(name, "word", options=field.options),)
    if isinstance(field, kinds.Text):
        least, most = _text(field.length.min), _text(field.length.max)
        kind: Literal["word", "text"] = "text" if " " in field.alphabet else "word"
        letters = () if field.pattern else _ranges(field.alphabet)
        return (Value(name, kind, least, most, letters, pattern=field.pattern or ""),)
    least, most = (_text(end, field.places) for end in (field.range.min, field.range.max))
    value = Value(name, "decimal" if field.places else "integer", least, most)
    other = field.other_than
    return (value, Condition(f"{name} != {_text(other, field.places)}")) if other else (value,)


def _count(length: Range) -> str:
    return _text(length.max) if length.exact else f"{_text(length.min)}..{_text(length.max)}"


def _text(bound: Bound, places: int = 0) -> str:
    if not isinstance(bound.expression, int):
        return bound.text
    number = bound.expression
    return f"{Decimal(number).scaleb(-places):,f}" if places else number_text(number)


def _shifted(bound: Bound, offset: int) -> str:
    if isinstance(bound.expression, int):
        return number_text(bound.expression + offset)
    return plus(bound, offset).text


def _ranges(alphabet: str) -> tuple[str, ...]:
    """Writes a run of four letters or more as `a-z`."""
    numbered = enumerate(sorted(set(alphabet)))
    runs = ([one for _, one in run] for _, run in groupby(numbered, lambda at: ord(at[1]) - at[0]))
    return tuple(one for run in runs for one in ([f"{run[0]}-{run[-1]}"] if run[3:] else run))
