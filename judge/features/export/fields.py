"""Says of every field of a problem whether a package can hold it.

A field that is not listed here is refused wherever it is set, and a test fails until it is listed.
"""

import re
from collections.abc import Collection, Iterator

from msgspec import NODEFAULT, Struct, structs

from judge.model.check import Checker
from judge.model.data import read_data
from judge.model.errors import BadInput
from judge.model.group import Group
from judge.model.problem import Case, Problem
from judge.model.wording import Wording, joined, message
from judge.storage.files import BYTE_ORDER_MARKS

HELD: dict[type[Struct], str] = {
    Problem: "title cases limits check statement translations source tags variants function "
    "input_format validators groups keeps_final_newline",
    Case: "name input answer sample",
    Group: "name points patterns aggregate worth requires",
    Checker: "source protocol interactive",
}
# These change no verdict once the cases are made.
NOT_NEEDED: dict[type[Struct], str] = {
    Problem: "slug folder level starter reference accepted second_opinion plan generator "
    "generators warnings faults testcases read_only dropped found is_ad_hoc "
    "ignores_prints calls check_is_guessed",
    Case: "path small drawn doubtful disputed is_link same_as",
    Group: "bounds",
    Checker: "full_score",
}
# With the key of problem.yaml that sets it. Only packages and archives set the others.
REFUSED: dict[type[Struct], dict[str, str]] = {
    Problem: {
        "allowances": "allowances",
        "io": "io",
        "standard": "std",
        "rules": "rules",
        "given": "given",
        **dict.fromkeys(["valid_statuses", "probes", "included", "timing", "margins"], ""),
        **dict.fromkeys(["ignores_samples", "case_sources", "in_archive"], ""),
    },
    Case: {"check": "", "validator_arguments": ""},
    Group: dict.fromkeys(["members", "passes_if", "stops", "counts"], ""),
    Checker: {"passes": "passes", "arguments": ""},
}
# What `--without` can leave out, and the fields that this resets.
OPTIONAL = {
    "statement": ("statement", "translations"),
    **{key: (field,) for field, key in REFUSED[Problem].items() if key},
}

_GIVES_POINTS = re.compile(rb"\b(?:quitp|quitpi|_pc)\s*\(|\bscore(?:_multiplier)?\.txt")


def without(problem: Problem, keys: Collection[str]) -> Problem:
    empty = Problem(slug="", title="", folder=problem.folder)
    fields = (field for key in keys for field in OPTIONAL.get(key, ()))
    return structs.replace(problem, **{field: getattr(empty, field) for field in fields})


def require_holdable(problem: Problem) -> None:
    """Raises BadInput, which names all that a package cannot hold."""
    checkers = [problem.check] if isinstance(problem.check, Checker) else []
    cases = [one for one in problem.cases if not (one.is_advisory or problem.is_doctest(one))]
    parts = (problem, *checkers, *problem.groups, *cases)
    keys = list(dict.fromkeys(key for part in parts for key in _refused_keys(part)))
    named: list[Wording] = [f"`{key}`" for key in keys]
    if any(map(problem.is_doctest, problem.cases)):
        named.append(message("`.doctest` cases"))
    if problem.keeps_final_newline and not all(map(_is_plain_text, cases)):
        named.append(
            message("an input that `final_newline: keep` leaves with CR or a byte-order mark")
        )
    if any(map(_gives_points, checkers)):
        named.append(message("a checker's partial points"))
    if not named:
        return
    sentences = [message("A package cannot hold {what}.", what=joined(", ", named))]
    if len(named) == len(keys) and all(key in OPTIONAL for key in keys):
        options = " ".join(f"--without {key}" for key in keys)
        sentences.append(
            message("With `{options}` it is left out, which may change verdicts.", options=options)
        )
    raise BadInput(joined(" ", sentences))


def _refused_keys(part: Struct) -> Iterator[str]:
    kind = type(part)
    allowed = f"{HELD[kind]} {NOT_NEEDED[kind]}".split()
    for field in structs.fields(kind):
        default = field.default if field.default_factory is NODEFAULT else field.default_factory()
        if field.name not in allowed and getattr(part, field.name) != default:
            yield REFUSED[kind].get(field.name) or field.name


def _is_plain_text(case: Case) -> bool:
    text = read_data(case.input)
    return b"\r" not in text and not text.startswith(BYTE_ORDER_MARKS)


def _gives_points(checker: Checker) -> bool:
    own = (text for name, text in checker.source.files.items() if not name.endswith("testlib.h"))
    return any(map(_GIVES_POINTS.search, own))
