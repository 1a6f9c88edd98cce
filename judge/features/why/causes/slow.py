"""Explains a TLE or an MLE: its hot lines, its growth, and its cause where a run shows one."""

import ast
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property

from judge.analysis.counts.meters import meter_of
from judge.analysis.counts.profile import HotLine, hot_lines
from judge.analysis.counts.stopwatch import is_dialogue
from judge.analysis.counts.work import Work
from judge.analysis.mutants.code import Code
from judge.cases.worst import Worst, find_worst, largest_within
from judge.cases.worst_case import scaling_of
from judge.features.scale.scale import growth_of
from judge.features.why.causes.cause import Cause
from judge.features.why.causes.editing import editable
from judge.features.why.causes.experiment import Experiment
from judge.features.why.causes.hot_spots import costly_built_in, missing_memo
from judge.features.why.causes.revisits import repeated_states
from judge.features.why.causes.slow_io import slow_io
from judge.features.why.lines import Suspect
from judge.inputs.scaling import Sized
from judge.judging.programs import BuiltSolution
from judge.model.data import data_size
from judge.model.errors import BadInput, JudgeFailure
from judge.model.progress import OnProgress
from judge.model.result import Result
from judge.model.verdict import Verdict
from judge.model.wording import Wording, joined, message

_SEARCH_S, _GROWTH_S, _SMALLER_S, _FAILING_S = 0.6, 1.0, 0.1, 1.0
_TINY_BYTES = 500
_MOST_QUICKER = 30  # than the limit. If the worst shape is quicker still, the search missed it
_WORTH_NAMING = 0.05  # of the time


def cause_of_limit(built: BuiltSolution, failure: Result, on_progress: OnProgress) -> Cause | None:
    """Returns None for another verdict, and for what may be an endless loop on a tiny input."""
    if failure.verdict not in (Verdict.TLE, Verdict.MLE):
        return None
    if is_dialogue(built.problem, failure.case) or built.source.entry != built.solution.entry:
        return Cause()
    on_progress(message("measuring where the time goes"))
    with suppress(BadInput, JudgeFailure):  # the failure stands without it
        return _Costs(built, failure).explained()
    return Cause()


class _Costs:
    def __init__(self, built: BuiltSolution, failure: Result) -> None:
        self._built, self._failure, self._is_slow = built, failure, failure.verdict is Verdict.TLE
        self._meter, self._inputs = meter_of(built), scaling_of(built.judge)
        self._file = editable(built.solution)

    def explained(self) -> Cause | None:
        experiment, file = Experiment(self._built.judge, self._failure), self._file
        cause = missing_memo(self._built, self._meter, self._failure.case)
        cause = cause or (repeated_states(experiment, file) if file else None)
        if not cause and self._may_be_endless():
            return None
        hot = [one for one in self._hot_lines() if one.share >= _WORTH_NAMING]
        if self._is_slow and not cause:
            causes = (costly_built_in(work, self._built.problem.rules) for work in self._works)
            cause = next(filter(None, causes), None)
            if file and not cause:
                cause = slow_io(experiment, file, {one.line: one.share for one in hot})
            cause = cause or self._hottest(hot)
        cause = cause or Cause()
        sentence = joined(" ", filter(None, [cause.sentence, self._growth()]))
        return Cause(sentence, cause.before(map(_suspect, hot)))

    @cached_property
    def _worst(self) -> Sequence[Worst]:
        """Is empty if the search missed what makes the solution slow."""
        worst = find_worst(self._meter, self._inputs, _SEARCH_S) if self._inputs else []
        least_s = self._built.limits.cpu_s / _MOST_QUICKER if self._is_slow else 0
        return worst if worst and worst[0].cost_s >= least_s else []

    @cached_property
    def _smaller(self) -> tuple[Sized, Work] | None:
        """Returns an input of the worst shape on which a run ends, though with much work."""
        if not (self._inputs and self._worst and self._meter.is_exact):
            return None
        found = largest_within(self._meter, self._inputs, self._worst[0], _SMALLER_S)
        return found if found and found[1].spent_s > _SMALLER_S / _MOST_QUICKER else None

    @cached_property
    def _works(self) -> list[Work]:
        """Returns counted runs. A whole one comes first, since a stopped one shows only a start."""
        if not self._meter.is_exact:
            return []
        works = self._meter.measure([self._failure.case], min(_FAILING_S, self._built.limits.cpu_s))
        if works[0].ending == "stopped" and self._smaller:
            works.insert(0, self._smaller[1])
        return works

    def _may_be_endless(self) -> bool:
        """On a tiny input, an honest run is long only if others like it take much work too."""
        length, file = data_size(self._failure.case.input), self._file
        if length > _TINY_BYTES:
            return False
        if isinstance(file, Code) and not any(
            isinstance(one, ast.While) for one in ast.walk(file.tree)
        ):
            return False
        return not (self._smaller and len(self._smaller[0].input) <= 2 * length)

    def _hot_lines(self) -> Sequence[HotLine]:
        return hot_lines(self._works[0]) if self._works else ()

    def _hottest(self, hot: Sequence[HotLine]) -> Cause | None:
        """Says nothing of a run that was stopped while it was still reading."""
        if not hot:
            return None
        work, line = self._works[0], hot[0].line
        if work.ending == "stopped" and any(one.is_io and one.line == line for one in work.steps):
            return None
        return Cause(message("Line {line} takes the largest part of the time.", line=line))

    def _growth(self) -> Wording:
        if not (self._inputs and self._worst):
            return ""
        time, memory = growth_of(self._meter, self._inputs, self._worst, _GROWTH_S)
        formula = (time if self._is_slow else memory).formula
        if not (formula and formula.terms):
            return ""
        text = formula.text({size.name: size.name for size in self._inputs.sizes})
        if self._is_slow:
            return message("The time grows as {formula}.", formula=text)
        return message("The memory grows as {formula}.", formula=text)


def _suspect(hot: HotLine) -> Suspect:
    return Suspect(hot.line, message("It takes {share:.0%} of the time.", share=hot.share))
