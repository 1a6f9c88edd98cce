"""Step three: a solution on many cases becomes a Judgement. Only this file combines results."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing

from msgspec import Struct
from msgspec.structs import replace

from judge.judging import explain
from judge.judging.groups import group_tree
from judge.judging.judge import judge_case
from judge.judging.points import case_points, group_points
from judge.judging.programs import BuiltSolution
from judge.judging.result_type import cannot_return
from judge.judging.stopping import AFTER_TIMEOUTS, NEVER, Stop
from judge.model.errors import JudgeFailure
from judge.model.group import Group
from judge.model.problem import Case
from judge.model.result import GroupGrade, Judgement, Result
from judge.model.source import Solution
from judge.model.verdict import Verdict

OnResult = Callable[[Solution, Result], None]
_Place = tuple[Group, int, str]  # of a case: its group, its index in that, and its name


def grade(
    built: BuiltSolution,
    cases: Sequence[Case] | None = None,
    stop: Stop = NEVER,
    *,
    on_result: OnResult | None = None,
    known: Iterable[Result] = (),
) -> Judgement:
    """Judges and scores the whole suite by its groups, or only `cases` as one plain group.

    Everything stops at CE. The cases of the `known` results are not run again.
    """
    problem, is_scored = built.problem, cases is None
    cases = built.judge.suite.cases if cases is None else cases
    if not cases:
        raise explain.no_cases(problem)
    name, times = Counter(case.name for case in cases).most_common(1)[0]
    if times > 1:  # one would be counted without being run
        raise JudgeFailure.saying("{times} cases are named {name}", times=times, name=name)
    cases = [
        replace(case, doubtful=True) if case.drawn and cannot_return(built, case) else case
        for case in cases
    ]
    results: dict[object, Result] = {result.case.identity: result for result in known}

    def scored(root: Group, stop: Stop) -> tuple[_Scorer, _Score]:
        workers = _Workers(built, cases, stop, results)
        with closing(built.runner.map(workers.judge, _places(root))) as stream:
            scorer = _Scorer(workers, stream, on_result)
            return scorer, scorer.group(root, None, counted=True)

    valid = [case for case in cases if not case.doubtful]
    root = group_tree(problem, valid) if is_scored else _plain_group(valid)
    scorer, total = scored(root, stop)
    judged = scorer.results
    has_ended = any(one.verdict in {*stop.verdicts, Verdict.CE} for one in judged.values())
    if not has_ended and (doubtful := [case for case in cases if case.doubtful]):
        judged |= scored(_plain_group(doubtful), AFTER_TIMEOUTS)[0].results
    ignored = problem.samples if is_scored and problem.ignores_samples else ()
    judgement = Judgement(
        built.solution,
        tuple(judged[case.name] for case in cases if case.name in judged),
        limits=built.limits,
        allowed_for=built.allowed_for,
        ignored=frozenset(case.name for case in ignored),
    )
    passed = total.verdict is Verdict.AC and judgement.verdict is not Verdict.CE
    judgement = replace(judgement, passed_as_whole=passed)
    if not root.scored:
        return judgement
    points = None if judgement.judge_failed else total.points if passed else 0.0
    return replace(judgement, points=points, max_points=root.points, groups=tuple(scorer.grades))


def _plain_group(cases: Sequence[Case]) -> Group:
    return Group("", members=tuple(case.name for case in cases))


def _places(group: Group, start: int = 0) -> Iterator[_Place]:
    """Yields the places of the group's members from `start` on, in the order of judging."""
    for index, member in list(enumerate(group.members or ()))[start:]:
        yield from _places(member) if isinstance(member, Group) else [(group, index, member)]


class _Workers:
    """Runs ahead of the scorer, but starts no case that is known not to matter."""

    def __init__(
        self, built: BuiltSolution, cases: Sequence[Case], stop: Stop, known: dict[object, Result]
    ) -> None:
        self.built, self.stop, self._known = built, stop, known
        self._cases = {case.name: case for case in cases}
        self._stops: list[int] = []  # the indexes of the cases that had one of the stop's verdicts
        self._skipped: set[tuple[int, int]] = set()  # by a group's identity, and an index in it

    def judge(self, place: _Place) -> tuple[_Place, Result | None]:
        group, index, name = place
        if (id(group), index) in self._skipped:
            return place, None
        result = self._judge_once(self._cases[name])
        if group.stops and result.verdict in self.stop.verdicts and not result.share:
            self._stops.append(index)
            if len(self._stops) >= (after := self.stop.after):
                self.skip(group, 1 + (max(self._stops[-after:]) if after > 1 else index))
        return place, result

    def skip(self, group: Group, start: int) -> None:
        self._skipped.update((id(one), index) for one, index, _ in _places(group, start))

    def _judge_once(self, case: Case) -> Result:
        known = self._known.get(case.identity)
        if known and known.case.check == case.check:
            return replace(known, case=case)
        result = self._known[case.identity] = judge_case(self.built, case)
        return result


class _Score(Struct, frozen=True):
    verdict: Verdict
    points: float = 0.0
    share: float = 0.0  # of a case that failed, but was partly right


class _Scorer:
    """Reads the results in order, so that the grade does not depend on which finished first."""

    def __init__(
        self,
        workers: _Workers,
        stream: Iterator[tuple[_Place, Result | None]],
        on_result: OnResult | None,
    ) -> None:
        self._workers, self._stream, self._on_result = workers, stream, on_result
        self.results: dict[str, Result] = {}
        self.grades: list[GroupGrade] = []
        self._verdicts: dict[str, Verdict] = {}
        self._compiles = True

    def group(self, group: Group, blocked_by: Verdict | None, *, counted: bool) -> _Score:
        """Scores the group. `blocked_by` is an earlier failure that stops it from scoring."""
        unmet = (self._verdicts[name] for name in group.requires)
        blocked_by = blocked_by or next((one for one in unmet if one is not Verdict.AC), None)
        scores = self._members(group, blocked_by, counted)
        score = _Score(blocked_by) if blocked_by else self._combine(group, scores)
        self._verdicts[group.name] = score.verdict
        if counted and group.scored and any(isinstance(one, str) for one in group.members or ()):
            is_case = group.members == (group.name,) and not group.patterns
            self.grades.append(
                GroupGrade(group.name, score.points, group.points, score.verdict, is_case)
            )
        return score

    def _members(self, group: Group, ended_by: Verdict | None, counted: bool) -> list[_Score]:
        scores = []
        members = group.members or ()
        skipping = False
        for index, member in enumerate(members):
            if not skipping and (self._stops_at(ended_by) or not self._compiles):
                skipping = True
                self._workers.skip(group, index)
            if isinstance(member, Group):
                score = self.group(member, ended_by, counted=counted and member.counts)
            elif skipping:
                continue
            else:
                score = self._case(group, index)
            failed = score.verdict is not Verdict.AC
            counts = isinstance(member, str) or member.counts
            ends = failed and not score.share and counts and (group.stops or ended_by is not None)
            if counts and not ended_by:
                scores.append(score)
            if not self._compiles:
                ended_by = Verdict.CE
            elif ends and not skipping:
                ended_by = score.verdict
        return scores

    def _stops_at(self, verdict: Verdict | None) -> bool:
        stop = self._workers.stop
        if verdict not in stop.verdicts:
            return False
        stops = sum(one.verdict in stop.verdicts for one in self.results.values())
        return max(1, stops) >= stop.after

    def _case(self, group: Group, index: int) -> _Score:
        result = next(
            one for (home, at, _), one in self._stream if one and home is group and at == index
        )
        # A case that is in several groups has one result, even if two workers ran it at once.
        name, is_new = result.case.name, result.case.name not in self.results
        result = self.results.get(name, result)
        try:
            points = case_points(result, group)
        except JudgeFailure as error:
            result, points = explain.judge_error(result.case, error), 0.0
        self.results[name] = result
        self._compiles = result.verdict is not Verdict.CE
        if self._on_result and is_new:
            self._on_result(self._workers.built.solution, result)
        return _Score(result.verdict, points, result.share)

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
            shares = (score.share for score in scores if score.verdict is not Verdict.AC)
            share = 1.0 if verdict is Verdict.AC else min(shares)
            return _Score(verdict, group_points(group, earned, share))
        except JudgeFailure as error:
            last = self.results[next(reversed(self.results))].case
            self.results[last.name] = explain.judge_error(last, error)
            return _Score(Verdict.JE)
