"""A TLE or an MLE on an input that a search made counts only if it is well past the limit.

Nearer to the limit, the same input might pass on the next run.
"""

from msgspec.structs import replace

from judge.judging.explain import failed_run
from judge.judging.judge import judge_case
from judge.judging.programs import BuiltSolution
from judge.model.limits import Limits
from judge.model.problem import Case
from judge.model.result import Result
from judge.model.verdict import Verdict

_MARGIN = 1.5


def with_margin(limits: Limits) -> Limits:
    memory_bytes = int(_MARGIN * limits.memory_bytes)
    return replace(limits, cpu_s=_MARGIN * limits.cpu_s, memory_bytes=memory_bytes)


def judge_with_margin(built: BuiltSolution, case: Case) -> Result:
    """The message of a failure names the problem's own limit."""
    wider = built.judge.with_limits(with_margin(built.problem.limits))
    result = judge_case(wider.build(built.solution), case)
    if result.run and result.verdict in (Verdict.TLE, Verdict.MLE):
        return replace(result, message=failed_run(case, result.run, built.limits).message)
    return result
