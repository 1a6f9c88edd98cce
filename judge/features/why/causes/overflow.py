"""Integer overflow in C, C++ and Java."""

import re
from collections.abc import Iterator
from functools import partial

from msgspec import Struct

from judge.analysis.mutants.code import Edit
from judge.features.why.causes import checked_java
from judge.features.why.causes.cause import Cause
from judge.features.why.causes.editing import Editable, Syntax, replaced
from judge.features.why.causes.experiment import Experiment
from judge.judging.harness.syntax import text_of
from judge.judging.judge import run_unchecked
from judge.judging.programs import BuiltSolution
from judge.judging.sanitize import build_sanitized, undefined_in
from judge.model.data import open_data
from judge.model.problem import Case
from judge.model.wording import message

_INT_END = 2**31
_READ_BYTES = 100_000
_OVERFLOW = r"(?:signed integer overflow|shift exponent \d|left shift of \d).* type '([\w ]+)'"
_JAVA_TOO_LONG = r'For input string: "-?\d{10,18}"\s+(?:at java\.\S+\s+)*at \S+\(\w+\.java:(\d+)\)'


class Overflow(Struct, frozen=True):
    line: int
    type: str


def overflow(experiment: Experiment, file: Editable) -> Cause | None:
    if not isinstance(file, Syntax):
        return None
    judge, failure = experiment.judge, experiment.failure
    if file.grammar == "cpp":
        found = _telling(experiment, build_sanitized(judge, file.solution))
    elif too_long := re.search(_JAVA_TOO_LONG, failure.detail):
        found = Overflow(int(too_long[1]), "int")
    else:
        found = _telling(experiment, judge.build_own(checked_java.checked(file)))
    if found:
        sentence = message(
            "Integer overflow: a value on line {line} does not fit in `{type}`. Use a wider type, "
            "or keep the values smaller.",
            line=found.line,
            type=found.type,
        )
        return Cause.at(found.line, sentence)
    # The sanitizer does not see a number that is cut when it is read, assigned or printed.
    may_be_cut = file.grammar == "cpp" and _has_large_number(failure.case)
    if may_be_cut and experiment.mends(file, list(_widened(file))):
        return Cause(
            message(
                "Integer overflow: a value does not fit in `int`. With `long long` for each "
                "`int`, and `%lld` for each `%d`, this input passes."
            )
        )
    return None


def _telling(experiment: Experiment, checked: BuiltSolution) -> Overflow | None:
    """An overflow may be harmless, as in a hash. So it must set failing and passing runs apart."""
    case, run_all = experiment.failure.case, experiment.judge.runner.map
    if not (found := _overflow_on(checked, case)):
        return None
    failing = list(run_all(partial(_overflow_on, checked), experiment.failing))
    passing = list(run_all(partial(_overflow_on, checked), experiment.passing))
    is_harmless = 4 * passing.count(found) > len(passing)
    return (
        found if all(failing) and not is_harmless and (passing or _has_large_number(case)) else None
    )


def _overflow_on(checked: BuiltSolution, case: Case) -> Overflow | None:
    run = run_unchecked(checked, case, output_bytes=0).run
    report = run.stderr if run else ""
    if java := re.search(checked_java.REPORT, report):
        return Overflow(int(java["line"]), java["type"])
    # After another fault, or in an endless recursion, an overflow is only a result.
    undefined = undefined_in(report, checked.solution)
    if not undefined or "stack-overflow" in report:
        return None
    (name, line), fault = next(iter(undefined.items()))
    found = re.match(_OVERFLOW, fault) if name == checked.solution.entry else None
    return Overflow(line, found[1].replace("long int", "long")) if found else None


def _has_large_number(case: Case) -> bool:
    with open_data(case.input) as input, open_data(case.answer) as answer:
        text = b" ".join(one.read(_READ_BYTES) for one in (input, answer))
    return any(int(number) >= _INT_END for number in re.findall(rb"\b\d{10,19}\b", text))


def _widened(file: Syntax) -> Iterator[Edit]:
    main = file.main()
    body = (main.child_by_field_name("body") if main else None) or file.root
    kept = range(main.start_byte, body.start_byte) if main else range(0)
    for node in file.nodes("primitive_type"):
        is_plain = node.parent and node.parent.type != "sized_type_specifier"
        if text_of(node) == "int" and is_plain and node.start_byte not in kept:
            yield replaced(node, "long long")
    for node in file.nodes("string_literal"):
        text = file.text[node.start_byte : node.end_byte]
        yield replaced(node, re.sub(r"%(\d*)d", r"%\1lld", text))
