"""Adds cases to a problem that has been graded, and says first what they would change."""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from judge.judging.programs import Judge
from judge.model.data import digest
from judge.model.problem import Case, Problem
from judge.storage.problems.generated import save_counterexample
from judge.storage.problems.set_aside import counterexample_name
from judge.storage.workspace import Workspace


def with_cases(judge: Judge, cases: Sequence[Case]) -> Judge:
    """Returns the judge as it will be when they are saved. Nothing is written."""
    taken = {digest(case.input) for case in judge.suite.counted}
    new = [
        Case(counterexample_name(case.input), case.input, case.answer)
        for case in cases
        if digest(case.input) not in taken
    ]
    new.sort(key=lambda case: case.name)
    return judge.with_suite(replace(judge.suite, cases=(*judge.suite.cases, *new)))


def keep_cases(workspace: Workspace, problem: Problem, cases: Sequence[Case]) -> list[Path]:
    """Saves them as `stress --save` does. A bundled or an archive's problem gets a layer."""
    testcases = workspace.own_folder(problem, "testcases")
    if cases:
        workspace.create_for(problem)
    return [save_counterexample(testcases, case) for case in cases]
