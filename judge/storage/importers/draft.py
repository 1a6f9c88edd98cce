"""A draft is a problem on its way into a workspace, where it needs a name."""

import re
import unicodedata
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from judge.model.check import JsonValues, Tokens, Tolerance
from judge.model.data import read_data, with_clean_lines
from judge.model.errors import BadInput
from judge.model.function import Signature
from judge.model.problem import Case, NamedFiles
from judge.model.source import Source
from judge.model.spec.input_format import InputFormat
from judge.model.wording import Message, Wording, message

MAX_SLUG_LENGTH = 60  # at four bytes a letter, still a legal file name
IS_SQL = message("is an SQL problem, and judge runs no queries")
NO_SAMPLES = message("The page had no samples. Add NAME.in and NAME.out to its cases/.")
TOLERANCE = Tolerance(1e-6, 1e-6)
HAS_FRACTIONS = message("The results have fractions, so they are compared to within 1e-6.")

_FRACTION = re.compile(rb"(?<!\S)[+-]?(?:0|[1-9]\d*)\.(\d+)(?:[eE][+-]?\d+)?(?!\S)")
_MARKUP = re.compile(r"</?sup>|[\\^{}()$ ]")
_POWER = r"(?:10|1e)[-\u2212](\d\d?)(?!\d)|(?<![\d.])0\.(0*1)(?!\d)"
_ERROR = "(?:오차|absoluteerror|relativeerror)"  # spaces go with the markup
_ALLOWED_ERROR = re.compile(
    rf"{_ERROR}[^.\n]{{0,40}}?(?:{_POWER})|(?:{_POWER})[^.\n]{{0,15}}{_ERROR}"
)
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)


class Draft(Struct, frozen=True, kw_only=True):
    title: str
    cases: tuple[Case, ...]
    source: str = ""
    statement: str = ""
    cpu_s: float | None = None
    memory_bytes: int | None = None
    function: Signature | None = None
    check: JsonValues | Tokens = JsonValues()  # only its tolerance and its order are written
    input: dict[str, Any] | None = None  # the spec's `input:`
    input_format: InputFormat | None = None  # the same, as it is read
    input_remarks: tuple[str, ...] = ()  # comments to put above it
    io: NamedFiles = NamedFiles()
    allowances: str = ""  # the name of a preset
    solutions: tuple[Source, ...] = ()  # none: it gets a starter
    notes: tuple[Wording, ...] = ()  # what the user should know of what was guessed or left out


def sample(number: int, given: str, answer: str) -> Case:
    input, output = (with_clean_lines(text.encode()) for text in (given, answer))
    return Case(f"sample-{number}", input, output, sample=True)


def was_wrapped(number: int) -> Message:
    return message(
        "A string of sample-{number} goes over two lines. The line end was read as a space. If "
        "the page has none there, mend the case in cases/.",
        number=number,
    )


def with_tolerance(draft: Draft) -> Draft:
    """Gives a script's problem the tolerance that it states, or ours if its samples have fractions.

    Answers that are all padded to two places, such as 2.50, show a format that must be kept.
    """
    if draft.cases and (bound := stated_error(draft.statement)):
        note = message("Results are compared to within {absolute:g}.", absolute=bound)
        return replace(draft, check=Tokens(Tolerance(bound, bound)), notes=(*draft.notes, note))
    places = [one for case in draft.cases for one in _FRACTION.findall(read_data(case.answer))]
    is_padded = {*map(len, places)} == {2} and any(one.endswith(b"0") for one in places)
    if not places or is_padded:
        return draft
    return replace(draft, check=Tokens(TOLERANCE), notes=(*draft.notes, HAS_FRACTIONS))


def stated_error(statement: str) -> float | None:
    """Reads a page's power of ten, whether it is raised, flattened, TeX or written out."""
    found = _ALLOWED_ERROR.search(_MARKUP.sub("", unicodedata.normalize("NFKC", statement)))
    if not found:
        return None
    return float(f"1e-{found[1] or found[3] or len(found[2] or found[4])}")


def slug_of(title: str) -> str:
    """Keeps letters of any script, digits and hyphens, which are safe in a path and a shell."""
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", title).lower())
    slug = "-".join(words)[:MAX_SLUG_LENGTH].rstrip("-") or "problem"
    return f"{slug}-problem" if _WINDOWS_DEVICE.fullmatch(slug) else slug


def checked_slug(typed: str) -> str:
    slug = unicodedata.normalize("NFC", typed)
    is_plain = re.fullmatch(r"[^\W_]([\w.-]*\w)?", slug) and not _WINDOWS_DEVICE.fullmatch(slug)
    if not is_plain or len(slug) > MAX_SLUG_LENGTH:
        raise BadInput.saying(
            "'{typed}' cannot name a problem. Use up to {max_slug_length} letters, "
            "digits and hyphens, such as '{other_typed}'.",
            typed=typed,
            max_slug_length=MAX_SLUG_LENGTH,
            other_typed=slug_of(typed),
        )
    return slug
