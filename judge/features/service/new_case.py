"""A case that is typed in the browser: first what it would change, and then the rejudging."""

from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from judge.features.prepare.problem import prepare_to_watch
from judge.features.service.service import Service
from judge.features.submissions.grading import grade_submission
from judge.features.submissions.new_cases import keep_cases, typed_case, with_cases
from judge.features.submissions.prepared import Prepared
from judge.judging.grade import grade
from judge.model.errors import BadInput
from judge.model.problem import Case, Problem
from judge.model.progress import OnProgress
from judge.model.source import Solution
from judge.model.submission import Submission
from judge.model.verdict import Verdict
from judge.model.wording import message
from judge.storage.history.fingerprints import cases_hash, rules_hash
from judge.storage.history.store import Filter


class Proposal(Struct, frozen=True):
    """Nothing of it is saved or recorded yet."""

    location: str
    version: tuple[str, str]  # of the problem that it was tried on
    case: Case
    submissions: int
    changed: Sequence[tuple[Submission, Submission]]  # before and after


def propose(
    service: Service, location: str, input: bytes, answer: bytes | None, on_progress: OnProgress
) -> Proposal:
    library, past = service.library, _current(service, location)
    problem = library.problem(location)
    library.workspace.own_folder(problem, "testcases")  # refuses a package
    # A problem that nobody has submitted to may have no cases yet, and so cannot be prepared.
    prepared = library.prepared(location, on_progress) if past or problem.timing else None
    judge = prepared.judge if prepared else prepare_to_watch(library.session(on_progress), problem)
    case, changed = typed_case(judge, input, answer), []
    for done, before in enumerate(past):
        assert prepared
        on_progress(message("grading"), done, len(past))
        with service.history() as history:
            solution = history.source(before)
        after = _rejudged(prepared, case, before, solution)
        if after != before and after.verdict is not Verdict.JE:  # a JE replaces no verdict
            changed.append((before, after))
    return Proposal(location, _version(problem), case, len(past), changed)


def keep(service: Service, proposal: Proposal) -> tuple[Path, int]:
    """Returns the file of the input, and how many submissions are being judged again."""
    library, location = service.library, proposal.location
    if fault := library.fault(location):
        raise fault
    problem = library.problem(location)
    if _version(problem) != proposal.version:
        raise BadInput.saying("The problem has changed since this preview. Preview the case again.")
    [path] = keep_cases(library.workspace, problem, [proposal.case])
    library.refresh()  # the case may have made this folder a workspace
    return path, len(service.rejudge(_current(service, location)))


def _current(service: Service, location: str) -> list[Submission]:
    """Returns the submissions that a rejudging takes, oldest first."""
    served = "", " ".join(service.library.session().settings.overrides)
    with service.history() as history:
        found = history.search(Filter(location=location, current_only=True))
    return [one for one in reversed(found) if one.options in served]


def _rejudged(prepared: Prepared, case: Case, before: Submission, solution: Solution) -> Submission:
    """With no points and a verdict that is up to date, only the new case can change anything."""
    judge = with_cases(prepared.judge, [case]).for_one_submission()
    if before.points is not None or before.is_stale(prepared.conditions(solution)):
        judgement = grade_submission(judge, solution, fail_fast=True)
    elif before.verdict is Verdict.AC:
        judgement = grade(judge.build(solution), [case])
    else:
        return before
    return replace(
        before, verdict=judgement.verdict, points=judgement.points, max_points=judgement.max_points
    )


def _version(problem: Problem) -> tuple[str, str]:
    return cases_hash(problem.cases), rules_hash(problem)
