"""Chooses the inputs from which a reader can best learn what a problem asks."""

import math
import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial

from judge.cases.answer import Answerer, confirmed_case, failure_of
from judge.cases.find import structured_source
from judge.cases.generators import GeneratorInputs
from judge.cases.source import InputSource, Round
from judge.cases.validated import ValidatorInputs
from judge.judging.programs import Judge
from judge.model.data import data_size, read_data
from judge.model.problem import Case, DroppedCase
from judge.model.progress import OnProgress
from judge.model.source import Solution
from judge.model.suite import Suite
from judge.model.wording import message

_EXAMPLES = 3
_GENERATED, _DRAWN = 30, 300  # inputs to choose from
_ANSWERED = 15  # of those, from each source
_LARGEST_SIZE = 8
_MOST_BYTES = 10_000  # of an input or an answer. A problem's smallest input may be a large grid.
_BEST_BYTES = 24  # such as a count and eight small numbers
_EASY = 1.0  # the effort of an example for which no better one is looked for
_LONG_ANSWER_BYTES = 150
_DRAWN_EFFORT = 0.3  # is added, since a validator may allow what the statement does not


def chosen_examples(judge: Judge, on_progress: OnProgress) -> Suite:
    """Prefers a generator's inputs, since its author knew the statement. They have no names yet."""
    step = partial(on_progress, message("making examples"))
    step()
    problem = judge.problem
    builds: list[Callable[[], object]] = [partial(_trusted, judge)]
    builds += [partial(judge.tool, one) for one in problem.validators]
    reference, *_ = judge.runner.map(lambda build: build(), builds)
    if not isinstance(reference, Solution):
        return Suite(())
    answerer = Answerer(judge, reference)
    generators = GeneratorInputs(judge.changed(generators=problem.generators[:1]))
    drawing = structured_source(judge)
    outcomes: list[Case | DroppedCase | None] = []
    cases: list[Case] = []
    for source in filter(None, [generators, drawing]):
        step()
        inputs = {one for one in judge.runner.map(_made, _small_rounds(source)) if one is not None}
        best = sorted(inputs - {one.input for one in cases}, key=lambda one: (_effort(one), one))
        trials = (
            Case("", one, sample=True, small=True, drawn=source is drawing)
            for one in best[:_ANSWERED]
        )
        outcomes += judge.runner.map(partial(confirmed_case, answerer), trials)
        cases = _most_telling(one for one in outcomes if isinstance(one, Case))
        if len({one.answer for one in cases if _case_effort(one) <= _EASY}) == _EXAMPLES:
            break
    # What a busy machine made is not cached, unless it is enough.
    faults = [one for one in outcomes if isinstance(one, DroppedCase) and one.is_temporary]
    if isinstance(drawing, ValidatorInputs) and drawing.has_timed_out:
        faults.append(DroppedCase("", "", is_temporary=True))
    shortest_first = sorted(cases, key=lambda one: data_size(one.input))
    return Suite(tuple(shortest_first), () if cases[1:] else tuple(faults))


def _trusted(judge: Judge) -> Solution | None:
    """Returns the first reference that builds and gives the short answers that are stored."""
    problem = judge.problem
    known = [one for one in problem.cases if data_size(one.input) <= _MOST_BYTES]
    references = problem.case_sources.references if problem.case_sources else ()
    for reference in references or filter(None, [problem.reference]):
        built = judge.build(reference)
        if built.compiles and not any(failure_of(built, one) for one in known):
            return reference
    return None


def _small_rounds(source: InputSource) -> Sequence[Round]:
    if isinstance(source, GeneratorInputs):
        return source.sweep("examples", _GENERATED)[:_GENERATED]
    rounds = source.sweep("examples", 10 * _DRAWN)
    return [one for one in rounds if one.size <= _LARGEST_SIZE][:_DRAWN]


def _made(round: Round) -> bytes | None:
    input = round.make()
    return input if input is not None and len(input) <= _MOST_BYTES else None


def _effort(input: bytes) -> float:
    """Is least for a short input that is not trivial, with small values that differ."""
    words = input.split() or [b""]
    numbers = [word for word in words if re.fullmatch(rb"-?[\d.]+", word)]
    # A lone number is as good at two digits as a list is at its best length.
    best = 3 if len(numbers) == len(words) <= 2 else _BEST_BYTES
    length = abs(math.log((len(input) + 1) / (best + 1)))
    digits = sum(max(len(one.lstrip(b"-")) - 2, 0) for one in numbers) / len(words)
    sameness = 1 - len(set(words)) / len(words)
    return length + digits / 2 + sameness


def _most_telling(cases: Iterable[Case]) -> list[Case]:
    """Takes different answers first, so that an example of each outcome is likely among them."""
    usable = (one for one in cases if not one.is_advisory and data_size(one.answer) <= _MOST_BYTES)
    ranked = sorted(usable, key=_case_effort)
    first_with = {one.answer: one for one in reversed(ranked)}
    return sorted(ranked, key=lambda one: first_with[one.answer] is not one)[:_EXAMPLES]


def _case_effort(case: Case) -> float:
    answer = read_data(case.answer).strip()
    of_answer = len(answer) / _LONG_ANSWER_BYTES if answer else 1
    return _effort(read_data(case.input)) + of_answer + _DRAWN_EFFORT * case.drawn
