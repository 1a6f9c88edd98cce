"""A few small cases with the reference's answers, for a problem that has no samples."""

from collections.abc import Sequence

from msgspec.structs import replace

from judge.cases.obstacle import why_no_verdict
from judge.cases.suite import cache_key, made_once
from judge.judging.programs import Judge
from judge.model.data import digest, read_data
from judge.model.problem import Case, Problem
from judge.model.progress import OnProgress, no_progress
from judge.model.suite import Suite
from judge.storage.problems.set_aside import set_aside_inputs

NAME = "example"


def lacks_examples(problem: Problem) -> bool:
    """An author who wrote a statement and no samples has chosen to show none."""
    if problem.samples or problem.interactive or not problem.reference or why_no_verdict(problem):
        return False
    from judge.cases.find import can_make_inputs

    return (problem.in_archive or not problem.statement) and can_make_inputs(problem)


def examples(judge: Judge, on_progress: OnProgress = no_progress) -> tuple[Case, ...]:
    """Makes them on first use. Raises MissingToolchain or ToolFailure if a program won't build."""
    if not lacks_examples(judge.problem):
        return ()

    def make(own: Judge) -> Suite:
        from judge.cases.example_choice import chosen_examples

        suite = chosen_examples(own, on_progress)
        named = (replace(one, name=f"{NAME}-{at}") for at, one in enumerate(suite.cases, 1))
        return replace(suite, cases=tuple(named))

    return _to_show(judge.problem, made_once(judge, NAME, make))


def ready_examples(judge: Judge) -> tuple[Case, ...] | None:
    """Builds and runs nothing. Returns None if they have yet to be made."""
    if not lacks_examples(judge.problem):
        return ()
    from judge.storage.suites import cached

    made = cached(cache_key(judge, NAME))
    return _to_show(judge.problem, made.suite) if made else None


def with_samples(judge: Judge, on_progress: OnProgress) -> Judge:
    """Gives the judge examples as its suite, where the problem has no samples."""
    made = examples(judge, on_progress)
    return judge.with_suite(Suite(made)) if made else judge


def with_named_examples(judge: Judge, names: Sequence[str]) -> Suite:
    """Returns the suite, with the examples too if one of the names asks for them."""
    suite = judge.suite
    if suite.samples or not any(name.startswith(f"{NAME}-") for name in names):
        return suite
    return replace(suite, cases=(*examples(judge), *suite.cases))


def _to_show(problem: Problem, made: Suite) -> tuple[Case, ...]:
    """Reads them into memory, so that a page can keep them when the cache is cleared."""
    set_aside = set_aside_inputs(problem)
    return tuple(
        replace(one, input=read_data(one.input), answer=read_data(one.answer))
        for one in made.cases
        if digest(one.input) not in set_aside
    )
