"""Checks a problem itself: its spec, its cases, and every variant's expected verdict."""

from pathlib import Path

from msgspec import Struct

from judge.judging.explain import no_cases
from judge.judging.judge import Judge, OnResult
from judge.lab.audit import Audit, audit
from judge.lab.entrants import Skipped, enter_variants
from judge.lab.session import Settings, open_judge
from judge.model.errors import BadInput
from judge.model.result import Judgement
from judge.model.verdict import Verdict
from judge.storage.workspace import Workspace


class Verification(Struct, frozen=True):
    slug: str
    cases: int = 0
    audit: Audit = Audit()
    judgements: tuple[Judgement, ...] = ()
    skipped: tuple[Skipped, ...] = ()

    @property
    def ok(self) -> bool:
        return not self.audit.errors and all(one.as_expected for one in self.judgements)


def verify(
    workspace: Workspace, path: Path, settings: Settings, on_result: OnResult | None = None
) -> Verification:
    """A problem that does not load is reported like any other fault: the next is still checked."""
    try:
        with open_judge(workspace.with_cases(workspace.describe(path)), settings) as judge:
            return _verify(judge, on_result)
    except (BadInput, OSError) as error:
        return Verification(path.name, audit=Audit(errors=(str(error),)))


def _verify(judge: Judge, on_result: OnResult | None) -> Verification:
    problem = judge.problem
    if not problem.cases:
        raise no_cases(problem)
    findings = audit(judge)
    entrants, skipped = enter_variants(judge)
    judgements = []
    for entrant in entrants:
        variant = entrant.solution
        decisive = (
            set(Verdict) - {Verdict.AC} if variant.expectation.first_failure_only else {Verdict.TLE}
        )
        judgements.append(entrant.judgement(stop_at=decisive, on_result=on_result))
    return Verification(
        problem.slug, len(problem.cases), findings, tuple(judgements), tuple(skipped)
    )
