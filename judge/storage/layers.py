"""What a workspace adds to a bundled or an archive's problem.

The layer lies in problems/ID/, solutions/ID/ and testcases/ID/. Its cases and solutions are added
to the problem's own, and each key of its spec takes the place of the problem's.
"""

from pathlib import Path

from msgspec.structs import replace

from judge.model.check import Checker
from judge.model.errors import BadInput
from judge.model.problem import Problem
from judge.storage.files import find_spec
from judge.storage.problems.pairs import read_cases


def is_whole_problem(folder: Path) -> bool:
    """Returns whether it has a title or a statement. Without either, it is at most a layer."""
    from judge.storage.yaml_file import read_yaml

    spec = find_spec(folder)
    try:
        return (folder / "statement.md").is_file() or bool(
            spec and "title" in read_yaml(spec).mapping()
        )
    except BadInput:  # told when it is loaded, as a layer too
        return False


def with_spec(base: Problem, root: Path) -> Problem:
    from judge.storage.problems.spec import read_spec

    folder, solutions, testcases = (
        root / part / base.slug for part in ("problems", "solutions", "testcases")
    )
    spec_file = find_spec(folder) if folder.is_dir() else None
    # A bundled problem keeps its generated cases, so `gen` may not write any for it.
    problem = read_spec(folder, spec_file, solutions, base.testcases or testcases, base)
    if problem.reference != base.reference:  # the user's own is trusted alone
        variants = (
            one for one in problem.variants if one == problem.reference or one not in base.accepted
        )
        problem = replace(problem, accepted=(), variants=tuple(variants))
    if sources := problem.case_sources:
        if (problem.io, problem.function) != (base.io, base.function):
            raise BadInput.saying(
                "cannot have `io` or `function`: the archive's programs use the standard streams",
                spec_file,
            )
        # The user's own reference or check takes the place of the archive's.
        if problem.reference and problem.reference != base.reference:
            sources = replace(sources, references=(problem.reference,))
        if problem.check != base.check or isinstance(problem.check, Checker):
            sources = replace(sources, needs_checker=False)
    return replace(problem, case_sources=sources, read_only=bool(base.testcases))


def with_cases(problem: Problem, root: Path) -> Problem:
    folder = root / "problems" / problem.slug
    homes = (
        folder / "cases" if (folder / "cases").is_dir() else folder,
        root / "testcases" / problem.slug,
    )
    added = [
        case
        for home in homes
        for case in read_cases(
            home, answers_needed=not problem.interactive, as_saved=problem.keeps_final_newline
        )
    ]
    planned = (case for case in (problem.plan.cases if problem.plan else ()) if case.on_demand)
    taken = {case.name for case in problem.cases}
    taken |= {case.name for case in planned if problem.read_only}
    for case in added:
        if case.name in taken:
            raise BadInput.saying(
                "has the name of another case of {slug}. Rename it.", case.path, slug=problem.slug
            )
        taken.add(case.name)
    return replace(problem, cases=(*problem.cases, *(replace(one, small=True) for one in added)))
