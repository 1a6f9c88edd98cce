"""Programs that are given with no problem. They get one that has only limits."""

from collections.abc import Sequence
from pathlib import Path

from judge.features.session import Session
from judge.model.check import Unchecked
from judge.model.limits import MB, Limits
from judge.model.problem import Case, Problem
from judge.model.source import Solution
from judge.storage.sources import read_program, read_solution

NO_INPUT = Case("no input", b"", check=Unchecked())

_LIMITS = Limits(cpu_s=10, memory_bytes=1024 * MB)


def load(
    session: Session, name: str | None, files: Sequence[str]
) -> tuple[Problem, list[Solution]]:
    """Loads the named problem with the files. With no name, there must be a file."""
    if name is not None:
        return session.workspace.load_with_solutions(name, files)
    solutions = [
        read_program(path) if path.is_dir() else read_solution(path) for path in map(Path, files)
    ]
    problem = Problem(
        slug=solutions[0].name,
        title=", ".join(solution.name for solution in solutions),
        folder=session.runner.pool.folder / "no-problem",
        cases=(NO_INPUT,),
        limits=_LIMITS,
        is_ad_hoc=True,
    )
    return problem, solutions
