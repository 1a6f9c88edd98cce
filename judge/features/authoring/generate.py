"""Writes testcases/ from the plan. Nothing is written until every case is made and checked."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from msgspec import Struct
from msgspec.structs import replace

from judge.cases.answer import Answerer, Invalid, NoAnswer, ReferenceFailed, reference_of
from judge.cases.find import can_make_inputs
from judge.cases.generators import TooRare, planned_input
from judge.cases.validity import misfit
from judge.features.prepare.problem import prepare_limits
from judge.features.prepare.variants import build_variants
from judge.features.session import Session
from judge.folders import atomic_writer, temporary_folder
from judge.judging.judge import judge_case
from judge.judging.programs import Judge
from judge.model.check import Checker
from judge.model.data import data_size, digest, read_data
from judge.model.errors import BadInput
from judge.model.problem import Case, Problem
from judge.model.result import Judgement, Result
from judge.model.source import Solution
from judge.model.spec.plan import PlannedCase
from judge.model.verdict import Verdict
from judge.model.wording import Wording, message
from judge.storage.files import clean_data
from judge.storage.problems import generated
from judge.storage.problems.generated import Record
from judge.storage.workspace import Workspace

if TYPE_CHECKING:
    from judge.features.strength.strengthen import Strengthening

State = Literal["new", "changed", "unchanged", "removed", "kept", "answered", "duplicate"]


class Change(Struct, frozen=True):
    name: str
    state: State  # "kept": a hand-written case has this name. "answered": its input was edited
    input_bytes: int = 0
    on_demand: bool = False


class Generation(Struct, frozen=True):
    slug: str
    folder: Path
    changes: tuple[Change, ...] = ()
    checked_by: tuple[str, ...] = ()
    warnings: tuple[Wording, ...] = ()
    failure: Judgement | None = None  # of the reference, or of a variant that disagrees with it
    strengthening: "Strengthening | None" = None

    @property
    def any_failure(self) -> Judgement | None:
        return self.strengthening.failure if self.strengthening else self.failure


class _Made(Struct, frozen=True):
    planned: PlannedCase
    case: Case
    results: tuple[tuple[Solution, Result], ...]  # those that were not AC


def generate_all(session: Session, names: Sequence[str]) -> Iterator[Generation]:
    """Generates cases for the named problems or, with no names, for all that ask for them."""
    problems = _named_or_all(session.workspace, names, _wants_cases)
    if not problems:
        raise BadInput.saying(
            "no problem here has a `generate:` key. Name one to use the default plan."
        )
    return (_generate(session, problem) for problem in problems)


def strengthen_all(session: Session, names: Sequence[str]) -> Iterator[Generation]:
    """Generates any planned cases, then strengthens the named problems, or all that allow it."""
    from judge.features.strength.strengthen import strengthen

    problems = _named_or_all(session.workspace, names, can_make_inputs)
    if not problems:
        raise BadInput.saying(
            "no problem here has an `input:` key, a testlib validator or a generator.py"
        )
    for problem in problems:
        generation = Generation(problem.slug, generated.writable_testcases(problem))
        if _wants_cases(problem):
            generation = _generate(session, problem)
        if not generation.failure:
            generation = replace(generation, strengthening=strengthen(session, problem))
        yield generation


def _named_or_all(
    workspace: Workspace, names: Sequence[str], is_wanted: Callable[[Problem], bool]
) -> list[Problem]:
    if names:
        return [workspace.describe(workspace.locate(name)) for name in names]
    return list(filter(is_wanted, map(workspace.describe, workspace.own_folders())))


def _wants_cases(problem: Problem) -> bool:
    """A problem that only describes its input has not yet asked for the default plan."""
    planned = problem.plan.cases if problem.plan else ()
    asked = any(case.is_explicit for case in planned)
    return asked or bool(planned and generated.read_manifest(problem.testcases).cases)


def _generate(session: Session, problem: Problem) -> Generation:
    """Expects `problem` as it is described, without its cases."""
    folder = generated.writable_testcases(problem)
    if not problem.plan or not problem.plan.cases:
        raise BadInput.saying(
            "{slug} has no `input:` or `generate:` to make cases from", slug=problem.slug
        )
    plan = problem.plan.cases
    generated.read_manifest(folder)  # a damaged one is told before the wait
    problem = replace(problem, plan=None, cases=tuple(generated.written_cases(problem)))
    judge = prepare_limits(session, problem)
    with temporary_folder() as staging, ExitStack() as stack:
        stack.callback(judge.runner.wait_until_idle)  # after a failure, others may still write
        maker = _Maker(judge, staging)
        cases, warnings = [], [one.note for one in maker.skipped]
        for made in filter(None, stack.enter_context(closing(judge.runner.map(maker.make, plan)))):
            for solution, result in made.results:
                # A variant that is only slow does not show that the answer is wrong.
                if result.verdict in (Verdict.WA, Verdict.JE) or solution is problem.reference:
                    kept = replace(
                        result, case=replace(made.case, input=read_data(made.case.input))
                    )
                    return Generation(problem.slug, folder, failure=Judgement(solution, (kept,)))
                warnings.append(
                    message(
                        "{solution} got {verdict} on {case}",
                        solution=solution.name,
                        verdict=result.verdict,
                        case=made.case.name,
                    )
                )
            cases.append(made)
            session.on_progress(made.case.name, len(cases), len(plan))
        warnings += (maker.too_rare[one.name] for one in plan if one.name in maker.too_rare)
        changes = _store(maker, problem, folder, cases)
    names = tuple(built.solution.name for built in maker.cross_checkers)
    return Generation(problem.slug, folder, tuple(changes), names, tuple(warnings))


class _Maker:
    def __init__(self, judge: Judge, staging: Path) -> None:
        self._judge, self._staging = judge, staging
        reference = reference_of(judge.problem)
        self._answerer = Answerer(judge, reference)
        accepted = (one for one in judge.problem.variants if not one.expectation.permitted)
        others = [one for one in accepted if one is not reference]
        self.cross_checkers, self.skipped = build_variants(judge, others)
        # A checker can tell a wrong answer of the reference's, where a comparison cannot.
        has_checker = isinstance(judge.problem.check, Checker)
        own = [judge.build_own(reference)] if reference and has_checker else []
        self._checkers = [*own, *self.cross_checkers]
        self.too_rare: dict[str, Wording] = {}  # why a case of the default plan is left out

    def make(self, planned: PlannedCase) -> _Made | None:
        """Returns None if the case belongs to the default plan and has no answer."""
        try:
            case = Case(planned.name, input := planned_input(self._judge, planned))
        except TooRare as error:
            if planned.is_explicit:
                raise
            self.too_rare[planned.name] = error.message
            return None
        why = misfit(self._judge.problem, input)
        match Invalid(why) if why else self._answerer.answer(case):
            case NoAnswer() if not planned.is_explicit:
                return None
            case Invalid(reason):
                raise planned.written_at.error(
                    message(
                        "case {planned} would be invalid: {reason}",
                        planned=planned.name,
                        reason=reason,
                    )
                )
            case ReferenceFailed(reference, failure):
                return _Made(planned, case, ((reference, failure),))
            case answered:
                generated.write_case(self._staging, replace(answered, check=None))
        case = Case(planned.name, *generated.files_of(self._staging, planned.name))
        results = ((built.solution, judge_case(built, case)) for built in self._checkers)
        return _Made(
            planned, case, tuple(one for one in results if one[1].verdict is not Verdict.AC)
        )

    def answer_to_edited(self, folder: Path, name: str, records: Sequence[Record]) -> Case | None:
        """Makes a new answer if the user has edited a generated input but not its answer."""
        input, answer = generated.files_of(folder, name)
        if not (input.is_file() and answer.is_file()):
            return None
        if all(digest(clean_data(answer)) != record.answer for record in records):
            return None
        case = Case(name, text := read_data(clean_data(input)))
        why = misfit(self._judge.problem, text)
        outcome = Invalid(why) if why else self._answerer.answer(case)
        if not isinstance(outcome, Case):
            raise BadInput.saying(
                "was edited, and now has no answer: {reason}", input, reason=outcome.reason
            )
        return outcome


def _store(maker: _Maker, problem: Problem, folder: Path, made: list[_Made]) -> list[Change]:
    manifest = generated.read_manifest(folder)
    before, ours = manifest.cases, defaultdict(list)
    for name, record in (*before.items(), *manifest.unfinished):
        ours[name].append(record)
    written = {case.name.casefold() for case in problem.cases}
    inputs = {digest(case.input) for case in problem.cases}
    changes, after, fresh = [], {}, []
    edited: list[Case] = []
    for planned, case in ((one.planned, one.case) for one in made):
        record = Record(digest(case.input), digest(case.answer), planned.on_demand)
        old, known = before.get(case.name), ours.get(case.name, [])
        state: State = "new" if old is None else "unchanged" if old == record else "changed"
        if case.name.casefold() in written:
            state = "kept"
        elif not generated.is_ours(folder, case.name, *known, record):
            answered = maker.answer_to_edited(folder, case.name, known)
            edited += filter(None, [answered])
            state = "answered" if answered else "kept"
        elif record.input in inputs and not planned.is_explicit:
            state = "duplicate"
        else:
            after[case.name] = record
            fresh.append(case)
            inputs.add(record.input)
        changes.append(Change(case.name, state, data_size(case.input), planned.on_demand))
    # So that the next `gen` knows our files from the user's, however far this one gets.
    if pending := [(name, one) for name, one in after.items() if one not in ours.get(name, [])]:
        generated.write_manifest(
            folder, replace(manifest, unfinished=manifest.unfinished + pending)
        )
    for name, records in ours.items():
        if name not in after and generated.is_ours(folder, name, *records):
            generated.remove_case(folder, name)
            changes.append(Change(name, "removed"))
    for case in edited:
        with atomic_writer(generated.files_of(folder, case.name)[1]) as file:
            file.write(read_data(case.answer))
    for case in fresh:
        if after[case.name].on_demand:
            generated.remove_case(folder, case.name)
            generated.put_in_cache(case)
        else:
            generated.write_case(folder, case)
    generated.write_manifest(folder, replace(manifest, cases=after, unfinished=[]))
    return changes
