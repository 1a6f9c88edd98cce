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
from judge.features.compare.inputs import as_input, made_inputs, slowest_case, with_free_name
from judge.features.compare.outputs import compare_outputs
from judge.features.compare.ranking import peak_memory, rankings
from judge.features.compare.rounds import Timer, Trial
from judge.features.prepare.ad_hoc import NO_INPUT
from judge.features.prepare.problem import prepare
from judge.features.prepare.variants import build_named_or_variants, labels
from judge.features.scale.fields import size_named
from judge.features.scale.scale import Curve, Scaling, curve_of
from judge.features.session import Session
from judge.inputs.scaling import Scalable
from judge.judging.programs import Judge
from judge.model.errors import BadInput, ToolFailure
from judge.model.problem import Case, Problem
from judge.model.source import Solution
from judge.model.verdict import Verdict
from judge.model.wording import Wording, message

BUDGET_S = 6.0
# These are shares of the budget, for each solution.
_SEARCH_SHARE, _PROFILE_SHARE, _CLASS_SHARE, _CHART_SHARE = 1 / 6, 2 / 5, 1 / 3, 2 / 3
_LEAST_SEARCH_S, _LEAST_PROFILE_S = 0.4, 0.8
_CHOSEN_PROFILE_S = 6.0  # the user's input cannot be made smaller, so its run may take longer
_LEAST_CLASS_S = 0.5  # with less, no class is looked for
_BRIEF_S = 0.2

Value = TypeVar("Value")


class Request(Struct, frozen=True):
    choice: InputChoice = InputChoice()  # with neither part, each one's worst input is timed
    budget_s: float = BUDGET_S
    field: str | None = None  # the only size that grows
    charts: bool = False  # whether their growth will be drawn, which needs more points


def compare(
    session: Session, problem: Problem, solutions: Sequence[Solution], request: Request
) -> Comparison:
    """Compares the solutions or, if there are none, all of the problem's variants."""
    judge = prepare(session, problem)
    comparer = _Comparer(session, judge, request)
    built, skipped = build_named_or_variants(judge, solutions)
    entrants = [*map(Entrant, built, labels([one.solution for one in built]))]
    for one in () if problem.is_ad_hoc else entrants:
        one.judge_suite(session.counting())
    return replace(comparer.compare(entrants), skipped=tuple(skipped))


class _Comparer:
    """All steps but the timing work on several solutions at once."""

    def __init__(self, session: Session, judge: Judge, request: Request) -> None:
        """Raises BadInput for a request that does not fit the problem."""
        self._judge, self._request, self._on_progress = judge, request, session.on_progress
        self._chosen = _chosen_input(judge, request.choice)
        self._scalable = _scalable(judge)
        if request.field is not None:
            if not self._scalable:
                raise BadInput.saying("--field needs a problem that can make inputs of any size")
            size_named(self._scalable.sizes, request.field)
        self._class_s = request.budget_s * (_CHART_SHARE if request.charts else _CLASS_SHARE)
        self._grows = bool(request.charts or request.field or self._class_s >= _LEAST_CLASS_S)

    def compare(self, entrants: Sequence[Entrant]) -> Comparison:
        judge, chosen = self._judge, self._chosen
        costed = [one for one in entrants if one.is_costed]
        if self._grows or not chosen:
            self._each(message("searching for the worst inputs"), self._search, costed)
        if chosen:
            inputs = [chosen]
            self._each(message("running"), lambda one: one.run_chosen(chosen), costed)
            for one in costed:
                one.count(one.results.values())
            # One that is too slow for the problem is still worth timing on the user's input.
            passed = (one for one in costed if one.is_accepted or not one.unfinished)
            timed = ranked = [one for one in passed if one.is_costed]
        else:
            inputs = self._run_worst_inputs(costed)
            timed = [one for one in costed if one.is_costed or one.unfinished]
            ranked = [one for one in costed if one.is_accepted]
        timer = Timer(judge, timed, self._request.budget_s)
        rounds = timer.run(self._on_progress)
        found = rankings(timer, self._each(message("measuring memory"), self._peak, ranked))
        plain = {one: _candidate(one, inputs, timer, is_timed=one in timed) for one in entrants}
        explained = self._each(
            message("counting steps"),
            lambda one: replace(self._explained(one, plain[one]), ranking=found.get(one)),
            entrants,
        )
        outputs = compare_outputs(judge.problem, chosen, costed) if chosen else None
        candidates = tuple(explained.values())
        comparison = Comparison(
            judge.problem, judge.suite, candidates, tuple(inputs), rounds, bool(chosen), outputs
        )
        curves = tuple(one.curve for one in comparison.best_first if one.curve)
        if not (curves and self._scalable):
            return comparison
        scaling = Scaling(judge.problem, self._scalable.sizes, curves, self._request.field)
        return replace(comparison, scaling=scaling)

    def _each(
        self, doing: Wording, work: Callable[[Entrant], Value], entrants: Sequence[Entrant]
    ) -> dict[Entrant, Value]:
        self._on_progress(doing)
        return dict(zip(entrants, self._judge.runner.map(work, entrants), strict=True))

    def _search(self, entrant: Entrant) -> None:
        work_s = max(_LEAST_SEARCH_S, _SEARCH_SHARE * self._request.budget_s)
        if self._scalable:
            with suppress(ToolFailure):  # the cases are timed all the same
                entrant.worsts = find_worst(entrant.meter, self._scalable, work_s)

    def _run_worst_inputs(self, entrants: Sequence[Entrant]) -> list[Input]:
        """Judges each entrant on all the worst inputs, whether we made them or they are cases."""
        judge, scalable = self._judge, self._scalable
        self._on_progress(message("making the worst inputs"))
        made = made_inputs(judge, scalable, entrants) if scalable else []
        answerer = Answerer(judge, judge.problem.reference if made else None)
        inputs: dict[str, Input] = {}

        def run(ours: Iterable[Input], cases: Iterable[Case | None]) -> None:
            new = {one.name: one for one in ours}
            stored = {one.name: one for one in cases if one and one.name not in inputs}
            new |= {name: as_input(case, scalable) for name, case in stored.items()}
            inputs.update(new)
            self._each(
                message("running on the worst inputs"),
                lambda one: one.run_all([*new.values()], answerer),
                entrants,
            )

        run(made, [one.over_limit for one in entrants])
        for one in entrants if takes_found_cases(judge.problem, judge.suite) else ():
            results = one.results.values()
            one.count(it for it in results if it.verdict is not Verdict.AC and it.counts)
        run([], list(judge.runner.map(slowest_case, entrants)))
        if typical := next((one for one in made if one.kind == "typical"), None):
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
        return peak_memory(entrant, [*judged, *entrant.results.values()], self._request.budget_s)

    def _explained(self, entrant: Entrant, candidate: Candidate) -> Candidate:
        worst, budget_s = candidate.worst, self._request.budget_s
        if not (worst and entrant.is_costed):
            return candidate
        if self._chosen:
            found = profile_on(entrant, [worst], max(_CHOSEN_PROFILE_S, budget_s))
        else:
            most_s = max(_LEAST_PROFILE_S, _PROFILE_SHARE * budget_s)
            found = profile_near(entrant, worst, self._scalable, most_s)
        profile, profiled = found or (None, None)
        return replace(candidate, profile=profile, profiled=profiled, curve=self._curve(entrant))

    def _curve(self, entrant: Entrant) -> Curve | None:
        if not (self._grows and self._scalable and entrant.worsts):
            return None
        with suppress(BadInput, ToolFailure):  # no input could be made, so it has no class
            curve = curve_of(
                entrant.built,
                self._scalable,
                entrant.meter,
                entrant.worsts,
                self._class_s,
                field=self._request.field,
                seen=list(entrant.results.values()),
            )
            return replace(curve, label=entrant.label)
        return None


def _scalable(judge: Judge) -> Scalable[Any] | None:
    with suppress(ToolFailure):  # with a broken validator, the cases are timed all the same
        return None if is_dialogue(judge.problem, Case("", b"")) else scaling_of(judge)
    return None


def _chosen_input(judge: Judge, choice: InputChoice) -> Input | None:
    if choice == InputChoice():
        return Input(NO_INPUT, "given") if judge.problem.is_ad_hoc else None
    case = choose_input(judge, choice).case
    if choice.given is None:
        return Input(case, "case")
    return Input(with_free_name(judge, case), "given")


def _candidate(
    entrant: Entrant, inputs: Sequence[Input], timer: Timer, *, is_timed: bool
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
