"""`show`: what one problem says."""

from pathlib import Path

from msgspec.structs import replace

from judge.model.problem import Problem
from judge.storage.workspace import Workspace


def problem_to_show(workspace: Workspace, typed: str) -> Problem:
    """Looks for a statement that BaekjoonHub saved in the user's files, since archives have few."""
    from judge.storage.archives.saved_statement import saved_statement

    path = Path(typed)
    if path.is_file() and path.suffix.lower() not in (".zip", ".kpp"):
        from judge.storage.inference import problem_of

        typed, path = problem_of(workspace, path), path.parent
    problem = workspace.load(typed)
    if problem.statement or not problem.slug.startswith("boj/"):
        return problem
    return replace(problem, statement=saved_statement(problem, [path, workspace.start]))
