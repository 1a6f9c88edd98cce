"""What a run has shown to be behind a failure."""

from collections.abc import Iterable

from msgspec import Struct

from judge.features.why.lines import MOST_LINES, Suspect
from judge.model.wording import Wording, message


class Cause(Struct, frozen=True):
    sentence: Wording = ""
    lines: tuple[Suspect, ...] = ()

    @classmethod
    def at(cls, line: int, sentence: Wording) -> "Cause":
        why = message("A run shows the cause here.")
        return cls(sentence, (Suspect(line, why, is_sure=True),))

    def before(self, others: Iterable[Suspect]) -> tuple[Suspect, ...]:
        """Returns its own lines, and then the others."""
        own = {one.line for one in self.lines}
        return (*self.lines, *(one for one in others if one.line not in own))[:MOST_LINES]
