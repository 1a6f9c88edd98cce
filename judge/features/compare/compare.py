"""Finds which alternatives are right, which is faster on its worst input, and why."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from judge.analysis.counts.stopwatch import is_dialogue, run_of
from judge.analysis.statistics import Estimate
from judge.cases.answer import Answerer
from judge.cases.chosen import InputChoice, choose_input
from judge.cases.suite import takes_found_cases
from judge.cases.worst import find_worst
from judge.cases.worst_case import scaling_of
from judge.features.compare.comparison import Candidate, Comparison, Input, Outcome
from judge.features.compare.entrant import Entrant, has_ended
from judge.features.compare.hot_lines import profile_near, profile_on
from judge.features.compare.inputs import (
    as_input,
    made_inputs,
    slowest_case,
    with_free_name,
)
from judge.features.compare.outputs import compare_outputs
from judge.features.compare.ranking import peak_memory, rankings
from judge.features.compare.rounds import Timer, Trial
from judge.features.prepare.ad_hoc import NO_INPUT
from judge.features.prepare.problem import prepare
from judge.features.prepare.variants import build_named_or_variants, labels
from judge.features.session import Session
from judge.inputs.scaling import Scalable
from judge.judging.programs import Judge
from judge.model.errors import ToolFailure
from judge.model.problem import Case, Problem
from judge.model.source import Solution
from judge.model.wording import Wording, message

BUDGET_S = 6.0
_PROFILE_SHARE, _LEAST_PROFILE_S = 1 / 8, 0.5  # of the budget, for each solution
_BRIEF_S = 0.2

Value = TypeVar("Value")


class Request(Struct, frozen=True):
    choice: InputChoice = InputChoice()  # with neither part, each one's worst input is timed
    budget_s: float = BUDGET_S
    field: str | None = None  # the only size that grows
    curves: bool = False  # whether to time the solutions at many sizes, for a chart


def compare(
    session: Session, problem: Problem, solutions: Sequence[Solution], request: Request
) -> Comparison:
    """Compares the solutions or, if there are none, all of the problem's variants."""
    judge = prepare(session, problem)
    chosen = _chosen_input(judge, request.choice)
    built, skipped = build_named_or_variants(judge, solutions)
    entrants = [*map(Entrant, built, labels([one.solution for one in built]))]
    if not problem.is_ad_hoc:
        for one in entrants:
            one.judge_suite(session.counting())
    steps = _Steps(session, judge, request, chosen)
    return replace(steps.compare(entrants), skipped=tuple(skipped))


def _chosen_input(judge: Judge, choice: InputChoice) -> Input | None:
    if choice == InputChoice():
        return Input(NO_INPUT, "given") if judge.problem.is_ad_hoc else None
    case = choose_input(judge, choice).case
    if choice.given is None:
        return Input(case, "case")
    return Input(with_free_name(judge, case), "given")


class _Steps:
    """All steps but the timing work on several solutions at once."""

    def __init__(
        self, session: Session, judge: Judge, request: Request, chosen: Input | None
    ) -> None:
        self._judge, self._request, self._chosen = judge, request, chosen
        self._on_progress = session.on_progress
        is_fixed = not is_dialogue(judge.problem, Case("", b""))
        self._scalable: Scalable[Any] | None = scaling_of(judge) if is_fixed else None

    def compare(self, entrants: Sequence[Entrant]) -> Comparison:
        judge, chosen, budget_s = self._judge, self._chosen, self._request.budget_s
        costed = [one for one in entrants if one.is_costed]
        self._each(message("searching for the worst inputs"), self._search, costed)
        if chosen:
            self._each(message("running"), lambda one: one.run_chosen(chosen), costed)
            inputs = [chosen]
            passed = (one for one in costed if one.is_accepted or not one.unfinished)
            timed = ranked = [one for one in passed if one.is_costed]
        else:
            inputs = self._run_worst_inputs(costed)
            timed = [one for one in costed if one.is_costed or one.unfinished]
            ranked = [one for one in costed if one.is_accepted]
        timer = Timer(judge, timed, budget_s)
        rounds = timer.run(self._on_progress)
        found = rankings(timer, self._each(message("measuring memory"), self._peak, ranked))
        plain = {one: self._candidate(one, inputs, timer, one in timed) for one in entrants}
        explained = self._each(
            message("counting steps"), lambda one: self._explained(one, plain[one]), entrants
        )
        return Comparison(
            judge.problem,
            judge.suite,
            tuple(replace(explained[one], ranking=found.get(one)) for one in entrants),
            tuple(inputs),
            rounds,
            is_chosen=bool(chosen),
            outputs=compare_outputs(judge.problem, chosen, costed) if chosen else None,
        )

    def _each(
        self, doing: Wording, work: Callable[[Entrant], Value], entrants: Sequence[Entrant]
    ) -> dict[Entrant, Value]:
        self._on_progress(doing)
        return dict(zip(entrants, self._judge.runner.map(work, entrants), strict=True))

    def _search(self, entrant: Entrant) -> None:
        with suppress(ToolFailure):  # the cases are timed all the same
            entrant.worsts = find_worst(entrant.meter, self._scalable) if self._scalable else []

    def _run_worst_inputs(self, entrants: Sequence[Entrant]) -> list[Input]:
        """Judges each entrant on all the worst inputs, whether we made them or they are cases."""
        judge, scalable = self._judge, self._scalable
        answerer = Answerer(judge, judge.problem.reference if scalable else None)
        are_cases = takes_found_cases(judge.problem, judge.suite)
        inputs: dict[str, Input] = {}

        def run(made: Iterable[Input], cases: Iterable[Case | None]) -> None:
            new = {one.name: one for one in made}
            new |= {one.name: as_input(one, scalable) for one in cases if one}
            added = [one for name, one in new.items() if name not in inputs]
            inputs.update(new)
            self._each(
                message("running on the worst inputs"),
                lambda one: one.run_all(added, answerer, are_cases=are_cases),
                entrants,
            )

        self._on_progress(message("making the worst inputs"))
        run(made_inputs(judge, scalable, entrants) if scalable else [], [one.over_limit for one in entrants])
        run([], list(judge.runner.map(slowest_case, entrants)))
        if typical := next((one for one in inputs.values() if one.kind == "typical"), None):
            self._run_too_slow(typical, entrants)
        return list(inputs.values())

    def _run_too_slow(self, typical: Input, entrants: Sequence[Entrant]) -> None:
        """One that is too slow on a case may still be the fastest on a typical input."""
        results = (one.results.get(typical.name) for one in entrants)
        if seconds := [run_of(one).cpu_s for one in results if one and has_ended(one)]:
            untried = [one for one in entrants if typical.name not in one.results]
            most_s = max(_BRIEF_S, *seconds)
            self._each(message("running"), lambda one: one.run_briefly(typical, most_s), untried)

    def _peak(self, entrant: Entrant) -> Estimate:
        judged = () if self._chosen else entrant.judgement.results
        results = [*judged, *entrant.results.values()]
        return peak_memory(entrant, results, self._request.budget_s)

    def _candidate(
        self, entrant: Entrant, inputs: Sequence[Input], timer: Timer, is_timed: bool
    ) -> Candidate:
        outcomes = {}
        for input in inputs:
            if result := entrant.results.get(input.name):
                has_time = is_timed and has_ended(result)
                timing = timer.timing(Trial(entrant, input.name)) if has_time else None
                outcomes[input.name] = Outcome(input, result, timing)
        trial = timer.worst(entrant) if is_timed or entrant.unfinished else None
        worst = outcomes[trial.name].input if trial else None
        return Candidate(entrant.label, entrant.judgement, outcomes, worst)

    def _explained(self, entrant: Entrant, candidate: Candidate) -> Candidate:
        worst, budget_s = candidate.worst, self._request.budget_s
        if not (worst and entrant.is_costed):
            return candidate
        if self._chosen:  # it cannot be made smaller, so its run may take longer
            found = profile_on(entrant, [worst], max(_LEAST_PROFILE_S, budget_s))
        else:
            most_s = max(_LEAST_PROFILE_S, _PROFILE_SHARE * budget_s)
            found = profile_near(entrant, worst, self._scalable, most_s)
        return replace(candidate, profile=found[0], profiled=found[1]) if found else candidate
