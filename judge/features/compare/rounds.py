"""Times solutions in turns, one run at a time, until their order is settled."""

import random
import statistics
import time
from collections.abc import Iterable, Sequence
from itertools import permutations

from msgspec import Struct
from msgspec.structs import replace

from judge.analysis.counts.stopwatch import empty_program, run_of, start_up_run, timed_run
from judge.analysis.statistics import MARGIN, Timing, is_far_apart, is_faster, is_settled
from judge.features.compare.comparison import Rounds
from judge.features.compare.entrant import Entrant, has_ended
from judge.judging.programs import Judge
from judge.model.progress import OnProgress
from judge.model.result import Result
from judge.model.wording import message

_FEWEST_ROUNDS = 12  # before a close order may count as settled
_PLAIN_ROUNDS = 5  # enough for an interval, where more would be costly and decide nothing
_COSTLY_SHARE = 0.3  # of the budget
_MOST_ROUNDS = 500
_SHORT_S = 0.02  # one run this short says nothing
_NEAR = 2.5  # two single runs that differ by less than this factor may be in either order
_LAUNCH_S = 0.002


class Trial(Struct, frozen=True):
    """One solution on one input."""

    entrant: Entrant
    name: str  # of the input

    @property
    def result(self) -> Result:
        return self.entrant.results[self.name]

    @property
    def judged_s(self) -> float:
        return run_of(self.result).cpu_s


class Timer:
    """A trial that is not worth repeating keeps the time that it took when it was judged."""

    def __init__(self, judge: Judge, entrants: Sequence[Entrant], budget_s: float) -> None:
        self._entrants, self._budget_s = entrants, budget_s
        self.late_failures: dict[Entrant, Result] = {}
        # With higher limits, since a run near a limit is stopped, or made again from a cold start.
        limits = judge.problem.limits
        self._judge = judge = judge.with_limits(
            replace(limits, cpu_s=2 * limits.cpu_s + 1, memory_bytes=2 * limits.memory_bytes)
        )
        self._built = {one: judge.build(one.built.solution) for one in entrants}
        empty = [empty_program(self._built[one]) for one in entrants]
        # Equal ones are run once.
        self._empty_of = dict(zip(entrants, map(empty.index, empty), strict=True))
        self._empty = {at: judge.build_own(empty[at]) for at in set(self._empty_of.values())}
        repeated = _worth_repeating(entrants, budget_s)
        self._whole: dict[Trial, list[float]] = {trial: [] for trial in repeated}
        keys = map(self._start_up_key, repeated)
        self._start_up: dict[tuple[int, str], list[float]] = {key: [] for key in keys}
        self._random = random.Random(0)

    def run(self, on_progress: OnProgress) -> Rounds:
        self._judge.runner.wait_until_idle()
        deadline = time.monotonic() + self._budget_s
        number, check_at, trials = 0, _FEWEST_ROUNDS, list(self._whole)
        while trials and number < _MOST_ROUNDS:
            number += 1
            on_progress(message("timing, round {number}", number=number))
            started = time.monotonic()
            self._run_round(trials)
            spent = sum(map(sum, (*self._whole.values(), *self._start_up.values())))
            spent /= self._budget_s
            is_late = 2 * time.monotonic() - started > deadline  # or would be, after another
            # On a busy machine the clock runs out first, and a round or two would say nothing.
            if is_late and (number >= _FEWEST_ROUNDS or spent * (1 + 1 / number) > 1 / 2):
                break
            if number >= _PLAIN_ROUNDS and spent > _COSTLY_SHARE:
                trials = self._still_deciding(trials)
            if number == check_at:
                # Rarely, since each check is one more chance to be misled by a few lucky rounds.
                check_at += number // 3
                if self._is_settled():
                    break
        scatter = statistics.fmean([self.timing(one).scatter for one in self._whole] or [0])
        return Rounds(number, self._is_settled(), scatter)

    def timing(self, trial: Trial) -> Timing:
        key = self._start_up_key(trial)
        if whole := self._whole.get(trial):
            return Timing(tuple(whole), tuple(self._start_up[key][: len(whole)]))
        if key not in self._start_up:
            self._start_up[key] = [min(self._start_up_s(trial) for _ in range(2))]
        return Timing((trial.judged_s,), (statistics.median(self._start_up[key]),))

    def worst(self, entrant: Entrant) -> Trial | None:
        """Returns the trial that it did not finish, or else its slowest."""
        if failure := entrant.unfinished:
            return Trial(entrant, failure.case.name)

        def seconds(trial: Trial) -> float:
            timing, own = self.timing(trial), entrant.own_input
            if own and own.name == trial.name:  # it wins a tie, so that noise does not choose
                return (1 + MARGIN) * timing.cpu_s.value + timing.resolution_s
            return timing.cpu_s.value

        return max(_ended(entrant), key=seconds, default=None)

    def _worst_timings(self) -> dict[Entrant, Timing]:
        finishers = (one for one in self._entrants if not one.unfinished)
        return {it.entrant: self.timing(it) for it in map(self.worst, finishers) if it}

    def _is_settled(self) -> bool:
        return is_settled(list(self._worst_timings().values()))

    def _still_deciding(self, trials: Sequence[Trial]) -> list[Trial]:
        """Keeps those that may be the worst for a solution whose place is not yet plain."""
        worst = self._worst_timings()
        close = {a for a, b in permutations(worst, 2) if not is_far_apart(worst[a], worst[b])}
        rivals = (one for one in trials if one.entrant in close)
        return [one for one in rivals if not is_faster(self.timing(one), worst[one.entrant])]

    def _run_round(self, trials: Sequence[Trial]) -> None:
        idle = {self._start_up_key(trial): trial for trial in trials}
        turns = [(trial, False) for trial in trials] + [(trial, True) for trial in idle.values()]
        self._random.shuffle(turns)  # so that no program always follows the same one
        for trial, is_idle in turns:
            if is_idle:
                self._start_up[self._start_up_key(trial)].append(self._start_up_s(trial))
            else:
                self._whole[trial].append(self._cpu_s(trial))

    def _start_up_key(self, trial: Trial) -> tuple[int, str]:
        """A function's start-up includes reading its arguments, and so depends on the input."""
        entrant = trial.entrant
        return self._empty_of[entrant], trial.name if entrant.built.definition else ""

    def _start_up_s(self, trial: Trial) -> float:
        run = start_up_run(self._empty[self._empty_of[trial.entrant]], trial.result.case)
        return run.cpu_s if run else 0.0

    def _cpu_s(self, trial: Trial) -> float:
        timed = timed_run(self._built[trial.entrant], trial.result.case)
        if not timed.failure:
            return timed.run.cpu_s
        self.late_failures[trial.entrant] = timed.failure
        return max(timed.run.cpu_s, trial.judged_s)  # a crash must not look fast


def _ended(entrant: Entrant) -> list[Trial]:
    return [Trial(entrant, name) for name, one in entrant.results.items() if has_ended(one)]


def _worth_repeating(entrants: Sequence[Entrant], budget_s: float) -> list[Trial]:
    """Returns the trials that may decide a rank, and as many others as the budget allows."""
    trials = [trial for one in entrants for trial in _ended(one)]
    finishers = (one for one in entrants if _ended(one) and not one.unfinished)
    worst_s = {one: max(trial.judged_s for trial in _ended(one)) for one in finishers}

    def may_be_worst(trial: Trial) -> bool:
        return trial.entrant in worst_s and _is_near(trial.judged_s, [worst_s[trial.entrant]])

    def is_needed(trial: Trial) -> bool:
        rivals_s = (seconds for one, seconds in worst_s.items() if one is not trial.entrant)
        is_close = may_be_worst(trial) and _is_near(worst_s[trial.entrant], rivals_s)
        return is_close or trial.judged_s < _SHORT_S

    def priority(trial: Trial) -> tuple[bool, bool, float]:
        is_worst = trial.judged_s == worst_s.get(trial.entrant)
        return not is_needed(trial), not is_worst, trial.judged_s

    chosen, round_s = [], 0.0
    for trial in sorted(trials, key=priority):
        rounds = _PLAIN_ROUNDS if may_be_worst(trial) else 2 * _FEWEST_ROUNDS
        if is_needed(trial) or (round_s + trial.judged_s) * rounds < budget_s:
            chosen.append(trial)
            round_s += trial.judged_s + _LAUNCH_S
    return chosen


def _is_near(seconds: float, others_s: Iterable[float]) -> bool:
    return any(max(seconds, other) <= _NEAR * min(seconds, other) for other in others_s)
