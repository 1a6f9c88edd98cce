"""Checks a problem itself: its spec, its cases, and every variant's expected verdict."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from judge.judging.explain import no_cases
from judge.judging.groups import group_tree
from judge.judging.judge import Entrant, Judge, OnResult
from judge.judging.scoring import grade
from judge.lab.audit import Audit, audit
from judge.lab.demands import shortfalls
from judge.lab.entrants import Skipped, enter_variants
from judge.lab.session import Settings, open_judge
from judge.lab.time_limit import Derivation, derive
from judge.model.check import Checker
from judge.model.errors import BadInput, JudgeFailure
from judge.model.limits import TimeLimitRule
from judge.model.problem import Problem
from judge.model.result import Judgement, Result
from judge.model.scoring import Grade
from judge.model.verdict import FAILURES, Verdict
from judge.runner.program import CompileError
from judge.storage.workspace import Workspace


class Verification(Struct, frozen=True):
    slug: str
    cases: int = 0
    audit: Audit = Audit()
    grades: tuple[Grade, ...] = ()
    skipped: tuple[Skipped, ...] = ()
    time_limit_s: float | None = None
    slowest_s: float | None = None  # the run from which the time limit was derived
    tool_failed: bool = False  # the audit's error is a validator's or a generator's own

    @property
    def judgements(self) -> tuple[Judgement, ...]:
        return tuple(one.judgement for one in self.grades)

    @property
    def ok(self) -> bool:
        return not self.audit.errors and all(one.as_expected for one in self.judgements)


def verify(
    workspace: Workspace, path: Path, settings: Settings, on_result: OnResult | None = None
) -> Verification:
    """A problem that does not load is reported like any other fault: the next is still checked."""
    try:
        problem = workspace.with_cases(workspace.describe(path))
        # A limit is derived afresh here, from runs that have to be made anyway.
        with open_judge(replace(problem, timing=None), settings) as judge:
            return _verify(judge, None if settings.time_limit else problem.timing, on_result)
    except (BadInput, OSError, JudgeFailure) as error:
        failed = isinstance(error, JudgeFailure)
        fault = Audit(errors=(str(error),))
        return Verification(path.resolve().name, audit=fault, tool_failed=failed)


def _verify(judge: Judge, timing: TimeLimitRule | None, on_result: OnResult | None) -> Verification:
    if not judge.problem.cases:
        raise no_cases(judge.problem)
    group_tree(judge.problem)  # refuses a group with no cases
    _build_ahead(judge)
    findings = audit(judge)
    derivation = derive(judge, timing, on_result) if timing else Derivation(judge.problem)
    problem = derivation.problem
    if timing and derivation.slowest_s is None:
        unmeasured = "no solution could be timed to derive a time limit, so the default is used"
        findings = replace(findings, warnings=(*findings.warnings, unmeasured))
    judge = Judge(problem, judge.runner)
    entrants, skipped = enter_variants(judge, problem.variants)
    if skipped and not entrants:
        findings = replace(
            findings, errors=(*findings.errors, "no variant can run on this machine")
        )
    grades = [
        _try(one, problem, derivation.results.get(one.solution.name, ()), on_result)
        for one in entrants
    ]
    return Verification(
        problem.slug,
        len(problem.cases),
        findings,
        tuple(grades),
        tuple(skipped),
        problem.limits.cpu_s,
        derivation.slowest_s,
    )


def _build_ahead(judge: Judge) -> None:
    """All at once into the cache, or each stage would leave cores idle behind its own builds."""
    problem = judge.problem
    checkers = [problem.check.source] if isinstance(problem.check, Checker) else []

    builds: list[Callable[[], object]] = [
        *(partial(judge.runner.builder.build, tool) for tool in (*problem.validators, *checkers)),
        *(partial(judge.enter, variant) for variant in problem.variants),
    ]

    def attempt(build: Callable[[], object]) -> None:
        with suppress(BadInput, CompileError):  # told when its turn comes
            build()

    list(judge.runner.map(attempt, builds))


def _try(
    entrant: Entrant, problem: Problem, known: Iterable[Result], on_result: OnResult | None
) -> Grade:
    """On every case that can show whether it is what its author expects."""
    expectation = entrant.solution.expectation
    if expectation.first_failure_only or not problem.groups:
        decisive = FAILURES if expectation.first_failure_only else {Verdict.TLE}
        return Grade(entrant.judgement(stop_at=decisive, on_result=on_result))
    decisive = expectation.settled_by | (FAILURES - expectation.permitted)
    graded = grade(entrant, problem, on_result, stop_at=decisive, known=known)
    shortfall = next(shortfalls(graded), "")
    return replace(graded, judgement=replace(graded.judgement, shortfall=shortfall))
