"""Reads the `input:` key of a spec."""

from contextlib import suppress
from math import prod

from msgspec.structs import replace

from judge.inputs.bounds import NoValue, evaluate, names_in, read_bound
from judge.inputs.counters import counters
from judge.inputs.references import require_known
from judge.inputs.spec.fields import ALONE, TYPES, read_count, read_field
from judge.inputs.spec.scalars import needs_whole_line, type_of
from judge.model.spec.input_format import (
    MAX_VALUES,
    Bound,
    Choice,
    Field,
    Graph,
    InputFormat,
    Lookup,
    Number,
    Ragged,
    Repeat,
    Series,
    Table,
    Text,
    extents,
    is_int,
    takes_lines,
)
from judge.model.spec.value import SpecValue
from judge.model.wording import message


def read_format(setting: SpecValue, parameters: tuple[str, ...] | None = None) -> InputFormat:
    """Reads an input format. `parameters` are those of the problem's function, if it has one."""
    keys = setting.mapping(("lines", "fields", "size", "require", "unchecked"))
    is_json = "lines" in keys and str(keys["lines"].value).lower() == "json"
    format = _read_block(setting, "", {}, has_lines=not is_json)
    if is_json:
        format = _as_json(setting, format, parameters)
    if "require" in keys:
        from judge.inputs.spec.requirements import read_requirements

        format = replace(format, require=read_requirements(keys["require"], format.names))
    if "unchecked" in keys:
        format = replace(format, unchecked=tuple(one.text() for one in keys["unchecked"].items()))
    if "size" not in keys:
        return format
    growable = [one.name for one in format.leaves() if is_int(one) or _is_open_ended(one)]
    size = keys["size"].text()
    fault = message(
        "'{size}' is neither an int nor a list or string of unstated length.", size=size
    )
    require_known(keys["size"], size, growable, fault)
    return replace(format, size=size)


def read_arguments_format(setting: SpecValue, parameters: tuple[str, ...]) -> InputFormat:
    """Reads only `fields`, as a function's arguments. Some may describe another function's."""
    return replace(_read_block(setting, "", {}, has_lines=False), arguments=parameters)


def _as_json(
    setting: SpecValue, format: InputFormat, parameters: tuple[str, ...] | None
) -> InputFormat:
    lines = setting.required("lines")
    if parameters is None:
        raise lines.error(message("`json` needs a `function:`, whose parameters are the lines"))
    for name in parameters:
        fault = message("the parameter '{name}' is not in `fields`.", name=name)
        require_known(lines, name, format.names, fault)
    format = replace(format, arguments=parameters)
    counted = counters(format)
    for name, entry in setting.required("fields").mapping().items():
        if name not in parameters and name not in counted:
            raise entry.error(
                message("is neither a parameter of the function nor the length of one")
            )
    return format


def _read_block(
    setting: SpecValue, prefix: str, outer: dict[str, int], *, has_lines: bool = True
) -> InputFormat:
    """Reads one block. `outer` holds the greatest value of each earlier int field."""
    described = setting.required("fields").mapping()
    lines = _read_lines(setting, described, has_lines)
    greatest = dict(outer)
    fields: dict[str, Field] = {}
    for line in lines:
        for name in line:
            entry = described[name]
            if not name.isidentifier() or name in outer:
                raise entry.error(
                    message("a field needs a name of its own, of letters, digits and _")
                )
            if type_of(entry, (*TYPES, "repeat")) == "repeat":
                fields[name] = _read_repeat(entry, prefix + name, greatest)
            else:
                fields[name] = read_field(entry, prefix + name, greatest, has_lines)
            field = fields[name]
            is_last = not prefix and line is lines[-1]
            _check_place(entry, field, line, is_last=is_last or not has_lines)
            try:
                _check_size(entry, field, greatest)
                if is_int(field):
                    greatest[name] = evaluate(field.range.max, greatest)
            except NoValue as error:
                raise entry.error(
                    message("with the earlier fields at their greatest, {error}", error=error)
                ) from None
    return InputFormat(fields, lines, lookups=_read_lookups(described, fields))


def _read_lines(
    block: SpecValue, described: dict[str, SpecValue], has_lines: bool
) -> tuple[tuple[str, ...], ...]:
    if not described:
        raise block.error(message("needs at least one field"))
    if not has_lines or "lines" not in block.mapping():
        return tuple((name,) for name in described)
    lines, unplaced = [], dict(described)
    for line in block.required("lines").items():
        lines.append(tuple(line.text().split()))
        if not lines[-1]:
            raise line.error(message("a line needs at least one field"))
        for name in lines[-1]:
            require_known(line, name, described, message("'{name}' is not in `fields`.", name=name))
            if unplaced.pop(name, None) is None:
                raise line.error(message("'{name}' appears twice", name=name))
    for entry in unplaced.values():
        raise entry.error(message("is on none of the `lines`"))
    return tuple(lines)


def _read_repeat(setting: SpecValue, name: str, earlier: dict[str, int]) -> Table | Repeat:
    keys = setting.mapping(("type", "times", "lines", "fields", "total"))
    times = read_count(setting.required("times"), earlier)
    block = _read_block(setting, f"{name}.", earlier)
    summable = [key for key, field in block.fields.items() if is_int(field)]
    totals = keys["total"].mapping(summable) if "total" in keys else {}
    limits = {key: read_bound(total, earlier) for key, total in totals.items()}
    words = {
        key: field for key, field in block.fields.items() if isinstance(field, Number | Choice)
    }
    if len(block.lines) == 1 and words == block.fields and not limits:
        return Table(name, times, dict(words))  # the same input, read a column at a time
    return Repeat(name, times, block, limits)


def _read_lookups(described: dict[str, SpecValue], fields: dict[str, Field]) -> dict[str, Lookup]:
    lookups = {}
    for name, field in fields.items():
        if entry := described[name].mapping().get("often_in"):
            lists = [
                key
                for key, other in fields.items()
                if isinstance(other, Series) and type(other.item) is type(field)
            ]
            fault = message("must name a list of the same type of value.")
            require_known(entry, entry.text(), lists, fault)
            if isinstance(field, Number) and field.other_than:
                raise entry.error(message("cannot be used together with `not`"))
            if name in _names_in_bounds(InputFormat(fields, ())):
                raise entry.error(
                    message("cannot be used, because a bound depends on '{name}'", name=name)
                )
            lookups[name] = Lookup(entry.text())
    return lookups


def _names_in_bounds(block: InputFormat) -> set[str]:
    bounds: list[Bound] = []
    for field in block.walk():
        bounds += extents(field)
        if isinstance(field, Number):
            bounds += field.range.min, field.range.max
            bounds += filter(None, [field.other_than])
        elif isinstance(field, Text | Series):
            bounds.append(field.length.min)
        elif isinstance(field, Repeat):
            bounds += field.totals.values()
        if isinstance(field, Series | Ragged) and field.total:
            bounds.append(field.total)
    return names_in(*bounds)


def _check_place(setting: SpecValue, field: Field, line: tuple[str, ...], is_last: bool) -> None:
    if len(line) > 1 and takes_lines(field):
        raise setting.error(message("takes several lines, so name it alone in `lines`"))
    if len(line) > 1 and isinstance(field, Text) and needs_whole_line(field):
        raise setting.error(ALONE)
    if isinstance(field, Series) and not field.length.exact:
        if field.vertical and not is_last:
            raise setting.error(message("a list of unstated length must come last in the input"))
        if not field.vertical and field.name.rpartition(".")[2] != line[-1]:
            raise setting.error(message("a list of unstated length must come last on its line"))


def _check_size(setting: SpecValue, field: Field, greatest: dict[str, int]) -> None:
    # Items of unstated length are left out: few problems allow all of them their greatest.
    bounds = extents(field)
    if isinstance(field, Series) and isinstance(field.item, Text) and field.item.length.exact:
        bounds += extents(field.item)
    sizes = [evaluate(bound, greatest) for bound in bounds]
    most = max(sizes) if isinstance(field, Graph) else prod(sizes)
    if most > MAX_VALUES:
        shown = "more"
        with suppress(OverflowError):
            shown = f"{most:.3g}"
        raise setting.error(
            message(
                "could hold {shown} values, and an input may hold {max_values:,}. Lower a "
                "bound, or tie one size to another, as in `max: 1e6 / n`.",
                shown=shown,
                max_values=MAX_VALUES,
            )
        )


def _is_open_ended(field: Field) -> bool:
    return isinstance(field, Series | Text) and not field.length.exact
