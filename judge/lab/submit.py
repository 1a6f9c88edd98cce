"""Grades solutions and records them: one, a whole class, or those from the past again."""

from collections.abc import Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from typing import Literal

from msgspec import Struct

from judge.judging.explain import no_cases
from judge.judging.judge import Judge, OnResult
from judge.judging.scoring import grade
from judge.lab.session import Settings
from judge.model.errors import BadInput, MissingToolchain
from judge.model.problem import Problem
from judge.model.scoring import Grade
from judge.model.source import Solution
from judge.model.submission import Submission, Terms
from judge.model.verdict import Verdict
from judge.storage.fingerprints import cases_hash, rules_hash
from judge.storage.hand_ins import HandIn
from judge.storage.history import History


class Recorded(Struct, frozen=True):
    submission: Submission
    earlier: bool = False  # it was in the history already
    replaces: Submission | None = None


class NotJudged(Struct, frozen=True):
    name: str
    reason: str
    fault: Literal["file", "setup", "judge"] = "file"  # setup: a toolchain or an option is missing


Outcome = Recorded | NotJudged


class _Task(Struct, frozen=True):
    solution: Solution
    replaces: Submission | None = None


class Desk:
    """Where solutions to one problem are handed in. Nothing is reported before it is recorded."""

    def __init__(
        self, judge: Judge, history: History, location: str, stated: Problem, settings: Settings
    ) -> None:
        """`stated` is the judge's problem before the settings changed its limits."""
        if not judge.problem.cases:
            raise no_cases(judge.problem)
        self._judge, self._history, self._location = judge, history, location
        self.cases = len(judge.problem.cases)
        self._terms = Terms(
            cases_hash(judge.problem), rules_hash(stated), " ".join(settings.overrides)
        )

    def submit(self, solution: Solution, on_result: OnResult | None) -> tuple[Grade, Recorded]:
        graded = self._grade(solution, on_result)
        return graded, self._record(graded, None)

    def submit_all(self, hand_ins: Iterable[HandIn], *, again: bool) -> Iterator[Outcome]:
        """In the order given. Unless `again`, a folder's files that were judged are not redone."""
        return self._work_through(self._task_for(hand_in, again) for hand_in in hand_ins)

    def is_stale(self, past: Submission) -> bool:
        basis = past.cases_hash, past.rules_hash
        changed = basis != (self._terms.cases_hash, self._terms.rules_hash)
        overridden_anew = self._terms.options not in ("", past.options)
        return changed or overridden_anew or past.verdict is Verdict.JE

    def rejudge(self, submissions: Iterable[Submission]) -> Iterator[Outcome]:
        return self._work_through(map(self._task_for_past, submissions))

    def _task_for(self, hand_in: HandIn, again: bool) -> _Task | Outcome:
        try:
            solution = hand_in.read()
        except BadInput as error:
            return NotJudged(hand_in.name, error.message)
        except OSError as error:
            return NotJudged(hand_in.name, f"cannot be read: {error.strerror}")
        if again or hand_in.solution:
            return _Task(solution)
        earlier = self._history.finished(self._location, solution, self._terms)
        return Recorded(earlier, earlier=True) if earlier else _Task(solution)

    def _task_for_past(self, past: Submission) -> _Task | Outcome:
        # A history may have come with a cloned repository, so it never chooses a command.
        if past.options and not self._terms.options:
            reason = f"@{past.id} was judged with {past.options}. Give that again."
            return NotJudged(past.name, reason, "setup")
        return _Task(self._history.source(past), past)

    def _work_through(self, tasks: Iterable[_Task | Outcome]) -> Iterator[Outcome]:
        """Several solutions share the runner, so that no core idles between two of them.

        Each is recorded when it ends, even behind a slow one. Only this thread records: after
        Ctrl-C the others see their runs killed, and what they conclude must not be kept.
        """
        width = self._judge.runner.jobs
        lanes = ThreadPoolExecutor(width)
        running: dict[Future[Grade], tuple[int, _Task]] = {}
        ready: dict[int, Outcome] = {}
        waiting, turn = enumerate(tasks), 0
        try:
            while True:
                # One more than can run, which starts while we wait for the disk.
                upcoming = next(waiting, None) if len(running) <= width else None
                if upcoming:
                    place, task = upcoming
                    if isinstance(task, _Task):
                        running[lanes.submit(self._grade, task.solution, None)] = place, task
                    else:
                        ready[place] = task
                elif running:
                    for future in wait(running, return_when=FIRST_COMPLETED).done:
                        place, task = running.pop(future)
                        ready[place] = self._outcome(future, task)
                else:
                    return
                while turn in ready:
                    yield ready.pop(turn)
                    turn += 1
        finally:
            lanes.shutdown(wait=False, cancel_futures=True)

    def _outcome(self, future: Future[Grade], task: _Task) -> Outcome:
        try:
            graded = future.result()
        except MissingToolchain as error:
            return NotJudged(task.solution.name, error.message, "setup")
        except Exception as error:  # whatever one file sets off, the others still get their grades
            return NotJudged(task.solution.name, f"judge failed on it: {error}", "judge")
        return self._record(graded, task.replaces)

    def _grade(self, solution: Solution, on_result: OnResult | None) -> Grade:
        return grade(self._judge.enter(solution), self._judge.problem, on_result)

    def _record(self, graded: Grade, replaces: Submission | None) -> Recorded:
        problem, old = self._judge.problem, replaces.id if replaces else None
        submission = self._history.add(problem, self._location, self._terms, graded, old)
        return Recorded(submission, replaces=replaces)
