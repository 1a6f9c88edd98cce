"""Reads an input as a call of one of a problem's functions, and says how far it is allowed."""

import json
from functools import lru_cache
from itertools import takewhile

from msgspec import Struct

from judge.inputs.calls.call import Call, items_of, read_call, scalars_in
from judge.inputs.calls.shape import Shape
from judge.inputs.parse.parser import InvalidInput, parse
from judge.model.data import Data
from judge.model.doctests import Calls, Function, statements_in, with_prompts
from judge.model.wording import Wording, message, wording_of


class KnownCall(Struct, frozen=True):
    function: Function
    arguments: tuple[object, ...]

    def __str__(self) -> str:
        return str(Call(self.function.name, self.arguments))

    @property
    def input(self) -> bytes:
        return with_prompts(str(self)).encode()

    @property
    def shape(self) -> Shape:
        return shape_of(self.function)

    def misfit(self) -> Wording | None:
        """Asks the described fields, or else the examples. It does not run `require:`."""
        if not (format := self.function.format):
            is_kept = self.shape.keeps(self.arguments)
            return None if is_kept else message("it lacks a property that all the examples share")
        try:
            lines = (json.dumps(one, default=_as_json) for one in self.arguments)
            parse(format, "\n".join(lines).encode())
        except (InvalidInput, TypeError) as error:
            return wording_of(error)
        return None

    def doubts(self) -> list[str]:
        return (
            [] if self.function.format else list(dict.fromkeys(self.shape.doubts(self.arguments)))
        )


def shape_of(function: Function) -> Shape:
    return _shape(function.examples, function.parameters)


def first_calls(calls: Calls, input: Data) -> list[KnownCall]:
    """Returns the calls that come before any other statement."""
    read = (read_call(statement, calls.constants) for statement in statements_in(input))
    return [
        KnownCall(function, call.arguments)
        for call in takewhile(bool, read)
        for function in calls.functions
        if call
        and (function.name, len(shape_of(function).fields)) == (call.name, len(call.arguments))
    ]


def only_call(calls: Calls | None, input: Data) -> KnownCall | None:
    """Returns None unless the input is one call and no more."""
    is_alone = calls and len(statements_in(input)) == 1
    return next(iter(first_calls(calls, input)), None) if calls and is_alone else None


def plain_calls(calls: Calls | None, input: Data) -> bytes:
    """Writes the input anew, or returns nothing unless each statement is a call on literals."""
    known = first_calls(calls, input) if calls else []
    return b"".join(one.input for one in known) if len(known) == len(statements_in(input)) else b""


def secrets_of(calls: Calls) -> set[object]:
    """Returns the literals that only hidden cases have. One digit or letter tells nothing."""
    shown: set[object] = {None, *range(-9, 10)}
    hidden: set[object] = set()
    for function in calls.functions:
        for text, arguments in zip(function.examples, shape_of(function).examples, strict=True):
            (hidden if text in function.hidden else shown).update(scalars_in(arguments))
    return {one for one in hidden - shown if not isinstance(one, str) or len(one) > 1}


@lru_cache(maxsize=64)
def _shape(examples: tuple[str, ...], parameters: tuple[str, ...]) -> Shape:
    arguments = [call.arguments for call in map(read_call, examples) if call]
    unnamed = (f"arguments[{index}]" for index in range(len(parameters), len(arguments[0])))
    return Shape("", arguments, [*parameters, *unnamed])


def _as_json(value: object) -> object:
    if not isinstance(value, set):
        raise TypeError(f"{type(value).__name__} is not JSON")
    return items_of(value)
