"""What a program does in a run, counted at each place in it."""

from collections.abc import Mapping, Sequence
from typing import Literal, Protocol

from msgspec import Struct

from judge.analysis.batch.places import Place as Place
from judge.model.problem import Case


class FunctionCounts(Struct, frozen=True):
    name: str
    line: int | None  # None in a file other than the first
    calls: int
    distinct_arguments: int | None  # None where there were too many, or too large, to compare
    deepest: int  # of its own calls, one inside another
    repeatable: bool  # equal arguments always gave equal results, and never None


class Work(Struct, frozen=True):
    # "stopped": it passed the limit that it was given, and the counts are those up to then.
    ending: Literal["returned", "crashed", "stopped"]
    steps: Mapping[Place, int]  # a place that was not reached is left out
    cost_s: float = 0.0  # what those steps would take in an ordinary run, on a typical machine
    spent_s: float = 0.0  # and what counting them takes there
    output: bytes = b""  # its start
    # The peak of heap and stack, without start-up, buffered output, and a function's arguments.
    memory_bytes: int | None = None
    answer_bytes: int = 0  # the part of that which a function returned, where it is known
    seconds: Mapping[Place, float] = {}  # each place's part of `cost_s`
    # Only from a meter that watches calls:
    functions: tuple[FunctionCounts, ...] = ()
    deepest: int = 0

    @property
    def lines(self) -> frozenset[int]:
        """Returns the lines that the run reached."""
        reached = (place.lines or (place.line,) for place in self.steps)
        return frozenset(line for lines in reached for line in lines if line)


class Meter(Protocol):
    """Measures one solution. Any thread may use it."""

    is_exact: bool  # or else it has only the clock, and one place, whose steps are microseconds

    def measure(self, cases: Sequence[Case], most_s: float, *, memory: bool = False) -> list[Work]:
        """Runs the cases as one batch. Each is stopped when its `spent_s` passes `most_s`."""
