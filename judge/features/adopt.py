"""`adopt`: a solution that the site accepted becomes the problem's reference."""

from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from judge.cases.many_tests import MANY_TESTS
from judge.features.prepare.problem import prepare, prepare_limits
from judge.features.session import Session
from judge.judging.grade import grade
from judge.judging.stopping import AT_FAILURE
from judge.model.check import Unchecked
from judge.model.errors import BadInput
from judge.model.problem import Case
from judge.model.result import Judgement
from judge.model.verdict import Verdict
from judge.storage.problems.reference import set_reference


class Adoption(Struct, frozen=True):
    slug: str
    judgement: Judgement | None  # on the cases that have answers, if there are any
    copy: Path | None  # None: it failed one of them, and nothing was written
    differs_from: str = ""  # the reference whose answer it missed


def adopt(session: Session, name: str, file: str) -> Adoption:
    workspace = session.workspace
    problem, [solution] = workspace.load_with_solutions(name, [file])
    if len(solution.files) > 1:
        raise BadInput.saying(
            "is a program of several files, and a reference is one", solution.path
        )
    folder, solutions = (workspace.own_folder(problem, part) for part in ("problems", "solutions"))
    # Adopting is how a user replaces a saved solution that is wrong, so none of them has a say.
    reference = None if problem.has_saved_reference else problem.reference
    problem = replace(problem, reference=reference, accepted=())
    judge = (prepare if problem.reference else prepare_limits)(session, problem)
    # Of two programs that differ, even on a doubtful input, we cannot tell which to trust.
    checked = (one for one in judge.suite.cases if one.is_checked and one.name != MANY_TESTS)
    cases = [replace(case, doubtful=False) for case in checked]
    judgement = grade(
        judge.build(solution), cases or [Case("", b"", check=Unchecked())], AT_FAILURE
    )
    if (failure := judgement.first_failure) and (cases or failure.verdict is Verdict.CE):
        reference = judge.problem.reference if failure.case.drawn else None
        return Adoption(problem.slug, judgement, None, reference.name if reference else "")
    workspace.create_for(problem)
    copy = set_reference(folder, solutions, solution)
    return Adoption(problem.slug, judgement if cases else None, copy)
