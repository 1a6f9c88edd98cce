"""Names the mistake behind a wrong output, where the evidence leaves no doubt."""

import ast
import re
from collections.abc import Iterator
from decimal import Decimal
from typing import BinaryIO

from judge.judging.checks import find_mismatch
from judge.judging.python_source import parse_python
from judge.model.check import Tokens
from judge.model.source import Source

_READ_BYTES = 1 << 20
_NUMBER = r"-?\d+(?:\.\d+)?"


def output_hint(
    source: Source, expected: BinaryIO, actual: BinaryIO, *, returned: bool
) -> str | None:
    """`returned`: the output is a function's result, not what a script printed."""
    want, got = _head(expected), _head(actual)
    if not returned and (hint := _prompt(source, want, got)):
        return hint
    if not find_mismatch(Tokens(), expected, actual):
        return None if want == got else _whitespace(want, got)
    if not find_mismatch(Tokens(case_sensitive=False), expected, actual):
        return "Only the letter case differs."
    if max(expected.seek(0, 2), actual.seek(0, 2)) > _READ_BYTES:
        return None  # the hints below speak of the whole output
    if not got.strip():
        return None if returned else _no_output(source)
    finders = (
        (_line_order, _decimal_point)
        if returned
        else (_line_order, _decimal_point, _brackets, _label)
    )
    return next(filter(None, (find(want, got) for find in finders)), None)


def _head(file: BinaryIO) -> str:
    file.seek(0)
    return file.read(_READ_BYTES).decode(errors="replace")


def _prompt(source: Source, want: str, got: str) -> str | None:
    for call, literal in _prompts(source):
        if literal.strip() and got.count(literal) > want.count(literal):
            return (
                f"{_as_written(call)} on line {call.lineno} prints its prompt to standard output. "
                "Call input() with no prompt."
            )
    return None


def _prompts(source: Source) -> Iterator[tuple[ast.Call, str]]:
    """Each call of `input` with each piece of fixed text in its prompt."""
    nodes = list(ast.walk(parse_python(source) or ast.Pass()))
    assigned = {
        ast.unparse(node.targets[0]): node.value
        for node in nodes
        if isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name)
    }
    for call in nodes:
        if isinstance(call, ast.Call) and getattr(call.func, "id", "") == "input" and call.args:
            prompt = assigned.get(getattr(call.args[0], "id", ""), call.args[0])
            for part in ast.walk(prompt):
                if isinstance(part, ast.Constant) and isinstance(part.value, str):
                    yield call, max(re.split(r"\{[^}]*\}|%[sd]", part.value), key=len)


def _as_written(call: ast.Call) -> str:
    prompt = call.args[0]
    return f'input("{prompt.value!s}")' if isinstance(prompt, ast.Constant) else ast.unparse(call)


def _whitespace(want: str, got: str) -> str:
    wanted, gotten = len(want.strip().splitlines()), len(got.strip().splitlines())
    if wanted != gotten and max(len(want), len(got)) < _READ_BYTES // 4:
        return (
            f"Only whitespace differs: the right values, on {gotten} line(s) instead of {wanted}."
        )
    return "Only whitespace differs: check spaces, tabs and line ends."


def _no_output(source: Source) -> str:
    text = source.text
    if (
        re.search(r"\b(def|function) solution\b", text)
        and len(re.findall(r"\bsolution\b", text)) == 1
    ):
        return "There is no output: nothing calls solution(), as the problem has no `function:`."
    return "There is no output. Print the answer to standard output."


def _line_order(want: str, got: str) -> str | None:
    wanted, gotten = (
        [line.rstrip() for line in text.rstrip().splitlines()] for text in (want, got)
    )
    return (
        "The lines are right but their order differs." if sorted(wanted) == sorted(gotten) else None
    )


def _decimal_point(want: str, got: str) -> str | None:
    wanted, gotten = want.split(), got.split()
    differing = [(a, b) for a, b in zip(wanted, gotten, strict=False) if a != b]
    if len(wanted) != len(gotten) or not all(_same_number(*pair) for pair in differing):
        return None
    a, b = differing[0]
    if "." in a or "." not in b:
        return f"The number is right but is written {b:.40} where {a:.40} is expected."
    return f"{b:.40} is a float where the integer {a:.40} is expected. In Python, divide with //."


def _same_number(a: str, b: str) -> bool:
    numeric = _NUMBER + r"(?:e[+-]?\d{1,3})?"
    return all(re.fullmatch(numeric, token) for token in (a, b)) and Decimal(a) == Decimal(b)


def _brackets(want: str, got: str) -> str | None:
    bare = re.sub(r"\bdeque(?=\()|[][(),'\"]", " ", got)
    if re.search(r"(?m)^\s*(\[|\(|deque\()", got) and bare.split() == want.split():
        return (
            "A list was printed with its brackets. Print its items alone: print(*items) in Python."
        )
    return None


def _label(want: str, got: str) -> str | None:
    """Only where every line is the expected one with words around it."""
    wanted, gotten = want.strip().splitlines(), got.strip().splitlines()
    if len(wanted) != len(gotten):
        return None
    labels = []
    for line, printed in zip(map(str.strip, wanted), gotten, strict=True):
        front, found, back = printed.partition(line) if line else ("", "", "")
        numeric = re.fullmatch(rf"{_NUMBER}(?: {_NUMBER})*", line)
        # `1` in `-1`, `1.5` or `1e5` is another number; `possible` in `not possible` another word.
        apart = (
            re.findall(_NUMBER, printed) == line.split()
            if numeric
            else re.search(r"[:=]\s*$", front)
        )
        if line != printed.strip() and not (found and apart):
            return None
        labels += [part.strip() for part in (front, back) if re.search(r"[^\W\d]", part)]
    if not labels:
        return None
    shown = " and ".join(f"'{label:.30}'" for label in list(dict.fromkeys(labels))[:2])
    return f"The answer is right but has a label around it ({shown}). Print the answer alone."
