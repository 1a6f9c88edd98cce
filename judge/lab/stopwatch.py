"""Runs solutions for their cost alone, and beside them programs that do nothing."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from judge.judging import explain
from judge.judging.judge import Entrant, Judge
from judge.judging.python_source import is_python, library_imports
from judge.model.check import Checker
from judge.model.errors import JudgeFailure
from judge.model.limits import Limits
from judge.model.problem import Case, Problem
from judge.model.result import Result
from judge.model.run import Run
from judge.model.source import Solution
from judge.model.verdict import Verdict
from judge.runner.program import CompileError, Job

Timer = Callable[[], Result]

_CALL_REPORT = "judge_call_s"


class Stopwatch:
    """Has limits of its own, since measuring is not judging."""

    def __init__(self, judge: Judge, limits: Limits) -> None:
        self.judge = judge.with_limits(limits)

    def timer(self, entrant: Entrant, case: Case) -> Timer:
        """Each call is a run. AC means only that it ended well. Raises CompileError."""
        if is_dialogue(self.judge.problem, case):
            return partial(entrant.judge, case)
        job = _timed_job(entrant, case)
        return partial(self._run, job, case, warm=not self.judge.runner.options.cold)

    def idler(self, entrant: Entrant) -> Solution:
        """A program that starts and imports as this one does, and then does no work."""
        language = self.judge.runner.builder.language_of(entrant.solution)
        signature = self.judge.problem.function
        if not (entrant.definition and signature):
            text = language.echo
        elif not is_python(entrant.solution):
            text = f"function {signature.name}() {{ return 0; }}"
        elif "class Solution" in entrant.solution.text:  # for which the harness imports more
            text = f"class Solution:\n def {signature.name}(*arguments): return 0"
        else:
            text = f"def {signature.name}(*arguments): return 0"
        text = "\n".join([*library_imports(entrant.solution), text])
        name = f"idle{language.extensions[0]}"
        return Solution(name, {name: text.encode()}, name, language=language.name)

    def idle_timer(self, idler: Solution, case: Case) -> Callable[[], Run | None]:
        """Its calls give None in a language that has no working `echo`."""
        entrant = self.judge.enter(idler)
        try:
            job = _timed_job(entrant, case if entrant.definition else replace(case, input=b"1\n"))
        except CompileError:
            return lambda: None
        check = case.check or self.judge.problem.check
        cold = self.judge.runner.options.cold or (isinstance(check, Checker) and check.interactive)

        def idle_run() -> Run | None:
            result = self._run(job, case, warm=not cold)
            return result.run if result.verdict is Verdict.AC else None

        return idle_run

    def _run(self, job: Job, case: Case, *, warm: bool) -> Result:
        with self.judge.runner.pool.run(job, warm=warm) as finished:
            run, report = finished.run, finished.scratch / _CALL_REPORT
            feedback = (
                {_CALL_REPORT: report.read_text()} if job.arguments and report.is_file() else {}
            )
        if run.succeeded:
            return Result(case, Verdict.AC, run, feedback=feedback)
        return explain.failed_run(case, run, job.limits)


def _timed_job(entrant: Entrant, case: Case) -> Job:
    reports_call = entrant.definition and is_python(entrant.solution)
    return replace(entrant.job(case), arguments=(_CALL_REPORT,) if reports_call else ())


def is_dialogue(problem: Problem, case: Case) -> bool:
    """Whether a solution needs the problem's own program beside it, or between its passes."""
    check = case.check or problem.check
    return isinstance(check, Checker) and (check.interactive or check.passes > 1)


def call_seconds(result: Result) -> float | None:
    """What a Python function spent between its call and its return, by a timer's result."""
    return float(result.feedback[_CALL_REPORT]) if _CALL_REPORT in result.feedback else None


def run_of(result: Result) -> Run:
    if result.verdict is Verdict.JE or not result.run:
        raise JudgeFailure(f"{result.case.name} could not be measured: {result.message}")
    return result.run
