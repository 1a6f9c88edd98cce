"""Picks out, from many small inputs, the few that the ordinary judge must look at."""

import io
from collections.abc import Sequence
from contextlib import suppress
from itertools import repeat
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from judge.analysis.batch.observation import Observation
from judge.analysis.batch.run import driver_of
from judge.cases import work
from judge.judging.checks.checker import checker_job, read_reply
from judge.judging.checks.compare import find_mismatch
from judge.judging.execute import executed
from judge.judging.judge import run_unchecked
from judge.judging.programs import BuiltSolution, Judge
from judge.model.check import Checker
from judge.model.data import has_several_lines, open_data, read_data
from judge.model.errors import JudgeFailure
from judge.model.problem import Case
from judge.model.result import Result

NEW_CASE = "stress"
MOST_BYTES = 4096  # of an input in a batch
_FEWEST_INPUTS = 8  # that are worth the start of a batch
_FEWEST_MISLEADING = 4
# Without a driver, a batch ends early if its runs take this much more CPU time than estimated.
_SLOW_TIMES, _SLOW_EXTRA_S = 4, 0.5


class Screened(Struct, frozen=True, gc=False):
    # "heavy": a program was stopped before its end. "unknown": it was not run.
    outcome: Literal["passed", "suspect", "heavy", "unknown"]
    observations: Sequence[Observation] = ()  # the solution's, then the reference's
    work_s: float = 0.0

    @property
    def undefined(self) -> str:
        return self.observations[0].undefined if self.observations else ""

    @property
    def stopped(self) -> int:
        return sum(one.ending == "stopped" for one in self.observations)


class _Program:
    """One that has no driver, or whose driver keeps misleading us, runs the ordinary way."""

    def __init__(self, built: BuiltSolution) -> None:
        self.built, self.driver = built, driver_of(built)
        self._returned = self._misled = 0

    def run(self, cases: Sequence[Case]) -> list[Observation]:
        if self.driver:
            return self.driver.run(cases, work.BATCHED_RUN_S)
        observed: list[Observation] = []
        left_s = _SLOW_TIMES * len(cases) * work.run_s(self.built) + _SLOW_EXTRA_S
        for case in cases:
            outcome = run_unchecked(self.built, case)
            if (
                not outcome.run
                or outcome.run.exceeded
                or (left_s := left_s - outcome.run.cpu_s) < 0
            ):
                break  # each of the others might take as long, and no deadline ends a batch
            if isinstance(outcome, Result):
                observed.append(Observation("crashed"))
            else:
                observed.append(Observation("returned", outcome.output))
        return observed + [Observation("stopped")] * (len(cases) - len(observed))

    def work_s(self, observed: Observation) -> float:
        return self.driver.work_s(observed) if self.driver else work.run_s(self.built)

    def note_pass(self, observed: Observation) -> None:
        if observed.ending == "returned":
            self._returned += 1
            return
        self._misled += 1
        if self._misled >= max(_FEWEST_MISLEADING, self._returned):
            self.driver = None


class Screen:
    """It passes an input where both programs return and agree, and never gives a failure."""

    def __init__(self, programs: Sequence[BuiltSolution]) -> None:
        """Builds the drivers side by side, so the runner's `map` must not call it."""
        self._judge = judge = programs[0].judge
        self._programs = list(judge.runner.map(_Program, programs))
        # A function's list is printed on one line or on many, as the answer it is shown has it.
        answers = (case.answer for case in judge.problem.cases if judge.problem.function)
        self._answer = next(filter(has_several_lines, answers), b"")

    @property
    def is_quick(self) -> bool:
        return all(one.driver for one in self._programs)

    @property
    def runs_solution_quickly(self) -> bool:
        return self._programs[0].driver is not None

    @property
    def start_s(self) -> float:
        """Estimates what a batch takes before its first input."""
        return sum(work.run_s(one.built) for one in self._programs if one.driver)

    def screen(self, inputs: Sequence[bytes]) -> list[Screened]:
        """Runs one batch. Any thread may call it."""
        cases = [Case(NEW_CASE, one, self._answer) for one in inputs if len(one) <= MOST_BYTES]
        observed = [self._programs[-1].run(cases)]
        if len(self._programs) > 1:  # how a function is called depends on its case's answer
            answers = (one.output for one in observed[0])
            cases = list(map(Case, repeat(NEW_CASE), (one.input for one in cases), answers))
            observed.insert(0, self._programs[0].run(cases))
        runs = zip(cases, *observed, strict=True)
        screened = (self._screened(case, observations) for case, *observations in runs)
        return [next(screened) if len(one) <= MOST_BYTES else Screened("unknown") for one in inputs]

    def suspects(self, inputs: Sequence[bytes]) -> list[bytes]:
        """Leaves out the inputs that pass, where that is quicker than to judge them."""
        if not self.is_quick or len(inputs) < _FEWEST_INPUTS:
            return list(inputs)
        outcomes = zip(inputs, self.screen(inputs), strict=True)
        return [input for input, one in outcomes if one.outcome != "passed"]

    def answered(self, inputs: Sequence[bytes]) -> list[Case]:
        """Returns the inputs that the last program ends on, with its outputs as their answers."""
        observed = self._programs[-1].run([Case(NEW_CASE, one, self._answer) for one in inputs])
        runs = zip(inputs, observed, strict=True)
        return [
            Case(NEW_CASE, input, one.output) for input, one in runs if one.ending == "returned"
        ]

    def screen_answered(self, cases: Sequence[Case]) -> list[Screened]:
        """As `screen`, for small cases that have their answers. Only the solution is run."""
        return [
            self._screened(case, [one, Observation("returned", read_data(case.answer))])
            for case, one in zip(cases, self._programs[0].run(cases), strict=True)
        ]

    def note_pass(self, screened: Screened) -> None:
        """Tells it that the input has passed, whatever the batch said."""
        for program, observed in zip(self._programs, screened.observations, strict=False):
            program.note_pass(observed)

    def _screened(self, case: Case, observations: Sequence[Observation]) -> Screened:
        work_s = sum(map(_Program.work_s, self._programs, observations))
        endings = {one.ending for one in observations}
        if "stopped" in endings:
            return Screened("heavy", observations, work_s)
        if "crashed" in endings:
            return Screened("suspect", observations, work_s)
        output, answer = observations[0].output, observations[-1].output
        if output == answer:
            return Screened("passed", observations, work_s)
        work_s += work.CHECKER_S * isinstance(self._judge.problem.check, Checker)
        agree = accepts(self._judge, replace(case, answer=answer), output)
        return Screened("passed" if agree else "suspect", observations, work_s)


def accepts(judge: Judge, case: Case, output: bytes) -> bool:
    """Asks the case's check about the output of a run in a batch. That is never a verdict."""
    check = case.check or judge.problem.check
    if not isinstance(check, Checker):
        with open_data(case.answer) as answer:
            return not find_mismatch(check, answer, io.BytesIO(output))
    with suppress(JudgeFailure):  # the ordinary judge will meet it too, and report it
        job = checker_job(check, judge.tool(check.source), case, output, {})
        with executed(judge.runner, job) as checked:
            return read_reply(check, checked.run, checked.scratch).accepted
    return False


def screen_for(programs: Sequence[BuiltSolution]) -> Screen | None:
    """Returns None where one run's output does not settle a case."""
    check = programs[0].problem.check
    is_conversation = isinstance(check, Checker) and (check.interactive or check.passes > 1)
    can_run = all(one.compiles for one in programs)
    return Screen(programs) if can_run and not is_conversation else None
