"""What `compare` found."""

from collections.abc import Iterator
from itertools import combinations
from typing import Literal

from msgspec import Struct

from judge.analysis.counts.profile import Profile
from judge.analysis.statistics import ENOUGH_ROUNDS, Estimate, Timing, is_faster
from judge.features.prepare.variants import Skipped
from judge.features.scale.scale import Curve, Scaling
from judge.inputs.scaling import Sizes
from judge.model.problem import Case, Problem
from judge.model.result import Judgement, Result
from judge.model.suite import Suite
from judge.model.verdict import Verdict
from judge.model.wording import Wording

LIMITS = frozenset({Verdict.TLE, Verdict.MLE})
# A wrong or crashing solution's cost says nothing. One that is too costly is worth explaining.
COSTED = LIMITS | {Verdict.AC}

_NOISY_SCATTER = 0.1  # twice the margin within which solutions tie


class Input(Struct, frozen=True):
    """An input on which the solutions are timed or profiled."""

    case: Case
    # We make the first two. A "case" is one of the suite's, and a "given" input is the user's.
    kind: Literal["typical", "worst", "case", "given"]
    description: Wording = ""  # of its shape
    sizes: Sizes = {}

    @property
    def name(self) -> str:
        return self.case.name

    @property
    def is_made(self) -> bool:
        return self.kind in ("typical", "worst")


class Outcome(Struct, frozen=True):
    """How one solution did on one input."""

    input: Input
    result: Result
    timing: Timing | None  # None: it did not run to its end


class Ranking(Struct, frozen=True):
    """A solution's place, by its time on the input that is worst for it."""

    rank: int
    timing: Timing
    ratio: Estimate | None  # to the fastest; None for the fastest itself
    memory_bytes: Estimate  # the peak in judging, and the range of repeated runs of that case
    unfinished: Result | None = None  # it failed on that input, so its figures are lower bounds
    late_failure: Result | None = None  # while it was timed, on an input that it had passed

    @property
    def ratio_is_bound(self) -> bool:
        """The ratio is only a lower bound if the fastest solution was too fast to measure."""
        return self.ratio is not None and self.ratio.low == self.ratio.value < self.ratio.high


class Candidate(Struct, frozen=True):
    label: str  # its name, or its path where another has the same name
    judgement: Judgement
    outcomes: dict[str, Outcome] = {}  # by the name of the input
    worst: Input | None = None  # the input that it failed, or else its slowest
    ranking: Ranking | None = None
    profile: Profile | None = None
    profiled: Input | None = None
    curve: Curve | None = None

    @property
    def rank(self) -> int | None:
        return self.ranking.rank if self.ranking else None

    @property
    def late_fault(self) -> Outcome | None:
        """How it failed an input that was timed, if it had passed the cases that count.

        A wrong answer on an input that may be invalid says too little.
        """
        failure = self.judgement.first_failure
        for outcome in self.outcomes.values():
            result = outcome.result
            is_late = not failure or (
                outcome.input.is_made and failure.case.name == outcome.input.name
            )
            if (
                is_late
                and result.verdict is not Verdict.AC
                and (result.counts or not outcome.timing)
            ):
                return outcome
        return None

    def timing_on(self, input: Input) -> Timing | None:
        outcome = self.outcomes.get(input.name)
        return outcome.timing if outcome and outcome.result.verdict is Verdict.AC else None


class Reversal(Struct, frozen=True):
    """On this input, a solution is surely faster than one that stands before it."""

    input: Input
    faster: Candidate
    slower: Candidate


class Difference(Struct, frozen=True):
    """One output differs from another, on an input that has no known answer."""

    label: str
    other: str
    result: Result  # as if the other's output were the answer

    @property
    def line(self) -> int:
        return min(one.line for one in (self.result.expected, self.result.actual) if one)


class Outputs(Struct, frozen=True):
    compared: tuple[str, ...]  # the labels of those that ran to their end
    differences: tuple[Difference, ...]  # from the first of them
    are_empty: bool


class Rounds(Struct, frozen=True):
    count: int = 0
    settled: bool = True
    scatter: float = 0.0  # how far a typical run lies from the median, as a share of it

    @property
    def noisy(self) -> bool:
        return self.count >= ENOUGH_ROUNDS and self.scatter > _NOISY_SCATTER


class Comparison(Struct, frozen=True):
    problem: Problem
    suite: Suite
    candidates: tuple[Candidate, ...]  # in the order given
    inputs: tuple[Input, ...]
    rounds: Rounds
    is_chosen: bool = False  # the user chose the one input
    outputs: Outputs | None = None
    scaling: Scaling | None = None
    skipped: tuple[Skipped, ...] = ()

    @property
    def best_first(self) -> list[Candidate]:
        return sorted(self.candidates, key=_place)

    @property
    def ranked(self) -> list[tuple[Candidate, Ranking]]:
        return [(one, one.ranking) for one in self.best_first if one.ranking]

    @property
    def finished(self) -> list[tuple[Candidate, Ranking]]:
        """Returns those that ran to the end of their worst input, the fastest first."""
        return [(one, ranking) for one, ranking in self.ranked if not ranking.unfinished]

    @property
    def failed(self) -> list[tuple[Candidate, Result]]:
        failures = ((one, one.judgement.first_failure) for one in self.best_first)
        return [(one, failure) for one, failure in failures if failure]

    @property
    def reversals(self) -> Iterator[Reversal]:
        """Yields those of the best solution first."""
        for before, after in combinations(self.best_first, 2):
            if before.rank != after.rank:
                for input in self.inputs:
                    slow, quick = before.timing_on(input), after.timing_on(input)
                    if slow and quick and is_faster(quick, slow):
                        yield Reversal(input, after, before)

    @property
    def telling_inputs(self) -> list[Input]:
        """Leaves out those that turned out to be nobody's worst, and that change no order."""
        reversing = {one.input.name for one in self.reversals}
        return [
            one
            for one in self.inputs
            if one.kind == "typical" or one.name in reversing or self.hurt_by(one)
        ]

    def hurt_by(self, input: Input) -> list[Candidate]:
        return [one for one in self.best_first if one.worst and one.worst.name == input.name]


def _place(candidate: Candidate) -> tuple[float, float]:
    if candidate.ranking:
        return candidate.ranking.rank, candidate.ranking.timing.cpu_s.value
    return float("inf"), candidate.judgement.verdict not in COSTED
