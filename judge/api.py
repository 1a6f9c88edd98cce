"""The functions behind `import judge`: a front end, like the command line."""

import json
import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from judge.features.cluster.opening import open_machines
from judge.features.run.trial import judge_solution
from judge.features.session import open_session
from judge.features.settings import Settings
from judge.features.submissions.batch import BatchItem, grade_batch
from judge.model.errors import BadInput
from judge.model.problem import Problem
from judge.model.result import Judgement
from judge.storage.workspace import Workspace


def load_problem(problem: str | os.PathLike[str]) -> Problem:
    """Loads a problem by its slug or path, as the command line does. Raises BadInput."""
    return Workspace.around(Path.cwd()).load(os.fspath(problem))


def judge_file(
    problem: Problem, file: str | os.PathLike[str], settings: Settings | None = None
) -> Judgement:
    """Judges a path, or a variant by name, on every case. Raises BadInput or JudgeFailure."""
    with open_session(Workspace.around(Path.cwd()), settings or Settings()) as session:
        judgement = judge_solution(session, problem, os.fspath(file))
    return _in_english(judgement)


def judge_batch(
    pairs: Iterable[tuple[Problem, str | os.PathLike[str]]],
    settings: Settings | None = None,
    *,
    cluster: str | None = None,
    scored: bool = False,
) -> Iterator[BatchItem]:
    """Judges each file on its problem, and yields each result when it is ready. Records nothing.

    `cluster` is a Dask scheduler's address, or "local". With `scored`, a file is graded as by
    `judge submit`; without, on every case. A file that cannot be judged has an `error`, and the
    batch goes on. Raises BadInput for an unusable cluster, and JudgeFailure for a lost one.
    """
    with (
        open_session(Workspace.around(Path.cwd()), settings or Settings()) as session,
        open_machines(session, cluster) as machines,
    ):
        named = ((problem, os.fspath(file)) for problem, file in pairs)
        for item in grade_batch(session, machines, named, every_case=not scored):
            judgement = item.judgement and _in_english(item.judgement)
            yield replace(item, judgement=judgement, error=str(item.error))


def compare_files(
    problem: Problem | None,
    files: Iterable[str | os.PathLike[str]] = (),
    settings: Settings | None = None,
    *,
    input: bytes | os.PathLike[str] | None = None,
    case: str | None = None,
    field: str | None = None,
) -> dict[str, Any]:
    """Returns what `judge compare --json` prints. Raises BadInput or JudgeFailure.

    With no files it compares the problem's variants, and with no problem their outputs.
    """
    from judge.cases.chosen import InputChoice
    from judge.features.compare.compare import Request, compare
    from judge.features.prepare import ad_hoc
    from judge.report.as_json import json_text
    from judge.report.compare.as_json import comparison_json

    names = [os.fspath(file) for file in files]
    if problem is None and (case is not None or not names):
        raise BadInput("with no problem, there must be files and no case")
    if input is not None and case is not None:
        raise BadInput("choose one of input and case")
    choice = InputChoice(input if isinstance(input, bytes | None) else Path(input), case)
    with open_session(Workspace.around(Path.cwd()), settings or Settings()) as session:
        if problem is None:
            problem, solutions = ad_hoc.load(session, None, names)
        else:
            solutions = [session.workspace.find_solution(problem, name) for name in names]
        comparison = compare(session, problem, solutions, Request(choice, field=field))
    document: dict[str, Any] = json.loads(json_text(comparison_json(comparison)))
    return document


def _in_english(judgement: Judgement) -> Judgement:
    results = tuple(
        replace(result, message=str(result.message), hint=result.hint and str(result.hint))
        for result in judgement.results
    )
    return replace(judgement, results=results)
