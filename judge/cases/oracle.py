"""Says of any input how a solution does on it, by the ordinary judge."""

from functools import cached_property

from msgspec.structs import replace

from judge.cases.accepted import with_opinion_of
from judge.cases.answer import Answerer, Invalid, Refusal
from judge.cases.screen import NEW_CASE, Screen, screen_for
from judge.judging.judge import judge_case
from judge.judging.programs import BuiltSolution, Judge
from judge.model.data import digest
from judge.model.problem import Case
from judge.model.result import Result
from judge.model.source import Solution
from judge.model.verdict import Verdict
from judge.storage.problems.set_aside import SET_ASIDE, set_aside_inputs


class Oracle:
    """The reference gives the answers. Any thread may use it."""

    def __init__(
        self, judge: Judge, solution: Solution, reference: Solution | None, *, batches: bool = True
    ) -> None:
        """Batches make a round cheap and guide a search, but cost a build of each program."""
        self._uses_batches = batches
        self.judge, self.solution, self.reference = judge, solution, reference
        self.built = judge.build(solution)
        self._answerer = Answerer(judge, reference)
        self._set_aside = set_aside_inputs(judge.problem)

    @cached_property
    def programs(self) -> list[BuiltSolution]:
        return [self.built, *map(self.judge.build_own, filter(None, [self.reference]))]

    @cached_property
    def screen(self) -> Screen | None:
        return screen_for(self.programs) if self._uses_batches else None

    @cached_property
    def _second(self) -> BuiltSolution | None:
        solution = self.judge.problem.second_opinion
        return self.judge.build_own(solution) if solution and self.reference else None

    def examine(self, input: bytes) -> Result | Refusal:
        if self._set_aside and digest(input) in self._set_aside:
            return Invalid(SET_ASIDE)
        case = self._answerer.answer(Case(NEW_CASE, input))
        return self.examine_answered(case) if isinstance(case, Case) else case

    def examine_answered(self, case: Case) -> Result | Refusal:
        result = judge_case(self.built, case)
        if result.verdict in (Verdict.AC, Verdict.CE):
            return result
        if refusal := self._answerer.confirm(case, self.solution):
            return refusal
        return replace(result, case=with_opinion_of(self._second, case)) if self._second else result

    def failure_on(self, input: bytes) -> Result | None:
        outcome = self.examine(input)
        return outcome if isinstance(outcome, Result) and is_failure(outcome) else None


def is_failure(result: Result) -> bool:
    return result.verdict not in (Verdict.AC, Verdict.JE)
