"""Measures the cases by the mutants of accepted variants that they reject."""

from collections.abc import Sequence
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from judge.analysis.mutants.mutate import Mutant, mutants_of
from judge.cases.find import can_make_inputs
from judge.features.strength.candidates import Candidates, case_bytes
from judge.features.strength.extremes import answer_scores, extreme_answer
from judge.features.strength.killing import Killer
from judge.features.strength.telling import smaller_failure, telling_failure
from judge.inputs.bounds import greatest_values
from judge.judging.programs import Judge
from judge.model.data import data_size
from judge.model.problem import Case
from judge.model.progress import OnProgress
from judge.model.result import Judgement, Result
from judge.model.verdict import Verdict
from judge.model.wording import message

_REUSED = 20  # of the inputs that were shrunk for other mutants


class Survivor(Struct, frozen=True):
    """A mutant that passes every case."""

    mutant: Mutant
    failure: Result | None = None  # on a new input; None: it may be as right as its original


class Strength(Struct, frozen=True):
    tried: int = 0
    timed_out: int = 0  # of the killed
    survivors: tuple[Survivor, ...] = ()
    inputs: int | None = None  # how many new ones were made; None: the problem has no way to

    @property
    def killed(self) -> int:
        return self.tried - len(self.survivors)

    @property
    def wrong(self) -> list[Survivor]:
        return [survivor for survivor in self.survivors if survivor.failure]


class Measurement:
    def __init__(
        self, judge: Judge, judgements: Sequence[Judgement], on_progress: OnProgress
    ) -> None:
        """`judgements` are those of the variants, on all the cases."""
        self.judge, self._on_progress = judge.relaxed(), on_progress
        self.accepted = {
            one.solution.name: replace(
                one, results=tuple(each for each in one.results if each.counts)
            )
            for one in judgements
            if not one.solution.expectation.permitted and one.passed == len(judge.suite.counted)
        }

    def strength(self) -> Strength:
        bounds = greatest_values(self.judge.problem.input_format)
        originals = [judgement.solution for judgement in self.accepted.values()]
        mutants = [mutant for original in originals for mutant in mutants_of(original, bounds)]
        verdicts = self._verdicts(mutants)
        alive = [one for one, got in zip(mutants, verdicts, strict=True) if got is Verdict.AC]
        tried, timed_out = len(mutants) - verdicts.count(Verdict.CE), verdicts.count(Verdict.TLE)
        if not can_make_inputs(self.judge.problem):
            return Strength(tried, timed_out, tuple(map(Survivor, alive)))
        if not alive:
            return Strength(tried, timed_out, inputs=0)
        return Strength(tried, timed_out, self._searched(alive), len(self.candidates.cases))

    @cached_property
    def candidates(self) -> Candidates:
        first = next(iter(self.accepted.values())).solution
        candidates = Candidates(self.judge, self.judge.problem.reference or first)
        self._on_progress(message("making inputs"))
        candidates.draw()
        return candidates

    @cached_property
    def extreme_answers(self) -> dict[str, Case]:
        """The most extreme cases, by the name of the extreme. They also become candidates."""
        scores, candidates = answer_scores(self.judge.suite.counted), self.candidates
        self._on_progress(message("looking for extreme answers"))
        return {name: extreme_answer(candidates, score) for name, score in scores.items()}

    def _verdicts(self, mutants: Sequence[Mutant]) -> list[Verdict]:
        killer, verdicts = Killer(self.judge), []
        for failure in self.judge.runner.map(
            lambda mutant: killer.first_failure(mutant, self.accepted[mutant.solution.name]),
            mutants,
        ):
            verdicts.append(failure.verdict if failure else Verdict.AC)
            self._on_progress(message("mutants"), len(verdicts), len(mutants))
        return verdicts

    def _searched(self, alive: Sequence[Mutant]) -> tuple[Survivor, ...]:
        judge = self.judge
        extremes = [one for one in self.extreme_answers.values() if one not in judge.suite.counted]
        cases = _spread_out(self.candidates.cases, extremes)
        originals = {name: judge.build(one.solution) for name, one in self.accepted.items()}
        failures = []
        for failure in judge.runner.map(
            lambda mutant: telling_failure(
                self.candidates, mutant, originals[mutant.solution.name], cases
            ),
            alive,
        ):
            failures.append(failure)
            self._on_progress(message("looking for inputs that tell"), len(failures), len(alive))
        survivors: list[Survivor] = []
        shrunk: list[Case] = []
        for mutant, failure in zip(alive, failures, strict=True):
            if failure:
                self._on_progress(message("shrinking"), len(survivors), len(alive))
                size, original = data_size(failure.case.input), originals[mutant.solution.name]
                others = [one for one in shrunk if data_size(one.input) <= size][:_REUSED]
                failure = smaller_failure(self.candidates, mutant, original, failure, others)
                shrunk = [failure.case, *(one for one in shrunk if one != failure.case)]
            survivors.append(Survivor(mutant, failure))
        return tuple(survivors)


def _spread_out(cases: Sequence[Case], extremes: Sequence[Case]) -> list[Case]:
    """Makes several passes from small to large, so that even a short search meets every size."""
    rest = sorted((case for case in cases if case not in extremes), key=case_bytes)
    return [*rest[::8], *extremes, *rest[4::8], *rest[2::4], *rest[1::2]]
