"""A case that is written as a doctest: statements, and what each should show.

Its input holds only the statements, with their prompts. Its answer, like a solution's output, holds
what each one shows, with a line of `>>>` between one and the next.
"""

import re
from itertools import zip_longest

from msgspec import Struct

from judge.model.data import Data, read_data
from judge.model.spec.input_format import InputFormat

SUFFIX = ".doctest"
# The harness in judging/harness/doctests/ writes these too.
SEPARATOR = ">>>\n"
RAISED = "Traceback (most recent call last):\n"
PRINTED = "# printed\n"  # only in an output: what follows is not just a value
BLANK_LINE = "<BLANKLINE>"
NOTHING = "None\n"


class Function(Struct, frozen=True):
    """What is known about the calls of one function, from the cases that call it on literals."""

    name: str
    parameters: tuple[str, ...]  # as the reference names them
    examples: tuple[str, ...]  # each is one call
    hidden: tuple[str, ...] = ()  # those of them that no sample shows
    endings: tuple[str, ...] = ()  # each exception that they show, and NOTHING
    require: tuple[str, ...] = ()
    format: InputFormat | None = None  # of its arguments, as one JSON value a line


class Calls(Struct, frozen=True):
    """The calls from which a search makes new ones."""

    functions: tuple[Function, ...]
    constants: dict[str, str] = {}  # the literals that the given code names
    keeps_secrets: bool = False  # a new call may hold no literal that only hidden cases have


def statements_in(input: Data) -> list[str]:
    """In a text with no prompt, as a user may type it, each line is a statement."""
    text = read_data(input).decode(errors="replace")
    prompted = re.findall(r"(?m)^>>> (.*(?:\n\.\.\.(?: .*)?$)*)", text)
    plain = [line.strip() for line in text.split("\n") if line.strip()]
    return [re.sub(r"\n\.\.\. ?", "\n", one) for one in prompted] or plain


def with_prompts(statement: str) -> str:
    return ">>> " + statement.replace("\n", "\n... ") + "\n"


def shown_in(output: Data) -> list[str]:
    """Splits an answer or an output into what each statement shows."""
    return re.split(f"(?m)^{SEPARATOR}", read_data(output).decode(errors="replace"))


def exception_in(shown: str) -> str:
    """Returns a text like `ValueError: too small`, or "" if nothing was raised."""
    return shown.removeprefix(RAISED).strip() if shown.startswith(RAISED) else ""


def as_doctest(input: Data, answer: Data) -> str:
    """Joins a case's two halves, as its file holds them."""
    pairs = zip_longest(statements_in(input), shown_in(answer), fillvalue="")
    return "".join(with_prompts(one) + shown for one, shown in pairs)
