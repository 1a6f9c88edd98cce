"""Reads the lines that a traceback, the compiler or the sanitizers name."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import PurePath

from judge.features.why.clues.clue import Clue
from judge.judging.judge import run_unchecked
from judge.judging.programs import BuiltSolution
from judge.judging.rebuild import build_with_flags
from judge.judging.sanitize import build_sanitized, finding_in
from judge.model.errors import BadInput, JudgeFailure
from judge.model.messages import Reason
from judge.model.result import Result
from judge.model.source import Solution, standards_of
from judge.model.verdict import Verdict
from judge.model.wording import Message, message
from judge.runner.program import CompileError

_CRASH, _CALLER, _WARNING = 1.5, 0.3, 1.2
# These warnings nearly always show a mistake. A build reports them only if they are errors.
_WARNINGS = ("uninitialized", "maybe-uninitialized", "format", "return-type", "empty-body")
_FLAGS = tuple(f"-Werror={name}" for name in _WARNINGS)


def compile_error_clues(solution: Solution, failure: Result) -> list[Clue]:
    errors = "\n".join(re.findall(r"(?m)^.*: (?:fatal )?error\b.*", failure.detail))
    is_rule = getattr(failure.message, "template", "") == Reason.FORBIDDEN_NAME.value
    why = message("It breaks a rule here.") if is_rule else message("The compiler stops here.")
    places = _places(errors or failure.detail, solution)
    return [Clue(line, _CRASH, why, file) for file, line in places[:1]]


def crash_clues(solution: Solution, failure: Result) -> list[Clue]:
    report = failure.detail if failure.verdict is Verdict.RE else ""
    frames = _places(report, solution)
    if "most recent call last" in report:
        frames.reverse()
    clues: list[Clue] = []
    for file, line in list(dict.fromkeys(frames))[:3]:
        if clues:
            clues.append(Clue(line, _CALLER, message("This call leads to the crash."), file))
        else:
            clues.append(Clue(line, _CRASH, message("It crashes here."), file))
    return clues


def sanitizer_clues(built: BuiltSolution, failure: Result) -> list[Clue]:
    """A read past the end of an array often gives a wrong answer, and no crash."""
    solution = built.solution
    is_usable = standards_of(solution.entry) and not built.problem.interactive
    if not is_usable or failure.verdict not in (Verdict.WA, Verdict.RE):
        return []
    with suppress(BadInput, JudgeFailure):
        again = run_unchecked(build_sanitized(built.judge, solution), failure.case, output_bytes=0)
        if isinstance(found := again.run and finding_in(again.run.stderr, solution), Message):
            file, line, fault = (str(found.arguments[key]) for key in ("file", "line", "fault"))
            why = message("The sanitizers report: {fault}", fault=fault)
            return [Clue(int(line), _CRASH, why, "" if file == solution.entry else file)]
    return []


def warning_clues(built: BuiltSolution) -> list[Clue]:
    if standards_of(built.solution.entry):
        try:
            _ = build_with_flags(built.judge, built.solution, _FLAGS).program
        except CompileError as error:
            return list(dict.fromkeys(_warnings(str(error), built.solution)))
        except JudgeFailure:
            pass  # the other clues stand without these
    return []


def _warnings(report: str, solution: Solution) -> Iterator[Clue]:
    """The note after a warning about an unset variable gives its declaration."""
    for part in re.split(r"(?m)^(?=.*: (?:error|warning): )", report):
        if not (warning := re.match(r"(.*): error: (.*) \[-Werror.*", part)):
            continue
        why = message("The compiler warns: {warning}", warning=warning[2][:200])
        declarations = re.findall(r"(?m)^(.*): note: .*(?:declared here|initialize the)", part)
        where = [*declarations[:1], warning[1]] if "uninitialized" in warning[0] else [warning[1]]
        for file, line in _places("\n".join(where), solution):
            yield Clue(line, _WARNING, why, file)


def _places(report: str, solution: Solution) -> list[tuple[str, int]]:
    """Returns the solution's files and lines, as `a.c:3` or `File "a.py", line 3` names them."""
    files = {str((solution.folder or PurePath()) / name): name for name in solution.files}
    files |= {PurePath(name).name: name for name in solution.files}  # as in Java's frames
    if len(solution.files) == 1:
        files[str(solution.path or solution.name)] = solution.entry
    names = "|".join(map(re.escape, files))
    found = re.findall(rf'(?:^|[\s"(]|file://)({names})(?::|", line )(\d+)', report)
    return [("" if files[name] == solution.entry else files[name], int(at)) for name, at in found]
