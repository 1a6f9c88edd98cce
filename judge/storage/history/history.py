"""The submissions that are seen from one folder: the user's own, and those of its workspace.

They lie in two files, which share one run of numbers.
"""

import os
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from operator import attrgetter
from pathlib import Path

from msgspec.structs import replace

from judge.folders import atomic_writer, make_private, make_private_folder
from judge.model.errors import BadInput
from judge.model.problem import Problem
from judge.model.source import Solution
from judge.model.submission import Details, ProblemStatus, Queued, Submission
from judge.storage.history.database import open_database
from judge.storage.history.store import Filter, Judged, Store


def history_folder(root: Path | None) -> Path:
    """Returns the folder of the workspace at `root`, or the user's own if `root` is None."""
    if root:
        return root / ".judge"
    from platformdirs import user_data_path

    return user_data_path("judge")


@contextmanager
def open_history(
    root: Path | None, *, writing: bool = False, verify: bool = True, for_class: bool = False
) -> Iterator["History"]:
    """Opens the history. With `for_class`, it opens only the workspace's file."""
    if writing and root and not (history_folder(root) / ".gitignore").exists():
        with atomic_writer(history_folder(root) / ".gitignore") as file:
            file.write(b"*\n")
    with ExitStack() as stack:

        def opened(root: Path | None, writing: bool, above: Store | None = None) -> Store:
            path = history_folder(root) / "history.db"
            if writing:
                make_private_folder(path.parent)
            database = stack.enter_context(open_database(path, writing=writing, verify=verify))
            if writing:
                make_private(path)  # for its copies, and the journal takes the same mode
            return Store(path, database, above)

        own = opened(root, writing) if root else None
        if own and (for_class or (writing and not _can_write_users())):
            yield History([own])
        else:
            yield History([*filter(None, [own]), opened(None, writing, own)])


def _can_write_users() -> bool:
    """Returns whether the user's history is writable. In a container, there may be no home."""
    make_private_folder(history_folder(None))
    return os.access(history_folder(None), os.W_OK)


def past_solution(root: Path | None, problem: Problem, id: int) -> Solution:
    with open_history(root) as history:
        past = history.get(id)
        # Two folders may have one name. One that is gone may have been moved here.
        folder = Path(past.location)
        is_other = (
            folder.is_absolute()
            and folder.is_dir()
            and not problem.folder.resolve().is_relative_to(folder)
        )
        if is_other or past.problem != os.fsencode(problem.slug).decode(errors="backslashreplace"):
            raise BadInput.saying(
                "@{id} was submitted to {other}, not to {slug}",
                id=id,
                other=past.place,
                slug=problem.folder.resolve() if is_other else problem.slug,
            )
        return replace(history.source(past), name=f"{past.name}@{id}")


class History:
    """What it writes is on the disk when the method returns."""

    def __init__(self, stores: list[Store]) -> None:
        self._stores = stores  # the workspace's, then the user's. Either may be absent

    def add(
        self, location: str, judged: Judged, *, is_shared: bool = False, rejudges: int | None = None
    ) -> Submission:
        """Adds it, to the user's file if `is_shared`. A rejudging goes to its original's file."""
        solution = judged.judgement.solution
        new = Queued(
            0, time.time(), judged.problem.slug, location, solution.name, rejudges=rejudges
        )
        added = self._add(new, solution, is_shared, judged)
        assert isinstance(added, Submission)
        return added

    def enqueue(self, new: Queued, solution: Solution, *, is_shared: bool = False) -> Queued:
        added = self._add(new, solution, is_shared)
        assert isinstance(added, Queued)
        return added

    def enqueue_again(self, past: Iterable[Submission]) -> list[Queued]:
        """Queues submissions for rejudging, except those already queued or rejudged."""

        def again(old: Submission) -> Queued:
            new = Queued(0, time.time(), old.problem, old.location, old.name)
            return replace(new, user=old.user, assignment=old.assignment, rejudges=old.id)

        added = (self._add(again(one), self.source(one)) for one in past)
        return [one for one in added if isinstance(one, Queued)]

    def finish(self, queued: Queued, judged: Judged) -> Submission | None:
        """Records the verdict exactly once. Returns None if the submission already has one."""
        return self._store_of(queued.id).finish(queued, judged)

    def skip_numbers_to(self, last: int) -> None:
        self._stores[0].reserve(last, 0)

    def last_number(self) -> int:
        return max(store.last_number() for store in self._stores)

    def queued(self) -> list[Queued]:
        """Returns the queued submissions, oldest first."""
        return sorted(
            (one for store in self._stores for one in store.queued()), key=attrgetter("id")
        )

    def find(self, id: int) -> Submission | Queued | None:
        return next((store.get(id) for store in self._stores if store.has(id)), None)

    def get(self, id: int) -> Submission:
        found = self.find(id)
        if isinstance(found, Queued):
            raise BadInput.saying("@{id} has no verdict yet. `judge serve` judges it.", id=id)
        if not found:
            raise BadInput.saying(
                "there is no submission @{id}. `judge history` lists them.", id=id
            )
        return found

    def search(self, wanted: Filter, limit: int | None = None, skip: int = 0) -> list[Submission]:
        """Returns the matching submissions, newest first."""
        end = limit + skip if limit else None
        found = (one for store, asked in self._asking(wanted) for one in store.search(asked, end))
        return sorted(found, key=attrgetter("id"), reverse=True)[skip:end]

    def count(self, wanted: Filter) -> int:
        return sum(store.count(asked) for store, asked in self._asking(wanted))

    def statuses(self, wanted: Filter) -> dict[str, ProblemStatus]:
        found: dict[str, ProblemStatus] = {}
        for store, asked in self._asking(wanted):
            for location, status in store.statuses(asked).items():
                if other := found.get(location):
                    status = replace(
                        max(status, other, key=lambda one: one.points or 0),
                        submissions=status.submissions + other.submissions,
                        solved=status.solved or other.solved,
                    )
                found[location] = status
        return found

    def latest(self, wanted: Filter) -> dict[str, Submission]:
        """Returns the last submission to each location. Our own failure is no try."""
        found = (one for store, asked in self._asking(wanted) for one in store.latest(asked))
        return {one.location: one for one in sorted(found, key=attrgetter("handed_in_at"))}

    def problems(self) -> list[str]:
        return [slug for store in self._stores for slug in store.problems()]

    def details(self, submission: Submission) -> Details:
        return self._store_of(submission.id).details(submission.id)

    def source(self, submission: Submission | Queued) -> Solution:
        return self._store_of(submission.id).source(submission)

    def _asking(self, wanted: Filter) -> Iterator[tuple[Store, Filter]]:
        return zip(self._stores, [replace(wanted, replaced=()), wanted], strict=False)

    def _store_of(self, id: int) -> Store:
        return next((store for store in self._stores[:-1] if store.has(id)), self._stores[-1])

    def _add(
        self, new: Queued, solution: Solution, is_shared: bool = False, judged: Judged | None = None
    ) -> Submission | Queued | None:
        """Takes every number from the user's file, so that no workspace uses a number again."""
        own, users = self._stores[0], self._stores[-1]
        store = self._store_of(new.rejudges) if new.rejudges else users if is_shared else own
        if store is not users:
            return store.add(new, solution, users.reserve, judged)
        taken = own.last_number()
        return store.add(new, solution, lambda last: max(last, taken) + 1, judged)
