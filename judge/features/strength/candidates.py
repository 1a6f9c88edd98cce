"""New inputs with the reference's answers, made once and shared by every search."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from judge.analysis.constants import constants_of
from judge.cases.answer import Answerer
from judge.cases.find import structured_source, with_generators
from judge.cases.oracle import Oracle
from judge.cases.search import Budget, Search
from judge.cases.streams import SMALL_SIZE
from judge.cases.worst_case import scaling_of
from judge.inputs.clues import Parent
from judge.inputs.generate.trials import thinned
from judge.judging.programs import Judge
from judge.model.data import data_size, read_data
from judge.model.limits import MB
from judge.model.problem import Case
from judge.model.source import Solution
from judge.model.verdict import Verdict

_NAME = "new-input"
_SEED = 1
_DRAWN, _DRAWN_SIZE = 250, 1024  # how many, and up to what size
_LARGEST = 24
_NEARBY = 120
_EDITED_BYTES = 20_000  # a longer input takes longer to edit than to judge
_KIND_BYTES = 6 * MB  # of inputs and answers, for each way of making them


class Candidates:
    def __init__(self, judge: Judge, reference: Solution) -> None:
        self.judge, self.reference = judge, reference
        self.source = structured_source(judge)
        self.cases: list[Case] = []
        self._answerer = Answerer(judge, reference)
        self._constants = constants_of([reference])
        self._seen = {read_data(case.input) for case in judge.suite.cases if is_short(case)}

    def draw(self) -> None:
        self._add(self._random())
        self._add(self._largest())
        self._add(self._every_size())
        self._add(self._at_constants())
        self.add_near(self.judge.suite.cases, _NEARBY)

    def add_near(self, cases: Sequence[Case], most: int) -> None:
        cases = thinned(list(filter(is_short, cases)), most)
        if cases:
            parents, seed = [Parent(read_data(one.input)) for one in cases], str(len(self.cases))
            inputs = self.edits(parents, most // len(cases), seed)
            self._add(self.judge.runner.map(self.answered, inputs))

    def edits(self, parents: Sequence[Parent], each: int, seed: str) -> list[bytes]:
        return self.source.edits(parents, each, seed, self._constants) if self.source else []

    def add(self, case: Case) -> bool:
        input = read_data(case.input)
        if is_new := input not in self._seen:
            self._seen.add(input)
            self.cases.append(case)
        return is_new

    def answered(self, input: bytes | None) -> Case | None:
        case = None if input is None else self._answerer.answer(Case(_NAME, input))
        return case if isinstance(case, Case) else None

    def _add(self, cases: Iterable[Case | None]) -> None:
        spent = 0
        for case in filter(None, cases):
            if self.add(case) and (spent := spent + case_bytes(case)) > _KIND_BYTES:
                return

    def _random(self) -> Iterator[Case]:
        answering = None if self.judge.problem.interactive else self.reference
        oracle = Oracle(self.judge, self.reference, answering, batches=False)
        search = Search(
            oracle,
            with_generators(self.judge, self.source),
            _SEED,
            Budget(_DRAWN, size=_DRAWN_SIZE),
        )
        for result in search.results():
            if result.verdict is Verdict.AC:
                yield replace(result.case, name=_NAME)

    def _every_size(self) -> Iterable[Case | None]:
        """Makes every size if the input is mainly one small number, as random inputs miss some."""
        inputs = scaling_of(self.judge)
        if not inputs or any(size.kind != "number" for size in inputs.sizes):
            return ()
        main, typical = inputs.sizes[0], inputs.shapes()[0]
        values = range(main.least, main.most + 1) if main.most - main.least < _DRAWN else ()
        made = inputs.make([(typical, {main.name: value}) for value in values])
        new = [one.input for one in made if one and one.input not in self._seen]
        return self.judge.runner.map(self.answered, new)

    def _at_constants(self) -> Iterator[Case | None]:
        """Makes the large inputs whose size is a constant of the reference, or next to one."""
        constants = self._constants
        sizes = {one + step for one in constants.numbers for step in (-1, 0, 1)}
        rounds = self.source.sweep("constants", 10 * _DRAWN, constants) if self.source else []
        wanted = {one.size: one for one in rounds if one.size in sizes and one.size > SMALL_SIZE}
        return (self.answered(one.make()) for one in wanted.values())

    def _largest(self) -> Iterator[Case | None]:
        """Makes the largest inputs one by one, since the first few may use up all the bytes."""
        rounds = self.source.sweep("largest", 10 * _DRAWN) if self.source else []
        size = max((round.size for round in rounds), default=0)
        largest = [round for round in rounds if round.size == size][-_LARGEST:]
        return (self.answered(round.make()) for round in reversed(largest))


def case_bytes(case: Case) -> int:
    return data_size(case.input) + data_size(case.answer)


def is_short(case: Case) -> bool:
    return data_size(case.input) <= _EDITED_BYTES
