"""Reads the problem at one path, without the layers that are joined to it."""

from pathlib import Path

from msgspec.structs import replace

from judge.model.data import data_size
from judge.model.errors import BadInput
from judge.model.problem import LARGE_BYTES, Case, Problem
from judge.storage.files import find_spec
from judge.storage.formats import format_of
from judge.storage.icpc.locate import contest_packages
from judge.storage.problems.pairs import has_cases, read_cases
from judge.storage.spelling import stored_at


def read_stored(path: Path) -> Problem:
    """Reads a problem of any format. Only some formats come with their cases."""
    if format := format_of(path):
        return format.read(path)
    if not path.is_dir():
        raise BadInput.saying("is a file, where a problem's slug or folder is expected", path)
    resolved = path.resolve()
    spec_file = find_spec(path)
    listed = path.absolute() if path.absolute().parent.name == "problems" else resolved
    if listed.parent.name == "problems":
        root = listed.parents[1]
        solutions, testcases = (
            stored_at(root / one / listed.name) for one in ("solutions", "testcases")
        )
    elif spec_file or (path / "cases").is_dir():
        solutions, testcases = path / "solutions", path / "testcases"
    else:
        return _read_bare(path)
    from judge.storage.problems.spec import read_spec

    return read_spec(path, spec_file, solutions, testcases)


def _read_bare(folder: Path) -> Problem:
    """Reads a folder of pairs, or the package that it wraps, whose cases look like pairs."""
    packages = [] if has_cases(folder) else contest_packages(folder)
    if len(packages) > 1:
        raise BadInput.saying(
            "holds {count} packages. Name one, such as {packages}.",
            folder,
            count=len(packages),
            packages=packages[0],
        )
    name = folder.resolve().name
    return read_stored(packages[0]) if packages else Problem(slug=name, title=name, folder=folder)


def with_own_cases(problem: Problem) -> Problem:
    if problem.cases or problem.in_archive:  # a package and an archive come with them
        return problem
    needed, as_saved = not problem.interactive, problem.keeps_final_newline
    if not problem.testcases:
        return replace(problem, cases=tuple(read_cases(problem.folder)))
    home = problem.folder / "cases" if (problem.folder / "cases").is_dir() else problem.folder
    if home != problem.folder and has_cases(problem.folder):
        raise BadInput.saying(
            "has cases both in cases/ and beside it. Move them in.", problem.folder
        )
    cases = read_cases(home, answers_needed=needed, as_saved=as_saved)
    cases.sort(key=lambda case: not case.sample)
    if home not in problem.testcases.parents:
        stored = read_cases(problem.testcases, answers_needed=needed, as_saved=as_saved)
        cases += [replace(one, small=_is_small(problem, one)) for one in stored]
    named: dict[str, Case] = {}
    for case in cases:
        if named.setdefault(case.name, case) is not case:
            raise BadInput.saying(
                "has the same name as {path}. Rename one.",
                case.path,
                path=named[case.name].path,
            )
    return replace(problem, cases=tuple(cases))


def _is_small(problem: Problem, stored: Case) -> bool:
    """Returns whether it is a counterexample, or a short input that was added outside the plan."""
    if stored.name.startswith("stress-"):
        return True
    if not problem.plan or any(one.name == stored.name for one in problem.plan.cases):
        return False
    return data_size(stored.input) < LARGE_BYTES
