"""Before a solution is AC on cases that are ours, a short search tries to prove it wrong."""

from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from judge.cases.suite import takes_found_cases
from judge.features.session import Session
from judge.features.submissions.grading import grade_submission
from judge.features.submissions.prepared import Prepared
from judge.model.data import digest, read_data
from judge.model.errors import BadInput, JudgeFailure
from judge.model.progress import OnProgress
from judge.model.result import Result
from judge.model.source import Solution
from judge.model.verdict import Verdict
from judge.model.wording import Wording, message, wording_of
from judge.storage.found import PREFIX, found_folder, keep_found, read_found
from judge.storage.history.store import Judged

if TYPE_CHECKING:
    from judge.cases.shrinking import Finding

_SEED = 0
_WORK_S, _MOST_S = 3, 8  # about two seconds on two cores
_SHRINKING_S = 5


class Searched(Struct, frozen=True):
    finding: "Finding | None" = None
    fault: Wording = ""  # why there is no finding

    @property
    def failure(self) -> Result | None:
        """The failure that counts. One near a limit does not: it may come from a busy machine."""
        failure = self.finding.failure if self.finding and not self.finding.is_marginal else None
        return failure if failure and failure.counts else None


def after_search(
    session: Session, prepared: Prepared, judged: Judged
) -> tuple[Judged, Searched | None]:
    """An input that the search finds becomes a case, and the solution is graded with it."""
    judgement, problem = judged.judgement, prepared.problem
    if judgement.verdict is not Verdict.AC or not takes_found_cases(problem, prepared.suite):
        return judged, None
    folder = found_folder(problem)
    try:
        searched = Searched(_search(prepared, judgement.solution, session.on_progress))
    except (BadInput, JudgeFailure) as error:  # the cases were judged all the same
        searched = Searched(fault=wording_of(error))
    except Exception as error:  # nor may a fault in our own code lose that verdict
        searched = Searched(fault=message("judge failed on it: {error}", error=repr(error)))
    failure = searched.failure
    found = keep_found(folder, read_data(failure.case.input)) if failure else read_found(folder)
    if found == problem.found and not failure:
        return judged, searched
    prepared = Prepared(session, replace(prepared.stored, found=found))
    known = [*judgement.results]
    if failure:  # it stands, even if the solution does not fail there every time
        cases = (one for one in prepared.suite.cases if one.name.startswith(PREFIX))
        key = digest(failure.case.input)
        if case := next((one for one in cases if digest(one.input) == key), None):
            known.append(replace(failure, case=case))
        elif finding := searched.finding:  # the suite refused it, as where references disagree
            possible = replace(failure, case=replace(failure.case, doubtful=True))
            searched = Searched(replace(finding, failure=possible, loose_problem=None))
    again = grade_submission(prepared.judge, judgement.solution, known=known)
    return prepared.judged((again, judged.worker)), searched


def _search(prepared: Prepared, solution: Solution, on_progress: OnProgress) -> "Finding":
    from judge.cases.find import structured_source
    from judge.cases.finding import find_failure
    from judge.cases.oracle import Oracle
    from judge.cases.search import Budget

    on_progress(message("searching for an input that it fails on"))
    judge, budget = prepared.judge.for_one_submission(), Budget(work_s=_WORK_S, seconds=_MOST_S)
    try:
        oracle, source = Oracle(judge, solution, judge.problem.reference), structured_source(judge)
        finding = find_failure(
            oracle, source, _SEED, budget, on_progress, _SHRINKING_S, tries_worst=True
        )
    finally:
        judge.runner.cancel()  # a run that is no longer needed may take a whole time limit
    if finding.interrupted:
        raise KeyboardInterrupt
    return finding
