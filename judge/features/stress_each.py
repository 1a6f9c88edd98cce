"""`stress --each`: new cases from the faults of a class's accepted programs."""

from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct

from judge.cases.answer import reference_of
from judge.cases.class_search import ClassSearch, SharedFailure, identical_groups
from judge.cases.class_threads import Threads
from judge.cases.find import require_inputs
from judge.cases.shrinking import whole_output
from judge.cases.suite import answered_by
from judge.features.prepare.problem import prepare
from judge.features.session import Session
from judge.features.submissions.grading import NotJudged, grade_submission
from judge.features.submissions.hand_ins import Asked
from judge.features.submissions.new_cases import keep_cases, with_cases
from judge.judging.explain import no_cases
from judge.judging.programs import Judge
from judge.model.errors import BadInput, MissingToolchain
from judge.model.problem import Problem
from judge.model.result import Judgement
from judge.model.source import Solution
from judge.model.verdict import Verdict
from judge.model.wording import message, wording_of
from judge.storage.class_folder import StudentFile, find_student_files
from judge.storage.hand_ins import is_zip, read_hand_ins
from judge.storage.workspace import Workspace


class Offered(Struct, frozen=True):
    found: SharedFailure
    output: bytes | None  # of the first program that fails on it
    saved: Path | None = None


class GradeChange(Struct, frozen=True):
    name: str
    before: Judgement
    after: Judgement


class ClassFindings(Struct, frozen=True, kw_only=True):
    problem: Problem
    files: int  # that were judged
    accepted: int
    not_judged: list[NotJudged]
    shared_inputs: int
    inputs: list[Offered]
    disputed: Offered | None  # Nearly all the accepted programs fail on it, so it is never saved.
    doubtful: list[str]  # They fail only on inputs that the problem may not allow.
    changes: list[GradeChange]


class _Graded(Struct, frozen=True):
    copies: list[Solution]
    judgement: Judgement


def stress_each(
    session: Session,
    name: str,
    typed: Sequence[str],
    against: str | None,
    *,
    seed: int,
    runs: int | None,
    save: bool,
) -> ClassFindings:
    """Nothing is recorded in the history."""
    workspace, asked = session.workspace, Asked.of(name)
    problem = workspace.load(asked.problem)
    files = _files(workspace, problem, asked, typed)
    if save:
        workspace.own_folder(problem, "testcases")  # refuses a package before the long search
    judge = _judge(session, problem, against)
    threads = Threads(session.runner.jobs, session.on_progress)
    graded, not_judged = _grade_files(threads, judge, files)
    passing = (one for one in graded if one.judgement.verdict is Verdict.AC)
    accepted = {solution.name: solution for one in passing for solution in one.copies}
    search = ClassSearch(judge, [*accepted.values()], seed, session.on_progress, are_accepted=True)
    search.run(runs)
    found = search.fewest()
    cases = [one.case for one in found]
    changes = _changes(threads, with_cases(judge, cases), graded) if found else []
    saved = keep_cases(workspace, problem, cases) if save else [None for _ in cases]

    def offered(one: SharedFailure, path: Path | None = None) -> Offered:
        first, failure = next(iter(one.failures.items()))
        return Offered(one, whole_output(judge.build(accepted[first]), failure), path)

    exposed = {name for one in found for name in one.failures}
    return ClassFindings(
        problem=judge.problem,
        files=sum(len(one.copies) for one in graded),
        accepted=len(accepted),
        not_judged=not_judged,
        shared_inputs=search.shared_inputs,
        inputs=list(map(offered, found, saved)),
        disputed=offered(search.disputed) if search.disputed else None,
        doubtful=[name for name in search.doubtful if name not in exposed],
        changes=changes,
    )


def _files(
    workspace: Workspace, problem: Problem, asked: Asked, typed: Sequence[str]
) -> list[StudentFile]:
    path, name = Path(typed[0]), asked.name_for(problem)
    if typed[1:] or not (is_zip(path) or (asked.name and path.is_dir())):
        return find_student_files(workspace, problem, typed, None)
    hand_ins = read_hand_ins(path, [name], needs_name=bool(asked.name))
    left = hand_ins.not_placed | {
        f"{one.student.label}/{file}": reason
        for one in hand_ins.students
        if not one.programs
        for file, reason in one.not_placed.items()
    }
    return [
        *(StudentFile(one.name, path, one) for one in hand_ins.programs(name)),
        *(StudentFile(file, path, refusal=reason) for file, reason in left.items()),
    ]


def _judge(session: Session, problem: Problem, against: str | None) -> Judge:
    require_inputs(problem)
    trusted = against and session.workspace.find_solution(problem, against)
    judge = prepare(session, problem)
    if not judge.suite.cases:
        raise no_cases(problem)
    judge = judge.of(answered_by(judge.problem, trusted)) if trusted else judge
    advice = message("Name one with `reference:` in problem.yaml, or pass --against FILE.")
    reference_of(judge.problem, advice)
    return judge


def _grade_files(
    threads: Threads, judge: Judge, files: Sequence[StudentFile]
) -> tuple[list[_Graded], list[NotJudged]]:
    solutions, not_judged = [], []
    for file in files:
        try:
            solution = file.read()
            judge.runner.builder.toolchain_of(solution)
            solutions.append(solution)
        except (BadInput, OSError) as error:
            not_judged.append(NotJudged(file.name, file.refusal or wording_of(error)))

    def graded(copies: list[Solution]) -> _Graded | list[NotJudged]:
        try:
            judgement = grade_submission(judge, copies[0])
        except MissingToolchain as error:
            return [NotJudged(one.name, error.message, "setup") for one in copies]
        if (failure := judgement.first_failure) and failure.verdict is Verdict.JE:
            return [NotJudged(one.name, failure.message, "judge") for one in copies]
        return _Graded(copies, judgement)

    outcomes = threads.map(message("grading"), graded, identical_groups(solutions))
    not_judged += [one for some in outcomes if isinstance(some, list) for one in some]
    return [one for one in outcomes if isinstance(one, _Graded)], not_judged


def _changes(threads: Threads, extended: Judge, graded: Sequence[_Graded]) -> list[GradeChange]:
    """Where there are points, a program that was not accepted may lose or gain some too."""
    affected = [
        one
        for one in graded
        if one.judgement.verdict is Verdict.AC or one.judgement.points is not None
    ]

    def again(one: _Graded) -> Judgement:
        return grade_submission(extended, one.copies[0], known=one.judgement.results)

    regraded = threads.map(message("grading"), again, affected)
    return [
        GradeChange(solution.name, one.judgement, after)
        for one, after in zip(affected, regraded, strict=True)
        if _grade(one.judgement) != _grade(after)
        for solution in one.copies
    ]


def _grade(judgement: Judgement) -> tuple[bool, float | None]:
    return judgement.verdict is Verdict.AC, judgement.points
