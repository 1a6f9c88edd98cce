"""The `--shrink` flag of `judge run`, apart from it so that a plain run imports none of this."""

from judge.judging.judge import Judge
from judge.lab.stress import Finding, require_shrinkable, shrink_case
from judge.model.problem import Problem
from judge.model.result import Judgement
from judge.model.verdict import Verdict
from judge.report.as_json import Json
from judge.report.progress import Progress
from judge.report.stress import finding_json, print_shrunk


class FailureShrinker:
    def __init__(self, problem: Problem, *, quiet: bool) -> None:
        require_shrinkable(problem)
        self._quiet = quiet
        self._findings: list[Finding | None] = []

    @property
    def interrupted(self) -> bool:
        return any(finding and finding.interrupted for finding in self._findings)

    def shrink(self, judge: Judge, judgement: Judgement) -> bool:
        """False after Ctrl-C, when the best so far has been shown and the run should end."""
        failure, finding = judgement.first_failure, None
        if failure and failure.verdict not in (Verdict.CE, Verdict.JE):
            with Progress("shrinking") as progress:
                finding = shrink_case(judge, judgement.solution, failure.case, progress.update)
            if not self._quiet:
                print_shrunk(finding)
        self._findings.append(finding)
        return not self.interrupted

    def added_to(self, solutions: list[Json]) -> list[Json]:
        return [
            solution | {"shrunk": finding and finding_json(finding)}
            for solution, finding in zip(solutions, self._findings, strict=True)
        ]
