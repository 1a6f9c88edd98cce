"""The one suite of a problem: its stored cases, and those that are made on first use."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import partial

from msgspec.structs import replace

from judge.cases.obstacle import how_to_add_reference, why_no_verdict
from judge.judging.programs import Judge
from judge.model.data import digest
from judge.model.errors import BadInput
from judge.model.problem import Case, CaseSources, DroppedCase, Problem
from judge.model.progress import OnProgress
from judge.model.source import Solution
from judge.model.suite import Suite
from judge.model.verdict import Verdict
from judge.model.wording import Wording, joined, message
from judge.storage.problems.set_aside import SET_ASIDE, set_aside_inputs

Meanwhile = Callable[[], AbstractContextManager[object]]


def with_suite(judge: Judge, on_progress: OnProgress, meanwhile: Meanwhile = nullcontext) -> Judge:
    """Returns the judge with all its cases. An archive's cases are made inside `meanwhile`."""
    if obstacle := why_no_verdict(judge.problem):
        raise obstacle.error()
    if judge.problem.case_sources:
        judge = _with_archives_cases(judge, on_progress, meanwhile)
    problem, cases, dropped = judge.problem, judge.suite.cases, judge.suite.dropped
    if (
        problem.in_archive
        and (format := problem.input_format)
        and (format.require or format.unchecked)
    ):
        from judge.cases.listed import checked_again

        cases = checked_again(judge, cases)
    if problem.plan:
        from judge.cases.on_demand import on_demand_cases

        cases += tuple(on_demand_cases(judge))
    if _lacks_large_cases(problem, Suite(cases)):
        drawn = _drawn_cases(judge, on_progress)
        taken = {digest(case.input) for case in cases} if drawn.cases else ()
        cases += tuple(case for case in drawn.cases if digest(case.input) not in taken)
        dropped += drawn.dropped
    suite = Suite(cases, dropped, problem.in_archive or any(case.drawn for case in cases))
    if problem.found and takes_found_cases(problem, suite):
        suite = _with_found_cases(judge, suite)
    suite = _without_set_aside(problem, suite)
    judge = judge.with_suite(replace(suite, advice=_how_to_get_more(problem, suite)))
    if not problem.accepted:
        return judge
    from judge.cases.accepted import with_second_opinion

    return with_second_opinion(judge)


def takes_found_cases(problem: Problem, suite: Suite) -> bool:
    """Says whether a search may add to the suite, as it may where no author chose the cases."""
    from judge.cases.find import can_make_inputs

    is_open = problem.found is not None and suite.is_generated
    if problem.groups or not (is_open and problem.reference and can_make_inputs(problem)):
        return False
    # A reference that fails an example is dropped under its own name, and gives no answers.
    return all(one.name != problem.reference.name for one in suite.dropped)


def has_only_samples(problem: Problem) -> bool:
    """Says whether only samples will count in its suite, without making any case."""
    stored, sources = Suite(problem.cases), problem.case_sources
    is_planned = problem.plan and any(case.on_demand for case in problem.plan.cases)
    is_made = sources and any(
        [sources.inputs, sources.programs, problem.generators, problem.validators]
    )
    is_drawn = _lacks_large_cases(problem, stored) and not _has_unknown_conditions(problem)
    has_more = is_planned or (problem.reference and (is_made or is_drawn))
    return stored.coverage == "samples" and not has_more


def answered_by(problem: Problem, trusted: Solution) -> Problem:
    """Returns the problem with the user's chosen solution as its only reference."""
    sources = problem.case_sources and replace(problem.case_sources, references=(trusted,))
    return replace(problem, reference=trusted, accepted=(), case_sources=sources)


def require_archive(problem: Problem) -> None:
    if not problem.case_sources:
        raise BadInput.saying(
            "--against gives the answers of an archive's cases, and {slug} has its own. "
            "`judge stress --against` compares two solutions on new inputs.",
            slug=problem.slug,
        )


def require_check(problem: Problem) -> None:
    needs_checker = problem.case_sources and problem.case_sources.needs_checker
    if needs_checker and (obstacle := why_no_verdict(problem)):
        raise obstacle.error()


def _without_set_aside(problem: Problem, suite: Suite) -> Suite:
    if not (hashes := set_aside_inputs(problem)):
        return suite
    names = [one.name for one in suite.cases if not one.sample and digest(one.input) in hashes]
    return replace(
        suite,
        cases=tuple(case for case in suite.cases if case.name not in names),
        dropped=(*(DroppedCase(name, SET_ASIDE) for name in names), *suite.dropped),
    )


def _with_archives_cases(judge: Judge, on_progress: OnProgress, meanwhile: Meanwhile) -> Judge:
    from judge.storage.suites import Made, cached, keep, key_of

    problem, (own, added) = judge.problem, _own_and_added(judge)
    key = key_of(own.problem, judge.runner.options.languages)
    if not (made := cached(key)):
        from judge.cases.archive import ArchiveMaker

        with meanwhile():
            maker = ArchiveMaker(own, on_progress)
            made = Made(maker.make(), [one.name for one in maker.references])
        # With a toolchain that is installed later, there will be more.
        made = made if maker.lacks_toolchain else keep(key, made)
    suite = replace(made.suite, dropped=(*judge.suite.dropped, *made.suite.dropped))
    sources = problem.case_sources or CaseSources()
    if problem.accepted and not (made.references or problem.has_saved_reference):
        from judge.cases.accepted import with_trusted_reference

        judge = judge.changed(reference=problem.accepted[0])
        judge = judge.with_suite(replace(judge.suite, dropped=suite.dropped))
        return _with_archives_cases(with_trusted_reference(judge), on_progress, meanwhile)
    if not (suite.cases or added):
        raise BadInput(_nothing_to_judge_by(problem, suite))
    trusted = tuple(one for one in sources.references if one.name in made.references)
    judge = judge.changed(
        reference=trusted[0] if trusted else None, case_sources=replace(sources, references=trusted)
    )
    _require_agreement(judge, added)
    taken = {case.name for case in added}
    others = (case for case in suite.cases if not case.sample and case.name not in taken)
    return judge.with_suite(replace(suite, cases=(*suite.samples, *added, *others)))


def _drawn_cases(judge: Judge, on_progress: OnProgress) -> Suite:
    def make(own: Judge) -> Suite:
        from judge.cases.drawn import drawn_cases

        return drawn_cases(own, on_progress)

    return made_once(judge, "drawn", make)


def _with_found_cases(judge: Judge, suite: Suite) -> Suite:
    inputs = judge.problem.found or ()

    def make(own: Judge) -> Suite:
        from judge.cases.found import answered

        return answered(own, inputs)

    names = "".join(digest(case.input) for case in inputs)
    found = made_once(judge, f"found-{digest(names.encode())[:16]}", make)
    return replace(suite, cases=suite.cases + found.cases, dropped=suite.dropped + found.dropped)


def made_once(judge: Judge, name: str, make: Callable[[Judge], Suite]) -> Suite:
    from judge.storage.suites import Made, cached, keep

    key = cache_key(judge, name)
    return (cached(key) or keep(key, Made(make(_own_and_added(judge)[0])))).suite


def cache_key(judge: Judge, name: str) -> str:
    from judge.storage.suites import key_of

    own, _ = _own_and_added(judge)
    return f"{key_of(own.problem, judge.runner.options.languages)}-{name}"


def _own_and_added(judge: Judge) -> tuple[Judge, list[Case]]:
    """Separates the cases that the user saved, so that saving one does not remake the others."""
    problem = judge.problem

    def is_added(case: Case) -> bool:
        above = case.path.parents if case.path else [problem.folder]
        return problem.folder not in above or problem.testcases in above

    own = tuple(case for case in problem.cases if not is_added(case))
    return judge.changed(cases=own), list(filter(is_added, problem.cases))


def _require_agreement(judge: Judge, added: Sequence[Case]) -> None:
    """Refuses a user's case that the archive's reference fails, since it is likely mistyped."""
    if not (added and judge.problem.reference):
        return
    from judge.cases.answer import failure_of

    reference = judge.build_own(judge.problem.reference)
    for failure in judge.runner.map(partial(failure_of, reference), added):
        if failure and (result := failure.result).verdict in (Verdict.WA, Verdict.RE):
            raise BadInput.saying(
                "the reference {solution} gets {verdict} on this case "
                "({reason}). Correct the case, or remove it.",
                result.case.path,
                solution=reference.solution.name,
                verdict=result.verdict,
                reason=result.message,
            )


def _lacks_large_cases(problem: Problem, suite: Suite) -> bool:
    """Says whether to draw more cases. An author who wrote a plan or groups has chosen them."""
    format, planned = problem.input_format, problem.plan.cases if problem.plan else ()
    is_chosen = problem.groups or any(case.is_explicit for case in planned)
    if not format or is_chosen or problem.interactive:
        return False
    # A dataset's problem has cases enough that count, so doubtful ones would only cost time.
    if problem.in_archive and suite.coverage != "samples" and _has_unknown_conditions(problem):
        return False
    return bool(suite.cases) and suite.coverage != "full"


def _has_unknown_conditions(problem: Problem) -> bool:
    if not (problem.input_format and problem.input_format.unchecked):
        return False
    from judge.inputs.draft.promises import is_promise

    return not all(map(is_promise, problem.input_format.unchecked))


def _how_to_get_more(problem: Problem, suite: Suite) -> Wording:
    # Where the archive's references could not be used, what was dropped says why.
    if problem.case_sources and suite.dropped:
        first = suite.dropped[0]
        return message("Dropped: {dropped}: {reason}", dropped=first.name, reason=first.reason)
    if not problem.reference and (problem.case_sources or suite.is_generated):
        if problem.case_sources:
            lack = message("The archive has no reference for it.")
            return joined(" ", [lack, how_to_add_reference(problem)])
        return message(
            "Once the site accepts a solution: judge adopt {slug} FILE", slug=problem.slug
        )
    if problem.in_archive:
        return message("For more, add cases in problems/{slug}/cases/.", slug=problem.slug)
    return message(
        "For more, add cases, or describe the input and run `judge gen {slug}`.", slug=problem.slug
    )


def _nothing_to_judge_by(problem: Problem, suite: Suite) -> Wording:
    if not suite.dropped:
        return message(
            "{slug} has nothing to judge by: no valid input could be made. Add cases in "
            "problems/{slug}/cases/.",
            slug=problem.slug,
        )
    first = suite.dropped[0]
    reason = message(
        "every case was dropped. The first, {first}: {reason}",
        first=first.name,
        reason=first.reason,
    )
    return message("{slug} has nothing to judge by: {reason}", slug=problem.slug, reason=reason)
