"""Says of any input whether a solution fails on it, by asking the reference."""

from msgspec import Struct
from msgspec.structs import replace

from judge.judging.judge import Judge
from judge.lab.authoring import answer_by, objection
from judge.model.check import Checker, Exact
from judge.model.data import read_data
from judge.model.errors import BadInput
from judge.model.limits import Limits
from judge.model.problem import Case
from judge.model.result import Result
from judge.model.source import Solution
from judge.model.verdict import Verdict


class Examined(Struct, frozen=True):
    """`result` is the reference's own if that failed, and None if a validator objected."""

    result: Result | None
    by_reference: bool = False

    @property
    def failure(self) -> Result | None:
        """Only one that the solution is to blame for."""
        if self.result is None or self.by_reference:
            return None
        return None if self.result.verdict in (Verdict.AC, Verdict.JE) else self.result


class Oracle:
    def __init__(self, judge: Judge, solution: Solution, reference: Solution | None) -> None:
        self.judge = judge
        self.solution, self.reference = solution, reference
        self._entrant = judge.enter(solution)
        self._referee = reference and judge.enter(reference)

    def with_limits(self, limits: Limits) -> "Oracle":
        return Oracle(self.judge.with_limits(limits), self.solution, self.reference)

    def examine(self, input: bytes) -> Examined:
        problem, referee = self.judge.problem, self._referee
        if objection(self.judge, input):
            return Examined(None)
        case = Case("stress", input)
        if referee:
            answered, answer = answer_by(referee, problem, case.name, input)
            if answered.verdict is Verdict.CE:
                name = referee.solution.name
                raise BadInput(f"the reference {name} does not compile\n{answered.detail}")
            if answered.verdict is not Verdict.AC:
                return Examined(replace(answered, case=case), by_reference=True)
            case = replace(case, answer=answer)
        result = self._entrant.judge(case)
        by_program = isinstance(problem.check, Checker) and not problem.interactive
        if referee and by_program and result.verdict is not Verdict.AC:
            # A checker can tell a wrong answer of the reference's, where a comparison cannot.
            own = referee.judge(case)
            if own.verdict is not Verdict.AC:
                return Examined(own, by_reference=True)
        return Examined(result)

    def output(self, failure: Result) -> bytes | None:
        """All of a wrong answer, from another run; None if that one printed the right answer."""
        if failure.verdict is not Verdict.WA or self.judge.problem.interactive:
            return b""
        output = self._entrant.produce(failure.case)[1]
        is_right = output.rstrip(b"\n") == read_data(failure.case.answer).rstrip(b"\n")
        is_compared = not isinstance(self.judge.problem.check, Checker | Exact)
        return None if is_right and is_compared else output
