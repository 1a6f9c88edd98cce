"""Runs solutions for their cost alone, and beside them programs that do nothing."""

from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from judge.judging.harness.function_style import adapter_of
from judge.judging.judge import judge_case, run_unchecked
from judge.judging.programs import BuiltSolution
from judge.judging.python_source import is_python, library_imports
from judge.model.check import Checker
from judge.model.errors import JudgeFailure
from judge.model.problem import Case, Problem
from judge.model.result import Result
from judge.model.run import Run
from judge.model.source import Solution
from judge.model.verdict import Verdict

_CALL_REPORT = "judge_call_s"


class TimedRun(Struct, frozen=True):
    run: Run
    failure: Result | None = None
    call_s: float | None = None  # what a Python function spent between its call and its return


class DoesNotCompile(JudgeFailure):
    """Its one argument is the CE result."""


def timed_run(built: BuiltSolution, case: Case) -> TimedRun:
    """The output is not checked, unless the run needs a checker. Raises DoesNotCompile."""
    if is_dialogue(built.problem, case):
        result = judge_case(built, case)
    else:
        report = _CALL_REPORT if built.definition and is_python(built.solution) else ""
        outcome = run_unchecked(built, case, output_bytes=0, report=report)
        if not isinstance(outcome, Result):
            return TimedRun(outcome.run, call_s=float(outcome.report) if outcome.report else None)
        result = outcome
    if result.verdict is Verdict.CE:
        raise DoesNotCompile(result)
    return TimedRun(run_of(result), None if result.verdict is Verdict.AC else result)


def empty_program(built: BuiltSolution) -> Solution:
    language = built.runner.builder.language_of(built.solution)
    if built.definition and (adapter := adapter_of(built.solution)):
        text = adapter.idle(built.solution, built.definition)
    elif language.name == "cpp" and _lacks_cpp_library(built):
        text = "int main() {}"
    else:
        text = "\n".join([*library_imports(built.solution), language.echo])
    name = f"idle{language.extensions[0]}"
    return Solution(name, {name: text.encode()}, name, language=language.name)


def _lacks_cpp_library(built: BuiltSolution) -> bool:
    """The linker may leave it out where only C's is used. Loading it takes about a millisecond."""
    with suppress(OSError):
        if built.compiles and (folder := built.program.built):
            program = (folder / "main.exe").read_bytes()
            return b"libstdc++" not in program and b"libc++" not in program
    return False


def start_up_run(empty: BuiltSolution, case: Case) -> Run | None:
    """Runs an `empty_program`. Returns None if the language has no working `echo`."""
    check = case.check or empty.problem.check
    cold = isinstance(check, Checker) and check.interactive  # as the solution then starts
    given = case if empty.definition else replace(case, input=b"1\n")
    report = _CALL_REPORT if empty.definition and is_python(empty.solution) else ""
    outcome = run_unchecked(empty, given, output_bytes=0, report=report, cold=cold)
    return None if isinstance(outcome, Result) else outcome.run


def is_dialogue(problem: Problem, case: Case) -> bool:
    """Says whether the problem's own program must run beside a solution, or between its passes."""
    check = case.check or problem.check
    return isinstance(check, Checker) and (check.interactive or check.passes > 1)


def run_of(result: Result) -> Run:
    if result.verdict is Verdict.JE or not result.run:
        raise JudgeFailure.saying(
            "{case} could not be measured: {reason}", case=result.case.name, reason=result.message
        )
    return result.run
