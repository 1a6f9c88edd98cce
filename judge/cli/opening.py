"""Opens a judge with a sign of life, since a first use may build cases or derive a time limit."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from judge.judging.judge import Judge
from judge.lab.session import Settings, open_judge
from judge.model.problem import Problem
from judge.report.progress import Progress


@contextmanager
def prepared_judge(problem: Problem, settings: Settings) -> Iterator[Judge]:
    with ExitStack() as stack:
        with Progress("preparing the cases and limits"):
            judge = stack.enter_context(open_judge(problem, settings))
        yield judge
