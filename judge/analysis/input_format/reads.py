"""What one call such as `inf.readInt(1, n, "u")` reads."""

import re
from collections.abc import Callable

from tree_sitter import Node

from judge.analysis.input_format.effects import arguments_of, input_method
from judge.analysis.input_format.expressions import Meaning, Variables, place_of
from judge.analysis.input_format.outline import LINE_END, UNKNOWN, Repeat, Step, Value
from judge.analysis.input_format.patterns import with_pattern
from judge.analysis.input_format.terms import Term
from judge.judging.harness.syntax import text_of

# For each of testlib's methods: what it reads, and which of its arguments is the name.
_METHODS = {
    **dict.fromkeys(("Int", "Integer", "Long", "UnsignedLong"), (Value("x", "integer"), 2)),
    **dict.fromkeys(("Double", "Real"), (Value("x", "decimal"), 2)),
    **dict.fromkeys(("StrictDouble", "StrictReal"), (Value("x", "decimal"), 4)),
    **dict.fromkeys(("Token", "Word"), (Value("s", "word"), 1)),
    **dict.fromkeys(("Line", "String"), (Value("s", "text"), 1)),
}
# Values on a line always have one space between them, so a space needs no step.
_SEPARATORS: dict[str, list[Step]] = {
    "readSpace()": [],
    "readEof()": [],
    "readEoln()": [LINE_END],
    "readChar('')": [],
    r"readChar('\n')": [LINE_END],
}
_LONGEST_NAME = 30


def read_by(
    call: Node, variable: str, known: Variables, free_name: Callable[[list[str]], str]
) -> tuple[list[Step], Meaning]:
    """Returns the steps and the call's result. `free_name` picks one of the names on offer."""
    if (separator := _SEPARATORS.get(place_of(call).removeprefix("inf."))) is not None:
        return separator, None
    method, arguments = input_method(call).removeprefix("read"), arguments_of(call)
    is_list = method.endswith("s") and bool(arguments)
    if method.removesuffix("s") not in _METHODS:
        return [UNKNOWN], None
    usual, name_at = _METHODS[method.removesuffix("s")]
    times = known.term(arguments.pop(0)) if is_list else None
    label = _label(arguments[name_at], known) if len(arguments) > name_at else ""
    value = Value(free_name([*filter(None, [label, variable])] or [usual.name]), usual.kind)
    result: Meaning = value
    if usual.kind in ("word", "text"):
        if arguments and isinstance(pattern := known.meaning(arguments[0]), str):
            value = with_pattern(value, pattern)
    elif len(arguments) > 1:
        least, most = (_bound(one, known) for one in arguments[:2])
        value = Value(value.name, value.kind, least, most)
    if usual.kind == "integer":
        result = Term.named(value.name)
        known.least.pop(value.name, None)
        if len(arguments) > 1 and (lowest := known.term(arguments[0])) and not lowest.parts:
            known.least[value.name] = lowest.constant
    steps: list[Step] = [value, LINE_END] if usual.kind == "text" else [value]
    return ([Repeat(tuple(steps), str(times or ""))], None) if is_list else (steps, result)


def _bound(node: Node, known: Variables) -> str:
    if re.fullmatch(r"-?\d+\.\d+", literal := place_of(node)):
        return literal
    term = known.term(node)
    is_of_type = term and not term.parts and term.constant in (-(2**63), 2**63 - 1)
    return "" if is_of_type else str(term or "")


def _label(node: Node, known: Variables) -> str:
    """Makes `a_i` of a name that has its index put in, as by `format("a[%d]", i)`."""
    given = known.meaning(node)
    if not (isinstance(given, str) and given.isascii()):
        start = re.match(
            r'(?:\(|format\(|string\()*"([A-Za-z]\w*?)(?:_?%|[_\[]["%])', text_of(node)
        )
        given = f"{start[1]}_i" if start else ""
    name = "_".join(re.findall(r"\w+", given))
    is_plain = re.fullmatch(r"[A-Za-z][\w \[\]{}(),-]*", given) and len(name) <= _LONGEST_NAME
    return name if is_plain else ""
