"""The arithmetic of points: for one case, and for a group."""

import math
from collections.abc import Callable, Sequence

from judge.model.errors import JudgeFailure
from judge.model.group import Group
from judge.model.result import Result
from judge.model.verdict import Verdict

_SCORE, _MULTIPLIER = "score.txt", "score_multiplier.txt"
_PLACES = 9  # so that three thirds of 100 points are 100
_AGGREGATES: dict[str, Callable[[Sequence[float]], float]] = {
    "sum": math.fsum,
    "min": min,
    "max": max,
    "avg": lambda scores: math.fsum(scores) / len(scores),
}


def case_points(result: Result, group: Group) -> float:
    """Raises JudgeFailure where the checker's score breaks the group's rules."""
    worth = group.worth
    written = [name for name in (_SCORE, _MULTIPLIER) if name in result.feedback]
    if result.verdict is not Verdict.AC:
        return result.share * (worth.accepted or 0) or worth.rejected
    if group.aggregate == "all":
        if written and group.scored:
            raise JudgeFailure.saying(
                "the checker wrote {written} in an all-or-nothing group", written=written[0]
            )
        return 0.0
    if len(written) > 1:
        raise JudgeFailure.saying(
            "the checker wrote both {score} and {multiplier}", score=_SCORE, multiplier=_MULTIPLIER
        )
    if _SCORE in written:
        least = 0 if worth.capped else -math.inf
        most = worth.accepted if worth.capped and worth.accepted is not None else math.inf
        return _written_number(result, _SCORE, least, most)
    if worth.accepted is None:
        raise JudgeFailure.saying(
            "the checker accepted the output but wrote no {score}", score=_SCORE
        )
    return worth.accepted * (_written_number(result, _MULTIPLIER, 0, 1) if written else 1)


def group_points(group: Group, scores: Sequence[float], share: float) -> float:
    """Raises JudgeFailure where the members earn more than the group has to give.

    `share` is 1 if the group passed, and else that of its worst case.
    """
    if group.aggregate == "all":
        return share * (group.points or 0.0)
    points = round(_AGGREGATES[group.aggregate](scores), _PLACES) if scores else 0.0
    if group.points is not None and points > round(group.points, _PLACES):
        raise JudgeFailure.saying(
            "{group} earned {points:g} points, but is worth at most {other_points:g}",
            group=group.name,
            points=points,
            other_points=group.points,
        )
    return points


def _written_number(result: Result, file: str, least: float, most: float) -> float:
    text = result.feedback[file].strip()
    try:
        number = float(text)
    except ValueError:
        number = math.nan
    if not (math.isfinite(number) and least <= number <= most + 10**-_PLACES):
        if math.isfinite(least):
            raise JudgeFailure.saying(
                "the checker's {file} holds '{text:.40}', not a number from {least:g} to {most:g}",
                file=file,
                text=text,
                least=least,
                most=most,
            )
        raise JudgeFailure.saying(
            "the checker's {file} holds '{text:.40}', not a number", file=file, text=text
        )
    return min(number, most)
