"""Finds which alternatives are right, which is faster, and why."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from judge.analysis.counts.steps import Counts, FunctionCounts, count, worth_memoizing
from judge.analysis.statistics import Estimate, Timing, ranks, ratio
from judge.features.compare.rounds import Rounds, time_in_rounds
from judge.features.compare.stopwatch import is_dialogue, run_of
from judge.features.prepare.problem import prepare
from judge.features.prepare.variants import Skipped, build_named_or_variants, labels
from judge.features.session import Session
from judge.judging.grade import grade
from judge.judging.judge import judge_case
from judge.judging.programs import BuiltSolution
from judge.judging.stopping import AT_TIMEOUT, NEVER
from judge.model.problem import Case, Problem
from judge.model.result import Judgement, Result
from judge.model.suite import Suite
from judge.model.verdict import Verdict
from judge.model.wording import message

BUDGET_S = 10.0
_LINES_A_BUDGET_SECOND = 100_000  # counting them takes about a tenth of that second
_MEMORY_REPEATS = 4
_MEMORY_SHARE = 0.05  # of the budget, for each solution

# A wrong or crashing solution's cost says nothing. One that is too costly is worth explaining.
COSTED = frozenset({Verdict.AC, Verdict.TLE, Verdict.MLE})


class Profile(Struct, frozen=True):
    case: Case
    counts: Counts
    memoize: FunctionCounts | None


class Ranking(Struct, frozen=True):
    """Only an accepted solution has one."""

    rank: int
    timing: Timing
    ratio: Estimate | None  # to the fastest; None for the fastest itself
    memory_bytes: Estimate  # the peak in judging, and the range of repeated runs of that case
    late_failure: Result | None  # a failure, while it was timed, on a case that it had passed

    @property
    def ratio_is_bound(self) -> bool:
        """The ratio is only a lower bound if the fastest solution was too fast to measure."""
        return self.ratio is not None and self.ratio.low == self.ratio.value < self.ratio.high


class Candidate(Struct, frozen=True):
    label: str  # its name, or its path where another has the same name
    judgement: Judgement
    ranking: Ranking | None
    profile: Profile | None


class Comparison(Struct, frozen=True):
    problem: Problem
    suite: Suite
    candidates: tuple[Candidate, ...]  # in the order given
    rounds: Rounds
    skipped: tuple[Skipped, ...] = ()

    @property
    def best_first(self) -> list[Candidate]:
        return sorted(self.candidates, key=_place)

    @property
    def ranked(self) -> list[tuple[str, Ranking]]:
        """Returns the accepted ones with their labels, best first."""
        return [(one.label, one.ranking) for one in self.best_first if one.ranking]

    @property
    def failed(self) -> list[tuple[Candidate, Result]]:
        failures = ((one, one.judgement.first_failure) for one in self.best_first)
        return [(one, failure) for one, failure in failures if failure]


def compare(session: Session, name: str, files: Sequence[str], budget_s: float) -> Comparison:
    """Compares the files or, if there are none, all of the problem's variants."""
    problem, solutions = session.workspace.load_with_solutions(name, files)
    judge, on_progress = prepare(session, problem), session.on_progress
    all_built, skipped = build_named_or_variants(judge, solutions)
    judgements = [_judged(session, built) for built in all_built]
    accepted = [index for index, one in enumerate(judgements) if not one.first_failure]
    timed = _on_common_cases([judgements[index] for index in accepted])
    rounds = time_in_rounds(judge, timed, budget_s, on_progress)

    on_progress(message("counting steps"))
    pairs = zip(all_built, judgements, strict=True)
    profiles = list(judge.runner.map(lambda pair: _profile(*pair, rounds, budget_s), pairs))
    pairs = zip([all_built[index] for index in accepted], timed, strict=True)
    peaks = list(judge.runner.map(lambda pair: _peak(*pair, budget_s), pairs))

    rankings = dict(zip(accepted, _rankings(rounds, peaks), strict=True))
    candidates = (
        Candidate(label, judgements[index], rankings.get(index), profiles[index])
        for index, label in enumerate(labels([built.solution for built in all_built]))
    )
    return Comparison(judge.problem, judge.suite, tuple(candidates), rounds, tuple(skipped))


def _judged(session: Session, built: BuiltSolution) -> Judgement:
    """Stops at a TLE, which costs a whole time limit, unless another failure is expected."""
    required = built.solution.expectation.required
    stop = AT_TIMEOUT if Verdict.TLE in required or not required else NEVER
    return grade(built, built.judge.suite.cases, stop, on_result=session.counting())


def _on_common_cases(accepted: Sequence[Judgement]) -> list[Judgement]:
    """Keeps only the cases that all passed, since an accepted solution may fail a doubtful case."""
    ended = (
        {one.case.name for one in each.results if one.verdict is Verdict.AC} for each in accepted
    )
    common = set.intersection(*ended) if accepted else set()
    return [
        replace(each, results=tuple(one for one in each.results if one.case.name in common))
        for each in accepted
    ]


def _rankings(rounds: Rounds, peaks: Sequence[Estimate]) -> list[Ranking]:
    timings, found = rounds.timings, ranks(rounds.timings)
    order = sorted(range(len(timings)), key=lambda at: (found[at], timings[at].cpu_s.value))
    return [
        Ranking(
            found[at],
            timing,
            None if at == order[0] else ratio(timing, timings[order[0]]),
            peaks[at],
            rounds.late_failures.get(at),
        )
        for at, timing in enumerate(timings)
    ]


def _peak(built: BuiltSolution, judgement: Judgement, budget_s: float) -> Estimate:
    largest = max(judgement.results, key=lambda result: run_of(result).memory_bytes)
    first = run_of(largest)
    affordable = int(_MEMORY_SHARE * budget_s / max(first.cpu_s, first.wall_s, 0.001))
    again = [judge_case(built, largest.case) for _ in range(min(_MEMORY_REPEATS, affordable))]
    peaks = [first.memory_bytes, *(one.run.memory_bytes for one in again if one.run)]
    return Estimate(first.memory_bytes, min(peaks), max(peaks))


def _profile(
    built: BuiltSolution, judgement: Judgement, rounds: Rounds, budget_s: float
) -> Profile | None:
    """Counts steps on one case common to all solutions, or on the case that this one failed."""
    if judgement.verdict not in COSTED:
        return None
    case = judgement.first_failure.case if judgement.first_failure else rounds.cases[0]
    if is_dialogue(built.problem, case):
        return None
    counts = count(
        built.runner,
        built.solution,
        built.job(case),
        most_lines=round(_LINES_A_BUDGET_SECOND * max(1, budget_s)),
        cpu_s=max(1, budget_s / 2),
        detailed=True,
    )
    return Profile(case, counts, worth_memoizing(built.solution, counts)) if counts else None


def _place(candidate: Candidate) -> tuple[float, float]:
    if candidate.ranking:
        return candidate.ranking.rank, candidate.ranking.timing.cpu_s.value
    return float("inf"), candidate.judgement.verdict not in COSTED
