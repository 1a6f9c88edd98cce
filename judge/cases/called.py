"""Inputs from a problem's doctests: new calls like those that they make on literals."""

import json
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, NoReturn

from judge.cases.described import DescribedInputs
from judge.cases.source import ANY_VALUES, SMALL_VALUES, Round, StructuredSource
from judge.inputs.calls import shrinking
from judge.inputs.calls.call import scalars_in
from judge.inputs.calls.drawing import Drawing
from judge.inputs.calls.known import KnownCall, first_calls, only_call, secrets_of, shape_of
from judge.inputs.calls.shape import Shape
from judge.inputs.clues import NO_CONSTANTS, Constants, Parent
from judge.inputs.generate.trials import thinned
from judge.inputs.named import Part
from judge.inputs.shrink.best import Best, FirstFailing, words_and_bytes
from judge.model.doctests import Calls, Function
from judge.model.errors import BadInput
from judge.model.wording import Wording, message

_SIZES = (0, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 5, 6, 7, 8, 10, 12, 16, 24)
_EACH_SIZE = 16  # rounds, of all the functions together
_BOLD_EVERY = 4  # rounds. A failure on such an input is only a possible one
_STEPS = shrinking.with_fewer_items, shrinking.with_equal_ones_simpler, shrinking.with_one_simpler
_MOST_IN_A_ROW = 50  # successes of one step


class CalledInputs(StructuredSource):
    """It never gives a hidden case's call, since a student may be shown what it gives."""

    def __init__(self, slug: str, calls: Calls) -> None:
        self._slug, self._calls = slug, calls
        self._secrets = secrets_of(calls) if calls.keeps_secrets else set()

    def sweep(self, seed: str, most: int, constants: Constants = NO_CONSTANTS) -> list[Round]:
        rounds = [
            round
            for function in self._calls.functions
            for round in self._rounds(function, f"{seed} {function.name}", most, constants)
        ]
        return thinned(sorted(rounds, key=lambda one: one.size), most)

    def edits(
        self, parents: Sequence[Parent], each: int, seed: str, constants: Constants
    ) -> list[bytes]:
        inputs = []
        for index, parent in enumerate(parents):
            for call in first_calls(self._calls, parent.data)[:1]:
                for number in range(each):
                    drawing = Drawing(
                        f"{seed} {index} {number}", 3, constants, self._secrets, is_bold=False
                    )
                    compared = [(one.left, one.right) for one in parent.comparisons]
                    drawing.remember([call.arguments, compared])
                    edited = drawing.edited(call.shape, call.arguments)
                    inputs.append(self._input(KnownCall(call.function, edited), like=call))
        return list(filter(None, inputs))

    def parts(self, inputs: Sequence[bytes]) -> list[list[Part] | None]:
        """With several functions, no fact about one's arguments can tell all the failures."""
        calls = (only_call(self._calls, one) for one in inputs)
        has_one = len(self._calls.functions) == 1
        return [list(_parts(one)) if one and has_one else None for one in calls]

    def shrink(self, data: bytes, first_failing: FirstFailing) -> bytes:
        if not (call := only_call(self._calls, data)):
            alone = (one.input for one in first_calls(self._calls, data) if not one.misfit())
            data = first_failing(alone) or data
            if not (call := only_call(self._calls, data)):
                return data
        best = Best(call.input, first_failing)
        for _ in best.rounds(words_and_bytes):
            for step in _STEPS:
                for _ in range(_MOST_IN_A_ROW):
                    if best.take_first(self._simpler(best.data, step)) is None:
                        break
        return best.data

    def scaling(self) -> NoReturn:
        raise BadInput.saying(
            "the cases of {slug} are doctests, whose inputs cannot be grown. Write it with "
            "`function:` and `input:` for that.",
            slug=self._slug,
        )

    def why_no_input(self) -> Wording:
        return message("no new call keeps the properties that all the examples share")

    def _rounds(
        self, function: Function, seed: str, most: int, constants: Constants
    ) -> list[Round]:
        if function.format:
            described = DescribedInputs(self._slug, function.format).sweep(seed, most, constants)
            return [
                Round(partial(self._typed, function, one, f"{seed} {index}"), one.family, one.size)
                for index, one in enumerate(described)
            ]
        each = max(_BOLD_EVERY, _EACH_SIZE // len(self._calls.functions))
        rounds = []
        for index, size in enumerate(size for size in _SIZES for _ in range(each)):
            is_bold = index % _BOLD_EVERY == _BOLD_EVERY - 1
            drawing = partial(
                Drawing, f"{seed} {index}", size, constants, self._secrets, is_bold=is_bold
            )
            family = ANY_VALUES if is_bold else SMALL_VALUES
            rounds.append(Round(partial(self._drawn, function, drawing), family, size))
        return rounds

    def _simpler(
        self, input: bytes, step: Callable[[Shape, Any], Iterator[Any]]
    ) -> Iterator[bytes | None]:
        call = only_call(self._calls, input)
        for arguments in step(call.shape, call.arguments) if call else ():
            assert call
            yield self._input(KnownCall(call.function, arguments), like=call)

    def _input(self, call: KnownCall, like: KnownCall | None = None) -> bytes | None:
        """What is made from a certain call must be certain too."""
        if str(call) in call.function.hidden or call.misfit():
            return None
        secrets = self._secrets.intersection(scalars_in(call.arguments))
        if secrets.difference(scalars_in(like.arguments) if like else ()):
            return None
        return None if like and call.doubts() and not like.doubts() else call.input

    def _drawn(self, function: Function, drawing: Callable[[], Drawing]) -> bytes | None:
        return self._input(KnownCall(function, drawing().value(shape_of(function))))

    def _typed(self, function: Function, described: Round, seed: str) -> bytes | None:
        if not (lines := described.make()):
            return None
        drawing = Drawing(seed, 0, NO_CONSTANTS, self._secrets, is_bold=False)
        values = [*map(json.loads, lines.splitlines())]
        call = KnownCall(function, drawing.typed(shape_of(function), values))
        return self._input(call, like=call)  # its literals come from no case


def _parts(call: KnownCall) -> Iterator[Part]:
    """Gives the same parts for every call, so it leaves out a place that has several types."""
    for shape, value in call.shape.parts(call.arguments):
        if _is_simple(shape):
            yield Part(shape.name, "single", [value])
        elif shape.types <= {list, tuple} and (item := shape.item):
            yield Part(f"len({shape.name})", "single", [len(value)])
            if _is_simple(item):
                yield Part(shape.name, "list", list(value))
            for at, field in enumerate(item.fields if item.types <= {list, tuple} else ()):
                if _is_simple(field):
                    yield Part(field.name, "list", [row[at] for row in value], shape.name)


def _is_simple(shape: Shape) -> bool:
    return shape.types in ({int}, {str})
