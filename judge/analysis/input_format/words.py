"""Writes an outline as indented lines of text, in the language in force."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from msgspec.structs import replace

from judge.analysis.input_format.outline import (
    BREAK,
    RETURN,
    UNKNOWN,
    Branch,
    Condition,
    Line,
    Outline,
    Repeat,
    Step,
    Value,
    has_values,
)
from judge.model.wording import tr, worded

_MOST_COMPLAINTS = 8


def outline_text(outline: Outline) -> str:
    lines = list(_blocks(outline.steps)) or [tr("There is no input.")]
    if outline.complaints:
        lines.append(tr("There are further conditions. When one is broken, the validator says:"))
        lines += _indented(f'"{one}"' for one in outline.complaints[:_MOST_COMPLAINTS])
        lines += _indented(["..."] * (len(outline.complaints) > _MOST_COMPLAINTS))
    elif outline.has_more_checks:
        lines.append(tr("There are further conditions, which are not listed here."))
    return "\n".join(lines)


def _blocks(steps: Sequence[Step]) -> Iterator[str]:
    is_below_line = False
    for step in _without_repeated_conditions(steps):
        match step:
            case Line(items=()):
                yield tr("1 empty line")
            case Line():
                yield from _line(tr("1 line"), step.items)
            case Repeat(body=(Line(items=(_, *_)) as line, *rest)) if _is_plain(step, line, rest):
                yield from _line(_lines_heading(step), (*line.items, *rest))
            case Repeat():
                yield f"{_repeat_heading(step)}:"
                yield from _indented(_blocks(step.body))
            case Branch():
                yield from _branch(step, is_in_line=False)
            case Condition():
                yield "  " * is_below_line + worded(step.text)
            case _:
                yield _mark(step)
        is_below_line = isinstance(step, Line) or (is_below_line and isinstance(step, Condition))


def _is_plain(repeat: Repeat, line: Line, rest: Sequence[Step]) -> bool:
    """Says whether each round is just that line."""
    is_whole = UNKNOWN not in line.items and all(isinstance(one, Condition) for one in rest)
    return is_whole and not repeat.may_stop


def _line(heading: str, items: Sequence[Step]) -> Iterator[str]:
    yield f"{heading}: {_names(items)}"
    yield from _indented(_items(items))


def _names(items: Sequence[Step]) -> str:
    names = []
    for item in items:
        if isinstance(item, Value):
            names.append(item.name)
        elif isinstance(item, Repeat) and _is_list(item):
            names.append(f"{_names(item.body)} ...")
        elif item == UNKNOWN or has_values(item):
            return " ".join([*names, "..."])
    return " ".join(names)


def _is_list(repeat: Repeat) -> bool:
    """Says whether it reads one value a known number of times."""
    first, *rest = repeat.body or [None]
    is_counted = bool(repeat.times) and not (repeat.index or repeat.may_stop)
    return (
        is_counted and isinstance(first, Value) and all(isinstance(one, Condition) for one in rest)
    )


def _items(items: Sequence[Step]) -> Iterator[str]:
    def without_name(item: Step) -> Step:
        return replace(item, name="") if isinstance(item, Value) else item

    for _, group in groupby(_without_repeated_conditions(items), without_name):
        alike = list(group)
        if isinstance(alike[0], Value):
            yield f"{_names(alike).replace(' ', ', ')}: {_value(alike[0])}"
            continue
        for item in alike:
            match item:
                case Repeat(body=(Value() as value, *rest)) if _is_list(item):
                    yield f"{value.name}: {_value(value, item.times)}"
                    yield from _items(rest)
                case Repeat():
                    yield from _line(_repeat_heading(item), item.body)
                case Branch():
                    yield from _branch(item, is_in_line=True)
                case Condition():
                    yield worded(item.text)
                case _:
                    yield _mark(item)


def _branch(branch: Branch, *, is_in_line: bool, is_further: bool = False) -> Iterator[str]:
    def arm(heading: str, steps: Sequence[Step]) -> Iterator[str]:
        inner = list(_items(steps) if is_in_line else _blocks(steps))
        if is_in_line and has_values(*steps):
            yield from _line(heading, steps)
        elif len(inner) > 1:
            yield from [f"{heading}:", *_indented(inner)]
        else:
            yield f"{heading}: {inner[0] if inner else tr('nothing more')}"

    if not branch.condition:
        heading = tr("In some other cases") if is_further else tr("In some cases")
    elif is_further:
        heading = tr("Otherwise, if {condition}", condition=branch.condition)
    else:
        heading = tr("If {condition}", condition=branch.condition)
    yield from arm(heading, branch.then)
    match branch.otherwise:
        case None | ():
            pass
        case (*steps,) if branch.then[-1:] in ((BREAK,), (RETURN,)) and not is_further:
            yield from _items(steps) if is_in_line else _blocks(steps)
        case (Branch() as further,):
            yield from _branch(further, is_in_line=is_in_line, is_further=True)
        case (*steps,):
            yield from arm(tr("Otherwise"), steps)


def _mark(step: Step) -> str:
    if step == BREAK:
        return tr("the repetition ends here")
    return tr("the input ends here") if step == RETURN else tr("(The rest is not described here.)")


def _lines_heading(repeat: Repeat) -> str:
    if repeat.times:
        return _with_index(tr("{count} lines", count=repeat.times), repeat)
    if repeat.until:
        return tr("Lines, until {condition}", condition=repeat.until)
    return tr("Some lines")


def _repeat_heading(repeat: Repeat) -> str:
    if repeat.times and repeat.may_stop:
        return _with_index(tr("At most {count} times", count=repeat.times), repeat)
    if repeat.times:
        return _with_index(tr("{count} times", count=repeat.times), repeat)
    return tr("Until {condition}", condition=repeat.until) if repeat.until else tr("Repeated")


def _with_index(heading: str, repeat: Repeat) -> str:
    return f"{heading} ({repeat.index} = 1, 2, ...)" if repeat.index else heading


def _value(value: Value, count: str = "") -> str:
    bounds = _bounds(value.least, value.most)
    if value.kind == "integer":
        kind = tr("{count} integers", count=count) if count else "" if bounds else tr("an integer")
        return ", ".join(filter(None, [kind, bounds]))
    if value.kind == "decimal":
        kind = tr("{count} decimal numbers", count=count) if count else tr("a decimal number")
        return ", ".join(filter(None, [kind, bounds]))
    kind = tr("a word") if value.kind == "word" else tr("a text")
    letters = " ".join(tr("space") if one == " " else one for one in value.letters)
    facts = [
        tr("{count} words", count=count) if count else "" if value.options else kind,
        value.options and tr("one of {options}", options=" ".join(value.options)),
        bounds and tr("length {bounds}", bounds=bounds),
        letters and tr("made of {letters}", letters=letters),
        value.pattern and tr("of the form {pattern}", pattern=value.pattern),
    ]
    return ", ".join(str(fact) for fact in facts if fact)


def _bounds(least: str, most: str) -> str:
    if least and most:
        return least if least == most else tr("{least} to {most}", least=least, most=most)
    if least:
        return tr("at least {least}", least=least)
    return most and tr("at most {most}", most=most)


def _without_repeated_conditions(steps: Sequence[Step]) -> list[Step]:
    pairs = zip([None, *steps], steps, strict=False)
    return [step for before, step in pairs if not (isinstance(step, Condition) and step == before)]


def _indented(lines: Iterable[str]) -> list[str]:
    return [f"  {line}" for line in lines]
