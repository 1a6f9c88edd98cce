"""Tries one edit, and then more on top of those that helped, until a copy passes the check."""

import time
from collections import Counter
from collections.abc import Mapping, Sequence

from judge.analysis.mutants.code import Code
from judge.features.why.fix.checking import Check
from judge.features.why.fix.frontier import Frontier, suspicion_of
from judge.features.why.fix.trials import Candidate, Trials
from judge.inputs.generate.trials import thinned
from judge.model.progress import OnProgress
from judge.model.wording import message

MOST_EDITS = 3
_WORK_S = 11  # counted, in seconds of one slow core
_SINGLE_EDITS_S = 2.5  # of that work, before any second edit
_SECONDS = 30  # by the clock, for a program whose work takes no steps
_ROUND_S, _LEAST_ROUND, _MOST_ROUND = 0.4, 25, 750  # the work and the candidates of one round
_PROBES = 12  # of failing cases, and of passing ones, that a candidate's merit is measured on
_KEPT = 16, 12  # candidates that go on without passing, after the first two stages of a round

# Costs are as in the catalogue: one more is half as likely.
_EDIT_COST = 3  # of each edit beyond the first
_DEAD_CODE_COST = 3
_GAIN = 12  # is taken off for mending every failure


class FixSearch:
    def __init__(
        self, code: Code, original: Candidate, trials: Trials, frontier: Frontier, check: Check
    ) -> None:
        self._code, self._original = code, original
        self._trials, self._frontier, self._check = trials, frontier, check
        # With only the problem's own cases to pass, several edits could fit them by luck.
        self._most_edits = MOST_EDITS if check.can_search else 1
        self._cases: list[int] = []
        self._probes: list[int] = []
        self._behaviours: Counter[object] = Counter()
        self.helped: dict[int, float] = {}
        self.tried = 0

    def run(
        self, cases: Sequence[int], suspicion: Mapping[int, float], on_progress: OnProgress
    ) -> Candidate | None:
        """`cases` are indexes in the trials, the quickest first."""
        original, self._cases = self._original, list(cases)
        if not (failing := original.failures(cases)):
            return None
        passing = [case for case in cases if case not in failing]
        self._probes = sorted(thinned(failing, _PROBES) + thinned(passing, _PROBES))
        self._frontier.add(original, 0, suspicion or suspicion_of(original, cases))
        deadline, size = time.monotonic() + _SECONDS, _LEAST_ROUND
        while (before_s := self._work_s) < _WORK_S and time.monotonic() < deadline:
            on_progress(message("looking for a fix: {tried:,} changes tried", tried=self.tried))
            singles = self._frontier.take(size, 1) if before_s < _SINGLE_EDITS_S else []
            if not (candidates := singles or self._frontier.take(size, self._most_edits)):
                break
            self.tried += len(candidates)
            finalists = self._sifted(candidates)
            each_s = (self._work_s - before_s) / len(candidates)
            size = max(_LEAST_ROUND, min(_MOST_ROUND, int(_ROUND_S / each_s)))
            if fix := self._first_right(finalists, on_progress):
                return fix
        return None

    @property
    def _work_s(self) -> float:
        return self._trials.work_s + self._frontier.work_s + self._check.work_s

    def _sifted(self, candidates: list[Candidate]) -> list[Candidate]:
        """Runs fewer and fewer of them on more and more cases. Returns those that pass all."""
        parents = list(dict.fromkeys(one.parent for one in candidates if one.parent))
        self._trials.run((parent, self._probes) for parent in parents)
        stages = {parent: self._stages(parent) for parent in parents}
        for stage, kept in enumerate(_KEPT):
            cases = {one: stages[one.parent][stage] for one in candidates if one.parent}
            self._trials.run(cases.items())
            candidates = _promising(cases, kept)
        self._trials.run((one, self._probes) for one in candidates)
        for candidate in candidates:
            if candidate.failures(self._probes):
                self._note(candidate)
        passing = [one for one in candidates if not one.failures(self._probes)]
        return sorted(passing, key=lambda one: (one.edits, one.cost + self._dead_code_cost(one)))

    def _dead_code_cost(self, candidate: Candidate) -> float:
        """An edit that only turns code off is a poor fix, beside one that mends or deletes it."""
        unreached = candidate.unreached(self._probes) - self._original.unreached(self._probes)
        return _DEAD_CODE_COST * (unreached > 0)

    def _stages(self, parent: Candidate) -> tuple[list[int], list[int]]:
        """Returns one or two of its failures, and then a few cases of both kinds."""
        failing = parent.failures(self._probes) or self._probes
        passing = [case for case in self._probes if case not in failing]
        # The smallest failure is often a fault of its own, such as an empty list.
        first = sorted({failing[len(failing) // 3], *failing[: 0 if parent.edits else 1]})
        return first, sorted({*first, *thinned(failing, 4), *thinned(passing, 3)})

    def _first_right(self, finalists: list[Candidate], on_progress: OnProgress) -> Candidate | None:
        for candidate in finalists:
            if self._work_s > _WORK_S + _SINGLE_EDITS_S:
                break
            solution = self._code.solution_with(candidate.text)
            if not self._check.keeps_rules(solution):
                continue
            self._trials.run([(candidate, self._probes)])
            if candidate.failures(self._probes):
                continue
            self._trials.run((candidate, part) for part in (self._cases[::2], self._cases[1::2]))
            if not (telling := candidate.failures(self._cases)[:1]):
                on_progress(message("checking a fix"))
                if not (failure := self._check.failure_of(solution)):
                    self._note_help(candidate, 1)
                    return candidate
                telling = self._trials.add([failure.case])
                self._cases += telling
            self._probes += telling
            self._note(candidate)
        return None

    def _note(self, candidate: Candidate) -> None:
        """Notes how much a candidate that is no fix has helped, and keeps it for further edits."""
        original, probes = self._original, self._probes
        self._trials.run([(candidate, probes)])
        failed, failing = set(original.failures(probes)), set(candidate.failures(probes))
        broken = len(failing - failed) / max(1, len(probes) - len(failed))
        self._note_help(candidate, min(0.95, len(failed - failing) / len(failed) - broken))
        behaviour = tuple(candidate.outcomes[case].behaviour for case in probes)
        self._behaviours[behaviour] += 1
        if failing and candidate.edits < self._most_edits:
            before = original.credit(probes)
            gain = (candidate.credit(probes) - before) / (1 - before)
            cost = _EDIT_COST * candidate.edits + _merit_cost(candidate, gain)
            cost += self._dead_code_cost(candidate)
            cost += 2 * (self._behaviours[behaviour] - 1)  # others like it come first
            self._frontier.add(candidate, cost, suspicion_of(candidate, probes))

    def _note_help(self, candidate: Candidate, share: float) -> None:
        if candidate.edits == 1 and share > self.helped.get(candidate.line, 0):
            self.helped[candidate.line] = share


def _merit_cost(candidate: Candidate, gain: float) -> float:
    """What its runs have shown counts for more than how likely its edits seemed before."""
    return 0.7 * candidate.cost - _GAIN * gain


def _promising(cases: Mapping[Candidate, list[int]], kept: int) -> list[Candidate]:
    """Returns all that passed their cases, and the best few that differ from their parents."""
    passing = []
    helping: dict[object, tuple[float, Candidate]] = {}
    for candidate, own in cases.items():
        assert candidate.parent
        if not candidate.failures(own):
            passing.append(candidate)
            continue
        gain = candidate.credit(own) - candidate.parent.credit(own)
        behaviour, before = (
            tuple(one.outcomes[case].behaviour for case in own)
            for one in (candidate, candidate.parent)
        )
        if behaviour != before:
            cost = _merit_cost(candidate, gain)
            helping.setdefault((candidate.line, behaviour), (cost, candidate))
    return passing + [one for _, one in sorted(helping.values(), key=lambda pair: pair[0])[:kept]]
