"""Reads a problem folder of our own format: problem.yaml and the files that it names."""

import re
from pathlib import Path

from msgspec.structs import replace

from judge.inputs.references import require_known
from judge.model.check import Check, Checker, Exact, JsonValues, Lines, Tokens, Tolerance
from judge.model.errors import BadInput
from judge.model.limits import MB, Limits, parse_bytes, parse_seconds
from judge.model.problem import NamedFiles, Problem, Translation
from judge.model.source import Solution, parse_standard
from judge.model.spec.input_format import InputFormat
from judge.model.spec.value import SpecValue, optional
from judge.model.verdict import FAILURES, Expectation, Requirement, Verdict
from judge.model.wording import Wording, message, wording_of
from judge.storage.files import MAX_DEPTH, read_text, require_at_most
from judge.storage.problems.function import read_function, read_order, require_fields
from judge.storage.problems.pairs import has_doctests, has_pairs, read_cases
from judge.storage.problems.scoring import positive, with_scoring
from judge.storage.problems.starter import is_untouched_starter
from judge.storage.sources import read_solution, source_files
from judge.storage.yaml_file import read_yaml

FORMAT = 1
MAX_STATEMENT_BYTES = 4 * MB

_KEYS = (
    "format",
    "title",
    "source",
    "tags",
    "level",
    "limits",
    "check",
    "reference",
    "expect",
    "input",
    "generate",
    "function",
    "given",
    "groups",
    "points",
    "rules",
    "final_newline",
    "allowances",
    "io",
    "std",
)
_COMPARISONS: dict[str, Check] = {
    "lines": Lines(),
    "tokens": Tokens(),
    "exact": Exact(),
    "values": JsonValues(),
}


def read_spec(
    folder: Path,
    spec_file: Path | None,
    solutions: Path,
    testcases: Path,
    base: Problem | None = None,
) -> Problem:
    """Reads all but the cases. What the spec leaves out comes from `base`, the layer below."""
    spec = read_yaml(spec_file) if spec_file else SpecValue(None)
    _require_known_format(spec)
    keys = spec.mapping(_KEYS)
    slug = folder.absolute().name if folder.name not in ("", "..") else folder.resolve().name
    problem = base or Problem(slug=slug, title=slug, folder=folder)
    variants, faults = _variants(problem, solutions, optional(keys, "expect"))
    starter = next(filter(is_untouched_starter, variants.values()), None)
    validator = _optional_program(folder / "validator.py") or _testlib_validator(folder)
    title = keys["title"].text().strip() if "title" in keys else problem.title
    problem = replace(
        problem,
        title=title,
        statement=read_statement(folder / "statement.md") or problem.statement,
        translations=problem.translations | _translations(folder, title),
        source=keys["source"].text() if "source" in keys else problem.source,
        tags=_tags(keys["tags"]) if "tags" in keys else problem.tags,
        level=" ".join(keys["level"].text().split()) if "level" in keys else problem.level,
        limits=_limits(optional(keys, "limits"), problem.limits),
        variants=tuple(one for one in variants.values() if one is not starter),
        starter=starter,
        faults=(*problem.faults, *faults),
        reference=_reference(keys["reference"], variants)
        if "reference" in keys
        else problem.reference,
        generator=_optional_program(folder / "generator.py")
        or _optional_program(folder / "generator.cpp")
        or problem.generator,
        validators=(*problem.validators, *filter(None, [validator])),
        keeps_final_newline=keys["final_newline"].choice(["add", "keep"]) == "keep"
        if "final_newline" in keys
        else problem.keeps_final_newline,
        testcases=testcases,
        standard=keys["std"].parsed(parse_standard) if "std" in keys else problem.standard,
        function=read_function(keys["function"]) if "function" in keys else problem.function,
    )
    if "allowances" in keys:
        from judge.storage.problems.allowances import read_allowances

        problem = replace(
            problem, allowances=read_allowances(keys["allowances"], problem.allowances)
        )
    if "rules" in keys:
        from judge.storage.problems.rules import read_rules

        problem = replace(problem, rules=read_rules(keys["rules"]))
    if "given" in keys:
        from judge.storage.problems.doctest_spec import read_given

        problem = replace(problem, given=read_given(keys["given"], problem))
    home = folder / "cases" if (folder / "cases").is_dir() else folder
    if has_doctests(home, MAX_DEPTH):
        from judge.storage.problems.doctest_spec import ignores_prints, with_only_doctests

        problem = replace(problem, ignores_prints=ignores_prints(problem))
        if not (base or has_pairs(home, MAX_DEPTH) or has_pairs(testcases, MAX_DEPTH)):
            problem = replace(problem, check=_check(keys.get("check"), folder, as_values=True))
            return with_scoring(with_only_doctests(problem, keys, read_cases(home)), keys)
    if "input" in keys or "generate" in keys:
        from judge.inputs.spec.plan import read_plan

        described = _described(keys["input"], problem) if "input" in keys else problem.input_format
        problem = replace(
            problem, input_format=described, plan=read_plan(keys.get("generate"), described)
        )
    problem = with_scoring(problem, keys)
    changed = keys.get("function") or keys.get("input")
    if changed and problem.function and problem.input_format:
        require_fields(changed, problem.function, problem.input_format)
    if "check" in keys or not base:
        check = _check(keys.get("check"), folder, problem.has_json_cases)
        problem = replace(problem, check=check, check_is_guessed=False)
    return replace(problem, io=_named_files(keys["io"], problem)) if "io" in keys else problem


def _described(setting: SpecValue, problem: Problem) -> InputFormat:
    """A layer may give only conditions, and keep the fields of the problem below it."""
    from judge.inputs.spec.format import read_format
    from judge.inputs.spec.requirements import read_requirements

    format, keys = problem.input_format, setting.mapping()
    if not format or not keys.keys() <= {"require", "unchecked"}:
        return read_format(setting, problem.function.parameters if problem.function else None)
    if "require" in keys:
        added = read_requirements(keys["require"], format.names)
        format = replace(format, require=(*format.require, *added))
    if "unchecked" in keys:
        format = replace(format, unchecked=tuple(one.text() for one in keys["unchecked"].items()))
    return format


def _require_known_format(spec: SpecValue) -> None:
    version = spec.mapping().get("format")
    if version and version.integer(least=1) > FORMAT:
        raise version.error(
            message(
                "this judge reads format {format}. Upgrade it to open this problem.", format=FORMAT
            )
        )


def read_statement(path: Path) -> str:
    if not path.is_file():
        return ""
    require_at_most(path.stat().st_size, MAX_STATEMENT_BYTES, message("a statement"), path)
    return read_text(path)


def _translations(folder: Path, title: str) -> dict[str, Translation]:
    """Reads files like statement.ko.md. A heading on the first line is the title."""
    found = {}
    for path in folder.glob("statement.??.md"):
        if statement := read_statement(path):
            heading = re.match(r"\s*# +(\S.*)", statement)
            language = path.name.split(".")[1]
            found[language] = Translation(heading[1].strip() if heading else title, statement)
    return found


def _tags(setting: SpecValue) -> tuple[str, ...]:
    """Reads a list, or one text such as `bfs, grid`."""
    is_text = isinstance(setting.value, str)
    tags = setting.text().split(",") if is_text else [one.text() for one in setting.items()]
    return tuple(dict.fromkeys(" ".join(tag.split()) for tag in tags if tag.strip()))


def _limits(setting: SpecValue, default: Limits) -> Limits:
    keys = setting.mapping(["time", "memory", "output"])
    return Limits(
        keys["time"].parsed(parse_seconds) if "time" in keys else default.cpu_s,
        keys["memory"].parsed(parse_bytes) if "memory" in keys else default.memory_bytes,
        keys["output"].parsed(parse_bytes) if "output" in keys else default.output_bytes,
    )


def _named_files(setting: SpecValue, problem: Problem) -> NamedFiles:
    if problem.function or problem.interactive:
        raise setting.error(message("cannot be used with `function` or an interactor"))
    names: dict[str, str] = {}
    for key, value in setting.mapping(["input", "output"]).items():
        name = value.text().strip()
        if not re.fullmatch(r"\w[\w .-]{0,99}", name):
            raise value.error(message("must be a plain file name, such as task.in"))
        if name in names.values():
            raise value.error(message("must differ from the other file's name"))
        if name.lower() not in ("stdin", "stdout"):
            names[key] = name
    return NamedFiles(**names)


def _check(setting: SpecValue | None, folder: Path, as_values: bool) -> Check:
    if setting is None:
        return JsonValues() if as_values else Lines()
    if not isinstance(setting.value, dict):
        return _COMPARISONS[setting.choice(_COMPARISONS)]
    keys = setting.mapping(
        ["tolerance", "order", "program", "interactor", "passes", "protocol", "full_score"]
    )
    if keys and keys.keys() <= {"tolerance", "order"}:
        tolerance = _tolerance(keys["tolerance"]) if "tolerance" in keys else None
        if "order" in keys:
            return read_order(keys["order"], tolerance, as_values)
        return (JsonValues if as_values else Tokens)(tolerance)
    kinds = keys.keys() & {"program", "interactor"}
    if len(kinds) != 1 or keys.keys() & {"tolerance", "order"}:
        raise setting.error(
            message(
                "needs exactly one of `tolerance` (or `order`, or both), `program` and `interactor`"
            )
        )
    named = keys[kinds.pop()]
    path = folder / named.text()
    if not path.is_file():
        raise named.error(message("there is no file {path}", path=path))
    is_testlib = "protocol" in keys and keys["protocol"].choice(["icpc", "testlib"]) == "testlib"
    if is_testlib and "interactor" in keys:
        raise keys["protocol"].error(
            message("an interactor in testlib's own protocol is not supported")
        )
    if "full_score" in keys and not is_testlib:
        raise keys["full_score"].error(message("needs `protocol: testlib`"))
    return Checker(
        read_solution(path),
        protocol="testlib" if is_testlib else "icpc",
        interactive="interactor" in keys,
        passes=keys["passes"].integer(least=1) if "passes" in keys else 1,
        full_score=positive(keys["full_score"]) if "full_score" in keys else 1.0,
    )


def _tolerance(setting: SpecValue) -> Tolerance:
    bound = setting.number()
    if bound < 0:
        raise setting.error(message("cannot be negative"))
    return Tolerance(bound, bound)


def _variants(
    problem: Problem, folder: Path, expect: SpecValue
) -> tuple[dict[str, Solution], list[Wording]]:
    """Also returns a fault for each that is missing. A problem is often copied without them."""
    faults: list[Wording] = []
    variants = {
        one.name: one for one in (*problem.variants, *map(read_solution, source_files(folder)))
    }
    for name, setting in expect.mapping().items():
        expectation = _expectation(setting)
        try:
            variants[name] = replace(_variant(name, setting, variants), expectation=expectation)
        except BadInput as error:
            faults.append(wording_of(error))
    return variants, faults


def _expectation(setting: SpecValue) -> Expectation:
    """Reads `TLE`, `40` or `{verdict: TLE, points: 40}`. Points alone allow any failure."""
    if isinstance(setting.value, dict):
        keys = setting.mapping(["verdict", "points"])
    else:
        keys = {"points" if setting.text()[:1].isdecimal() else "verdict": setting}
    if "verdict" in keys or not keys:
        verdicts = [verdict.value for verdict in Verdict if verdict is not Verdict.JE]
        named = keys.get("verdict") or setting.required("verdict")
        expectation = Expectation.of(Verdict(named.choice(verdicts)))
    else:
        failures = FAILURES - {Verdict.CE, Verdict.JE}
        label = message("{score} points", score=keys["points"].text())
        expectation = Expectation(failures, failures, first_failure_only=True, label=label)
    if "points" not in keys:
        return expectation
    points = keys["points"].number()
    return replace(expectation, demands=(Requirement(points=(points, points)),))


def _variant(name: str, setting: SpecValue, variants: dict[str, Solution]) -> Solution:
    fault = message("'{name}' is not among the problem's solutions.", name=name)
    require_known(setting, name, variants, fault)
    return variants[name]


def _reference(setting: SpecValue, variants: dict[str, Solution]) -> Solution:
    reference = _variant(setting.text(), setting, variants)
    if reference.expectation.required:
        raise setting.error(
            message(
                "must be an accepted solution, but is expected to get {expectation}",
                expectation=reference.expectation.name,
            )
        )
    return reference


def _optional_program(path: Path) -> Solution | None:
    return read_solution(path) if path.is_file() else None


def _testlib_validator(folder: Path) -> Solution | None:
    validator = _optional_program(folder / "validator.cpp")
    return validator if validator and "testlib.h" in validator.files else None
