"""Verdicts, and what a problem's author expects of a solution."""

from collections.abc import Sequence
from enum import Enum

from msgspec import Struct


class Verdict(str, Enum):
    AC = "AC"
    WA = "WA"
    TLE = "TLE"
    MLE = "MLE"
    OLE = "OLE"
    RE = "RE"
    CE = "CE"
    JE = "JE"  # our own failure or a checker's

    def __str__(self) -> str:
        return self.value


class Expectation(Struct, frozen=True):
    """The failures that a solution may show, of which it must show one of `required`."""

    permitted: frozenset[Verdict] = frozenset()
    required: frozenset[Verdict] = frozenset()
    first_failure_only: bool = False  # later cases may fail in any way

    @classmethod
    def of(cls, verdict: Verdict) -> "Expectation":
        failures = frozenset({verdict}) - {Verdict.AC}
        return cls(failures, failures, first_failure_only=True)

    def met_by(self, verdicts: Sequence[Verdict]) -> bool:
        failures = [verdict for verdict in verdicts if verdict is not Verdict.AC]
        seen = set(failures[:1] if self.first_failure_only else failures)
        shown = not self.required or bool(seen & self.required)
        return shown and seen <= self.permitted and Verdict.JE not in failures

    def __str__(self) -> str:
        return " or ".join(verdict for verdict in Verdict if verdict in self.required) or "AC"
