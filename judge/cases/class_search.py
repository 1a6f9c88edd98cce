"""Finds which programs of a class fail on which small inputs.

1. Small inputs are made and answered once, and every program runs on them in batches.
2. A program that passes them all gets a short search, which its own branches guide.
3. A failure is shrunk, unless the program also fails on an input that was shrunk before.
4. Every program is tried on the shrunk inputs.

A batch only picks out suspects. Every failure here is the ordinary judge's.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import islice
from pathlib import PurePosixPath
from typing import TypeVar

from msgspec import Struct

from judge.cases import work
from judge.cases.answer import reference_of
from judge.cases.class_answers import ClassAnswerer, ClassOracle, may_agree
from judge.cases.find import structured_source, with_generators
from judge.cases.oracle import Oracle, is_failure
from judge.cases.screen import MOST_BYTES, NEW_CASE
from judge.cases.search import Budget, Search
from judge.cases.shrinking import Shrinking
from judge.judging.programs import Judge
from judge.model.data import data_size, read_data
from judge.model.errors import JudgeFailure
from judge.model.problem import Case
from judge.model.progress import OnProgress, no_progress
from judge.model.result import Result
from judge.model.source import Solution
from judge.model.verdict import Verdict
from judge.model.wording import Wording, message, with_detail

Item = TypeVar("Item")
Done = TypeVar("Done")

_SIZE = 16
_SHARED = Budget(runs=600, work_s=5, seconds=30, size=_SIZE)
_OWN = Budget(work_s=0.15, seconds=10, size=_SIZE)
_FIRST_BATCH = 32  # A program that never ends is slow even in a batch, and mostly fails here.
_MOST_SUSPECTS = 12  # of one batch
_UNBATCHED_S = 1.0  # for the shared inputs, of a program that runs only the ordinary way
_SHRINKING_S = 10
_PANEL = 10
_MOST_DISPUTED = 3


class SharedFailure(Struct, frozen=True):
    case: Case
    failures: dict[str, Result]  # by the name of each solution


def identical_groups(solutions: Iterable[Solution]) -> list[list[Solution]]:
    """Groups the solutions that differ only in the name of their first file."""
    groups = defaultdict(list)
    for one in solutions:
        others = frozenset(file for file in one.files.items() if file[0] != one.entry)
        kind = PurePosixPath(one.entry).suffix, one.language, one.standard
        groups[kind, one.files[one.entry], others].append(one)
    return list(groups.values())


class _Program:
    """One source, which several students may have handed in."""

    def __init__(self, oracle: Oracle, copies: Sequence[Solution], is_accepted: bool) -> None:
        self._is_accepted = is_accepted
        self.oracle, self.names = oracle, [one.name for one in copies]
        self.has_doubtful_failure = False
        self._failures: dict[bytes, Result | None] = {}

    def suspects(self, cases: Sequence[Case]) -> list[Case]:
        screen = self.oracle.screen
        return screen.suspect_cases(cases) if screen else list(cases)

    def failure_on(self, case: Case) -> Result | None:
        input = read_data(case.input)
        if input not in self._failures:
            if not isinstance(outcome := self.oracle.examine(input), Result):
                return None  # It is not kept, since the class may overrule the panel.
            self._failures[input] = self.certain(outcome)
        return self._failures[input]

    def first_failure(self, cases: Iterable[Case]) -> Result | None:
        return next(filter(None, map(self.failure_on, cases)), None)

    def certain(self, result: Result) -> Result | None:
        """Returns the result if it is a failure that counts."""
        # A checker may fail on one wrong program's output, and the others are still searched.
        if result.verdict is Verdict.JE and self._is_accepted:
            raise JudgeFailure(with_detail(result.message, result.detail))
        if not is_failure(result) or result.verdict is Verdict.CE:
            return None
        self.has_doubtful_failure |= not result.counts
        return result if result.counts else None


class ClassSearch:
    """Call `run`, and then ask for the failures. It never reads the problem's hidden cases."""

    def __init__(
        self,
        judge: Judge,
        solutions: Sequence[Solution],
        seed: int,
        on_progress: OnProgress = no_progress,
        *,
        are_accepted: bool = False,
    ) -> None:
        """With `are_accepted`, an input on which nearly all of them fail is disputed."""
        self._judge, self._solutions, self._seed = judge, solutions, seed
        self._on_progress, self._are_accepted = on_progress, are_accepted
        self._reference, self._source = reference_of(judge.problem), structured_source(judge)
        self._answerer = ClassAnswerer(judge, self._reference)
        self._programs: list[_Program] = []
        self._suspects: list[tuple[Case, list[_Program]]] = []  # the smallest input first
        self.shared_inputs = 0
        self.disputed: SharedFailure | None = None  # the smallest

    @property
    def doubtful(self) -> list[str]:
        """The solutions that failed on an input which the problem may not allow."""
        return [name for one in self._programs if one.has_doubtful_failure for name in one.names]

    def run(self, own_runs: int | None = None) -> None:
        groups = identical_groups(self._solutions)
        built = self._each(message("building"), self._program, groups)
        self._programs = programs = [one for one in built if one.oracle.built.compiles]
        if not programs:
            return
        if self._are_accepted:
            spread = programs[:: max(1, len(programs) // _PANEL)]
            self._answerer.panel = [one.oracle.built for one in spread[:_PANEL]]
        shared, budget = self._shared_cases(), Budget(own_runs, size=_SIZE) if own_runs else _OWN

        def first_failure(numbered: tuple[int, _Program]) -> Result | None:
            number, program = numbered
            return _failure_among(program, shared) or self._own_search(program, number, budget)

        found = self._each(message("searching"), first_failure, list(enumerate(programs, 1)))
        cases = self._shrunk(found)
        # The panel is only a sample. From here on, the whole class is counted.
        self._answerer.panel = ()
        disputed = sorted(self._answerer.disputed, key=_order)[:_MOST_DISPUTED]
        answered = (self._answerer.answer(Case(NEW_CASE, input)) for input in disputed)
        self._try_on_all([*cases, *(one for one in answered if isinstance(one, Case))])

    def by_smallest(self) -> list[SharedFailure]:
        """Lists each solution once, under the smallest input that it fails on."""
        left, groups = set(self._programs), []
        for case, suspects in self._suspects:
            if failing := self._failing(case, [one for one in suspects if one in left]):
                left.difference_update(failing)
                groups.append(_shared(case, failing))
        return sorted(groups, key=lambda one: -len(one.failures))

    def fewest(self) -> list[SharedFailure]:
        """Returns few inputs that expose all the failing solutions, each with all that it exposes.

        It is the greedy cover, without the inputs that later choices have made needless.
        """
        every = [_shared(case, self._failing(case, some)) for case, some in self._suspects]
        left = {name for one in every for name in one.failures}
        chosen: list[SharedFailure] = []
        while left:
            chosen.append(max(every, key=lambda one: len(left.intersection(one.failures))))
            left.difference_update(chosen[-1].failures)
        for one in chosen[::-1]:
            others = [other for other in chosen if other is not one]
            if all(any(name in other.failures for other in others) for name in one.failures):
                chosen = others
        return sorted(chosen, key=lambda one: -len(one.failures))

    def _program(self, copies: Sequence[Solution]) -> _Program:
        return _Program(ClassOracle(self._answerer, copies[0]), copies, self._are_accepted)

    def _shared_cases(self) -> list[Case]:
        """The reference's branches guide this search. A batch answers, for batches only."""
        self._on_progress(message("making inputs"))
        oracle = Oracle(self._judge, self._reference or self._programs[0].oracle.solution, None)
        search = Search(oracle, with_generators(self._judge, self._source), self._seed, _SHARED)
        made = (read_data(one.case.input) for one in search.results())
        inputs = sorted((one for one in made if len(one) <= MOST_BYTES), key=_order)
        screen = oracle.screen
        cases = screen.answered(inputs) if screen else [Case(NEW_CASE, one) for one in inputs]
        self.shared_inputs = len(cases)
        return cases

    def _own_search(self, program: _Program, number: int, budget: Budget) -> Result | None:
        """Each has another seed, so that the class as a whole tries many more inputs."""
        if not self._source:
            return None
        search = Search(program.oracle, [self._source], self._seed + number, budget)
        try:
            with closing(search.results()) as results:
                return next(filter(None, map(program.certain, results)), None)
        except JudgeFailure:
            if self._are_accepted:
                raise
            return None

    def _shrunk(self, found: Sequence[Result | None]) -> list[Case]:
        """`found` has each program's first failure."""
        cases: list[Case] = []
        failed = [(one, its) for one, its in zip(self._programs, found, strict=True) if its]
        failed.sort(key=lambda pair: data_size(pair[1].case.input))
        for done, (program, failure) in enumerate(failed):
            self._on_progress(message("shrinking"), done, len(failed))
            if program.first_failure(program.suspects(cases)):
                continue
            shrinking = Shrinking(program.oracle, self._source, no_progress, _SHRINKING_S)
            shrinking.start(failure)
            if shrinking.is_marginal():  # it may come from a busy machine
                continue
            with shrinking:
                shrinking.run()
            finding = shrinking.finding()
            if finding.interrupted:
                raise KeyboardInterrupt
            cases.append((finding.failure or failure).case)
        return cases

    def _try_on_all(self, cases: Iterable[Case]) -> None:
        by_input = {read_data(case.input): case for case in cases}
        cases = [by_input[input] for input in sorted(by_input, key=_order)]
        doing = message("trying the inputs on every program")
        suspected = self._each(doing, lambda one: one.suspects(cases), self._programs)
        for case in cases:
            pairs = zip(self._programs, suspected, strict=True)
            suspects = [program for program, some in pairs if case in some]
            if self._is_disputed(case, suspects):
                self.disputed = self.disputed or _shared(case, self._failing(case, suspects))
            else:
                self._suspects.append((case, suspects))

    def _is_disputed(self, case: Case, suspects: Sequence[_Program]) -> bool:
        """Copies of one program count once, since they are one opinion."""
        fewest = len(self._programs) - may_agree(len(self._programs))
        is_possible = self._are_accepted and len(suspects) >= fewest
        return is_possible and len(self._failing(case, suspects)) >= fewest

    def _failing(self, case: Case, suspects: Sequence[_Program]) -> dict[_Program, Result]:
        doing = message("trying the inputs on every program")
        failures = self._each(doing, lambda one: one.failure_on(case), suspects)
        return {one: failure for one, failure in zip(suspects, failures, strict=True) if failure}

    def _each(
        self, doing: Wording, do: Callable[[Item], Done], items: Sequence[Item]
    ) -> list[Done]:
        """It has threads of its own, since a search uses the runner's `map`."""
        executor, done = ThreadPoolExecutor(self._judge.runner.jobs + 1), list[Done]()
        try:
            for outcome in executor.map(do, items):
                done.append(outcome)
                self._on_progress(doing, len(done), len(items))
        finally:
            executor.shutdown(wait=False, cancel_futures=True)
        return done


def _failure_among(program: _Program, cases: Sequence[Case]) -> Result | None:
    screen = program.oracle.screen
    if not (screen and screen.is_quick):
        most = max(1, int(_UNBATCHED_S / work.run_s(program.oracle.built)))
        return program.first_failure(cases[:: 1 + len(cases) // most])
    return program.first_failure(_batched_suspects(program, cases))


def _batched_suspects(program: _Program, cases: Sequence[Case]) -> Iterator[Case]:
    for batch in cases[:_FIRST_BATCH], cases[_FIRST_BATCH:]:
        suspects = program.suspects(batch)
        # They are spread out, since the smallest may all be refused for one reason.
        yield from islice(suspects, 0, None, 1 + len(suspects) // _MOST_SUSPECTS)


def _shared(case: Case, failing: dict[_Program, Result]) -> SharedFailure:
    failures = {name: failure for one, failure in failing.items() for name in one.names}
    return SharedFailure(case, failures)


def _order(input: bytes) -> tuple[int, bytes]:
    return len(input), input
