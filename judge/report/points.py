"""Writes points as every report shows them."""

from judge.model.wording import tr


def score(points: float | None, max_points: float | None) -> str:
    if points is None:
        return ""
    return "/".join(f"{round(one, 4):.10g}" for one in (points, max_points) if one is not None)


def score_in_words(points: float | None, max_points: float | None) -> str:
    return "" if points is None else tr("{score} points", score=score(points, max_points))
