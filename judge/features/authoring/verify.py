"""Checks a problem itself: its spec, its cases, and every variant's expected verdict."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from judge.features.authoring.audit import Audit, audit
from judge.features.authoring.expectations import shortfalls
from judge.features.authoring.margins import margin_faults
from judge.features.prepare.problem import prepare
from judge.features.prepare.time_limit import Derivation, derive
from judge.features.prepare.variants import Skipped, build_variants
from judge.features.session import Session
from judge.judging.explain import no_cases
from judge.judging.grade import OnResult, grade
from judge.judging.groups import group_tree
from judge.judging.programs import BuiltSolution, Judge
from judge.judging.stopping import when_settled
from judge.model.check import Checker
from judge.model.errors import BadInput, JudgeFailure
from judge.model.limits import TimeLimitRule
from judge.model.problem import Problem
from judge.model.result import Judgement, Result
from judge.model.source import Solution
from judge.model.wording import message, wording_of
from judge.runner.program import CompileError
from judge.storage.workspace import Workspace

if TYPE_CHECKING:
    from judge.features.strength.strength import Strength

_LOOK_AHEAD = 15  # problems: a contest, but not a whole archive


class Verification(Struct, frozen=True):
    slug: str
    cases: int = 0
    audit: Audit = Audit()
    judgements: tuple[Judgement, ...] = ()
    skipped: tuple[Skipped, ...] = ()
    time_limit_s: float | None = None
    slowest_s: float | None = None  # the run from which the time limit was derived
    tool_failed: bool = False  # the audit's error is a validator's or a generator's own
    strength: "Strength | None" = None

    @property
    def ok(self) -> bool:
        as_expected = all(one.as_expected for one in self.judgements)
        return as_expected and not self.audit.errors and not self.accepts_wrong_mutant

    @property
    def accepts_wrong_mutant(self) -> bool:
        return bool(self.strength and self.strength.wrong)


def verify_all(
    session: Session, names: Sequence[str], *, strength: bool = False
) -> Iterator[Verification]:
    paths = problem_paths(session.workspace, names)
    session.runner.expect_builds(_variants(session.workspace, paths[:_LOOK_AHEAD]))
    return (verify(session, path, strength=strength) for path in paths)


def _variants(workspace: Workspace, paths: Sequence[Path]) -> Iterator[Solution]:
    for path in paths:
        with suppress(BadInput, OSError):  # told when its turn comes
            problem = workspace.describe(path)
            for variant in problem.variants:
                yield replace(variant, standard=variant.standard or problem.standard)


def problem_paths(workspace: Workspace, names: Sequence[str]) -> list[Path]:
    """Finds the named problems and contests or, with no names, all the problems in use."""
    paths = [path for name in names for path in workspace.locate_all(name)]
    return paths or workspace.folders_in_use()


def verify(session: Session, path: Path, *, strength: bool = False) -> Verification:
    """Reports a problem that does not load like any other fault, so the next is still checked."""
    try:
        problem = session.workspace.with_cases(session.workspace.describe(path))
        return verify_problem(session, problem, strength=strength)
    except (BadInput, OSError, JudgeFailure) as error:
        return failed_to_verify(name_at(session.workspace, path), error)


def verify_problem(session: Session, problem: Problem, *, strength: bool) -> Verification:
    # A limit is derived again here, from runs that have to be made anyway.
    judge = prepare(session, replace(problem, timing=None))
    timing = None if session.settings.time_limit else problem.timing
    judge, verification = _verify(judge, timing, session.counting())
    return _with_strength(session, judge, verification) if strength else verification


def name_at(workspace: Workspace, path: Path) -> str:
    return workspace.catalogue.id_at(path) or path.resolve().name


def failed_to_verify(name: str, error: Exception) -> Verification:
    fault = Audit(errors=(wording_of(error),))
    return Verification(name, audit=fault, tool_failed=isinstance(error, JudgeFailure))


def _verify(
    judge: Judge, timing: TimeLimitRule | None, on_result: OnResult | None
) -> tuple[Judge, Verification]:
    """The judge that it returns has the final limits."""
    if not judge.suite.cases:
        raise no_cases(judge.problem)
    group_tree(judge.problem, judge.suite.cases)  # refuses a group with no cases
    _build_ahead(judge)
    findings = audit(judge)
    derivation = derive(judge, timing, on_result) if timing else Derivation(judge)
    judge, problem = derivation.judge, derivation.judge.problem
    if timing and derivation.slowest_s is None:
        unmeasured = message(
            "no solution could be timed to derive a time limit, so the default is used"
        )
        findings = replace(findings, warnings=(*findings.warnings, unmeasured))
    built, skipped = build_variants(judge, problem.variants)
    if skipped and not built:
        findings = replace(
            findings, errors=(*findings.errors, message("no variant can run on this machine"))
        )
    judgements = [
        _try(one, derivation.results.get(one.solution.name, ()), on_result) for one in built
    ]
    if problem.margins:
        faults = margin_faults(judge, problem.margins, judgements)
        findings = replace(findings, errors=(*findings.errors, *faults))
    return judge, Verification(
        problem.slug,
        len(judge.suite.cases),
        findings,
        tuple(judgements),
        tuple(skipped),
        problem.limits.cpu_s,
        derivation.slowest_s,
    )


def _with_strength(session: Session, judge: Judge, verification: Verification) -> Verification:
    from judge.features.strength.strength import Measurement

    measurement = Measurement(judge, verification.judgements, session.on_progress)
    try:
        return replace(verification, strength=measurement.strength())
    except (BadInput, JudgeFailure) as error:
        findings = replace(
            verification.audit, errors=(*verification.audit.errors, wording_of(error))
        )
        return replace(verification, audit=findings, tool_failed=isinstance(error, JudgeFailure))


def _build_ahead(judge: Judge) -> None:
    """Builds all programs at once into the cache, so that no later stage leaves cores idle."""
    problem = judge.problem
    checkers = [problem.check.source] if isinstance(problem.check, Checker) else []

    builds: list[Callable[[], object]] = [
        *(partial(judge.runner.builder.build, tool) for tool in (*problem.validators, *checkers)),
        *(partial(judge.build, variant) for variant in problem.variants),
    ]

    def attempt(build: Callable[[], object]) -> None:
        with suppress(BadInput, CompileError):  # told when its turn comes
            build()

    list(judge.runner.map(attempt, builds))


def _try(built: BuiltSolution, known: Iterable[Result], on_result: OnResult | None) -> Judgement:
    """Judges a variant on every case that can show whether it does what its author expects."""
    expectation = built.solution.expectation
    groups = built.problem.groups
    # A package's groups may leave out the case on which the first failure is expected.
    if groups and not (expectation.first_failure_only and groups[0].members is not None):
        stop = when_settled(expectation, by_groups=True)
        judgement = grade(built, None, stop, on_result=on_result, known=known)
    else:
        cases = built.judge.suite.cases
        judgement = grade(built, cases, when_settled(expectation), on_result=on_result)
    return replace(judgement, shortfall=next(shortfalls(judgement), ""))
