"""The answers that the searches of a whole class share."""

from collections.abc import Sequence

from judge.cases.answer import Answerer, Disputed, Refusal
from judge.judging.judge import judge_case
from judge.judging.programs import BuiltSolution, Judge
from judge.model.data import read_data
from judge.model.problem import Case
from judge.model.source import Solution
from judge.model.verdict import Verdict
from judge.model.wording import message

_FEWEST_VOTERS = 5
_AGREEING_ONE_IN = 5


def may_agree(accepted: int) -> int:
    """Returns how many accepted programs may pass an input that is disputed all the same."""
    return accepted // _AGREEING_ONE_IN if accepted >= _FEWEST_VOTERS else -1


class ClassAnswerer(Answerer):
    """It answers each input once. A panel of accepted programs is a further reference.

    Without the panel, one fault of the reference would hide all the faults of the class.
    """

    def __init__(self, judge: Judge, reference: Solution | None) -> None:
        super().__init__(judge, reference)
        self.panel: Sequence[BuiltSolution] = ()
        self.disputed: list[Case] = []
        self._answers: dict[bytes, Case | Refusal] = {}
        self._votes: dict[bytes, bool] = {}

    def answer(self, case: Case) -> Case | Refusal:
        input = read_data(case.input)
        if input not in self._answers:
            self._answers[input] = super().answer(case)
        return self._answers[input]

    def confirm(self, case: Case, solution: Solution | None = None) -> Refusal | None:
        if (refusal := super().confirm(case, solution)) or case.doubtful or not self.panel:
            return refusal
        input = read_data(case.input)
        if input not in self._votes:
            self._votes[input] = self._panel_disagrees(case)
            if self._votes[input]:
                self.disputed.append(case)
        is_disputed = self._votes[input]
        return Disputed(message("nearly all accepted programs fail on it")) if is_disputed else None

    def _panel_disagrees(self, case: Case) -> bool:
        left = may_agree(len(self.panel))
        for built in self.panel:
            left -= judge_case(built, case).verdict is Verdict.AC
            if left < 0:
                return False
        return True
