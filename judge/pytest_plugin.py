"""`pytest --judge`: each file in solutions/<slug>/ is a test of its expected verdict.

pytest loads this wherever judge is installed, so without the flag it imports and does nothing.
"""

from collections.abc import Generator, Iterator
from pathlib import Path

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--judge", action="store_true", help="judge each file in solutions/<slug>/")


@pytest.hookimpl(wrapper=True)
def pytest_collect_file(
    file_path: Path, parent: pytest.Collector
) -> Generator[None, list[pytest.Collector], list[pytest.Collector]]:
    collectors = yield
    if parent.config.getoption("judge") and _problem_of(file_path):
        from judge.storage.sources import is_source

        if is_source(file_path):
            # In place of the others: pytest would import a solution that is named on its own.
            return [SolutionFile.from_parent(parent, path=file_path)]
    return collectors


def _problem_of(file: Path) -> str | None:
    """Returns the slug in solutions/SLUG/FILE, or the archive's id in solutions/boj/1260/FILE."""
    from judge.storage.workspace import Workspace

    top = next((folder for folder in file.parents[1:] if folder.name == "solutions"), None)
    name = top and file.parent.relative_to(top).as_posix()
    return name if name and ("/" not in name or Workspace(None).catalogue.entry(name)) else None


class SolutionFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        yield SolutionTest.from_parent(self, name="verdict")


class SolutionTest(pytest.Item):
    def runtest(self) -> None:
        from judge.model.errors import BadInput, JudgeFailure, MissingToolchain

        try:
            failure = self._judge()
        except MissingToolchain as error:
            pytest.skip(str(error))
        except (BadInput, JudgeFailure) as error:
            failure = str(error)
        if failure:
            pytest.fail(failure, pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, f"{_problem_of(self.path)}/{self.path.name}"

    def _judge(self) -> str | None:
        from judge.features.run.trial import judge_solution
        from judge.features.session import open_session
        from judge.features.settings import Settings
        from judge.judging.stopping import AT_FAILURE
        from judge.report.terminal.failure import print_failure
        from judge.storage.workspace import Workspace

        with open_session(Workspace.around(self.path.parent), Settings()) as session:
            problem = session.workspace.load(_problem_of(self.path) or "")
            judgement = judge_solution(session, problem, str(self.path), AT_FAILURE)
        if judgement.as_expected:
            return None
        if judgement.first_failure:
            print_failure(judgement.first_failure)
        return f"{judgement.verdict}, expected {judgement.solution.expectation.name}"
