"""`submit`: one file, or all the files of a class."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from judge.features.session import Session
from judge.features.submissions.grading import Machines, NotJudged
from judge.features.submissions.submitter import Outcome, Recorded, Submitter, Task, submit_all
from judge.model.errors import BadInput
from judge.model.source import Solution
from judge.model.wording import message
from judge.storage.class_folder import StudentFile, find_student_files
from judge.storage.history.history import open_history
from judge.storage.history.store import Filter, Judged


@contextmanager
def open_submitter(
    session: Session,
    name: str,
    typed: Sequence[str],
    sheet: Path | None = None,
    *,
    searches: bool = True,
) -> Iterator[tuple[Submitter, list[StudentFile]]]:
    workspace = session.workspace
    problem = workspace.load(name)
    files = find_student_files(workspace, problem, typed, sheet)
    with open_history(workspace.root, writing=True) as history:
        yield (
            Submitter(session, history, problem, workspace.address(name), searches=searches),
            files,
        )


def submit_file(
    machines: Machines, submitter: Submitter, file: StudentFile
) -> tuple[Judged, Recorded]:
    on_result = submitter.session.counting(len(submitter.suite.cases))
    task = Task(submitter, file.read(), is_own=True)
    graded = machines.grade(submitter.judge, task.solution, on_result)
    return submitter.record(graded, task)


def submit_files(
    machines: Machines, submitter: Submitter, files: Iterable[StudentFile], *, again: bool
) -> Iterator[Outcome]:
    """Skips the files in a folder that were judged before, unless `again` is set."""
    return submit_all(machines, (_task(submitter, file, again) for file in files))


def _task(submitter: Submitter, file: StudentFile, again: bool) -> Task | Outcome:
    try:
        solution = file.read()
    except BadInput as error:
        return NotJudged(file.name, error.message)
    except OSError as error:
        return NotJudged(file.name, message("cannot be read: {strerror}", strerror=error.strerror))
    if file.solution:
        return Task(submitter, solution, is_own=True)
    return class_task(submitter, solution, again=again)


def class_task(submitter: Submitter, solution: Solution, *, again: bool) -> Task | Outcome:
    """Returns the outcome that stands, if a student's program was judged before."""
    now = submitter.conditions(solution)
    copies = Filter(
        location=submitter.location,
        copy_of=solution,
        current_only=True,
        user="",
        replaced=submitter.replaced_slugs,
    )
    earlier = next(
        (one for one in submitter.history.search(copies) if one.options == now.options), None
    )
    if earlier and not again and not earlier.is_stale(now):
        return Recorded(earlier, earlier=True)
    return Task(submitter, solution, earlier)
