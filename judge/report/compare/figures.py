"""Writes times and ratios with intervals that can be true."""

import math

from judge.analysis.statistics import Estimate, Timing
from judge.features.compare.comparison import Outcome, Ranking
from judge.model.limits import format_bytes
from judge.model.verdict import Verdict
from judge.model.wording import tr

_TIMES = "\N{MULTIPLICATION SIGN}"
_NARROW = 0.3  # of the value. A wider interval is lopsided, so both its ends are given


def figures(ranking: Ranking) -> tuple[str, str, str, str]:
    """Returns the CPU time, ratio, start-up and memory."""
    start_up, memory = duration(ranking.timing.start_up_s), format_bytes(ranking.memory_bytes.value)
    if failure := ranking.unfinished:
        return failure.verdict.value, "", start_up, memory
    return cpu_time(ranking.timing), _ratio(ranking), start_up, memory


def cpu_time(timing: Timing) -> str:
    if not timing.is_measurable:
        return f"< {duration(timing.ceiling_s)}"
    found = timing.cpu_s
    scale, unit = _unit(found.value)
    scaled = Estimate(found.value * scale, found.low * scale, found.high * scale)
    return with_interval(scaled, f" {unit}")


def outcome_text(outcome: Outcome | None) -> str:
    """Returns the time without its interval, or else the verdict, or a dash if it was not run."""
    if not outcome:
        return "\N{EN DASH}"
    timing, verdict = outcome.timing, outcome.result.verdict
    if not timing or verdict is not Verdict.AC:
        return verdict.value
    return duration(timing.cpu_s.value) if timing.is_measurable else cpu_time(timing)


def times(ratio: Estimate) -> str:
    amount = tr("{ratio} times", ratio=_figure(ratio.value))
    is_bound = ratio.low == ratio.value < ratio.high
    return tr("over {amount}", amount=amount) if is_bound else amount


def duration(seconds: float) -> str:
    scale, unit = _unit(seconds)
    return f"{_figure(seconds * scale)} {unit}"


def with_interval(found: Estimate, unit: str) -> str:
    """Rounds the interval outwards, so that it never claims more precision than was measured."""
    value, places = _figure(found.value), _places(found.value)
    if not math.isfinite(found.high):
        return f"{value}{unit}"
    scale = 10**places
    if found.error <= _NARROW * found.value:
        return f"{value} ± {math.ceil(found.error * scale) / scale:,.{places}f}{unit}"
    low, high = math.floor(found.low * scale) / scale, math.ceil(found.high * scale) / scale
    return f"{value}{unit} ({low:,.{places}f}\N{EN DASH}{high:,.{places}f})"


def _ratio(ranking: Ranking) -> str:
    found = ranking.ratio
    if not found:
        return tr("fastest") if ranking.timing.is_measurable else ""
    if ranking.ratio_is_bound:
        return f"> {_figure(found.value)}{_TIMES}" if found.value > 1 and ranking.rank > 1 else ""
    return with_interval(found, _TIMES)


def _unit(seconds: float) -> tuple[int, str]:
    return (1, "s") if seconds >= 1 else (1000, "ms")


def _figure(value: float) -> str:
    return f"{value:,.{_places(value)}f}"


def _places(value: float) -> int:
    return 2 if value < 2 else 1 if value < 20 else 0
