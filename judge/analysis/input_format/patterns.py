"""Reads testlib's patterns. Unlike in a regular expression, `.` and `\\d` stand for themselves."""

import re

from msgspec.structs import replace

from judge.analysis.input_format.outline import Value
from judge.analysis.input_format.terms import number_text

# A pattern that the validator puts together has each of its terms between these two characters.
TERM_START, TERM_END = "\ue000", "\ue001"

_COUNT = rf"\d{{1,18}}|{TERM_START}[^{TERM_END}]*{TERM_END}"
_ONE_CLASS = re.compile(
    rf"\[(?P<letters>(?:\\.|[^\]\\{TERM_START}])*)\]"
    rf"(?:(?P<sign>[+*?])|\{{(?P<least>{_COUNT})(?:, *(?P<most>{_COUNT}))?\}})?",
    re.DOTALL,
)
_WORD = r"(?:[\w.:=<>#@!/-]|\\[^\w\s])+"
_OPTIONS = re.compile(rf"{_WORD}(?:\|{_WORD})*")
_LENGTHS = {"+": ("", ""), "*": ("", ""), "?": ("0", "1"), None: ("1", "1")}
_LONGEST_SHOWN = 60


def with_pattern(value: Value, pattern: str) -> Value:
    """Adds what the pattern says of the value, as far as that is plain."""
    if found := _ONE_CLASS.fullmatch(pattern):
        least, most = _LENGTHS[found["sign"]]
        if found["least"]:
            least, most = _count(found["least"]), _count(found["most"] or found["least"])
        letters = _letters(found["letters"])
        is_word = value.kind == "word" or (letters and all(one[0] != " " for one in letters))
        return Value(value.name, "word" if is_word else "text", least, most, letters)
    if _OPTIONS.fullmatch(words := re.sub(r"^\((.*)\)$", r"\1", pattern)) and "\\|" not in words:
        return replace(value, options=tuple(words.replace("\\", "").split("|")))
    # testlib drops a space, and has its own `[^]`, so a reader would misread those.
    is_plain = pattern.isprintable() and not re.search(r" |\\\w|\[\^\]", pattern)
    return replace(value, pattern=pattern) if is_plain and len(pattern) <= _LONGEST_SHOWN else value


def _count(text: str) -> str:
    return number_text(int(text)) if text.isdecimal() else text[1:-1]


def _letters(listed: str) -> tuple[str, ...]:
    if listed.startswith("^") or not (listed.isascii() and listed.isprintable()):
        return ()
    items = re.findall(r"(?:\\.|.)(?:-(?:\\.|.))?", listed)
    return tuple(dict.fromkeys(re.sub(r"\\(.)", r"\1", item) for item in items))
