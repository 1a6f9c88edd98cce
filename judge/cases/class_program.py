"""One program in the search of a whole class.

A `Search` starts about twenty batches even when it is short. For hundreds of programs that is too
slow, so here a program learns from the shared inputs, and then has a few large rounds of its own.
"""

import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import compress

from judge.analysis.constants import constants_of
from judge.cases import work
from judge.cases.answer import Invalid, Refusal
from judge.cases.class_answers import ClassAnswerer
from judge.cases.corpus import Corpus
from judge.cases.doubts import doubts_about
from judge.cases.oracle import Oracle, is_failure
from judge.cases.screen import MOST_BYTES, Screen, Screened
from judge.cases.source import StructuredSource
from judge.cases.validity import allowed
from judge.inputs.clues import Constants
from judge.inputs.generate.trials import thinned
from judge.model.data import read_data
from judge.model.errors import JudgeFailure
from judge.model.problem import Case
from judge.model.result import Result
from judge.model.source import Solution
from judge.model.verdict import Verdict
from judge.model.wording import with_detail

SIZE = 16  # of the largest fresh input
_FIRST_BATCH = 32  # A program that never ends is slow even in a batch, and mostly fails here.
_MOST_SUSPECTS = 12  # of one batch
_UNBATCHED_S = 1.0  # for the shared inputs, of a program that runs only the ordinary way
_FRESH, _PARENTS, _EDITS_EACH = 32, 12, 8  # in one round
_ROUND = _FRESH + _PARENTS * _EDITS_EACH


class ClassProgram(Oracle):
    """One source, which several students may have handed in."""

    def __init__(
        self, answerer: ClassAnswerer, copies: Sequence[Solution], *, is_accepted: bool
    ) -> None:
        super().__init__(answerer.judge, copies[0], answerer.reference)
        self._answerer, self._is_accepted = answerer, is_accepted
        self.names = [one.name for one in copies]
        self.has_doubtful_failure = False
        self._failures: dict[bytes, Result | None] = {}

    def examine(self, input: bytes) -> Result | Refusal:
        """It judges doubtful inputs only until one fails, since they can expose nobody."""
        if self.has_doubtful_failure and doubts_about(self.judge.problem, input):
            return Invalid("")
        outcome = super().examine(input)
        if isinstance(outcome, Result) and is_failure(outcome) and not outcome.counts:
            self.has_doubtful_failure = True
        return outcome

    def certain_failure(self, input: bytes) -> Result | None:
        if input not in self._failures:
            if not isinstance(result := self.examine(input), Result):
                return None  # It is not kept, since the class may overrule the panel.
            # A checker may fail on one wrong program's output, and the others are still searched.
            if result.verdict is Verdict.JE and self._is_accepted:
                raise JudgeFailure(with_detail(result.message, result.detail))
            self._failures[input] = result if is_failure(result) and result.counts else None
        return self._failures[input]

    def first_certain(self, inputs: Iterable[bytes]) -> Result | None:
        return next(filter(None, map(self.certain_failure, inputs)), None)

    def suspects(self, cases: Sequence[Case]) -> list[bytes]:
        """Leaves out the inputs that pass in a batch."""
        inputs = [read_data(case.input) for case in cases]
        if not (screen := self._quick_screen):
            return inputs
        outcomes = zip(inputs, screen.screen_answered(cases), strict=True)
        return [input for input, one in outcomes if one.outcome != "passed"]

    def search(
        self, shared: Sequence[Case], source: StructuredSource | None, seed: str, runs: int
    ) -> Result | None:
        """Tries the shared cases, and then about `runs` inputs of its own."""
        if screen := self._quick_screen:
            return self.first_certain(self._screened(screen, shared, source, seed, runs))
        most = max(1, int(_UNBATCHED_S / work.run_s(self.built)))
        return self.first_certain(
            read_data(one.input) for one in shared[:: 1 + len(shared) // most]
        )

    @property
    def _quick_screen(self) -> Screen | None:
        return self.screen if self.screen and self.screen.runs_solution_quickly else None

    def _screened(
        self,
        screen: Screen,
        shared: Sequence[Case],
        source: StructuredSource | None,
        seed: str,
        runs: int,
    ) -> Iterator[bytes]:
        """Yields the suspects of one batch after another."""
        corpus, seen = Corpus(self.judge.problem), set[bytes]()

        def suspects(inputs: Sequence[bytes], outcomes: Sequence[Screened]) -> list[bytes]:
            seen.update(inputs)
            found = []
            for input, one in zip(inputs, outcomes, strict=True):
                if one.outcome == "passed":
                    corpus.add(input, one.observations)
                elif one.observations[-1].ending == "returned":  # the reference has an answer
                    found.append(input)
            # They are spread out, since the smallest may all be refused for one reason.
            certain = [one for one in found if not doubts_about(self.judge.problem, one)]
            return [*certain[:: 1 + len(certain) // _MOST_SUSPECTS], *found[:1]]

        for cases in shared[:_FIRST_BATCH], shared[_FIRST_BATCH:]:
            inputs = [read_data(case.input) for case in cases]
            yield from suspects(inputs, screen.screen_answered(cases))
        if not (source and screen.is_quick):
            return
        constants = constants_of(one.solution for one in self.programs)
        for start in range(0, runs, _ROUND):
            made = _new_inputs(source, corpus, constants, f"{seed} {start}")
            new = sorted({one for one in made if len(one) <= MOST_BYTES} - seen, key=by_size)
            inputs = list(compress(new, allowed(self.judge, new)))
            yield from suspects(inputs, screen.screen(inputs))


def by_size(input: bytes) -> tuple[int, bytes]:
    return len(input), input


def _new_inputs(
    source: StructuredSource, corpus: Corpus, constants: Constants, seed: str
) -> list[bytes]:
    small = [one for one in source.sweep(seed, sys.maxsize, constants) if one.size <= SIZE]
    fresh = (one.make() for one in thinned(small, _FRESH))
    edited = source.edits(corpus.parents(_PARENTS, seed), _EDITS_EACH, seed, constants)
    return [*filter(None, fresh), *edited]
