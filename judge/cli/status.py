"""Exit statuses."""

from collections.abc import Iterable
from enum import IntEnum
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from judge.model.result import Judgement


class Status(IntEnum):
    OK = 0
    SOLUTION_FAILED = 1
    BAD_INPUT = 2
    JUDGE_FAILED = 3
    INTERRUPTED = 130
    READER_GONE = 141  # as if by SIGPIPE


def status_of(judgements: "Iterable[Judgement]", *, against_expectations: bool = False) -> Status:
    worst = Status.OK
    for judgement in judgements:
        if judgement.judge_failed:
            return Status.JUDGE_FAILED
        if not (judgement.as_expected if against_expectations else judgement.first_failure is None):
            worst = Status.SOLUTION_FAILED
    return worst
