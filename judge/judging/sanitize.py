"""Runs C and C++ under the address and undefined-behaviour sanitizers, and reads their report."""

import re
from contextlib import suppress
from pathlib import PurePath

from msgspec.structs import replace

from judge.judging.judge import run_unchecked
from judge.judging.programs import BuiltSolution, Judge
from judge.judging.rebuild import build_with_flags
from judge.model.errors import BadInput, JudgeFailure, MissingToolchain
from judge.model.limits import MB, Allowance
from judge.model.messages import Hint
from judge.model.result import Judgement, Result
from judge.model.source import Solution, standards_of
from judge.model.verdict import Verdict
from judge.model.wording import Wording

# The assertions catch v[v.size()], which lies in memory that the vector owns.
_FLAGS = ("-Og", "-g1", "-fsanitize=address,undefined", "-D_GLIBCXX_ASSERTIONS")
_ENVIRONMENT = (
    "ASAN_OPTIONS=detect_leaks=0:handle_abort=1:handle_sigill=1:print_legend=0",
    "UBSAN_OPTIONS=print_stacktrace=1",
)
_ROOM = Allowance(time_factor=5, extra_s=1, memory_factor=2, extra_bytes=512 * MB)
_FATAL = r"ERROR: AddressSanitizer: (?:attempting )?([\w-]+)"
# What the library says just before it aborts.
_ABORTED = r"(?:Assertion|assertion) .*failed|throwing an instance of '.*'"
_UNDEFINED = r"(?m)^(?=.*: runtime error: )"


def build_sanitized(judge: Judge, solution: Solution) -> BuiltSolution:
    """Builds the solution with sanitizers, and raises its limits to allow for their checks."""
    if not standards_of(solution.entry):
        raise BadInput.saying(
            "--sanitize is for C and C++, and {solution} is neither", solution=solution.name
        )
    try:
        built = build_with_flags(judge, solution, _FLAGS, _ENVIRONMENT)
    except JudgeFailure as error:
        if not judge.build(solution).compiles:
            raise
        said = str(error).partition("\n")[2]
        raise MissingToolchain.saying(
            "this compiler's sanitizers do not work here\n{said}", said=said
        ) from None
    built.limits = _ROOM.applied_to(built.limits)
    return built


def with_crash_line(judge: Judge, judgement: Judgement) -> Judgement:
    """If its first failure is a crash of C or C++, that case runs again and gets a hint."""
    failure, solution = judgement.first_failure, judgement.solution
    if not failure or not _is_crash(failure) or not standards_of(solution.entry):
        return judgement
    if judge.problem.interactive:
        return judgement
    with suppress(BadInput, JudgeFailure):  # the verdict stands without it
        again = run_unchecked(build_sanitized(judge, solution), failure.case, output_bytes=0)
        if hint := again.run and finding_in(again.run.stderr, solution):
            hinted = replace(failure, hint=hint)
            results = tuple(hinted if one is failure else one for one in judgement.results)
            return replace(judgement, results=results)
    return judgement


def finding_in(report: str, solution: Solution) -> Wording | None:
    """Reports the fault that ended the run, or else the first one, at a line of the solution."""
    fatal = re.search(_FATAL, report)
    before = report[: fatal.start()] if fatal else report
    undefined = undefined_in(before, solution)
    place = _own_place(report[fatal.start() :], solution) if fatal else None
    if fatal and place:
        aborted = re.findall(_ABORTED, before) if fatal[1] == "ABRT" else []
        what = aborted[-1] if aborted else undefined.get(place, fatal[1])
    elif undefined:
        place, what = next(iter(undefined.items()))
    else:
        return None
    name, line = place
    code = b"".join(solution.files[name].splitlines()[line - 1 : line]).decode(errors="replace")
    what = re.sub(r" (?:address )?0x[0-9a-f]+", " an address", what)
    return Hint.SANITIZER(file=name, line=line, code=code.strip()[:100], fault=what[:200])


def undefined_in(report: str, solution: Solution) -> dict[tuple[str, int], str]:
    """Returns the first undefined behaviour at each file and line, in the order of the run."""
    undefined: dict[tuple[str, int], str] = {}
    for part in re.split(_UNDEFINED, report)[1:]:
        if place := _own_place(part, solution):
            undefined.setdefault(place, part.partition(": runtime error: ")[2].partition("\n")[0])
    return undefined


def _own_place(text: str, solution: Solution) -> tuple[str, int] | None:
    """Returns the file and line of the innermost stack frame that is in the solution."""
    paths = {str((solution.folder or PurePath()) / name): name for name in solution.files}
    if len(solution.files) == 1:
        paths[str(solution.path or solution.name)] = solution.entry
    found = re.search(rf"(?<!\S)({'|'.join(map(re.escape, paths))}):(\d+)", text)
    return (paths[found[1]], int(found[2])) if found else None


def _is_crash(result: Result) -> bool:
    """Says whether it crashed and has no hint yet. An exit status that it chose is no crash."""
    run = result.run
    is_killed = run is not None and not run.exceeded and not 0 <= run.status <= 255
    return result.verdict is Verdict.RE and is_killed and not result.hint
