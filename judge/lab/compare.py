"""Alternatives side by side: which are right, which is faster, and why."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from judge.judging.counts import Counts, FunctionCounts, count, worth_memoizing
from judge.judging.judge import Entrant, Judge
from judge.lab.estimates import Estimate, Timing, ranks, ratio
from judge.lab.race import Race, race
from judge.lab.session import OnProgress
from judge.lab.stopwatch import is_dialogue, run_of
from judge.model.problem import Case, Problem
from judge.model.result import Judgement, Result
from judge.model.source import Solution
from judge.model.verdict import Verdict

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


class Placing(Struct, frozen=True):
    """How an accepted solution fared."""

    rank: int
    timing: Timing
    ratio: Estimate | None  # to the fastest; None for the fastest itself
    memory_bytes: Estimate  # the peak in judging, and the range of repeated runs of that case
    relapse: Result | None  # a failure, while it was timed, on a case that it had passed

    @property
    def ratio_is_bound(self) -> bool:
        """Whether the fastest was too fast to measure, so that the ratio is only a least one."""
        return self.ratio is not None and self.ratio.low == self.ratio.value < self.ratio.high


class Contender(Struct, frozen=True):
    label: str  # its name, or its path where another has the same name
    judgement: Judgement
    placing: Placing | None
    profile: Profile | None


class Comparison(Struct, frozen=True):
    problem: Problem
    contenders: tuple[Contender, ...]  # in the order given
    race: Race

    @property
    def best_first(self) -> list[Contender]:
        return sorted(self.contenders, key=_place)

    @property
    def ranked(self) -> list[tuple[str, Placing]]:
        """The accepted ones by label, best first."""
        return [(one.label, one.placing) for one in self.best_first if one.placing]

    @property
    def failed(self) -> list[tuple[Contender, Result]]:
        failures = ((one, one.judgement.first_failure) for one in self.best_first)
        return [(one, failure) for one, failure in failures if failure]


def compare(
    judge: Judge, entrants: Sequence[Entrant], budget_s: float, on_progress: OnProgress
) -> Comparison:
    judgements = [_judged(entrant, on_progress) for entrant in entrants]
    accepted = [index for index, one in enumerate(judgements) if not one.first_failure]
    raced = race(judge, [judgements[index] for index in accepted], budget_s, on_progress)

    on_progress("counting steps")
    pairs = list(zip(entrants, judgements, strict=True))
    profiles = list(judge.runner.map(lambda pair: _profile(judge, *pair, raced, budget_s), pairs))
    peaks = list(judge.runner.map(lambda index: _peak(*pairs[index], budget_s), accepted))

    placings = dict(zip(accepted, _placings(raced, peaks), strict=True))
    contenders = (
        Contender(label, judgements[index], placings.get(index), profiles[index])
        for index, label in enumerate(labels([entrant.solution for entrant in entrants]))
    )
    return Comparison(judge.problem, tuple(contenders), raced)


def labels(solutions: Sequence[Solution]) -> list[str]:
    uses = Counter(solution.name for solution in solutions)
    return [str(one.path) if one.path and uses[one.name] > 1 else one.name for one in solutions]


def _judged(entrant: Entrant, on_progress: OnProgress) -> Judgement:
    """Every TLE costs a whole time limit, so we go on only to meet a failure that is expected."""
    required = entrant.solution.expectation.required
    return entrant.judgement(
        stop_at={Verdict.TLE} if Verdict.TLE in required or not required else (),
        on_result=lambda one, result: on_progress(f"judging {one.name}  {result.case.name}"),
    )


def _placings(raced: Race, peaks: Sequence[Estimate]) -> list[Placing]:
    timings, found = raced.timings, ranks(raced.timings)
    order = sorted(range(len(timings)), key=lambda at: (found[at], timings[at].cpu_s.value))
    return [
        Placing(
            found[at],
            timing,
            None if at == order[0] else ratio(timing, timings[order[0]]),
            peaks[at],
            raced.relapses.get(at),
        )
        for at, timing in enumerate(timings)
    ]


def _peak(entrant: Entrant, judgement: Judgement, budget_s: float) -> Estimate:
    hungriest = max(judgement.results, key=lambda result: run_of(result).memory_bytes)
    first = run_of(hungriest)
    affordable = int(_MEMORY_SHARE * budget_s / max(first.cpu_s, first.wall_s, 0.001))
    again = [entrant.judge(hungriest.case) for _ in range(min(_MEMORY_REPEATS, affordable))]
    peaks = [first.memory_bytes, *(one.run.memory_bytes for one in again if one.run)]
    return Estimate(first.memory_bytes, min(peaks), max(peaks))


def _profile(
    judge: Judge, entrant: Entrant, judgement: Judgement, raced: Race, budget_s: float
) -> Profile | None:
    """On one case for all, so that counts compare; but a failure is explained where it happened."""
    if judgement.verdict not in COSTED:
        return None
    case = judgement.first_failure.case if judgement.first_failure else raced.cases[0]
    if is_dialogue(judge.problem, case):
        return None
    counts = count(
        judge.runner,
        entrant.solution,
        entrant.job(case),
        most_lines=round(_LINES_A_BUDGET_SECOND * max(1, budget_s)),
        cpu_s=max(1, budget_s / 2),
        detailed=True,
    )
    return Profile(case, counts, worth_memoizing(entrant.solution, counts)) if counts else None


def _place(contender: Contender) -> tuple[float, float]:
    if contender.placing:
        return contender.placing.rank, contender.placing.timing.cpu_s.value
    return float("inf"), contender.judgement.verdict not in COSTED
