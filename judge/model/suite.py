"""The cases that a problem's solutions are judged on."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from judge.model.data import data_size
from judge.model.problem import Case, DroppedCase
from judge.model.wording import Wording

Coverage = Literal["samples", "small", "full"]


class Suite(Struct, frozen=True):
    cases: tuple[Case, ...]  # in the order of judging
    dropped: tuple[DroppedCase, ...] = ()
    is_generated: bool = False  # no author chose its cases, so there are many, and many are alike
    advice: Wording = ""  # how to get more cases, for when it has only samples

    @property
    def samples(self) -> tuple[Case, ...]:
        return tuple(case for case in self.cases if case.sample)

    @property
    def counted(self) -> tuple[Case, ...]:
        return tuple(case for case in self.cases if not case.is_advisory)

    @property
    def is_whole(self) -> bool:
        """Whether making it again can give no more cases. Only a whole suite is cached."""
        return not any(one.is_temporary for one in self.dropped)

    @property
    def coverage(self) -> Coverage:
        hidden = [case for case in self.counted if not case.sample]
        if not hidden:
            return "samples"
        return "full" if self.is_whole and not all(case.small for case in hidden) else "small"


def smallest_first(cases: Iterable[Case]) -> list[Case]:
    return sorted(cases, key=lambda case: data_size(case.input))
