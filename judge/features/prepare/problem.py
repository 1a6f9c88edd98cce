"""From a problem as it is stored to a judge with its suite and its final limits."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext

from msgspec.structs import replace

from judge.cases.obstacle import why_no_verdict
from judge.cases.suite import require_check, with_suite
from judge.features.session import Session
from judge.judging.programs import Judge
from judge.model.problem import Problem
from judge.model.suite import Suite
from judge.model.wording import message

Meanwhile = Callable[[Judge], AbstractContextManager[object]]


def prepare(session: Session, problem: Problem, meanwhile: Meanwhile = nullcontext) -> Judge:
    """The context manager `meanwhile` is open while an archive's cases are being made."""
    # The cases are made by the problem's own limits: the user's must not change which there are.
    judge = _started(session, problem)
    early = judge.of(session.settings.applied_to(judge.problem))
    return _with_limits(session, with_suite(judge, session.on_progress, lambda: meanwhile(early)))


def prepare_limits(session: Session, problem: Problem) -> Judge:
    """Prepares a judge for the samples or for other inputs, without making any cases."""
    return _with_limits(session, _started(session, problem))


def prepare_to_watch(session: Session, problem: Problem, *, needs_suite: bool = True) -> Judge:
    """Prepares for `try`, `trace` and `scale`, which work even where there can be no verdict."""
    if not why_no_verdict(problem):
        return (prepare if needs_suite else prepare_limits)(session, problem)
    from judge.cases.chosen import unanswered_inputs

    judge = _with_limits(session, Judge(replace(problem, reference=None), session.runner))
    return judge.with_suite(Suite(tuple(unanswered_inputs(judge)) if needs_suite else ()))


def _started(session: Session, problem: Problem) -> Judge:
    require_check(problem)
    session.on_progress(message("preparing the cases and limits"))
    session.runner.pool.start_slots(len(problem.cases))
    judge = Judge(problem, session.runner)
    if not problem.has_saved_reference:
        return judge
    from judge.cases.accepted import with_trusted_reference

    return with_trusted_reference(judge)


def _with_limits(session: Session, judge: Judge) -> Judge:
    problem = session.settings.applied_to(judge.problem)
    judge = judge.of(replace(problem, timing=None))
    if not problem.timing:
        return judge
    from judge.features.prepare.time_limit import with_time_limit

    return with_time_limit(judge, problem.timing)
