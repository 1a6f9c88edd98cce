"""The one path that every command takes: (solution, case, limits) -> Run -> Result."""

import threading
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, BinaryIO

from msgspec.structs import replace

from judge.judging import explain
from judge.judging.checker import ACCEPTED, NEXT_PASS, Ruling, checker_job, read_ruling
from judge.judging.checks import find_mismatch
from judge.judging.crash_hints import thread_hint
from judge.model.check import Checker, Comparison
from judge.model.data import Data, Readable, open_data
from judge.model.errors import JudgeFailure
from judge.model.limits import Limits
from judge.model.problem import Case, Problem
from judge.model.result import Judgement, Result
from judge.model.run import Run
from judge.model.source import Solution, Source
from judge.model.verdict import Verdict
from judge.runner.program import CompileError, Job, Program
from judge.runner.runner import Runner

if TYPE_CHECKING:
    from judge.judging.function_style import Definition
    from judge.runner.conversation import Conversation

OnResult = Callable[[Solution, Result], None]


class Judge:
    """A problem, and a runner to try solutions on it."""

    def __init__(self, problem: Problem, runner: Runner) -> None:
        self.problem = problem
        self.runner = runner
        self._tools: list[tuple[Source, Program | CompileError]] = []
        self._building = threading.Lock()

    def with_limits(self, limits: Limits) -> "Judge":
        return Judge(replace(self.problem, limits=limits), self.runner)

    def enter(self, solution: Solution) -> "Entrant":
        """Builds a solution. Raises MissingToolchain; a failed build shows as its CE."""
        return Entrant(self, solution)

    def tool(self, source: Source) -> Program:
        """Builds one of the problem's own programs, once. Its failure to build is ours."""
        with self._building:
            built = next((program for known, program in self._tools if known == source), None)
            if built is None:
                try:
                    built = self.runner.builder.build(source)
                except CompileError as error:
                    built = error
                self._tools.append((source, built))
        if isinstance(built, CompileError):
            raise JudgeFailure(f"{source.name} does not compile\n{built}")
        return built


class Entrant:
    """A solution made ready for one problem. Any thread may judge with it."""

    def __init__(self, judge: Judge, solution: Solution) -> None:
        self.solution = solution
        self._judge, self._problem, self.runner = judge, judge.problem, judge.runner
        self.definition: Definition | None = None  # set for a function-style file
        self._built: Program | CompileError
        builder = self.runner.builder
        included = self._problem.included_with(builder.language_of(solution).name)
        self._given: dict[str, Readable] = dict(included.files) if included else {}
        try:
            self._built = builder.build(solution.overlaid(included) if included else solution)
        except CompileError as error:
            self._built = error
        if self._problem.function:
            from judge.judging.function_style import find_definition

            self.definition = find_definition(solution, self._problem.function)

    def judgement(
        self,
        cases: Sequence[Case] | None = None,
        stop_at: Collection[Verdict] = (),
        on_result: OnResult | None = None,
    ) -> Judgement:
        results = []
        for result in self.results(self._problem.cases if cases is None else cases, stop_at):
            results.append(result)
            if on_result:
                on_result(self.solution, result)
        return Judgement(self.solution, tuple(results))

    def repeated_failure(self, earlier: Judgement, cases: Sequence[Case]) -> Judgement | None:
        """Tries only the case that failed before; None if it passes now, or is gone."""
        failed = earlier.first_failure
        again = [case for case in cases if failed and case.name == failed.case.name]
        judgement = Judgement(self.solution, tuple(map(self.judge, again)))
        return judgement if judgement.first_failure else None

    def results(self, cases: Sequence[Case], stop_at: Collection[Verdict] = ()) -> Iterator[Result]:
        """Judges in parallel and yields in case order, up to the first CE or `stop_at` verdict."""
        if not cases:
            raise explain.no_cases(self._problem)
        for result in self.runner.map(self.judge, cases):
            yield result
            if result.verdict is Verdict.CE or result.verdict in stop_at:
                return

    def judge(self, case: Case) -> Result:
        check = case.check or self._problem.check
        try:
            if isinstance(check, Checker):
                return self._judge_by_program(case, check)
            return self._judge_by_comparison(case, check)
        except CompileError as error:
            return explain.compile_error(self.solution, case, str(error))
        except (JudgeFailure, OSError) as error:
            return explain.judge_error(case, error)

    def produce(self, case: Case) -> tuple[Result, bytes]:
        """Runs without checking: AC here means only that it ended well, with this output."""
        try:
            with self.runner.run(self.job(case)) as finished:
                if finished.run.succeeded:
                    return Result(case, Verdict.AC, finished.run), finished.stdout.read()
            return self._failed(case, finished.run), b""
        except CompileError as error:
            return explain.compile_error(self.solution, case, str(error)), b""
        except (JudgeFailure, OSError) as error:
            return explain.judge_error(case, error), b""

    def job(self, case: Case) -> Job:
        """Raises CompileError."""
        if isinstance(self._built, CompileError):
            raise CompileError(*self._built.args)
        if not (self.definition and self._problem.function):
            return Job(self._built, self._problem.limits, case.input, files=self._given)
        from judge.judging.function_style import call_request, with_harness

        request = call_request(self._problem, self._problem.function, case)
        return Job(with_harness(self._built), self._problem.limits, request)

    def _judge_by_comparison(self, case: Case, check: Comparison) -> Result:
        with self.runner.run(self.job(case)) as finished, open_data(case.answer) as answer:
            if finished.run.succeeded:
                mismatch = find_mismatch(check, answer, finished.stdout)
                if not mismatch:
                    return Result(case, Verdict.AC, _quiet(finished.run))
                result = explain.wrong_output(case, finished.run, mismatch, answer, finished.stdout)
                return self._hinted(result, answer, finished.stdout)
        return self._failed(case, finished.run)

    def _judge_by_program(self, case: Case, checker: Checker) -> Result:
        """One pass, or as many as the checker asks for."""
        one_pass = self._converse if checker.interactive else self._run_and_check
        stage = case
        runs: list[Run] = []
        carried: dict[str, Data] = {}
        for number in range(1, checker.passes + 1):
            result, carried = one_pass(stage, checker, carried)
            runs += filter(None, [result.run])
            if carried and result.verdict is Verdict.WA:
                raise JudgeFailure(f"{checker.source.name} both rejected and wrote {NEXT_PASS}")
            if not carried or result.verdict is not Verdict.AC:
                return explain.over_passes(
                    result, case, runs, number if checker.passes > 1 else None
                )
            stage = replace(case, input=carried.pop(f"feedback/{NEXT_PASS}"))
        raise JudgeFailure(f"{checker.source.name} asked for more than {checker.passes} pass(es)")

    def _run_and_check(
        self, case: Case, checker: Checker, carried: dict[str, Data]
    ) -> tuple[Result, dict[str, Data]]:
        with self.runner.run(self.job(case)) as finished, open_data(case.answer) as answer:
            run, output = finished.run, finished.stdout
            if not run.succeeded:
                return self._failed(case, run), {}
            job = checker_job(checker, self._judge.tool(checker.source), case, output, carried)
            with self.runner.run(job) as checked:
                ruling = read_ruling(checker, checked.run, checked.scratch)
            result = _ruled(case, run, ruling, "checker")
            if not ruling.accepted:
                result = self._hinted(explain.beside_answer(result, answer, output), answer, output)
            return result, ruling.carried

    def _converse(
        self, case: Case, checker: Checker, carried: dict[str, Data]
    ) -> tuple[Result, dict[str, Data]]:
        interactor = checker_job(checker, self._judge.tool(checker.source), case, b"", carried)
        with self.runner.converse(self.job(case), interactor, patient=ACCEPTED) as talk:
            result, carried = self._blame(case, checker, talk)
        return explain.with_transcript(result, talk), carried

    def _blame(
        self, case: Case, checker: Checker, talk: "Conversation"
    ) -> tuple[Result, dict[str, Data]]:
        try:
            ruling = read_ruling(checker, talk.host, talk.host_scratch)
        except JudgeFailure as error:
            return explain.interactor_error(case, error, talk), {}
        # Once the interactor has rejected and left, what befalls the solution follows from that.
        rejected_first = talk.host_ended_first and not ruling.accepted
        if talk.guest.succeeded or (rejected_first and talk.guest.exceeded != "output"):
            return _ruled(case, talk.guest, ruling, "interactor"), ruling.carried
        return self._failed(case, talk.guest), {}

    def _failed(self, case: Case, run: Run) -> Result:
        if not run.exceeded and self._syntax_error:
            return explain.compile_error(self.solution, case, self._syntax_error)
        result = explain.failed_run(case, run, self._problem.limits)
        if self.definition and self._problem.function and not result.hint:
            return replace(result, hint=self.definition.hint(self._problem.function, b""))
        return result

    def _hinted(self, result: Result, answer: BinaryIO, output: BinaryIO) -> Result:
        from judge.judging.output_hints import output_hint

        hint = thread_hint(result.run) if result.run else None
        if not hint and self.definition and self._problem.function:
            output.seek(0)
            hint = self.definition.hint(self._problem.function, output.read(16))
        returned = self.definition is not None
        return replace(
            result, hint=hint or output_hint(self.solution, answer, output, returned=returned)
        )

    @cached_property
    def _syntax_error(self) -> str | None:
        assert isinstance(self._built, Program)
        return self.runner.builder.syntax_error(self._built)


def _ruled(case: Case, run: Run, ruling: Ruling, role: str) -> Result:
    if ruling.accepted:
        return Result(case, Verdict.AC, _quiet(run), feedback=ruling.feedback)
    message = ruling.message or f"the {role} rejected it"
    return Result(case, Verdict.WA, run, message, detail=run.stderr, feedback=ruling.feedback)


def _quiet(run: Run) -> Run:
    """Nobody reads an accepted run's debug output, and thousands of them add up."""
    return replace(run, stderr="")
