"""Chooses the edits to try next: the likeliest ones, on the copies that came nearest to passing."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence

from judge.analysis.mutants.catalogue import likely_fixes
from judge.analysis.mutants.code import Code, Edit, code_of
from judge.features.why.fix.trials import Candidate

# Costs are as in the catalogue: one more is half as likely.
_UNSUSPECTED_COST = 4  # of a line that no failing run reaches
_CRASH_BONUS = 1.5  # for the line of a crash
_MOST_LINES = 80
_SLICE = 125  # edits of one copy that are taken at a time
_EDIT_S = 2e-5  # about what it takes to make one


class _Start:
    """A copy to make further edits of."""

    def __init__(self, candidate: Candidate, cost: float, suspicion: Mapping[int, float]) -> None:
        self.candidate, self.cost, self.suspicion = candidate, cost, suspicion
        self.edits: list[tuple[float, Edit]] | None = None  # the likeliest last

    @property
    def next_cost(self) -> float:
        if self.edits is None:
            return self.cost + 3  # about that of the first slice
        return self.cost + self.edits[-1][0] if self.edits else math.inf


class Frontier:
    def __init__(self, code: Code, bounds: Mapping[str, int], *, may_add_cases: bool) -> None:
        self._code, self._bounds, self._may_add_cases = code, bounds, may_add_cases
        self._starts: list[_Start] = []
        self._seen = {code.text}
        self.work_s = 0.0

    def add(self, candidate: Candidate, cost: float, suspicion: Mapping[int, float]) -> None:
        self._starts.append(_Start(candidate, cost, suspicion))

    def take(self, count: int, most_edits: int) -> list[Candidate]:
        """Returns about so many new candidates, or none if all have been made."""
        taken: list[Candidate] = []
        starts = [one for one in self._starts if one.candidate.edits < most_edits]
        while len(taken) < count:
            start = min(starts, key=lambda one: one.next_cost)
            if start.next_cost == math.inf:
                break
            if start.edits is None:
                start.edits = self._edits_of(start)
            parent = start.candidate
            for _ in range(min(_SLICE, count, len(start.edits))):
                cost, edit = start.edits.pop()
                if (text := edit.applied_to(parent.text)) not in self._seen:
                    self._seen.add(text)
                    taken.append(Candidate(text, parent, edit.line, cost))
        return taken

    def _edits_of(self, start: _Start) -> list[tuple[float, Edit]]:
        if not (code := code_of(self._code.solution_with(start.candidate.text))):
            return []
        suspicion = start.suspicion
        likeliest = sorted(suspicion, key=lambda line: -suspicion[line])[:_MOST_LINES]
        # A line that is never reached may only be in the wrong place.
        lines = {line + step for line in likeliest for step in (-1, 0, 1, 2)}
        edits = likely_fixes(code, self._bounds, lines, may_add_cases=self._may_add_cases)
        self.work_s += len(edits) * _EDIT_S
        most = max(suspicion.values(), default=0) or 1
        extra = {line: _UNSUSPECTED_COST * (1 - suspicion[line] / most) for line in suspicion}
        runs = (one.run for one in start.candidate.outcomes.values())
        for line in {run.last_line for run in runs if run.ending == "crashed"}:
            extra[line] = -_CRASH_BONUS
        costed = [(cost + extra.get(edit.line, _UNSUSPECTED_COST), edit) for cost, edit in edits]
        return sorted(costed, key=lambda pair: pair[0])[::-1]


def suspicion_of(candidate: Candidate, cases: Sequence[int]) -> dict[int, float]:
    """Scores each line that a failing run of the candidate reached, by Ochiai's formula."""
    failing = candidate.failures(cases)
    failed, reached = (
        Counter(line for case in some for line in candidate.outcomes[case].run.lines)
        for some in (failing, cases)
    )
    return {line: times / math.sqrt(len(failing) * reached[line]) for line, times in failed.items()}
