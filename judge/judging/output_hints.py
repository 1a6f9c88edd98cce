"""Names the mistake behind a wrong output, where the evidence leaves no doubt."""

import ast
import re
from decimal import Decimal
from typing import BinaryIO

from judge.judging.checks import find_mismatch
from judge.judging.python_source import parse_python
from judge.judging.stream_hints import stream_hint
from judge.model.check import Tokens
from judge.model.source import Source

_READ_BYTES = 1 << 20
_NUMBER = r"-?\d+(?:\.\d+)?"
# Values as a language spells them: how to tell, what is only spelling, and the remedy.
_LITERALS = [
    (
        r"(?m)^\s*(\[.*\]|\(.*,.*\)|deque\(.*\))\s*$",
        r"\bdeque(?=\()|[][(),'\"]",
        "A list was printed with its brackets. Print its items alone: print(*items) in Python.",
    ),
    (r"\bb'", r"\bb'|'", "Bytes were printed as b'...'. Turn them into text with .decode()."),
    (r"\dn\b", r"(?<=\d)n\b", "A BigInt was printed with its n. Print String(value)."),
]
_NO_LABEL = re.compile(r"(?i)\b(not?|none|null|undefined|nan)\b|error|exception")


def output_hint(
    source: Source, expected: BinaryIO, actual: BinaryIO, *, returned: bool
) -> str | None:
    """`returned`: the output is a function's result, not what a script printed."""
    want, got = _head(expected), _head(actual)
    if not returned and (hint := stream_hint(source, want, got)):
        return hint
    if not find_mismatch(Tokens(), expected, actual):
        return None if want == got else _whitespace(want, got)
    if not find_mismatch(Tokens(case_sensitive=False), expected, actual):
        return "Only the letter case differs."
    if max(expected.seek(0, 2), actual.seek(0, 2)) > _READ_BYTES:
        return None  # the hints below speak of the whole output
    if want.split() == got.split():
        return _unusual_space(want, got)
    if not got.strip():
        return None if returned else _no_output(source)
    hint = _line_order(want, got) or _decimal_point(source, want, got)
    return hint or (_quotes(want, got) if returned else _literal(want, got) or _label(want, got))


def _head(file: BinaryIO) -> str:
    file.seek(0)
    return file.read(_READ_BYTES).decode(errors="replace")


def _unusual_space(want: str, got: str) -> str | None:
    for side, text in ("The output", got), ("The answer file", want):
        if space := re.search(r"[^\S \t-\r]", text):
            return f"{side} has U+{ord(space[0]):04X}, which looks like a space but is not one."
    return None


def _whitespace(want: str, got: str) -> str:
    if want == got + "\n":
        return "Only whitespace differs: the last line needs its newline."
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
        return (
            "There is no output: nothing calls solution(). It is called for you only in a .py or "
            ".js file, where the problem has `function:`."
        )
    return "There is no output. Print the answer to standard output."


def _line_order(want: str, got: str) -> str | None:
    wanted, gotten = (
        [line.rstrip() for line in text.rstrip().splitlines()] for text in (want, got)
    )
    return (
        "The lines are right but their order differs." if sorted(wanted) == sorted(gotten) else None
    )


def _decimal_point(source: Source, want: str, got: str) -> str | None:
    wanted, gotten = want.split(), got.split()
    differing = [(a, b) for a, b in zip(wanted, gotten, strict=False) if a != b]
    if len(wanted) != len(gotten) or not all(_same_number(*pair) for pair in differing):
        return None
    a, b = differing[0]
    if "." in a or "." not in b:
        return f"The number is right but is written {b:.40} where {a:.40} is expected."
    nodes = ast.walk(parse_python(source) or ast.Pass())
    remedy = " Divide with //." if any(isinstance(node, ast.Div) for node in nodes) else ""
    return f"{b:.40} is a float where the integer {a:.40} is expected.{remedy}"


def _same_number(a: str, b: str) -> bool:
    numeric = _NUMBER + r"(?:e[+-]?\d{1,3})?"
    return all(re.fullmatch(numeric, token) for token in (a, b)) and Decimal(a) == Decimal(b)


def _quotes(want: str, got: str) -> str | None:
    if want.replace('"', "").split() != got.replace('"', "").split():
        return None
    return "Only the types differ: one side has a string where the other has a number."


def _literal(want: str, got: str) -> str | None:
    for sign, spelling, hint in _LITERALS:
        if re.search(sign, got) and re.sub(spelling, " ", got).split() == want.split():
            return hint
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
    if not labels or any(map(_NO_LABEL.search, labels)):
        return None
    shown = " and ".join(f"'{label:.30}'" for label in list(dict.fromkeys(labels))[:2])
    return f"The answer is right but has a label around it ({shown}). Print the answer alone."
