"""Takes submissions and other work from many people, and does it in a fair order."""

import logging
import secrets
import threading
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from judge.features.service.background import Background
from judge.features.service.fair_queue import FairQueue
from judge.features.service.library import Library
from judge.features.service.workers import Workers
from judge.features.session import Session
from judge.features.submissions.grading import Grader, grade_here
from judge.features.submissions.searching import after_search
from judge.judging.explain import judge_error
from judge.model.errors import BadInput, JudgeFailure
from judge.model.problem import Case, Problem
from judge.model.progress import OnProgress, no_progress
from judge.model.result import Judgement, Result
from judge.model.source import Solution
from judge.model.submission import Conditions, Queued, Submission
from judge.model.suite import Suite
from judge.model.verdict import Verdict
from judge.model.wording import Wording, joined
from judge.storage.cache import trim_if_grown
from judge.storage.history.history import History, open_history
from judge.storage.history.store import Filter, Judged

_KEPT_TASKS = 10  # for each user, and as many long ones
_TRIES_ON_CHANGING_CASES = 3
_RETRY_S = 5
_MOST_ASLEEP = 16  # each keeps its processes and their memory
# A system that shuts down kills our programs just before it tells us, and that is no JE.
_SHUTDOWN_NOTICE_S = 1
_UPKEEP = "(upkeep)"  # owns rejudging and preparing. It is no valid username

_log = logging.getLogger(__name__)


class Work:
    """Something in the queue, and how far it has come."""

    def __init__(self, owner: str, do: Callable[[], None]) -> None:
        self.owner, self.do = owner, do
        self.has_started = self.is_cancelled = False
        self.doing: Wording = ""
        self.shows_progress = False  # to a student too, since `doing` names nothing hidden
        self.verdicts: list[Verdict | None] = []  # None for a result that does not count
        self.cases = 0

    def on_progress(self, doing: Wording, done: int = 0, total: int | None = None, /) -> None:
        if self.is_cancelled:
            raise CancelledError
        self.doing = joined(" ", [doing, f"({done}/{total})"]) if total else doing

    def on_result(self, _: Solution, result: Result) -> None:
        self.verdicts.append(result.verdict if result.counts else None)


class Task(Work):
    """Work that is not recorded, such as a run on the samples. A restart forgets it."""

    def __init__(self, user: str, key: str, make: Callable[[OnProgress], object]) -> None:
        # With no accounts, a run and a submission need not wait for each other.
        super().__init__(user or "(tasks)", self._do)
        self.id, self.user, self.key, self._make = secrets.token_hex(8), user, key, make
        self.is_done = False
        self.outcome: object = None
        self.error: Exception | None = None

    def _do(self) -> None:
        try:
            self.on_progress("")
            self.outcome = self._make(self.on_progress)
        except (BadInput, JudgeFailure, OSError, CancelledError) as error:
            self.error = error
        except Exception as error:
            _log.exception("this is a bug in judge")
            self.error = JudgeFailure.saying("this is a bug in judge: {error}", error=repr(error))
        self.is_done = True


class Service:
    """`workers` pieces of work are done at a time. Its block must end before the session's."""

    def __init__(
        self,
        session: Session,
        workers: int,
        grader: Grader = grade_here,
        *,
        for_class: bool = False,
    ) -> None:
        self._for_class = for_class
        self.library = Library(session, keeps_last_good=for_class)
        self._workers, self._grader = workers, grader
        self._queue: FairQueue[Work] = FairQueue()
        self._long_queue: FairQueue[Work] = FairQueue()
        self.background = Background(self.library, self._is_busy)
        self._submissions: dict[int, Work] = {}
        # By user, and by whether they are long.
        self._tasks: dict[tuple[str, bool], deque[Task]] = defaultdict(
            lambda: deque(maxlen=_KEPT_TASKS)
        )
        self._closing = threading.Event()
        self._writing = threading.Lock()  # SQLite would make writers sleep and try again

    def __enter__(self) -> "Service":
        """Resumes the submissions that an earlier start left without a verdict."""
        with open_history(self.library.workspace.root, writing=True) as everything:
            # So that no number that was seen from this folder gets another meaning in a class.
            everything.skip_numbers_to(everything.last_number())
        with self.history() as history:
            self._schedule(history.queued())
        if self._for_class:
            self.start(_UPKEEP, lambda _: self.library.load_own())
        Workers(self._queue, _do, self._workers, _MOST_ASLEEP * self._for_class).start()
        Workers(self._long_queue, _do, 1, 0).start()
        self.background.start()
        return self

    def __exit__(self, *_: object) -> None:
        """Submissions that are still being judged stay in the history's queue."""
        self._closing.set()
        self._queue.close()
        self._long_queue.close()
        self.background.close()

    def history(self) -> AbstractContextManager[History]:
        return open_history(self.library.workspace.root, for_class=self._for_class)

    def submit(
        self, location: str, solution: Solution, user: str, assignment: int | None, at: float
    ) -> Queued:
        """Saves the submission to disk before returning. Its time is `at`, even if that is slow."""
        slug = self.library.problem(location).slug
        new = Queued(0, at, slug, location, solution.name, user, assignment)
        is_shared = self.library.workspace.is_shared(location)
        with self._history_to_write() as history:
            queued = history.enqueue(new, solution, is_shared=is_shared)
            self._schedule([queued])
        return queued

    def rejudge(self, past: Iterable[Submission]) -> list[Queued]:
        """Skips submissions that had other limits or another Python, or whose problem is gone."""
        options = self.library.session().settings.overrides
        past = list(past)
        locations = set(filter(self.library.location_of, {one.location for one in past}))
        for location in locations:
            if fault := self.library.fault(location):
                raise fault  # a typo in a spec must not turn every verdict into JE
        with self.history() as history:
            waiting = {one.rejudges for one in history.queued()}
        queued = []
        for one in past:
            is_served = one.location in locations and one.options in ("", " ".join(options))
            if is_served and one.id not in waiting:
                # One at a time, so that no new submission waits for all of them to be saved.
                with self._history_to_write() as history:
                    again = history.enqueue_again([one])
                    self._schedule(again)
                queued += again
        return queued

    def outdated(self, location: str, assignment: int | None = None) -> list[Submission]:
        """Returns those whose cases or rules have changed since, oldest first.

        They are those of one assignment, or else of all. It may have to wait for the cases.
        """
        wanted = Filter(location=location, assignment=assignment, current_only=True)
        with self.history() as history:
            if not history.search(wanted, 1):
                return []
        prepared = self.library.prepared(location, no_progress)
        if not prepared.suite.is_whole:  # no verdict is replaced by one on a part of the cases
            return []
        wanted = replace(wanted, not_under=prepared.conditions(None))
        with self.history() as history:
            found = [one for one in reversed(history.search(wanted)) if one.assignment]
            # A language of the user's own is part of the rules. One source tells for all like it.
            alike = {(one.cases_hash, one.rules_hash): one for one in found}
            conditions = (prepared.conditions(history.source(one)) for one in alike.values())
            current = {(one.cases_hash, one.rules_hash) for one in conditions}
        return [one for one in found if (one.cases_hash, one.rules_hash) not in current]

    def catch_up(self, location: str, assignment: int | None = None) -> None:
        """Rejudges the outdated submissions in the background."""

        def work(_: OnProgress) -> None:
            if outdated := self.outdated(location, assignment):
                self.rejudge(outdated)

        self.start(_UPKEEP, work)

    def start(
        self,
        user: str,
        make: Callable[[OnProgress], object],
        key: str = "",
        *,
        is_long: bool = False,
    ) -> Task:
        """A task with a key is not done twice, unless it failed.

        Long tasks have a queue and a worker of their own, so that nothing else waits for them.
        """
        kept = self._tasks[user, is_long]
        for task in list(kept):
            if key and task.key == key and not task.error:
                return task
        task = Task(user, key, make)
        kept.append(task)
        (self._long_queue if is_long else self._queue).put(task.owner, task)
        return task

    def prepare_ahead(self, locations: Iterable[str]) -> None:
        """Makes cases in the background, so that the first submission need not wait for them."""
        for location in locations:
            self.start(_UPKEEP, partial(self.library.prepared, location))

    def task(self, user: str, id: str) -> Task | None:
        kept = [*self._tasks[user, False], *self._tasks[user, True]]
        return next((task for task in kept if task.id == id), None)

    def has_other_long_task(self, user: str, key: str) -> bool:
        """Says whether the user waits for a long task that has another key."""
        kept = list(self._tasks[user, True])
        return any(task.key != key and not (task.is_done or task.is_cancelled) for task in kept)

    def work_on(self, submission: int) -> Work | None:
        return self._submissions.get(submission)

    def ahead_of(self, work: Work) -> int:
        return sum(queue.ahead_of(work.owner, work) for queue in (self._queue, self._long_queue))

    def unfinished(self, user: str) -> int:
        return self._queue.count(user)

    def _is_busy(self) -> bool:
        return not (self._queue.is_empty and self._long_queue.is_empty)

    @contextmanager
    def _history_to_write(self) -> Iterator[History]:
        opening = partial(open_history, self.library.workspace.root, for_class=self._for_class)
        with self._writing, opening(writing=True, verify=False) as history:
            yield history

    def _schedule(self, waiting: Iterable[Queued]) -> None:
        for queued in waiting:
            owner = _UPKEEP if queued.rejudges else queued.user
            work = self._submissions[queued.id] = Work(owner, partial(self._judge, queued))
            self._queue.put(owner, work)

    def _judge(self, queued: Queued) -> None:
        work = self._submissions[queued.id]
        try:
            with self.history() as history:
                solution = history.source(queued)
            judged = self._graded(queued, solution, work)
            if self._closing.wait(_SHUTDOWN_NOTICE_S * judged.judgement.judge_failed):
                return
            with self._history_to_write() as history:
                history.finish(queued, judged)
            del self._submissions[queued.id]
        except Exception as error:  # a full disk, say
            _log.error("@%d has no verdict yet, and will be tried again: %s", queued.id, error)
            if not self._closing.wait(_RETRY_S):
                self._schedule([queued])

    def _graded(self, queued: Queued, solution: Solution, work: Work) -> Judged:
        """Always gives a verdict. If anything goes wrong it is JE, which a rejudging replaces."""
        try:
            for _ in range(_TRIES_ON_CHANGING_CASES):
                prepared = self.library.prepared(queued.location, work.on_progress)
                work.cases, work.verdicts = len(prepared.suite.cases), []
                graded = self._grader(prepared.judge, solution, work.on_result)
                judged = prepared.judged(graded)
                if not (self._for_class or queued.rejudges):
                    session = self.library.session(work.on_progress)
                    judged, _ = after_search(session, prepared, judged)
                if not prepared.judge.has_changed():
                    return judged
            raise JudgeFailure.saying("the cases kept changing while it was being judged")
        except Exception as error:
            failure = judge_error(Case("", b""), error)
        unknown = Problem(slug=queued.problem, title=queued.problem, folder=Path())
        return Judged(unknown, Suite(()), Conditions("", ""), Judgement(solution, (failure,)))


def _do(work: Work) -> None:
    work.has_started = True
    work.do()
    trim_if_grown()
