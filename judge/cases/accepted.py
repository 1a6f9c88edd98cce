"""What a learner's accepted solutions may do. The site's tests were not ours, so they may be wrong.

One that passes every known answer is the reference where there is none, and else a second opinion.
A second opinion removes no case: where it differs, the case is run and shown, but not counted.
"""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from judge.cases.answer import TooSlow, dropped, failure_of
from judge.judging.programs import BuiltSolution, Judge
from judge.model.data import digest
from judge.model.errors import MissingToolchain
from judge.model.problem import Case, DroppedCase
from judge.model.source import Solution
from judge.model.suite import Suite
from judge.model.verdict import Verdict
from judge.model.wording import message
from judge.storage.archives.joining import with_saved_reference
from judge.storage.history.fingerprints import cases_hash, source_hash
from judge.storage.suites import Made, cached, keep, key_of


def with_trusted_reference(judge: Judge) -> Judge:
    """The first accepted solution that passes the stored cases becomes the reference."""
    if not judge.problem.has_saved_reference:
        return judge
    problem, known = judge.problem, Suite(judge.problem.cases).counted
    made = _once(judge, "reference", known, lambda: _first_trusted(judge, problem.accepted, known))
    # Each that came before it has failed.
    accepted = problem.accepted[len(made.suite.dropped) :]
    suite = replace(judge.suite, dropped=(*_unused(made), *judge.suite.dropped))
    return judge.of(with_saved_reference(problem, accepted)).with_suite(suite)


def with_second_opinion(judge: Judge) -> Judge:
    """Marks the cases on which an accepted solution and a lone reference disagree."""
    problem, suite, reference = judge.problem, judge.suite, judge.problem.reference
    others = [one for one in problem.accepted if reference and not one.is_copy_of(reference)]
    if not others or (problem.case_sources and len(problem.case_sources.references) > 1):
        return judge
    # An archive's answers to its own inputs are known. Those that a learner's file gave are not.
    stored = {case.name for case in problem.cases}
    known = [
        case
        for case in suite.counted
        if case.name in stored or not (case.drawn or problem.has_saved_reference)
    ]

    def ask() -> Made:
        made = _first_trusted(judge, others, known)
        if not made.references:
            return made
        second = judge.build(others[len(made.suite.dropped)])
        unknown = [case for case in suite.counted if case not in known]
        opinions = judge.runner.map(partial(with_opinion_of, second), unknown)
        disputed = tuple(Case(one.name, b"") for one in opinions if one.disputed)
        return replace(made, suite=replace(made.suite, cases=disputed))

    made = _once(judge, "opinion", suite.cases, ask)
    disputed = {case.name for case in made.suite.cases}
    cases = tuple(_disputed(case) if case.name in disputed else case for case in suite.cases)
    second = others[len(made.suite.dropped)] if made.references else None
    return judge.changed(second_opinion=second).with_suite(
        replace(suite, cases=cases, dropped=(*suite.dropped, *_unused(made)))
    )


def with_opinion_of(second: BuiltSolution, case: Case) -> Case:
    """A crash or a passed limit is no opinion: it is most often the solution's own weakness."""
    failure = failure_of(second, case)
    return _disputed(case) if failure and failure.result.verdict is Verdict.WA else case


def _unused(made: Made) -> list[DroppedCase]:
    """A temporary reason only keeps the choice out of the cache. No case was cut short by it."""
    return [replace(one, is_temporary=False) for one in made.suite.dropped]


def _disputed(case: Case) -> Case:
    return replace(case, doubtful=True, disputed=True)


def _first_trusted(judge: Judge, solutions: Sequence[Solution], known: Sequence[Case]) -> Made:
    """Names the first that passes. Each one before it is among the dropped, with the reason."""
    unused: list[DroppedCase] = []
    for solution in solutions:
        if not (reason := _distrust(judge, solution, known)):
            return Made(Suite((), tuple(unused)), [solution.name])
        unused.append(reason)
    return Made(Suite((), tuple(unused)))


def _distrust(judge: Judge, solution: Solution, known: Sequence[Case]) -> DroppedCase | None:
    try:
        built = judge.build(solution)
    except MissingToolchain as error:  # which may be installed before the next command
        return DroppedCase(solution.name, error.message, is_temporary=True)
    if not built.compiles:
        return DroppedCase(solution.name, message("it does not compile"))
    for failure in filter(None, judge.runner.map(partial(failure_of, built), known)):
        case, verdict = failure.result.case, failure.result.verdict
        reason = message(
            "it got {verdict} on {case}, so it gives no answers", verdict=verdict, case=case.name
        )
        is_temporary = isinstance(failure, TooSlow) and dropped(case, failure).is_temporary
        return DroppedCase(solution.name, reason, is_temporary=is_temporary)
    return None


def _once(judge: Judge, role: str, cases: Sequence[Case], make: Callable[[], Made]) -> Made:
    solutions = [(one.name, source_hash(one)) for one in judge.problem.accepted]
    asked = digest(ascii([solutions, cases_hash(cases)]).encode())[:16]
    key = f"{key_of(judge.problem, judge.runner.options.languages)}-{role}-{asked}"
    return cached(key) or keep(key, make())
