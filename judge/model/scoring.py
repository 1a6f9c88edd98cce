"""What a solution earned."""

from msgspec import Struct

from judge.model.result import Judgement
from judge.model.verdict import Verdict


class GroupGrade(Struct, frozen=True):
    name: str
    points: float
    max_points: float | None
    verdict: Verdict  # of a group that was not judged: the failure that ruled it out


class Grade(Struct, frozen=True):
    judgement: Judgement  # the cases that were judged, in case order
    points: float | None = None  # None: the problem has no points, or the judge failed
    max_points: float | None = None
    groups: tuple[GroupGrade, ...] = ()  # the scored ones that hold cases
    passed: bool = False  # by the groups' rules, which may forgive failed cases
