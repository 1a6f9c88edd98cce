"""The functions behind `import judge`."""

import os

from judge.lab.session import Settings, open_judge
from judge.model.problem import Problem
from judge.model.result import Judgement
from judge.storage.workspace import Workspace, find_solution


def load_problem(problem: str | os.PathLike[str]) -> Problem:
    """By slug or path, as on the command line. Raises BadInput."""
    return Workspace.around().load(os.fspath(problem))


def judge_file(
    problem: Problem, file: str | os.PathLike[str], settings: Settings | None = None
) -> Judgement:
    """Judges a path, or a variant by name, on every case. Raises BadInput or JudgeFailure."""
    solution = find_solution(problem, os.fspath(file))
    with open_judge(problem, settings or Settings()) as judge:
        return judge.enter(solution).judgement()
