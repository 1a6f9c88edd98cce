"""Judges as an online judge does: group by group, and only the cases that can matter."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import closing

from msgspec import Struct
from msgspec.structs import replace

from judge.judging import explain
from judge.judging.groups import group_tree
from judge.judging.judge import Entrant, OnResult
from judge.judging.points import case_points, group_points
from judge.model.data import Data
from judge.model.errors import JudgeFailure
from judge.model.group import Group
from judge.model.problem import Case, Problem
from judge.model.result import Judgement, Result
from judge.model.scoring import Grade, GroupGrade
from judge.model.verdict import FAILURES, Verdict


def grade(
    entrant: Entrant,
    problem: Problem,
    on_result: OnResult | None = None,
    *,
    stop_at: Collection[Verdict] = FAILURES,
    known: Iterable[Result] = (),
) -> Grade:
    """After a failure outside `stop_at`, judging goes on although the points are settled.

    The cases of the `known` results are not run again.
    """
    if not problem.cases:
        raise explain.no_cases(problem)
    root = group_tree(problem)
    bench = _Bench(entrant, problem, root, stop_at)
    bench.known.update(((one.case.input, one.case.answer), one) for one in known)
    with closing(entrant.runner.map(bench.judge, root.case_names())) as stream:
        tally = _Tally(bench, stream, on_result)
        total = tally.group(root, None, counted=True)
    results = [tally.results[case.name] for case in problem.cases if case.name in tally.results]
    judgement = Judgement(entrant.solution, tuple(results))
    passed = total.verdict is Verdict.AC and judgement.verdict is not Verdict.CE
    if not root.scored:
        return Grade(judgement, passed=passed)
    points = None if judgement.judge_failed else total.points if passed else 0.0
    return Grade(judgement, points, root.points, tuple(tally.grades), passed)


class _Bench:
    """The workers' side: runs ahead of the tally, but starts no case known to be needless."""

    def __init__(
        self, entrant: Entrant, problem: Problem, root: Group, stop_at: Collection[Verdict]
    ) -> None:
        self.entrant, self.stop_at = entrant, stop_at
        self.needless: set[str] = set()
        self._cases = {case.name: case for case in problem.cases}
        self._places = {
            member: (group, index)
            for group in root.walk()
            for index, member in enumerate(group.members or ())
            if isinstance(member, str)
        }
        self.known: dict[tuple[Data, Data], Result] = {}

    def judge(self, name: str) -> Result | None:
        if name in self.needless:
            return None
        result = self._judge_once(self._cases[name])
        group, index = self._places[name]
        if group.stops and result.verdict in self.stop_at:
            self.drop((group.members or ())[index + 1 :])
        return result

    def drop(self, members: Iterable[str | Group]) -> None:
        self.needless.update(Group("", members=tuple(members)).case_names())

    def _judge_once(self, case: Case) -> Result:
        """Subtasks often share cases, as links to the same files."""
        known = self.known.get((case.input, case.answer))
        if known and known.case.check == case.check:
            return replace(known, case=case)
        result = self.known[case.input, case.answer] = self.entrant.judge(case)
        return result


class _Score(Struct, frozen=True):
    verdict: Verdict
    points: float = 0.0


class _Tally:
    """Reads the results in order, so that the grade does not depend on which finished first."""

    def __init__(
        self, bench: _Bench, stream: Iterator[Result | None], on_result: OnResult | None
    ) -> None:
        self._bench, self._stream, self._on_result = bench, stream, on_result
        self.results: dict[str, Result] = {}
        self.grades: list[GroupGrade] = []
        self._verdicts: dict[str, Verdict] = {}
        self._compiles = True

    def group(self, group: Group, ruled_out: Verdict | None, *, counted: bool) -> _Score:
        """`ruled_out` is an earlier failure that leaves this group no way to score."""
        unmet = (self._verdicts[name] for name in group.requires)
        ruled_out = ruled_out or next((one for one in unmet if one is not Verdict.AC), None)
        scores = self._members(group, ruled_out, counted)
        score = _Score(ruled_out) if ruled_out else self._combine(group, scores)
        self._verdicts[group.name] = score.verdict
        if counted and group.scored and any(isinstance(one, str) for one in group.members or ()):
            self.grades.append(GroupGrade(group.name, score.points, group.points, score.verdict))
        return score

    def _members(self, group: Group, ended_by: Verdict | None, counted: bool) -> list[_Score]:
        """The scores of those that count."""
        scores = []
        members = group.members or ()
        skipping = False
        for index, member in enumerate(members):
            if not skipping and (ended_by in self._bench.stop_at or not self._compiles):
                skipping = True
                self._bench.drop(members[index:])
            if isinstance(member, Group):
                score = self.group(member, ended_by, counted=counted and member.counts)
            elif skipping:
                continue
            else:
                score = self._case(member, group)
            failed = score.verdict is not Verdict.AC
            ends = failed and (group.stops or ended_by is not None)
            if not ended_by and (ends or isinstance(member, str) or member.counts):
                scores.append(score)
            if not self._compiles:
                ended_by = Verdict.CE
            elif ends and not skipping:
                ended_by = score.verdict
        return scores

    def _case(self, name: str, group: Group) -> _Score:
        result = next(one for one in self._stream if one and one.case.name == name)
        try:
            points = case_points(result, group)
        except JudgeFailure as error:
            result, points = explain.judge_error(result.case, error), 0.0
        self.results[name] = result
        self._compiles = result.verdict is not Verdict.CE
        if self._on_result:
            self._on_result(self._bench.entrant.solution, result)
        return _Score(result.verdict, points)

    def _combine(self, group: Group, scores: list[_Score]) -> _Score:
        failures = [score.verdict for score in scores if score.verdict is not Verdict.AC]
        forgiven = {"all": False, "any": len(failures) < len(scores), "always": True}
        verdict = failures[0] if failures and not forgiven[group.passes_if] else Verdict.AC
        if Verdict.JE in failures:
            return _Score(Verdict.JE)
        if not self._compiles:
            return _Score(Verdict.CE)
        try:
            earned = [score.points for score in scores]
            return _Score(verdict, group_points(group, earned, verdict is Verdict.AC))
        except JudgeFailure as error:
            last = self.results[next(reversed(self.results))].case
            self.results[last.name] = explain.judge_error(last, error)
            return _Score(Verdict.JE)
