"""Fills testcases/ from the plan. Nothing is written until every case is made and checked."""

import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from judge.judging.judge import Judge
from judge.lab.authoring import answer_by, as_stored, invalidity, planned_input, reference_of
from judge.lab.entrants import enter_variants
from judge.lab.session import Settings, open_judge
from judge.model.check import Checker
from judge.model.data import data_size, read_data
from judge.model.errors import BadInput
from judge.model.plan import PlannedCase
from judge.model.problem import Case, Problem
from judge.model.result import Judgement, Result
from judge.model.source import Solution
from judge.model.verdict import Verdict
from judge.storage import generated
from judge.storage.generated import Record, digest

State = Literal["new", "changed", "unchanged", "removed", "kept", "duplicate"]


class Change(Struct, frozen=True):
    name: str
    state: State  # "kept": a hand-written case has this name
    input_bytes: int = 0
    on_demand: bool = False


class Filling(Struct, frozen=True):
    slug: str
    folder: Path
    changes: tuple[Change, ...] = ()
    checked_by: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    failure: Judgement | None = None  # of the reference, or of a variant that disagrees with it


class _Made(Struct, frozen=True):
    case: Case
    results: tuple[tuple[Solution, Result], ...]  # those that were not AC


def wants_cases(problem: Problem) -> bool:
    """Describing the input is not yet asking for the default plan."""
    planned = problem.plan.cases if problem.plan else ()
    asked = any(case.is_explicit for case in planned)
    return asked or bool(planned and generated.read_manifest(problem.testcases))


def fill(problem: Problem, settings: Settings, on_case: Callable[[str], None]) -> Filling:
    """`problem` is as described, without its cases."""
    folder = generated.writable_testcases(problem)
    if not problem.plan or not problem.plan.cases:
        raise BadInput(f"{problem.slug} has no `input:` or `generate:` to make cases from")
    plan, recorded = problem.plan.cases, generated.read_manifest(folder)
    problem = replace(problem, plan=None, cases=tuple(generated.written_cases(problem)))
    with tempfile.TemporaryDirectory() as staging, open_judge(problem, settings) as judge:
        maker = _Maker(judge, Path(staging))
        cases, warnings = [], list(map(str, maker.skipped))
        for made in judge.runner.map(maker.make, plan):
            for solution, result in made.results:
                # A variant that is merely slow casts no doubt on the answer; `verify` reports it.
                if result.verdict in (Verdict.WA, Verdict.JE) or solution is problem.reference:
                    kept = replace(
                        result, case=replace(made.case, input=read_data(made.case.input))
                    )
                    return Filling(problem.slug, folder, failure=Judgement(solution, (kept,)))
                warnings.append(f"{solution.name} got {result.verdict} on {made.case.name}")
            cases.append(made.case)
            on_case(made.case.name)
        changes = _store(problem, folder, recorded, list(zip(plan, cases, strict=True)))
    names = tuple(entrant.solution.name for entrant in maker.witnesses)
    return Filling(problem.slug, folder, tuple(changes), names, tuple(warnings))


class _Maker:
    def __init__(self, judge: Judge, staging: Path) -> None:
        self._judge, self._staging = judge, staging
        reference = reference_of(judge.problem)
        self._reference = reference and judge.enter(reference)
        accepted = (one for one in judge.problem.variants if not one.expectation.permitted)
        others = [one for one in accepted if one is not reference]
        self.witnesses, self.skipped = enter_variants(judge, others)

    def make(self, planned: PlannedCase) -> _Made:
        problem, reference = self._judge.problem, self._reference
        input, answer, entrants = planned_input(self._judge, planned), b"", self.witnesses
        if reason := invalidity(self._judge, input):
            raise planned.written_at.error(f"case {planned.name} would be invalid: {reason}")
        if reference:
            result, answer = answer_by(reference, problem, planned.name, input)
            if result.verdict is not Verdict.AC:
                return _Made(Case(planned.name, input), ((reference.solution, result),))
            answer = as_stored(answer, reference.solution.name)
            if isinstance(problem.check, Checker):
                entrants = [reference, *entrants]
        generated.write_case(self._staging, Case(planned.name, input, answer))
        case = Case(planned.name, *generated.files_of(self._staging, planned.name))
        results = ((entrant.solution, entrant.judge(case)) for entrant in entrants)
        return _Made(case, tuple(pair for pair in results if pair[1].verdict is not Verdict.AC))


def _store(
    problem: Problem, folder: Path, before: dict[str, Record], made: list[tuple[PlannedCase, Case]]
) -> list[Change]:
    written = {case.name.casefold() for case in problem.cases}
    inputs = {digest(case.input) for case in problem.cases}
    changes, after, fresh = [], {}, []
    for planned, case in made:
        record = Record(digest(case.input), digest(case.answer), planned.on_demand)
        old = before.get(case.name)
        state: State = "new" if old is None else "unchanged" if old == record else "changed"
        if case.name.casefold() in written or not generated.is_ours(folder, case.name, old, record):
            state = "kept"
        elif record.input in inputs and not planned.is_explicit:
            state = "duplicate"
        else:
            after[case.name] = record
            fresh.append(case)
            inputs.add(record.input)
        changes.append(Change(case.name, state, data_size(case.input), planned.on_demand))
    for name, old in before.items():
        if name not in after and generated.is_ours(folder, name, old):
            generated.remove_case(folder, name)
            changes.append(Change(name, "removed"))
    for case in fresh:
        if after[case.name].on_demand:
            generated.remove_case(folder, case.name)
            generated.put_in_cache(case)
        else:
            generated.write_case(folder, case)
    generated.write_manifest(folder, after)
    return changes
