"""Starts a Python file through statements.py, and tells that which statements to run."""

import json
import re
from pathlib import Path

from judge.judging.execute import execute, tool_failure
from judge.judging.harness.python import adapter as python
from judge.judging.python_source import is_python
from judge.model.doctests import statements_in
from judge.model.errors import JudgeFailure
from judge.model.limits import TOOL_LIMITS
from judge.model.messages import Reason
from judge.model.problem import Case, Problem
from judge.model.source import Source
from judge.runner.build.builder import Builder
from judge.runner.program import CompileError, Job, Program
from judge.runner.runner import Runner

STATEMENTS = Path(__file__).with_name("statements.py")


def build(builder: Builder, source: Source, given: Source | None) -> Program:
    """Raises CompileError for a file in another language."""
    if not is_python(source):
        raise CompileError(str(Reason.NOT_PYTHON()))
    return python.with_given(python.started_through(builder.build(source), STATEMENTS), given)


def fault_of(given: Source, runner: Runner) -> JudgeFailure | None:
    """Runs the given code before an empty file, so that its failure is not a solution's."""
    empty = Source("empty.py", {"empty.py": b""}, "empty.py")
    job = Job(build(runner.builder, empty, given), TOOL_LIMITS, b"[]")
    run = execute(runner, job).run
    return None if run.succeeded else tool_failure(given.name, job, run)


def request_of(problem: Problem, case: Case) -> bytes:
    """Lists each statement, and whether what it prints is a part of what it shows."""
    request = [
        (statement, not problem.ignores_prints or bool(re.search(r"print\w*\(", statement)))
        for statement in statements_in(case.input)
    ]
    return json.dumps(request).encode()
