"""The one way in which an input becomes a case with an answer, or is refused."""

from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from judge.cases.doubts import doubts_about
from judge.cases.generators import as_stored
from judge.cases.many_tests import MANY_TESTS
from judge.cases.obstacle import how_to_add_reference
from judge.cases.promises import PromiseCheck, promises_of
from judge.cases.validity import rejection
from judge.judging.judge import judge_case, run_unchecked
from judge.judging.programs import BuiltSolution, Judge
from judge.judging.result_type import cannot_return
from judge.model.check import Checker, Unchecked
from judge.model.data import has_several_lines, read_data
from judge.model.errors import BadInput, JudgeFailure, MissingToolchain, ToolFailure
from judge.model.messages import Hint, Reason
from judge.model.problem import Case, DroppedCase, Problem
from judge.model.result import Result
from judge.model.source import Solution
from judge.model.spec.promises import NO_PROMISES
from judge.model.verdict import Verdict
from judge.model.wording import Wording, first_line, message, with_detail, wording_of
from judge.storage.problems.reference import accepted_solutions

if TYPE_CHECKING:
    from judge.cases.validated import ValidatorInputs


class Invalid(Struct, frozen=True):
    """A validator rejects the input."""

    reason: Wording


class NoAnswer(Invalid, frozen=True):
    """The input breaks a promise of the statement, as a list with no pair does in Two Sum."""


class Disputed(Invalid, frozen=True):
    """A second reference gives another answer, or the first is seen to go wrong."""


class ReferenceFailed(Struct, frozen=True):
    reference: Solution
    result: Result

    @property
    def reason(self) -> Wording:
        return message(
            "{solution} got {verdict}: {reason}",
            solution=self.reference.name,
            verdict=self.result.verdict,
            reason=self.result.message,
        )


class TooSlow(ReferenceFailed, frozen=True):
    """It passed a limit, and so is likely to pass it on any larger input."""


Refusal = Invalid | ReferenceFailed


class Answerer:
    """Any thread may use it. It raises JudgeFailure for a fault of ours or of the machine's."""

    def __init__(self, judge: Judge, reference: Solution | None) -> None:
        self.judge, self.reference = judge, reference
        self._built = reference and judge.build_own(reference)
        self._promises = self._built and PromiseCheck(self._built, self._answer_to)
        self._solutions: dict[tuple[object, ...], BuiltSolution] = {}

    def answer(self, case: Case) -> Case | Refusal:
        """Adds the answer, and says whether the input is doubtful.

        With no reference, the case is unchecked unless it is interactive.
        """
        problem, reference = self.judge.problem, self._built
        if reason := rejection(self.judge, case.input):
            return Invalid(reason)
        case = replace(
            case, doubtful=case.name == MANY_TESTS or bool(doubts_about(problem, case.input))
        )
        if not (reference and self._promises):
            case = replace(case, doubtful=case.doubtful or promises_of(problem) != NO_PROMISES)
            return case if problem.interactive else replace(case, check=Unchecked())
        output = output_of(reference, case)
        if isinstance(output, Result):
            if output.verdict is Verdict.JE:
                raise JudgeFailure(with_detail(output.message, output.detail))
            return _failed(reference, replace(output, case=case))
        try:
            answer = as_stored(output, reference.solution.name)
        except ToolFailure as error:
            return _failed(reference, Result(case, Verdict.WA, message=wording_of(error)))
        case = replace(case, answer=answer)
        if problem.has_only_doctests:
            from judge.cases.shown import as_answer, unusual_ending

            case = replace(case, answer=as_answer(problem, answer), check=problem.check)
            if reason := unusual_ending(problem, case):
                return NoAnswer(reason)
        if reason := self._promises.breach(case):
            return NoAnswer(reason)
        if self._promises.is_settled(case):
            return case
        if not self._second_reference:
            return replace(case, doubtful=True)
        return self._objection_of_second(case) or case

    def confirm(self, case: Case, solution: Solution | None = None) -> Refusal | None:
        """Returns a reason to doubt the answer. `solution` is being tested, so it is not asked."""
        problem, first = self.judge.problem, self._built
        if not (first and self._promises):
            return None
        if problem.function and (
            self._promises.is_undefined(case)
            or (solution and cannot_return(self._build(solution), case))
        ):
            return NoAnswer(message("its answer does not fit the type of the result"))
        # A checker can tell a wrong answer of the reference's, where a comparison cannot.
        is_checked = isinstance(problem.check, Checker) and not problem.interactive
        if is_checked and (failure := failure_of(first, case)):
            return failure
        if problem.case_sources and self._skips_an_empty_text(case):
            return Disputed(
                message("{solution} skips a line that is empty", solution=first.solution.name)
            )
        second = self._second_reference
        if problem.case_sources and not second and self._promises.is_undefined(case):
            return Disputed(
                message(
                    "{solution} overflows a signed integer, or reads outside a container",
                    solution=first.solution.name,
                )
            )
        if not second or (solution and solution.files == second.solution.files):
            return None
        return self._objection_of_second(case)

    def _skips_an_empty_text(self, case: Case) -> bool:
        """`cin >> text` then takes the next line, so that two references agree on nonsense."""
        input = read_data(case.input)
        if not ((input.startswith(b"\n") or b"\n\n" in input) and self._validator):
            return False
        shorter = self._validator.without_empty_texts(input)
        # With nothing after it, a text that was skipped is still empty.
        if shorter.rstrip() == input.rstrip() or (output := self._answer_to(shorter)) is None:
            return False
        return output.split() == read_data(case.answer).split()

    def _objection_of_second(self, case: Case) -> Refusal | None:
        first, second = self._built, self._second_reference
        assert first and second
        failure = failure_of(second, case)
        if not failure or failure.result.verdict is not Verdict.WA:
            return failure
        return Disputed(
            message(
                "{solution} and {other_solution} disagree",
                solution=first.solution.name,
                other_solution=second.solution.name,
            )
        )

    def _answer_to(self, input: bytes) -> bytes | None:
        assert self._built
        output = output_of(self._built, Case("", input))
        return None if isinstance(output, Result) else output

    def _build(self, solution: Solution) -> BuiltSolution:
        key = tuple(solution.files.items())
        if key not in self._solutions:
            self._solutions[key] = self.judge.build(solution)
        return self._solutions[key]

    @cached_property
    def _validator(self) -> "ValidatorInputs | None":
        from judge.cases.find import validator_inputs  # most inputs have no empty line

        return validator_inputs(self.judge)

    @cached_property
    def _second_reference(self) -> BuiltSolution | None:
        """Builds only one more accepted solution, since each one costs a build."""
        problem = self.judge.problem
        sources = problem.case_sources
        accepted = sources.references if sources else accepted_solutions(problem)
        # A solution that the user gave with --against is trusted alone.
        if not self.reference or not (sources or self.reference in accepted):
            return None
        for other in accepted:
            with suppress(MissingToolchain):
                if other != self.reference and (built := self.judge.build_own(other)).compiles:
                    return built
        return None


def failure_of(reference: BuiltSolution, case: Case) -> ReferenceFailed | None:
    result = judge_case(reference, case)
    if result.verdict is Verdict.JE and not result.tool_failed:
        raise JudgeFailure(with_detail(result.message, result.detail))
    return None if result.verdict is Verdict.AC else _failed(reference, result)


def confirmed_case(answerer: Answerer, case: Case) -> Case | DroppedCase | None:
    """Returns None for an input that we drew and that turns out to be invalid."""
    try:
        outcome = answerer.answer(case)
    except ToolFailure as error:
        return not_validated(case, error)
    if isinstance(outcome, Invalid) and case.drawn:
        return None
    if isinstance(outcome, Case):
        outcome = answerer.confirm(outcome) or outcome
    return outcome if isinstance(outcome, Case) else dropped(case, outcome)


def not_validated(case: Case, error: ToolFailure) -> DroppedCase:
    return DroppedCase(case.name, first_line(wording_of(error)), is_temporary=error.is_temporary)


def dropped(case: Case, refusal: Refusal) -> DroppedCase:
    """Records a refused case. A drawn input never shows that the problem is at fault."""
    if isinstance(refusal, TooSlow):
        run = refusal.result.run
        return DroppedCase(case.name, refusal.reason, False, bool(run and run.timed_out_while_busy))
    return DroppedCase(case.name, refusal.reason, is_fault=not case.drawn)


def _failed(reference: BuiltSolution, result: Result) -> ReferenceFailed:
    is_slow = result.verdict in (Verdict.TLE, Verdict.MLE)
    failure = (TooSlow if is_slow else ReferenceFailed)(reference.solution, result)
    if result.run and result.run.was_killed:
        raise JudgeFailure(failure.reason)
    return failure


def output_of(built: BuiltSolution, case: Case) -> bytes | Result:
    problem = built.problem
    if problem.interactive:
        result = judge_case(built, case)
        return b"" if result.verdict is Verdict.AC else result
    # A function's list is printed on one line or on many, as the answer it is shown has it.
    answers = (one.answer for one in problem.cases) if built.definition else ()
    outcome = run_unchecked(
        built, replace(case, answer=next(filter(has_several_lines, answers), b""))
    )
    if isinstance(outcome, Result):
        return outcome
    if not outcome.has_output:  # which must not pass for an empty answer
        hint = Hint.NO_OUTPUT_FILE(name=problem.io.output)
        return Result(case, Verdict.WA, outcome.run, Reason.NO_OUTPUT(), hint)
    return outcome.output


def reference_of(problem: Problem, advice: Wording = "") -> Solution | None:
    """Returns the reference. Only an interactive problem, which needs no answer, may lack one."""
    if not problem.reference and not problem.interactive:
        advice = how_to_add_reference(problem) if problem.in_archive else advice
        raise BadInput.saying(
            "{slug} has no solution to take answers from. {advice}",
            slug=problem.slug,
            advice=advice or message("Name one with `reference:` in problem.yaml."),
        )
    return problem.reference
