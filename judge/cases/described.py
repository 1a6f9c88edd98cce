"""Inputs from a problem's `input:` description."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from judge.cases.source import ANY_VALUES, SMALL_VALUES, Round, StructuredSource
from judge.inputs.clues import NO_CONSTANTS, Constants, Parent
from judge.inputs.edit.editor import Editor
from judge.inputs.generate.planned import Unsatisfiable
from judge.inputs.generate.trials import Trial, input_of, sweep
from judge.inputs.named import Part, parts_of
from judge.inputs.parse.parser import InvalidInput, parse
from judge.inputs.shrink.shrinker import FirstFailing, shrink
from judge.model.errors import BadInput
from judge.model.spec.input_format import InputFormat
from judge.model.wording import Wording, wording_of

if TYPE_CHECKING:
    from judge.inputs.scaled.scalable import Allowed, ScalableFormat


class DescribedInputs(StructuredSource):
    def __init__(self, slug: str, format: InputFormat, allowed: "Allowed | None" = None) -> None:
        self._slug, self._format, self._allowed = slug, format, allowed
        self._editor = Editor(format)
        self._impossible: Wording = ""

    def sweep(self, seed: str, most: int, constants: Constants = NO_CONSTANTS) -> list[Round]:
        return [
            Round(
                partial(self._input, trial), SMALL_VALUES if trial.tame else ANY_VALUES, trial.size
            )
            for trial in sweep(self._format, seed, most, constants)
        ]

    def edits(
        self, parents: Sequence[Parent], each: int, seed: str, constants: Constants
    ) -> list[bytes]:
        return self._editor.edits(parents, each, seed, constants)

    def parts(self, inputs: Sequence[bytes]) -> list[list[Part] | None]:
        return list(map(self._parts, inputs))

    def shrink(self, data: bytes, first_failing: FirstFailing) -> bytes:
        return shrink(self._format, data, first_failing)

    def scaling(self) -> "ScalableFormat":
        from judge.inputs.scaled.scalable import ScalableFormat  # `run` and `stress` need none

        inputs = ScalableFormat(self._format, self._allowed)
        if not inputs.sizes:
            raise BadInput.saying(
                "nothing in the input of {slug} can grow: under `input:`, no length or number "
                "has room between its bounds.",
                slug=self._slug,
            )
        return inputs

    def why_no_input(self) -> Wording:
        return self._impossible

    def _parts(self, input: bytes) -> list[Part] | None:
        try:
            return parts_of(self._format, parse(self._format, input))
        except InvalidInput:
            return None

    def _input(self, trial: Trial) -> bytes | None:
        try:
            return input_of(self._format, trial)
        except Unsatisfiable as error:
            self._impossible = wording_of(error)
            return None
