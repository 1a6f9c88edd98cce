"""Which of a problem's cases to judge."""

from collections.abc import Sequence
from fnmatch import fnmatchcase

from judge.judging.explain import no_cases
from judge.model.errors import BadInput, suggestion
from judge.model.problem import Case, Problem


def select_cases(
    problem: Problem, patterns: Sequence[str] = (), *, samples_only: bool = False
) -> list[Case]:
    """Never empty: judging nothing must not look like passing."""
    if not problem.cases:
        raise no_cases(problem)
    cases = problem.samples if samples_only else problem.cases
    if not cases:
        raise BadInput(f"{problem.slug} has no samples: no case's name starts with 'sample'")
    names = [case.name for case in cases]
    chosen = set() if patterns else set(names)
    for pattern in patterns:
        matches = (
            [pattern]
            if pattern in names
            else [name for name in names if fnmatchcase(name, pattern)]
        )
        if not matches:
            raise BadInput(f"{problem.slug} has no case '{pattern}'. {suggestion(pattern, names)}")
        chosen.update(matches)
    return [case for case in cases if case.name in chosen]
