"""What a spec, a reference and the given code say about a problem's doctests."""

import ast
import builtins
from collections import defaultdict
from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from judge.inputs.calls.call import Call, literal_of, read_call
from judge.inputs.spec.requirements import read_requirements
from judge.model.check import Check, Checker, Doctest, Exact, JsonValues, Tokens
from judge.model.doctests import (
    NOTHING,
    Calls,
    Function,
    exception_in,
    shown_in,
    statements_in,
)
from judge.model.problem import Case, Problem
from judge.model.python_text import parse_text, parsed
from judge.model.source import PYTHON_EXTENSIONS, Source
from judge.model.spec.input_format import InputFormat
from judge.model.spec.value import SpecValue
from judge.model.wording import message
from judge.storage.problems.doctests import require_python
from judge.storage.sources import read_solution

_Example = tuple[Call, str, bool]  # a call, what it shows, and whether its case is a sample
_EXAMPLE_CHARACTERS = 5000  # calls like a longer one would be slow to make
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)


def read_given(setting: SpecValue, problem: Problem) -> Source:
    path = problem.folder / setting.text()
    if not path.is_file():
        raise setting.error(message("there is no file {path}", path=path))
    given = read_solution(path)
    require_python(given.files[given.entry], path)
    return given


def ignores_prints(problem: Problem) -> bool:
    """Where the teacher's functions never print, what a solution prints is never the answer."""
    if not (problem.reference and _trees(problem.reference)):
        return False
    trees = *_trees(problem.reference), *_trees(problem.given)
    functions = (
        node for tree in trees for node in ast.walk(tree) if isinstance(node, _DEFINITIONS)
    )
    nodes = (node for function in functions for node in ast.walk(function))
    names = (getattr(node, "id", getattr(node, "attr", "")) for node in nodes)
    return not any("print" in name or name in ("stdout", "input") for name in names)


def with_own_check(problem: Problem) -> tuple[Case, ...]:
    """Returns its cases, with the problem's `check:` added to each doctest's own directives."""
    return tuple(
        replace(case, check=_for_doctests(problem.check, case.check.flags))
        if isinstance(case.check, Doctest)
        else case
        for case in problem.cases
    )


def _for_doctests(check: Check, flags: tuple[int, ...] = ()) -> Doctest:
    """Takes from a problem's `check:` what has a meaning for Python's values."""
    match check:
        case Doctest():
            return replace(check, flags=flags)
        case JsonValues(tolerance, order):
            return Doctest(tolerance, order, flags=flags)
        case Tokens(tolerance):
            return Doctest(tolerance, flags=flags)
    return Doctest(is_exact=isinstance(check, Exact), flags=flags)


def with_only_doctests(
    problem: Problem, keys: Mapping[str, SpecValue], cases: list[Case]
) -> Problem:
    """Reads the keys that mean something else where every case is a doctest."""
    unusable = keys.keys() & {"generate", "io"}
    if isinstance(problem.check, Checker) or unusable:
        setting = keys[min(unusable, default="check")]
        raise setting.error(message("cannot be used where every case is a doctest"))
    trees = *_trees(problem.given), *_trees(problem.reference)
    constants, parameters = dict(_constants(problem.given)), dict(_parameters(*trees))
    if problem.function:
        parameters[problem.function.name] = problem.function.parameters
    by_function: defaultdict[tuple[str, int], list[_Example]] = defaultdict(list)
    for case in cases:
        for call, shown in _examples(case, constants):
            if call.name in parameters or not hasattr(builtins, call.name):
                by_function[call.name, len(call.arguments)].append((call, shown, case.sample))
    functions = [
        _function(name, parameters.get(name, ())[:count], examples)
        for (name, count), examples in by_function.items()
    ]
    if "input" in keys:
        functions = _described(keys["input"], functions)
    calls = Calls(tuple(functions), constants) if functions else None
    return replace(problem, check=_for_doctests(problem.check), function=None, calls=calls)


def _examples(case: Case, constants: Mapping[str, str]) -> Iterator[tuple[Call, str]]:
    """Ends at the first other statement, since a later call may depend on what that one did."""
    flags = case.check.flags if isinstance(case.check, Doctest) else ()
    pairs = zip(statements_in(case.input), shown_in(case.answer), strict=True)
    for index, (statement, shown) in enumerate(pairs):
        if not (call := read_call(statement, constants)):
            return
        # A directive says that part of the answer is free, which a reference cannot say.
        if (
            call.arguments
            and len(str(call)) <= _EXAMPLE_CHARACTERS
            and not (flags and flags[index])
        ):
            yield call, shown


def _function(name: str, parameters: tuple[str, ...], examples: list[_Example]) -> Function:
    calls = tuple(dict.fromkeys(str(call) for call, _, _ in examples))
    samples = {str(call) for call, _, is_sample in examples if is_sample}
    answers = (shown or NOTHING for _, shown, _ in examples)
    endings = sorted({one for one in answers if one == NOTHING or exception_in(one)})
    hidden = tuple(one for one in calls if one not in samples)
    return Function(name, parameters, calls, hidden, tuple(endings))


def _described(setting: SpecValue, functions: list[Function]) -> list[Function]:
    """A condition or a field applies to each function that has parameters of those names."""
    keys = setting.mapping(["fields", "require"])
    names = {name for one in functions for name in one.parameters}
    if not names:
        raise setting.error(
            message("needs cases that call a function of the reference, on literals")
        )
    conditions = read_requirements(keys["require"], names) if "require" in keys else ()
    formats = _formats(setting, keys["fields"], functions) if "fields" in keys else {}

    def applies(condition: str, function: Function) -> bool:
        used = {getattr(node, "id", "") for node in ast.walk(parsed(condition))}
        return used & names <= set(function.parameters)

    for condition in conditions:
        if not any(applies(condition, one) for one in functions):
            fault = message("no function has every parameter in `{condition}`", condition=condition)
            raise keys["require"].error(fault)
    return [
        replace(
            one,
            require=tuple(condition for condition in conditions if applies(condition, one)),
            format=formats.get(one.parameters),
        )
        for one in functions
    ]


def _formats(
    setting: SpecValue, fields: SpecValue, functions: list[Function]
) -> dict[tuple[str, ...], InputFormat]:
    from judge.inputs.spec.format import read_arguments_format

    names = fields.mapping().keys()
    covered = {one.parameters for one in functions if one.parameters and names >= {*one.parameters}}
    if not covered:
        raise fields.error(message("must describe every parameter of a function that is called"))
    return {parameters: read_arguments_format(setting, parameters) for parameters in covered}


def _constants(given: Source | None) -> Iterator[tuple[str, str]]:
    for node in (node for tree in _trees(given) for node in tree.body):
        match node:
            case ast.Assign([ast.Name(name)], value) if literal_of(value) is not None:
                yield name, ast.unparse(value)


def _parameters(*trees: ast.Module) -> Iterator[tuple[str, tuple[str, ...]]]:
    for node in (node for tree in trees for node in tree.body):
        if isinstance(node, ast.FunctionDef):
            yield node.name, tuple(one.arg for one in node.args.posonlyargs + node.args.args)


def _trees(source: Source | None) -> list[ast.Module]:
    files = source.files.items() if source else ()
    trees = (parse_text(text) for name, text in files if name.lower().endswith(PYTHON_EXTENSIONS))
    return list(filter(None, trees))
