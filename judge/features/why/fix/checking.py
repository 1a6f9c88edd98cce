"""Decides by the ordinary judge whether a changed solution is right."""

from judge.cases import work
from judge.cases.find import can_make_inputs, structured_source
from judge.cases.finding import find_failure
from judge.cases.oracle import Oracle
from judge.cases.search import Budget
from judge.judging.grade import grade
from judge.judging.judge import judge_case
from judge.judging.stopping import AT_FAILURE
from judge.model.data import data_size
from judge.model.problem import Case
from judge.model.progress import no_progress
from judge.model.result import Result
from judge.model.source import Solution
from judge.model.suite import smallest_first
from judge.model.verdict import Verdict

_SEED = 23_571  # unlike that of the search which found the failure
_SEARCH = Budget(work_s=1.5, seconds=10)
_SHRINKING_S = 0.5


class Check:
    def __init__(self, oracle: Oracle, failing: list[Case]) -> None:
        """`failing` are cases on which the solution fails."""
        self._judge, self._reference = oracle.judge, oracle.reference
        self._source = structured_source(self._judge)
        self._telling = failing[:3]  # and each case that has rejected a change
        # Where only doubtful inputs show the fault, only they can show that it is gone.
        self._trusts_doubtful = all(case.doubtful for case in failing)
        self.can_search = bool(self._reference) and can_make_inputs(self._judge.problem)
        self.work_s = 0.0

    def keeps_rules(self, solution: Solution) -> bool:
        return not self._judge.build(solution).breach

    def failure_of(self, solution: Solution) -> Result | None:
        """Tries what has failed before, then the problem's cases, and then a fresh search."""
        oracle = Oracle(self._judge, solution, self._reference)
        failure = self._on_cases(oracle) or (self._searched(oracle) if self.can_search else None)
        if failure and failure.case not in self._telling:
            self._telling.append(failure.case)
        if failure and failure.verdict is Verdict.TLE:
            self.work_s += oracle.built.limits.cpu_s
        return failure

    def _on_cases(self, oracle: Oracle) -> Result | None:
        for case in reversed(self._telling):
            self.work_s += work.run_s(oracle.built, data_size(case.input))
            if (result := judge_case(oracle.built, case)).verdict is not Verdict.AC:
                return result
        cases = smallest_first(self._judge.suite.cases)
        if not cases:
            return None
        judgement = grade(oracle.built, cases, AT_FAILURE)
        sizes = (data_size(one.case.input) for one in judgement.results)
        self.work_s += sum(work.run_s(oracle.built, size) for size in sizes)
        doubtful = judgement.doubtful_failure if self._trusts_doubtful else None
        return judgement.first_failure or doubtful

    def _searched(self, oracle: Oracle) -> Result | None:
        finding = find_failure(oracle, self._source, _SEED, _SEARCH, no_progress, _SHRINKING_S)
        if finding.interrupted:
            raise KeyboardInterrupt
        self.work_s += _SEARCH.work_s / 2
        failure = finding.failure
        return failure if failure and (failure.counts or self._trusts_doubtful) else None
