"""`list`, and the web's list: the problems that a query finds, and which are solved."""

from msgspec import Struct

from judge.features.choosing.listed import Listed, every_problem, own_problems
from judge.features.choosing.query import Query, in_order, matching
from judge.model.errors import BadInput, JudgeFailure
from judge.model.submission import ProblemStatus, Submission
from judge.model.wording import Wording, wording_of
from judge.storage.archives.registry import Archive
from judge.storage.history.history import History, open_history
from judge.storage.history.store import Filter
from judge.storage.workspace import Workspace


class Practice(Struct, frozen=True):
    """What one person has done, by the problem's id."""

    statuses: dict[str, ProblemStatus] = {}
    latest: dict[str, Submission] = {}
    error: Wording = ""  # why the history cannot be read. The problems are worth listing even then


class ProblemList(Struct, frozen=True):
    problems: list[Listed]
    practice: Practice
    archives: list[Archive]


def list_problems(workspace: Workspace, query: Query | None = None) -> ProblemList:
    """With no query, it leaves out the archives, which hold thousands."""
    problems = own_problems(workspace) if query is None else every_problem(workspace)
    practice = read_practice(workspace)
    found = found_by(query or Query(), problems, practice)
    return ProblemList(found, practice, workspace.catalogue.archives)


def found_by(query: Query, problems: list[Listed], practice: Practice) -> list[Listed]:
    return in_order(matching(problems, query, practice.statuses), query, practice.statuses)


def read_practice(workspace: Workspace) -> Practice:
    try:
        with open_history(workspace.root) as history:
            return practice_in(history, workspace)
    except (BadInput, JudgeFailure) as error:
        return Practice(error=wording_of(error))


def practice_in(
    history: History, workspace: Workspace, user: str | None = None, assignment: int | None = None
) -> Practice:
    own = Filter(user=user, assignment=assignment, replaced=workspace.replaced_slugs())
    return Practice(history.statuses(own), history.latest(own))
