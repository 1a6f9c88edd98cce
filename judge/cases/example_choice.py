"""Chooses the inputs from which a reader can best learn what a problem asks."""

import math
import re
from collections.abc import Callable, Sequence
from functools import partial
from itertools import islice

from msgspec.structs import replace

from judge.cases.answer import Answerer, confirmed_case, failure_of
from judge.cases.find import structured_source
from judge.cases.generators import GeneratorInputs
from judge.cases.source import InputSource, Round
from judge.cases.validated import ValidatorInputs
from judge.judging.programs import Judge
from judge.model.data import data_size, read_data
from judge.model.errors import MissingToolchain
from judge.model.problem import Case, DroppedCase
from judge.model.progress import OnProgress
from judge.model.source import Solution
from judge.model.suite import Suite
from judge.model.wording import message

_EXAMPLES = 3
_REFERENCES = 2  # one answers, and one must agree
_GENERATED, _DRAWN = 30, 300  # inputs to choose from
_ANSWERED = 25  # of those, from each source
_LARGEST_SIZE = 8
_MOST_BYTES = 10_000  # of an input or an answer. A problem's smallest input may be a large grid.
_BEST_BYTES, _BYTES_A_NUMBER = 24, 3  # such as a count and seven small numbers
_LONG_ANSWER_BYTES = 150
_DRAWN_EFFORT = 0.3  # is added, since a validator may allow what the statement does not
_EASY = 1.0  # with three examples of this effort, no better ones are looked for


def chosen_examples(judge: Judge, on_progress: OnProgress) -> Suite:
    """Prefers a generator's inputs, since its author knew the statement. They have no names yet."""
    on_progress(message("making examples"))
    problem = judge.problem
    builds: list[Callable[[], object]] = [partial(_answerer, judge)]
    builds += [partial(judge.tool, one) for one in problem.validators]
    answerer, *_ = judge.runner.map(lambda build: build(), builds)
    if not isinstance(answerer, Answerer):
        return Suite(())
    answer = partial(confirmed_case, answerer)
    generators = GeneratorInputs(judge.changed(generators=problem.generators[:1]))
    drawing = structured_source(judge)
    seen: set[bytes] = set()
    outcomes: list[Case | DroppedCase | None] = []
    for source in filter(None, [generators, drawing]):
        inputs = set(filter(None, judge.runner.map(_made, _small_rounds(source)))) - seen
        seen |= inputs
        effort = _Effort(seen)
        best = sorted(sorted(inputs), key=effort.of_input)[:_ANSWERED]
        trials = (Case("", one, sample=True, small=True, drawn=source is drawing) for one in best)
        outcomes += judge.runner.map(answer, trials)
        cases = _most_telling([one for one in outcomes if isinstance(one, Case)], effort)
        if len({one.answer for one in cases if effort.of_case(one) <= _EASY}) == _EXAMPLES:
            break
    # What a busy machine made is not cached, unless it is enough.
    faults = [one for one in outcomes if isinstance(one, DroppedCase) and one.is_temporary]
    if isinstance(drawing, ValidatorInputs) and drawing.has_timed_out:
        faults.append(DroppedCase("", "", is_temporary=True))
    shortest_first = sorted(cases, key=lambda one: data_size(one.input))
    return Suite(tuple(shortest_first), () if cases[1:] else tuple(faults))


class _Effort:
    """Is least for a short example that is not trivial, with small values that differ."""

    def __init__(self, inputs: set[bytes]) -> None:
        # Where every input is one or two numbers, a longer one only has larger numbers.
        are_numbers = all(re.fullmatch(rb"[-\d.\s]*", one) for one in inputs)
        most = max((len(one.split()) for one in inputs), default=1)
        self._best = min(_BEST_BYTES, _BYTES_A_NUMBER * most) if are_numbers else _BEST_BYTES

    def of_input(self, input: bytes) -> float:
        words = input.split() or [b""]
        numbers = (word.lstrip(b"-") for word in words if re.fullmatch(rb"-?[\d.]+", word))
        digits = sum(max(len(one) - 2, 0) for one in numbers) / len(words)
        sameness = 1 - len(set(words)) / len(words)
        return abs(math.log((len(input) + 1) / (self._best + 1))) + digits / 2 + sameness

    def of_case(self, case: Case) -> float:
        answer = read_data(case.answer).split()
        is_dull = len(answer) != 1 and len(set(answer)) <= 1
        of_answer = data_size(case.answer) / _LONG_ANSWER_BYTES + is_dull
        return self.of_input(read_data(case.input)) + of_answer + _DRAWN_EFFORT * case.drawn


def _most_telling(cases: Sequence[Case], effort: _Effort) -> list[Case]:
    """Takes different answers first, so that an example of each outcome is likely among them."""
    usable = (one for one in cases if not one.is_advisory and data_size(one.answer) <= _MOST_BYTES)
    ranked = sorted(usable, key=effort.of_case)
    first_with = {one.answer: one for one in reversed(ranked)}
    return sorted(ranked, key=lambda one: first_with[one.answer] is not one)[:_EXAMPLES]


def _answerer(judge: Judge) -> Answerer | None:
    """Uses only references that build, and that give the short answers that are stored."""
    problem, sources = judge.problem, judge.problem.case_sources
    known = [one for one in problem.cases if data_size(one.input) <= _MOST_BYTES]

    def is_trusted(reference: Solution) -> bool:
        try:
            built = judge.build_own(reference)
        except MissingToolchain:
            if reference == problem.reference:
                raise
            return False
        return built.compiles and not any(failure_of(built, one) for one in known)

    assert problem.reference
    own = (sources and sources.references) or (problem.reference,)
    offered = problem.accepted if problem.has_saved_reference else own
    trusted = tuple(islice(filter(is_trusted, offered), _REFERENCES))
    sources = sources and replace(sources, references=trusted)
    return Answerer(judge.changed(case_sources=sources), trusted[0]) if trusted else None


def _small_rounds(source: InputSource) -> Sequence[Round]:
    if isinstance(source, GeneratorInputs):
        return source.sweep("examples", _GENERATED)[:_GENERATED]
    rounds = source.sweep("examples", 10 * _DRAWN)
    return [one for one in rounds if one.size <= _LARGEST_SIZE][:_DRAWN]


def _made(round: Round) -> bytes | None:
    input = round.make()
    return input if input and len(input) <= _MOST_BYTES else None
