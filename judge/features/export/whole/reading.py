"""Writes the statements that read a plain-text case. All four languages spell them alike."""

from collections.abc import Sequence

from judge.model.errors import BadInput
from judge.model.spec import input_format as kinds
from judge.model.spec.input_format import Expression, Field, InputFormat

_NO_LIST = -1


class CannotWrap(BadInput):
    """No whole program can be made of this file."""


def statements(format: InputFormat, parameters: Sequence[str], declaration: str) -> list[str]:
    """The last one returns the arguments, as one JSON value a line."""
    variables = {name: f"field{at}" for at, name in enumerate(format.fields)}

    def spelled(size: Expression) -> str:
        match size:
            case int():
                return str(size)
            case str():
                return f"number({variables[size]})"
            case ("+" | "-" | "*" as sign, left, right):
                return f"({spelled(left)} {sign} {spelled(right)})"
        raise CannotWrap.saying("a size in `input:` needs more than +, - and *")

    lines = []
    for name, field in format.fields.items():
        rows, columns, items = _shape(field)
        letters = "".join(map(_letter, items))
        call = f'read({spelled(rows)}, {spelled(columns)}, "{letters}")'
        lines.append(f"{declaration}{variables[name]} = {call};")
    returned = r' + "\n" + '.join(variables[name] for name in parameters) or '""'
    return [*lines, f"return {returned};"]


def _shape(field: Field) -> tuple[Expression, Expression, Sequence[Field | None]]:
    """Returns its rows, its columns and what they hold. None is the number of a node."""
    match field:
        case kinds.Series() if field.length.exact:
            return _NO_LIST, field.length.max.expression, [field.item]
        case kinds.Parents():
            return _NO_LIST, ("-", field.nodes.expression, 1), [None]
        case kinds.Matrix():
            return field.rows.expression, field.columns.expression, [field.item]
        case kinds.Table():
            rows = _NO_LIST if field.single else field.rows.expression
            return rows, len(field.columns), list(field.columns.values())
        case kinds.Graph():
            return field.edges.expression, 3 if field.weight else 2, [None]
    return _NO_LIST, _NO_LIST, [field]


def _letter(item: Field | None) -> str:
    match item:
        case None | kinds.Number() | kinds.Choice(literal=True):
            return "n"
        case kinds.Choice():
            return "s"
        case kinds.Text() if " " not in item.alphabet and item.length.min.expression != 0:
            return "s"
    raise CannotWrap.saying("{field} is not a known number of words", field=item and item.name)
