"""Looks for a known cause of a wrong answer or a crash."""

from collections.abc import Sequence
from contextlib import suppress

from judge.features.why.causes.cause import Cause
from judge.features.why.causes.depth import recursion_limit
from judge.features.why.causes.editing import editable
from judge.features.why.causes.experiment import Experiment
from judge.features.why.causes.newline import kept_newline
from judge.features.why.causes.overflow import overflow
from judge.features.why.causes.sharing import shared_list
from judge.features.why.evidence import Evidence
from judge.judging.programs import BuiltSolution
from judge.model.errors import BadInput, JudgeFailure
from judge.model.problem import Case
from judge.model.result import Result
from judge.model.verdict import Verdict

_FAILING, _PASSING = 4, 8  # cases, beside the failure


def cause_of_failure(built: BuiltSolution, failure: Result, evidence: Evidence) -> Cause:
    """Returns an empty cause if no run shows one."""
    file = editable(built.solution)
    if not file or failure.verdict not in (Verdict.WA, Verdict.RE):
        return Cause()
    others = [case for case in evidence.failing if case.input != failure.case.input]
    failing, passing = _spread(others, _FAILING), _spread(evidence.passing, _PASSING)
    experiment = Experiment(built.judge, failure, failing, passing)
    for find in recursion_limit, kept_newline, shared_list, overflow:
        with suppress(BadInput, JudgeFailure):  # as where the compiler has no sanitizers
            if cause := find(experiment, file):
                return cause
    return Cause()


def _spread(cases: Sequence[Case], most: int) -> Sequence[Case]:
    """Picks from the longest to the shortest."""
    return cases[:: -max(1, len(cases) // most)][:most]
