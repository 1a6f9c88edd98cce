"""Picks the best way to measure a solution's work."""

from importlib import import_module
from importlib.util import find_spec

from judge.analysis.batch.run import folder_of
from judge.analysis.counts.clock import Clock
from judge.analysis.counts.counted import CountingMeter, CountingProgram
from judge.analysis.counts.work import Meter
from judge.judging.programs import BuiltSolution
from judge.model.errors import JudgeFailure
from judge.runner.program import CompileError


def meter_of(built: BuiltSolution) -> Meter:
    """Returns the clock for a program whose steps cannot be counted."""
    if counting := _counting_program(built):
        return CountingMeter(built, counting)
    return Clock(built)


def _counting_program(built: BuiltSolution) -> CountingProgram | None:
    folder = folder_of(built)
    if not (folder and find_spec(f"{folder}.counting")):
        return None
    try:
        counting: CountingProgram | None = import_module(f"{folder}.counting").build(built)
    except (CompileError, JudgeFailure):
        return None
    return counting
