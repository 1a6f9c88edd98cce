"""`list`: the problems that a query finds, and which are solved."""

from msgspec import Struct

from judge.features.choosing.listed import Listed, every_problem, own_problems
from judge.features.choosing.query import Query, Statuses, found_by
from judge.model.errors import BadInput, JudgeFailure
from judge.model.wording import Wording, wording_of
from judge.storage.archives.registry import Archive
from judge.storage.history.history import open_history
from judge.storage.history.store import Filter
from judge.storage.workspace import Workspace


class ProblemList(Struct, frozen=True):
    problems: list[Listed]
    statuses: Statuses
    archives: list[Archive]
    history_error: Wording  # the problems are worth listing even then


def list_problems(workspace: Workspace, query: Query | None = None) -> ProblemList:
    """With no query, it leaves out the archives, which hold thousands."""
    problems = own_problems(workspace) if query is None else every_problem(workspace)
    history_error: Wording = ""
    try:
        with open_history(workspace.root) as history:
            statuses = history.statuses(submissions_of(workspace))
    except (BadInput, JudgeFailure) as error:
        statuses, history_error = {}, wording_of(error)
    found = found_by(query or Query(), problems, statuses)
    return ProblemList(found, statuses, workspace.catalogue.archives, history_error)


def submissions_of(
    workspace: Workspace, user: str | None = None, assignment: int | None = None
) -> Filter:
    return Filter(user=user, assignment=assignment, replaced=workspace.replaced_slugs())
