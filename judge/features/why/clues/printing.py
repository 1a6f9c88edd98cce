"""Finds the statement that printed a wrong line of output."""

import re
from collections.abc import Collection, Iterator, Sequence

from judge.features.why.clues.clue import Clue
from judge.model.result import Result
from judge.model.verdict import Verdict
from judge.model.wording import message

_PRINTS = re.compile(r"\b(?:f?print(?:f|ln)?|f?puts|putchar|cout|console\.log|write)\b")
_LITERAL = re.compile(r""""((?:\\.|[^"\\])*)"|'((?:\\.|[^'\\])*)'""")
# What stands for a value or a line end in a format.
_NOT_TEXT = re.compile(r"%[-+ #\d.*]*[hlL]*[a-zA-Z]|\{[^{}]*\}|\\.")
_NUMBER = re.compile(r"-?\d+(?:\.\d+)?")
_WORD = re.compile(r"[^\W\d_]+")
_FORM, _OWN_TEXT, _STRANGE_TEXT, _VALUE = 1.0, 0.3, 0.7, 0.1


def printing_clues(
    code: str, failure: Result, answers: Sequence[str], output: str, reached: Collection[int] | None
) -> Iterator[Clue]:
    """The first answer is the failure's. `reached` has the lines of its run, if they are known."""
    if failure.verdict is not Verdict.WA or not failure.actual:
        return
    # Where the output ends early, its last line may lack only its line end.
    printed = failure.actual.text or "".join(failure.actual.before[-1:])
    is_form = _has_right_values(answers, output)
    for number, line in enumerate(code.split("\n"), 1):
        if not _PRINTS.search(line) or (reached is not None and number not in reached):
            continue
        texts = _texts(line)
        has_text = bool(texts) and all(text in printed for text in texts)
        if is_form:
            why = message("The values are right and their form is not. This line prints them.")
            yield Clue(number, _FORM + _OWN_TEXT * has_text, why)
        elif has_text and not all(any(text in one for one in answers) for text in texts):
            yield Clue(number, _STRANGE_TEXT, message("It prints a text that no known answer has."))
        elif has_text:
            yield Clue(number, _VALUE, message("It prints the line that differs."))


def unprinted_lines(code: str, answer: str, output: str) -> set[int]:
    """Returns the lines that would print a text which is in the answer and not in the output."""
    return {
        number
        for number, line in enumerate(code.split("\n"), 1)
        if _PRINTS.search(line)
        and any(text in answer and text not in output for text in _texts(line))
    }


def _has_right_values(answers: Sequence[str], output: str) -> bool:
    """Says whether the first differs only in spaces, letter case, padding, rounding or labels."""
    answer = answers[0]
    if "".join(answer.lower().split()) == "".join(output.lower().split()):
        return True
    labels = _labels(answers)
    wanted, printed = (
        [word for word in _words(text) if word not in labels] for text in (answer, output)
    )
    if wanted and wanted != printed:
        return False
    expected, actual = _NUMBER.findall(answer), _NUMBER.findall(output)
    return 0 < len(expected) == len(actual) and all(map(_is_same_number, expected, actual))


def _labels(answers: Sequence[str]) -> set[str]:
    """Returns the words that every answer has. Any other word, such as YES, is a value."""
    words = [set(_words(answer)) for answer in set(answers)]
    return set.intersection(*words) if len(words) > 1 else set()


def _words(text: str) -> list[str]:
    return _WORD.findall(text.lower())


def _is_same_number(one: str, other: str) -> bool:
    fewest, most = sorted(len(number.partition(".")[2]) for number in (one, other))
    if not most:
        return one.lstrip("0") == other.lstrip("0")
    rounding = 0.5 * 10.0**-fewest if 0 < fewest < most else 0
    return abs(float(one) - float(other)) <= rounding


def _texts(line: str) -> list[str]:
    literals = ("".join(quoted) for quoted in _LITERAL.findall(line))
    pieces = (piece.strip() for literal in literals for piece in _NOT_TEXT.split(literal))
    return list(filter(None, pieces))
