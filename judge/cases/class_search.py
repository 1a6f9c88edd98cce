"""Finds which programs of a class fail on which small inputs.

1. Small inputs are made and answered once, and every program runs on them in batches.
2. A program that passes them all gets new inputs, by its own constants and branches.
3. A failure is shrunk, unless the program also fails on an input that was shrunk before.
4. Every program is tried on the shrunk inputs.

A batch only picks out suspects. Every failure here is the ordinary judge's.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import PurePosixPath

from msgspec import Struct

from judge.cases.answer import reference_of
from judge.cases.class_answers import ClassAnswerer, may_agree
from judge.cases.class_program import SIZE, ClassProgram, by_size
from judge.cases.class_threads import Threads
from judge.cases.find import structured_source, with_generators
from judge.cases.oracle import Oracle
from judge.cases.screen import MOST_BYTES, NEW_CASE
from judge.cases.search import Budget, Search
from judge.cases.shrinking import Shrinking
from judge.judging.programs import Judge
from judge.model.data import data_size, read_data
from judge.model.problem import Case
from judge.model.progress import OnProgress, no_progress
from judge.model.result import Result
from judge.model.source import Solution
from judge.model.wording import message

_SHARED = Budget(runs=600, work_s=5, seconds=30, size=SIZE)
# The inputs that are made for one program alone. In a small class, each gets more.
_FEWEST_OWN, _MOST_OWN, _ALL_OWN = 256, 1024, 25_000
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
        self._threads = Threads(judge.runner.jobs, on_progress)
        self._programs: list[ClassProgram] = []
        self._suspects: list[tuple[Case, list[ClassProgram]]] = []  # the smallest input first
        self.shared_inputs = 0
        self.disputed: SharedFailure | None = None  # the smallest

    @property
    def doubtful(self) -> list[str]:
        """The solutions that failed on an input which the problem may not allow."""
        failing = (one for one in self._programs if one.has_doubtful_failure)
        return [name for one in failing for name in one.names]

    def run(self, own_runs: int | None = None) -> None:
        groups = identical_groups(self._solutions)
        build = partial(ClassProgram, self._answerer, is_accepted=self._are_accepted)
        built = self._threads.map(message("building"), build, groups)
        self._programs = programs = [one for one in built if one.built.compiles]
        if not programs:
            return
        if self._are_accepted:
            spread = programs[:: max(1, len(programs) // _PANEL)]
            self._answerer.panel = [one.built for one in spread[:_PANEL]]
        shared = self._shared_cases()
        runs = own_runs or min(_MOST_OWN, max(_FEWEST_OWN, _ALL_OWN // len(programs)))

        def first_failure(numbered: tuple[int, ClassProgram]) -> Result | None:
            # Each has another seed, so that the class as a whole tries many more inputs.
            number, program = numbered
            return program.search(shared, self._source, f"{self._seed} {number}", runs)

        found = self._threads.map(message("searching"), first_failure, list(enumerate(programs)))
        cases = self._shrunk(found)
        # The panel is only a sample. From here on, the whole class is counted.
        self._answerer.panel = ()
        disputed = sorted(self._answerer.disputed, key=lambda case: by_size(read_data(case.input)))
        self._try_on_all([*cases, *disputed[:_MOST_DISPUTED]])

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

    def _shared_cases(self) -> list[Case]:
        """The reference's branches guide this search. A batch answers, for batches only."""
        self._on_progress(message("making inputs"))
        guide = self._judge.build_own(self._reference or self._programs[0].solution)
        oracle = Oracle(guide.judge, guide.solution, None)
        search = Search(oracle, with_generators(self._judge, self._source), self._seed, _SHARED)
        made = (read_data(one.case.input) for one in search.results())
        inputs = sorted((one for one in made if len(one) <= MOST_BYTES), key=by_size)
        screen = oracle.screen
        cases = screen.answered(inputs) if screen else [Case(NEW_CASE, one) for one in inputs]
        self.shared_inputs = len(cases)
        return cases

    def _shrunk(self, found: Sequence[Result | None]) -> list[Case]:
        """`found` has each program's first failure."""
        cases: list[Case] = []
        failed = [(one, its) for one, its in zip(self._programs, found, strict=True) if its]
        failed.sort(key=lambda pair: data_size(pair[1].case.input))
        for done, (program, failure) in enumerate(failed):
            self._on_progress(message("shrinking"), done, len(failed))
            if program.first_certain(program.suspects(cases)):
                continue
            shrinking = Shrinking(program, self._source, no_progress, _SHRINKING_S)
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
        cases = [by_input[input] for input in sorted(by_input, key=by_size)]
        doing = message("trying the inputs on every program")
        suspected = self._threads.map(doing, lambda one: one.suspects(cases), self._programs)
        for case in cases:
            input, pairs = read_data(case.input), zip(self._programs, suspected, strict=True)
            suspects = [program for program, some in pairs if input in some]
            if self._is_disputed(case, suspects):
                self.disputed = self.disputed or _shared(case, self._failing(case, suspects))
            else:
                self._suspects.append((case, suspects))

    def _is_disputed(self, case: Case, suspects: Sequence[ClassProgram]) -> bool:
        """Copies of one program count once, since they are one opinion."""
        fewest = len(self._programs) - may_agree(len(self._programs))
        is_possible = self._are_accepted and len(suspects) >= fewest
        return is_possible and len(self._failing(case, suspects)) >= fewest

    def _failing(self, case: Case, suspects: Sequence[ClassProgram]) -> dict[ClassProgram, Result]:
        doing = message("trying the inputs on every program")
        failures = self._threads.map(
            doing, lambda one: one.certain_failure(read_data(case.input)), suspects
        )
        return {one: failure for one, failure in zip(suspects, failures, strict=True) if failure}


def _shared(case: Case, failing: dict[ClassProgram, Result]) -> SharedFailure:
    failures = {name: failure for one, failure in failing.items() for name in one.names}
    return SharedFailure(case, failures)
