"""`judge run FOLDER`: judges each file below it on the problem that its path names."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from judge.features.run.trial import RunChoices, Trial
from judge.features.session import Session
from judge.model.errors import BadInput, JudgeFailure
from judge.model.result import Judgement
from judge.model.suite import Coverage
from judge.model.verdict import Verdict
from judge.storage.inference import Inference
from judge.storage.one_program import is_one_program
from judge.storage.sources import is_source, source_files
from judge.storage.workspace import Workspace

_KEPT_PROBLEMS = 16  # the files of one problem mostly come one after another


class OldSolution(Struct, frozen=True):
    path: Path
    problem: str = ""  # empty where its path names none
    judgement: Judgement | None = None
    coverage: Coverage = "full"
    error: BadInput | JudgeFailure | None = None  # why it was not judged
    may_be_right: bool = False  # its WA rests on a saved page or solution


def find_solutions(workspace: Workspace, typed: Sequence[str]) -> list[OldSolution]:
    """Finds none unless `typed` is a folder, or files for several archive problems."""
    first, *more = map(Path, typed)
    if first.is_dir() and not more:
        if not (found := _below(Inference(workspace), first)):
            raise BadInput.saying(
                "holds no solution. If it is a problem, use: judge run PROBLEM FILE", first
            )
        return found
    if not more or not all(path.is_file() and is_source(path) for path in (first, *more)):
        return []
    inference = Inference(workspace)
    found = [_matched(inference, path) for path in (first, *more)]
    return (
        found
        if len({one.problem for one in found if one.problem.startswith(("boj/", "leetcode/"))}) > 1
        else []
    )


def _below(inference: Inference, top: Path) -> list[OldSolution]:
    by_folder = defaultdict(list)
    for path in source_files(top, "**/*"):
        by_folder[path.parent].append(_matched(inference, path))
    found = []
    for folder, files in by_folder.items():
        is_one = files[1:] and len({one.problem for one in files}) == 1 and is_one_program(folder)
        found += [replace(files[0], path=folder)] if is_one else files
    return found


def _matched(inference: Inference, path: Path) -> OldSolution:
    try:
        return OldSolution(path, inference.problem_of(path))
    except BadInput as error:
        return OldSolution(path, error=error)


def judge_each(
    session: Session, found: Sequence[OldSolution], choices: RunChoices
) -> Iterator[OldSolution]:
    """A solution that cannot be judged does not stop the others."""
    session = replace(session, workspace=session.workspace.with_folders_listed())
    load = lru_cache(_KEPT_PROBLEMS)(session.workspace.load)
    for one in found:
        if not one.problem:
            yield one
            continue
        try:
            chosen = replace(choices, problem=one.problem, files=(str(one.path),))
            trial = Trial(session, chosen, load(one.problem))
            [judgement] = trial.judgements()
            yield _judged(one.path, trial, judgement)
        except (BadInput, JudgeFailure) as error:
            yield replace(one, error=error)
        except OSError as error:
            yield replace(
                one, error=BadInput.saying("cannot be read: {strerror}", strerror=error.strerror)
            )


def _judged(path: Path, trial: Trial, judgement: Judgement) -> OldSolution:
    problem = trial.problem
    wrong = {one.case.name for one in judgement.results if one.verdict is Verdict.WA}
    is_doubted = problem.check_is_guessed or problem.has_only_saved_answers(wrong)
    may_be_right = judgement.verdict is Verdict.WA and is_doubted
    return OldSolution(path, problem.slug, judgement, trial.suite.coverage, None, may_be_right)
