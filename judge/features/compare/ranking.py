"""Ranks solutions by their times on their own worst inputs."""

import math
from collections.abc import Sequence

from judge.analysis.counts.stopwatch import run_of
from judge.analysis.statistics import Estimate, ranks, ratio
from judge.features.compare.comparison import Ranking
from judge.features.compare.entrant import Entrant, has_ended
from judge.features.compare.rounds import Timer
from judge.judging.judge import judge_case
from judge.model.result import Result

_MEMORY_REPEATS = 4
_MEMORY_SHARE = 0.05  # of the budget, for each solution


def rankings(timer: Timer, peaks: dict[Entrant, Estimate]) -> dict[Entrant, Ranking]:
    """Ranks the entrants that have a peak. Those that did not finish share the last rank."""
    timings = {one: timer.timing(trial) for one in peaks if (trial := timer.worst(one))}
    finishers = [one for one in timings if not one.unfinished]
    found = dict(zip(finishers, ranks([timings[one] for one in finishers]), strict=True))
    best = min(found, key=lambda one: (found[one], timings[one].cpu_s.value), default=None)

    def ranking(one: Entrant) -> Ranking:
        times = ratio(timings[one], timings[best]) if best and one is not best else None
        if one.unfinished:
            least = times.value if times else 0.0
            times = Estimate(least, least, math.inf)
        rank, late_failure = found.get(one, len(found) + 1), timer.late_failures.get(one)
        return Ranking(rank, timings[one], times, peaks[one], one.unfinished, late_failure)

    return {one: ranking(one) for one in timings}


def peak_memory(entrant: Entrant, results: Sequence[Result], budget_s: float) -> Estimate:
    largest = max(results, key=lambda result: run_of(result).memory_bytes)
    first = run_of(largest)
    affordable = int(_MEMORY_SHARE * budget_s / max(first.cpu_s, first.wall_s, 0.001))
    repeats = min(_MEMORY_REPEATS, affordable) if has_ended(largest) else 0
    again = [judge_case(entrant.built, largest.case) for _ in range(repeats)]
    peaks = [first.memory_bytes, *(one.run.memory_bytes for one in again if one.run)]
    return Estimate(first.memory_bytes, min(peaks), max(peaks))
