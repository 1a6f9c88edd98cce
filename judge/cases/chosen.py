"""The one input that a command runs on: the user's own, a named case, or a small one."""

import json
import re
from contextlib import suppress
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from judge.cases.answer import Answerer, Invalid, NoAnswer, ReferenceFailed
from judge.cases.examples import with_named_examples
from judge.cases.generators import seed_of, seeded_input
from judge.inputs.parse.parser import InvalidInput, parse
from judge.inputs.parse.render import render
from judge.judging.checks.checker import trimmed
from judge.judging.explain import no_cases
from judge.judging.judge import judge_case
from judge.judging.programs import BuiltSolution, Judge
from judge.model.check import Unchecked
from judge.model.data import data_size, digest, read_data, with_clean_lines
from judge.model.errors import BadInput, suggestion
from judge.model.function import Signature
from judge.model.limits import MB, format_bytes
from judge.model.problem import Case, Problem
from judge.model.result import Result
from judge.model.verdict import Verdict
from judge.model.wording import message
from judge.storage.files import clean_data
from judge.storage.leetcode.examples import read_arguments
from judge.storage.problems.set_aside import set_aside_inputs

MOST_BYTES = 64 * MB
_TIDIED_BYTES = 4 * MB  # a larger input was not typed or pasted
_GENERATED = 4  # inputs, for a problem that has no fixed one
_TYPED = Path("standard input")
_VALUE_START = re.compile(r"[^\s,]")


class InputChoice(Struct, frozen=True):
    """With neither, a small case is chosen."""

    given: Path | bytes | None = None  # a file, or what was typed or piped
    case: str | None = None


class ChosenInput(Struct, frozen=True):
    case: Case
    reference_failure: Result | None = None  # why it has no answer, where there is a reference

    def result_of(self, built: BuiltSolution) -> Result | None:
        """Returns None if the solution ran to its end and there is no answer to compare with."""
        result = judge_case(built, self.case)
        return result if self.case.is_checked or result.verdict is not Verdict.AC else None


def choose_input(judge: Judge, choice: InputChoice) -> ChosenInput:
    """Raises BadInput for an input that the problem does not allow."""
    problem = judge.problem
    if choice.given is not None:
        return _own_input(judge, choice.given)
    if choice.case is None:
        return ChosenInput(small_cases(judge)[0])
    cases = {case.name: case for case in with_named_examples(judge, [choice.case]).cases}
    if choice.case not in cases:
        advice = suggestion(choice.case, cases)
        raise BadInput.saying(
            "{slug} has no case '{case}'. {advice}",
            slug=problem.slug,
            case=choice.case,
            advice=advice,
        )
    return ChosenInput(cases[choice.case])


def small_cases(judge: Judge) -> list[Case]:
    """Returns the samples, or else all the cases, smallest first. Raises if there are none."""
    if not judge.suite.cases:
        raise no_cases(judge.problem)
    return sorted(judge.suite.samples or judge.suite.cases, key=lambda case: data_size(case.input))


def unanswered_inputs(judge: Judge) -> list[Case]:
    """Returns a few of an archive's inputs, to run on where no answer can be had."""
    problem = judge.problem
    cases = [*problem.cases, *(problem.case_sources.inputs if problem.case_sources else ())]
    for generator in problem.generators:
        stem = generator.name.rpartition(".")[0]
        for name in [] if cases else [f"{stem}-{number}" for number in range(1, _GENERATED + 1)]:
            if not (input := seeded_input(judge, generator, seed_of(name))):
                break
            cases.append(Case(name, input))
    return [replace(case, answer=b"", check=Unchecked()) for case in cases]


def _own_input(judge: Judge, given: Path | bytes) -> ChosenInput:
    problem, path = judge.problem, given if isinstance(given, Path) else _TYPED
    input = _in_case_format(problem, _clean(problem, given, path), path)
    outcome = _with_answer(judge, Case(path.name, input, path=path))
    if isinstance(outcome, Invalid) and problem.in_archive and len(input) <= _TIDIED_BYTES:
        for tidied in _tidier_forms(input):
            other = _with_answer(judge, Case(path.name, tidied, path=path))
            # A refusal is of use only while the lines have the numbers that the user sees.
            if isinstance(other, ChosenInput) or _keeps_lines(input, tidied):
                outcome = other
            if isinstance(outcome, ChosenInput):
                break
    if isinstance(outcome, Invalid):
        raise BadInput(outcome.reason, path)
    return outcome


def _with_answer(judge: Judge, case: Case) -> ChosenInput | Invalid:
    key, size = digest(case.input), data_size(case.input)
    for stored in judge.suite.counted:
        if data_size(stored.input) == size and digest(stored.input) == key:
            return ChosenInput(replace(stored, name=case.name))
    unchecked = replace(case, check=Unchecked())
    if key in set_aside_inputs(judge.problem):
        return ChosenInput(unchecked)
    match Answerer(judge, judge.problem.reference).answer(case):
        case NoAnswer():
            return ChosenInput(unchecked)
        case ReferenceFailed(result=failure):
            return ChosenInput(unchecked, failure)
        case Invalid() as refusal:
            return refusal
        case answered:
            return ChosenInput(replace(answered, doubtful=False))  # the user chose it


def _tidier_forms(input: bytes) -> list[bytes]:
    """Removes ever more blanks. The first valid form is used, since some blanks are data."""
    lines = [b" ".join(line.split()) for line in input.rstrip().split(b"\n")]
    forms = trimmed(input), b"\n".join(lines), b"\n".join(filter(None, lines))
    return [form for form in dict.fromkeys(map(with_clean_lines, forms)) if form != input]


def _keeps_lines(input: bytes, tidied: bytes) -> bool:
    return input.rstrip().count(b"\n") == tidied.rstrip().count(b"\n")


def _clean(problem: Problem, given: Path | bytes, path: Path) -> bytes:
    import webencodings

    if data_size(given) > MOST_BYTES:
        raise BadInput.saying("is larger than {size}", path, size=format_bytes(MOST_BYTES))
    if isinstance(given, Path):
        return read_data(given if problem.keeps_final_newline else clean_data(given))
    try:
        return with_clean_lines(webencodings.decode(given, "utf-8", "strict")[0].encode())
    except UnicodeDecodeError:
        raise BadInput.saying("is not UTF-8 text", path) from None


def _in_case_format(problem: Problem, input: bytes, path: Path) -> bytes:
    format, function = problem.input_format, problem.function
    try:
        if function and problem.has_json_cases:
            input = _one_a_line(function, input, path)
        if format:
            parse(format, input)
        return input
    except InvalidInput as error:
        if not (format and function and not problem.has_json_cases and _is_json(input)):
            raise BadInput(error.message, path, error.line) from None
    assert format and function
    try:
        as_arguments = replace(format, arguments=function.parameters)
        return render(format, parse(as_arguments, _one_a_line(function, input, path)))
    except InvalidInput as error:
        raise BadInput(error.message, path) from None


def _is_json(input: bytes) -> bool:
    """Guesses whether it was meant as JSON. The `input:` format has been tried already."""
    return any(mark in input for mark in (b"[", b"{", b'"', b","))


def _one_a_line(function: Signature, input: bytes, path: Path) -> bytes:
    """Writes one argument a line, given separate values, one list of them, or one object."""
    text, names = input.decode(), function.parameters
    if re.match(r"\s*\w+\s*=", text):  # as LeetCode shows them
        with suppress(ValueError):
            text = "\n".join(read_arguments(text)[1])
    values = _json_values(text, path)
    match values:
        case [dict() as named] if named.keys() == set(names):
            values = [named[name] for name in names]
        case [list() as listed] if len(names) > 1:
            values = listed if len(listed) == len(names) else values
    if len(values) != len(names):
        raise BadInput.saying(
            "has {count} value(s), but {function} takes {other_count}",
            path,
            count=len(values),
            function=function,
            other_count=len(names),
        )
    return "".join(f"{json.dumps(one, ensure_ascii=False)}\n" for one in values).encode(
        errors="backslashreplace"
    )


def _json_values(text: str, path: Path) -> list[object]:
    values: list[object] = []
    decoder, end = json.JSONDecoder(), 0
    while start := _VALUE_START.search(text, end):
        try:
            value, end = decoder.raw_decode(text, start.start())
            if _VALUE_START.match(text, end):  # or `07` would be two values, 0 and 7
                raise json.JSONDecodeError("Extra data", text, end)
        except (ValueError, RecursionError) as error:
            reason = getattr(error, "msg", message("too long, or nested too deeply"))
            raise BadInput.saying(
                "is not JSON ({reason})", path, getattr(error, "lineno", None), reason=reason
            ) from None
        values.append(value)
    return values
