"""When judging stops early, and when a result is worth a second run."""

from msgspec import Struct

from judge.model.limits import Limits
from judge.model.result import Result
from judge.model.suite import Suite
from judge.model.verdict import FAILURES, Expectation, Verdict

NEAR_TIME, NEAR_MEMORY = 0.5, 0.9  # shares of a limit: speed differs more than memory does


class Stop(Struct, frozen=True):
    """A group ends once `after` of its cases have had one of these verdicts."""

    verdicts: frozenset[Verdict] = frozenset()
    after: int = 1


NEVER = Stop()
AT_FAILURE = Stop(FAILURES)
AT_TIMEOUT = Stop(frozenset({Verdict.TLE}))
AFTER_TIMEOUTS = Stop(AT_TIMEOUT.verdicts, 2)


def when_too_slow(suite: Suite) -> Stop:
    """Stops a generated suite after timeouts, since the larger cases would time out too."""
    return AFTER_TIMEOUTS if suite.is_generated else NEVER


def when_settled(expectation: Expectation, *, by_groups: bool = False) -> Stop:
    """Stops once no further case can show whether a solution is what its author expects."""
    if expectation.first_failure_only:
        return AT_FAILURE
    if by_groups:
        return Stop(expectation.settled_by | (FAILURES - expectation.permitted))
    return AT_TIMEOUT


def needs_second_run(result: Result, limits: Limits) -> bool:
    """Says whether the result may be caused by the machine and not by the solution."""
    run = result.run
    if result.verdict in (Verdict.TLE, Verdict.MLE):
        return True
    if not run or run.exceeded:
        return False
    return (
        run.was_killed
        or run.cpu_s >= NEAR_TIME * limits.cpu_s
        or run.memory_bytes >= NEAR_MEMORY * limits.memory_bytes
    )
