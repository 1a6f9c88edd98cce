"""Picks the best way to measure a solution's work."""

from judge.analysis.counts.work import Meter
from judge.judging.programs import BuiltSolution


def meter_of(built: BuiltSolution) -> Meter:
    """Returns the clock for a program whose steps cannot be counted."""
    raise NotImplementedError
