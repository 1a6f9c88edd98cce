"""Hashes that tell whether a source, or what it was judged on, is still the same.

They are stored in users' histories, so their form is fixed. A hash is the first 32 hex digits of
the SHA-256 of nested lists, tuples, strings, bytes and numbers, written as `ascii()` writes them.
A record is written as `(tag, [(label, value), ...])`, with the words that `_RECORDS` gives it.
"""

import hashlib
from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import asdict, fields

from judge.model import check
from judge.model.data import digest
from judge.model.function import Signature
from judge.model.group import CaseWorth, Group
from judge.model.limits import Allowance, Limits, TimeLimitRule
from judge.model.problem import Case, NamedFiles, Problem
from judge.model.source import Language, Source
from judge.model.spec import input_format

# The tag, then the fields that are always hashed. Any other field is hashed only where it differs
# from its default: under the label in `_LABELS` if it has one, and else under its name.
_RECORDS: dict[type, str] = {
    Limits: "Limits cpu_s memory_bytes output_bytes",
    TimeLimitRule: "TimeLimitRule cases multiplier resolution_s",
    Allowance: "Allowance time_factor extra_s memory_factor extra_bytes",
    NamedFiles: "NamedFiles input output",
    Signature: "Signature name parameters",
    Group: "Group name points patterns members aggregate worth passes_if stops counts requires",
    CaseWorth: "CaseWorth accepted rejected capped",
    check.Exact: "Exact",
    check.Lines: "Lines",
    check.Tolerance: "Tolerance absolute relative",
    check.Tokens: "Tokens tolerance case_sensitive space_sensitive",
    check.JsonValues: "Values tolerance",
    check.Doctest: "Doctest",
    check.Checker: "Checker source arguments protocol interactive passes",
    input_format.InputFormat: "InputFormat fields lines size lookups arguments",
    input_format.Bound: "Bound expression text",
    input_format.Range: "Range min max",
    input_format.Number: "Number name range places",
    input_format.Choice: "Choice name options literal",
    input_format.Count: "Count value min max",
    input_format.Text: "Text name length alphabet",
    input_format.Series: "Series name length item distinct order vertical",
    input_format.Matrix: "Matrix name rows columns item",
    input_format.Table: "Table name rows columns",
    input_format.Parents: "Parents name nodes first",
    input_format.Graph: "Graph name nodes edges first weight directed simple connected acyclic",
    input_format.Repeat: "Repeat name times block totals",
    input_format.Ragged: "Ragged name rows row total",
    input_format.BinaryTree: "BinaryTree name values",
    input_format.Lookup: "Lookup among pick",
}
_LABELS = {
    "Signature": {"types": "2", "returns": "3", "in_place": "4", "is_class": "5"},
    "Lines": {"joinable": "0"},
    "Values": {"order": "1"},
    "InputFormat": {"unchecked": "5"},
    "Number": {"other_than": "3"},
    "Series": {"total": "6"},
    "Matrix": {"distinct": "4"},
    "Table": {"distinct": "3", "single": "4"},
}
# A problem's format decides the first, and a group's bounds change no grade.
_NOT_HASHED = {"covers_integers", "bounds"}


def source_hash(source: Source) -> str:
    return _hash([source.entry, source.language, sorted(source.files.items())])


def cases_hash(cases: Iterable[Case]) -> str:
    def plain(case: Case) -> tuple[object, ...]:
        flags = (case.is_checked, case.doubtful) if case.is_advisory else ()
        return case.name, digest(case.input), digest(case.answer), *flags

    return _hash(list(map(plain, cases)))


def rules_hash(problem: Problem) -> str:
    calling = problem.function and (problem.function, problem.input_format)
    own_checks = [(case.name, case.check) for case in problem.cases if case.check]
    limits = problem.limits, problem.timing
    rules = [limits, problem.check, own_checks, problem.groups, problem.included, calling]
    # A rule that was added later counts only where it is used, so that older hashes still hold.
    added = {
        "allowances": sorted(problem.allowances.items()),
        "io": problem.io != NamedFiles() and problem.io,
        "standard": problem.standard,
        "languages": sorted(problem.rules.languages),
        "flags": sorted(problem.rules.flags.items()),
        "forbid": sorted(problem.rules.forbid),
        "given": problem.given,
        "ignores_prints": problem.ignores_prints,
    }
    return _hash(_plain([*rules, *(rule for rule in added.items() if rule[1])]))


def with_languages(rules: str, languages: Iterable[Language]) -> str:
    """Adds the languages that the user has defined or changed to the hash of the rules."""
    ways = [
        (one.tool, one.build, one.runtime, one.run, one.environment, one.out_of_memory)
        for one in languages
    ]
    return _hash([rules, ways]) if ways else rules


def _plain(value: object) -> object:
    match value:
        case Source():  # where it lies does not count
            return source_hash(value)
        case Struct():
            return _record(value)
        case dict():
            return [(key, _plain(item)) for key, item in value.items()]
        case list() | tuple():
            return [_plain(item) for item in value]
    return value


def _record(record: Struct) -> object:
    tag, *always = _RECORDS[type(record)].split()
    values, labels = asdict(record), _LABELS.get(tag, {})
    changed = (one.name for one in fields(record) if values[one.name] != one.default)
    skipped = {*always, *_NOT_HASHED}
    others = sorted((labels.get(name, name), name) for name in changed if name not in skipped)
    pairs = [*zip(always, always, strict=True), *others]
    return tag, [(label, _plain(values[name])) for label, name in pairs]


def _hash(plain: object) -> str:
    return hashlib.sha256(ascii(plain).encode()).hexdigest()[:32]
