"""Changes one thing in a solution, runs it again, and sees whether the failure goes away."""

from collections.abc import Sequence
from functools import partial

from judge.analysis.mutants.code import Edit
from judge.features.why.causes.editing import Editable, edited
from judge.judging.judge import judge_case
from judge.judging.programs import Judge
from judge.model.problem import Case
from judge.model.result import Result
from judge.model.verdict import Verdict

_MOST_EDITS = 16
_WELL_WITHIN = 0.75  # of the time limit. Nearer to it, a pass may be luck


class Experiment:
    def __init__(
        self,
        judge: Judge,
        failure: Result,
        failing: Sequence[Case] = (),
        passing: Sequence[Case] = (),
    ) -> None:
        """The other cases tell a change that mends the fault from one that passes by luck."""
        self.judge, self.failure, self.failing, self.passing = judge, failure, failing, passing

    def mends(self, file: Editable, edits: Sequence[Edit]) -> bool:
        """It must pass the failure, most other failing cases, and every passing one."""
        if not edits:
            return False
        built = self.judge.build_own(edited(file, edits))
        result = judge_case(built, self.failure.case)
        if result.verdict is not Verdict.AC or not result.run:
            return False
        is_near_limit = result.run.cpu_s > _WELL_WITHIN * built.limits.cpu_s
        if is_near_limit and self.failure.verdict is Verdict.TLE:
            return False
        results = self.judge.runner.map(partial(judge_case, built), [*self.failing, *self.passing])
        passed = [one.verdict is Verdict.AC for one in results]
        mended, kept = passed[: len(self.failing)], passed[len(self.failing) :]
        return all(kept) and mended.count(True) >= mended.count(False)

    def needed_line(self, file: Editable, edits: Sequence[Edit]) -> int | None:
        """Returns the line of an edit that mends it alone, or that all of them need to mend it."""
        edits = sorted(edits, key=lambda edit: edit.line)[:_MOST_EDITS]
        if alone := next((one for one in edits if self.mends(file, [one])), None):
            return alone.line
        if len(edits) < 2 or not self.mends(file, edits):
            return None
        while self.mends(file, edits[1:]):
            edits = edits[1:]
        return edits[0].line
