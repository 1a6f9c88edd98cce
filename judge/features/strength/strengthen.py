"""Saves the cases that a problem lacks. Nothing is written until all of them are checked."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from judge.analysis.mutants.mutate import Mutant
from judge.cases.find import require_inputs
from judge.features.prepare.problem import prepare
from judge.features.prepare.variants import build_variants
from judge.features.session import Session
from judge.features.strength.candidates import case_bytes
from judge.features.strength.extremes import answer_scores, slowest_input, steady_cpu_s
from judge.features.strength.killing import cpu_s_of, failure_on
from judge.features.strength.strength import Measurement, Strength
from judge.judging.grade import grade
from judge.judging.judge import judge_case
from judge.judging.programs import BuiltSolution, Judge
from judge.judging.stopping import AT_FAILURE
from judge.model.data import data_size, digest
from judge.model.errors import BadInput
from judge.model.limits import format_bytes, format_seconds
from judge.model.problem import Case, Problem
from judge.model.progress import OnProgress
from judge.model.result import Judgement, Result
from judge.model.suite import Suite
from judge.model.verdict import Verdict
from judge.model.wording import Wording, message
from judge.storage.problems import generated

_SMALL_BYTES = 200
_MORE_CANDIDATES = 20  # small random ones, of which one may do the work of several shrunk ones
# By how much a new case must beat the old ones, or every run would add one.
_LONGER, _SLOWER, _SLOWER_S = 1.5, 1.5, 0.02
_SHARE_OF_LIMIT = 1 / 3  # beyond it, a verdict would depend on the machine


class Addition(Struct, frozen=True):
    case: Case
    kills: tuple[Mutant, ...] = ()
    slows: tuple[str, float, float] | None = None  # a variant, its time, and its time before


class Strengthening(Struct, frozen=True):
    strength: Strength  # before the additions
    additions: tuple[Addition, ...] = ()
    warnings: tuple[Wording, ...] = ()
    failure: Judgement | None = None  # of an accepted variant. Then nothing was written


def strengthen(session: Session, described: Problem) -> Strengthening:
    folder = generated.writable_testcases(described)
    require_inputs(described)
    # Drawn cases are left out: they end once the problem has cases of its own, as it will now.
    judge = prepare(session, session.workspace.with_cases(described))
    judge = judge.with_suite(Suite(tuple(case for case in judge.suite.cases if not case.drawn)))
    problem = judge.problem
    accepted = [one for one in problem.variants if not one.expectation.permitted]
    variants, _ = build_variants(judge.relaxed(), accepted)
    if not variants:
        raise BadInput.saying("{slug} has no accepted variant that can run here", slug=problem.slug)
    judgements = [grade(built, judge.suite.counted, AT_FAILURE) for built in variants]
    if failed := next((one for one in judgements if one.first_failure), None):
        return Strengthening(Strength(), failure=failed)

    measurement = Measurement(judge, judgements, session.on_progress)
    strength = measurement.strength()
    additions = _killers(measurement, strength, session.on_progress)
    additions += _extreme_answers(
        measurement, [*judge.suite.counted, *(one.case for one in additions)]
    )
    for built, judgement in zip(variants, judgements, strict=True):
        session.on_progress(
            message("looking for the slowest input of {solution}", solution=built.solution.name)
        )
        additions += _slowest(measurement, built, judgement, [one.case for one in additions])

    kept, warnings = [], []
    for addition in additions:
        results = [judge_case(built, addition.case) for built in variants]
        for built, result in zip(variants, results, strict=True):
            # A variant that only passes a limit does not show that the answer is wrong.
            if result.verdict is not Verdict.AC and not (result.run and result.run.exceeded):
                return Strengthening(strength, failure=Judgement(built.solution, (result,)))
        if warning := next(filter(None, map(_near_limit, variants, results)), None):
            warnings.append(warning)
        else:
            kept.append(addition)
    generated.save_cases(folder, [addition.case for addition in kept])
    return Strengthening(strength, tuple(kept), tuple(warnings))


def fewest(kills: Sequence[frozenset[int]]) -> list[int]:
    """Returns the indexes of a few sets that cover all items. Of two equal sets, the first wins."""
    left, chosen = frozenset[int]().union(*kills), []
    while left:
        chosen.append(max(range(len(kills)), key=lambda place: len(kills[place] & left)))
        left -= kills[chosen[-1]]
    for place in chosen.copy():  # later choices may have made an early one needless
        if kills[place] <= frozenset[int]().union(*(kills[one] for one in chosen if one != place)):
            chosen.remove(place)
    return chosen


def _killers(
    measurement: Measurement, strength: Strength, on_progress: OnProgress
) -> list[Addition]:
    if not strength.wrong:
        return []
    judge, mutants = measurement.judge, [survivor.mutant for survivor in strength.wrong]
    found = [survivor.failure.case for survivor in strength.wrong if survivor.failure]
    small = [case for case in measurement.candidates.cases if case_bytes(case) <= _SMALL_BYTES]
    by_input = {case.input: case for case in [*found, *small[-_MORE_CANDIDATES:]]}
    cases = sorted(by_input.values(), key=case_bytes)
    kills: list[frozenset[int]] = []
    for case in cases:
        on_progress(message("choosing cases"), len(kills), len(cases))
        killed = judge.runner.map(partial(_is_killed, judge, case), mutants)
        kills.append(frozenset(index for index, dies in enumerate(killed) if dies))
    return [
        Addition(_named("slip", cases[place]), tuple(mutants[one] for one in sorted(kills[place])))
        for place in fewest(kills)
    ]


def _is_killed(judge: Judge, case: Case, mutant: Mutant) -> bool:
    return failure_on(judge.build(mutant.solution), mutant, case) is not None


def _extreme_answers(measurement: Measurement, cases: Sequence[Case]) -> Iterator[Addition]:
    for name, score in answer_scores(measurement.judge.suite.counted).items():
        extreme, best = measurement.extreme_answers[name], max(map(score, cases))
        if score(extreme) > (_LONGER * best if isinstance(best, int) else best):
            yield Addition(_named(name, extreme))


def _slowest(
    measurement: Measurement, built: BuiltSolution, judgement: Judgement, added: Sequence[Case]
) -> list[Addition]:
    own = max(judgement.results, key=cpu_s_of).case
    found = slowest_input(measurement.candidates, built, own)
    if any(found.input == case.input for case in (own, *added)):
        return []
    before_s = max(steady_cpu_s(built, case) for case in (own, *added))
    cpu_s, name = steady_cpu_s(built, found), built.solution.name
    if cpu_s < min(max(_SLOWER * before_s, before_s + _SLOWER_S), built.limits.cpu_s):
        return []
    stem = re.sub(r"\W+", "_", Path(name).stem)[:40]
    return [Addition(_named(f"slowest-{stem}", found), slows=(name, cpu_s, before_s))]


def _near_limit(built: BuiltSolution, result: Result) -> Wording | None:
    case, most_s = result.case, _SHARE_OF_LIMIT * built.limits.cpu_s
    if result.verdict is not Verdict.AC:
        why = message("gets {verdict} on it", verdict=result.verdict)
    elif (cpu_s := cpu_s_of(result)) > most_s and steady_cpu_s(built, case) > most_s:
        why = message("takes {time} on it, over a third of its limit", time=format_seconds(cpu_s))
    else:
        return None
    return message(
        "{case} ({size}) is not saved: {solution} {why}. Raise the limit, or stop "
        "expecting it to pass.",
        case=case.name,
        size=format_bytes(data_size(case.input)),
        solution=built.solution.name,
        why=why,
    )


def _named(purpose: str, case: Case) -> Case:
    return replace(case, name=f"{purpose}-{digest(case.input)[:8]}")
