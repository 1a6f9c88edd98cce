"""Times accepted solutions in turns, one at a time, until their order is settled."""

import random
import time
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from judge.judging.judge import Judge
from judge.lab.estimates import ENOUGH_ROUNDS, Timing, is_settled
from judge.lab.session import OnProgress
from judge.lab.stopwatch import Stopwatch, run_of
from judge.model.problem import Case
from judge.model.result import Judgement, Result
from judge.model.verdict import Verdict

_MOST_CASES = 3
_FEWEST_ROUNDS = 12  # before the order may count as settled
_MOST_ROUNDS = 500
_NOISY_SCATTER = 0.1  # twice the margin within which solutions tie
_SHORT_S = 0.1  # one timing this short may be mostly noise


class Race(Struct, frozen=True):
    cases: tuple[Case, ...] = ()
    timings: tuple[Timing, ...] = ()  # in the order of the solutions; the mean over the cases
    settled: bool = True
    relapses: dict[int, Result] = {}  # who failed a case that it had passed, and how

    @property
    def rounds(self) -> int:
        return len(self.timings[0].whole) if self.timings else 0

    @property
    def scatter(self) -> float:
        return sum(timing.scatter for timing in self.timings) / max(1, len(self.timings))

    @property
    def noisy(self) -> bool:
        return self.rounds >= ENOUGH_ROUNDS and self.scatter > _NOISY_SCATTER


def race(
    judge: Judge, accepted: Sequence[Judgement], budget_s: float, on_progress: OnProgress
) -> Race:
    if not accepted:
        return Race()
    judge.runner.settle()
    deadline = time.monotonic() + budget_s
    # With room to spare, since a run near a limit is stopped, or made again from a cold start.
    limits = judge.problem.limits
    stopwatch = Stopwatch(
        judge, replace(limits, cpu_s=2 * limits.cpu_s + 1, memory_bytes=2 * limits.memory_bytes)
    )
    track = _Track(stopwatch, accepted, _heaviest_cases(stopwatch, accepted, budget_s))
    check_at = _FEWEST_ROUNDS
    for number in range(1, _MOST_ROUNDS + 1):
        on_progress(f"timing, round {number}")
        started = time.monotonic()
        track.run_round()
        is_late = 2 * time.monotonic() - started > deadline  # or would be, after another
        # On a busy machine the clock runs out first, and a round or two would say nothing.
        is_starved = number < _FEWEST_ROUNDS and track.spent_s * (1 + 1 / number) < budget_s / 2
        if is_late and not is_starved:
            break
        if number == check_at:
            # Seldom, since each look is one more chance to be fooled by a streak.
            check_at += number // 3
            if is_settled(track.timings()):
                break
    timings = track.timings()
    return Race(track.cases, timings, is_settled(timings), track.relapses)


class _Track:
    def __init__(
        self, stopwatch: Stopwatch, accepted: Sequence[Judgement], positions: Sequence[int]
    ) -> None:
        self.cases = tuple(accepted[0].results[position].case for position in positions)
        self.relapses: dict[int, Result] = {}
        self._judged = [[one.results[position] for position in positions] for one in accepted]
        entrants = [stopwatch.judge.enter(one.solution) for one in accepted]
        self._timers = [[stopwatch.timer(one, case) for case in self.cases] for one in entrants]
        idlers = [stopwatch.idler(entrant) for entrant in entrants]
        self._idler_of = [idlers.index(idler) for idler in idlers]
        self._idle_timers = {
            index: [stopwatch.idle_timer(idlers[index], case) for case in self.cases]
            for index in self._idler_of
        }
        self._whole: list[list[float]] = [[] for _ in accepted]
        self._start_up: dict[int, list[float]] = {index: [] for index in self._idle_timers}
        self._dice = random.Random(0)

    def run_round(self) -> None:
        for seconds in (*self._whole, *self._start_up.values()):
            seconds.append(0.0)
        turns = [(index, False) for index in range(len(self._whole))]
        turns += [(index, True) for index in self._start_up]
        for case in range(len(self.cases)):
            self._dice.shuffle(turns)  # so that nobody always follows the same neighbour
            for index, idle in turns:
                if not idle:
                    self._whole[index][-1] += self._cpu_s(index, case) / len(self.cases)
                elif run := self._idle_timers[index][case]():
                    self._start_up[index][-1] += run.cpu_s / len(self.cases)

    @property
    def spent_s(self) -> float:
        """Of CPU time."""
        return len(self.cases) * sum(map(sum, (*self._whole, *self._start_up.values())))

    def timings(self) -> tuple[Timing, ...]:
        return tuple(
            Timing(tuple(whole), tuple(self._start_up[idler]))
            for whole, idler in zip(self._whole, self._idler_of, strict=True)
        )

    def _cpu_s(self, index: int, case: int) -> float:
        result = self._timers[index][case]()
        cpu_s = run_of(result).cpu_s
        if result.verdict is Verdict.AC:
            return cpu_s
        self.relapses[index] = result
        return max(cpu_s, run_of(self._judged[index][case]).cpu_s)  # a crash must not look fast


def _heaviest_cases(
    stopwatch: Stopwatch, accepted: Sequence[Judgement], budget_s: float
) -> list[int]:
    """The positions of each solution's slowest case, as far as there is time for them."""
    slowest = {_slowest_case(stopwatch, one) for one in accepted}
    cost_s = {at: sum(run_of(one.results[at]).cpu_s for one in accepted) for at in slowest}
    chosen = sorted(slowest, key=cost_s.__getitem__, reverse=True)[:_MOST_CASES]
    while chosen[1:] and sum(cost_s[at] for at in chosen) * 2 * _FEWEST_ROUNDS > budget_s:
        chosen.pop()
    return chosen


def _slowest_case(stopwatch: Stopwatch, judgement: Judgement) -> int:
    """The leader is timed again until it has held its place: a first run is often slow."""
    entrant = stopwatch.judge.enter(judgement.solution)
    seconds = [run_of(result).cpu_s for result in judgement.results]
    retimed: set[int] = set()
    while True:
        leader = max(range(len(seconds)), key=seconds.__getitem__)
        if leader in retimed or seconds[leader] > _SHORT_S or len(retimed) > _MOST_CASES:
            return leader
        again = stopwatch.timer(entrant, judgement.results[leader].case)()
        seconds[leader] = min(seconds[leader], run_of(again).cpu_s)
        retimed.add(leader)
