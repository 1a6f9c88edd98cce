"""Runs every known shape at one small size, to see which the trials so far have missed."""

from collections.abc import Sequence
from typing import Any

from judge.analysis.counts.work import Place
from judge.analysis.growth.formula import Formula
from judge.features.scale.runs import Run, Runs
from judge.features.scale.trial import Costs, Trial

_SHARE = 1 / 4  # of the work that is left
_MOST_BYTES = 6000  # of an input
_MORE = 2  # a rival costs this many times as much as any shape that was tried


class Rivals:
    def __init__(self, runs: Runs, trials: Sequence[Trial]) -> None:
        tried = [trial.together.ladder.shape for trial in trials]
        shapes = [*dict.fromkeys([*tried, *runs.inputs.shapes()])]
        climb, most_s = trials[0].together, _SHARE * runs.left_s / len(shapes)
        cheap = [
            rung
            for rung, run in climb.returned.items()
            if run.spent_s <= most_s and len(run.made.input) <= _MOST_BYTES
        ]
        found = runs.of([(shape, climb.ladder.at(max(cheap))) for shape in shapes if cheap])
        ran = [(shape, run) for shape, run in zip(shapes, found, strict=False) if run]
        self._tried = [run for shape, run in ran if shape in tried]
        self._others = [one for one in ran if one[0] not in tried]

    def above(self, costs: Costs, formula: Formula) -> list[Any]:
        """Returns the shape that passes the trials and the formula the most at a place, if any."""
        known: dict[Place, float] = {}
        for run in self._tried:
            for place, cost in costs(run.work).items():
                known[place] = max(cost, known.get(place, 0))

        def excess(run: Run) -> float:
            allowed = formula.at(run.made.sizes)
            pairs = costs(run.work).items()
            return max((cost / max(allowed, known.get(at, 0)) for at, cost in pairs), default=0)

        ranked = sorted(self._others, key=lambda one: -excess(one[1]))
        return [shape for shape, run in ranked[:1] if self._tried and excess(run) > _MORE]
