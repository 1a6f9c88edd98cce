"""Makes a problem's examples and cases while its page is being read."""

import logging
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from functools import lru_cache

from judge.cases.accepted import with_trusted_reference
from judge.cases.examples import examples, ready_examples
from judge.cases.suite import with_suite
from judge.features.service.library import Library
from judge.judging.programs import Judge
from judge.model.errors import BadInput, JudgeFailure
from judge.model.problem import Case, Problem

_KEPT_PROBLEMS = 128
_LOOK_S = 0.2

_log = logging.getLogger(__name__)


class _Progress:
    """How far one version of a problem has come."""

    def __init__(self) -> None:
        self.problem: Problem | None = None
        self.examples: tuple[Case, ...] | None = None
        self.has_cases = False


class Background:
    """Runs one program at a time, and only for the page that asked last.

    It leaves the cases in the cache, where a submission finds them. While anything else is being
    judged, it makes only examples.
    """

    def __init__(self, library: Library, is_busy: Callable[[], bool]) -> None:
        self._library, self._is_busy = library, is_busy
        self._kept = lru_cache(_KEPT_PROBLEMS)(lambda location: _Progress())
        self._changed = threading.Condition()
        self._for_examples: _Progress | None = None
        self._for_cases: _Progress | None = None
        self._is_closed = False

    def start(self) -> None:
        threading.Thread(target=self._work, daemon=True).start()

    def close(self) -> None:
        with self._changed:
            self._is_closed = True
            self._changed.notify()

    def opened(self, location: str) -> None:
        progress = self._progress(location)
        with self._changed:
            self._for_cases = progress
            self._changed.notify()

    def examples(self, location: str) -> tuple[Case, ...] | None:
        """Returns None until they are made. A page that still wants them must ask again."""
        progress = self._progress(location)
        if progress.examples is None:
            progress.examples = ready_examples(self._judge(progress))
        if progress.examples is None:
            with self._changed:
                self._for_examples = progress
                self._changed.notify()
        return progress.examples

    def _progress(self, location: str) -> _Progress:
        problem, progress = self._library.problem(location), self._kept(location)
        if progress.problem is not problem:
            progress.problem, progress.examples, progress.has_cases = problem, None, False
        return progress

    def _judge(self, progress: _Progress) -> Judge:
        assert progress.problem
        return Judge(progress.problem, self._library.session().runner.one_at_a_time())

    def _work(self) -> None:
        while not self._is_closed:
            with self._changed:
                for_examples, self._for_examples = self._for_examples, None
                for_cases = self._for_cases
                has_nothing = not for_cases or for_cases.has_cases
                if not (for_examples or self._is_closed) and (has_nothing or self._is_busy()):
                    self._changed.wait(None if has_nothing else _LOOK_S)
                    continue
            if for_examples:
                self._make_examples(for_examples)
            elif for_cases:
                self._make_cases(for_cases)

    def _make_examples(self, progress: _Progress) -> None:
        if progress.examples is not None:
            return
        judge = self._judge(progress)
        made: tuple[Case, ...] = ()
        with suppress(CancelledError), self._quietly():
            made = examples(judge)
        if progress.problem is judge.problem:
            progress.examples = made

    def _make_cases(self, progress: _Progress) -> None:
        def give_way(*_: object) -> None:
            """What has been built is cached, so little is lost."""
            is_wanted = self._for_cases is progress and not (self._for_examples or self._is_closed)
            if self._is_busy() or not is_wanted:
                raise CancelledError

        judge = self._judge(progress)
        with suppress(CancelledError):
            with self._quietly():
                with_suite(with_trusted_reference(judge), give_way)
            progress.has_cases = progress.problem is judge.problem

    @contextmanager
    def _quietly(self) -> Iterator[None]:
        """A run or a submission meets the same fault, and reports it."""
        try:
            yield
        except (BadInput, JudgeFailure, OSError):
            pass
        except CancelledError:
            raise
        except Exception:
            if not self._is_closed:
                _log.exception("this is a bug in judge")
