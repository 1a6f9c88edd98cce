"""`list`: the problems, and which are solved."""

from msgspec import Struct
from msgspec.structs import replace

from judge.features.search import Search
from judge.model.errors import BadInput, JudgeFailure
from judge.model.problem import Problem
from judge.model.submission import ProblemStatus
from judge.model.wording import Wording, wording_of
from judge.storage.archives.registry import Archive
from judge.storage.history.history import open_history
from judge.storage.history.store import Filter
from judge.storage.index import Entry
from judge.storage.workspace import Workspace


class ProblemList(Struct, frozen=True):
    problems: list[Problem]
    broken: dict[str, Wording]  # why each of these slugs does not load
    in_archives: list[tuple[Archive, Entry]]  # only for a search
    archives: list[Archive]
    statuses: dict[str, ProblemStatus] = {}
    history_error: str = ""  # the problems are worth listing even then


def find_problems(workspace: Workspace, text: str) -> ProblemList:
    search, problems, broken = Search(text), [], {}
    for slug, folder in workspace.problem_folders().items():
        try:
            problems.append(workspace.describe(folder))
        except (BadInput, OSError) as error:
            broken[slug] = wording_of(error)
    entries = workspace.catalogue.by_id.values() if text.strip() else ()
    in_archives = [one for one in entries if search.finds(*_names(one[1]), source=one[1].source)]
    return ProblemList(
        [one for one in problems if search.finds(one.slug, *one.titles, source=one.source)],
        {slug: error for slug, error in broken.items() if search.finds(slug)},
        sorted(in_archives, key=lambda one: not search.is_exactly(*_names(one[1]))),
        workspace.catalogue.archives,
    )


def _names(entry: Entry) -> tuple[str, ...]:
    return entry.id, entry.number or entry.id.rpartition("/")[2], entry.title


def list_problems(workspace: Workspace, text: str = "") -> ProblemList:
    found = find_problems(workspace, text)
    try:
        with open_history(workspace.root) as history:
            return replace(
                found, statuses=history.statuses(Filter(replaced=workspace.replaced_slugs()))
            )
    except (BadInput, JudgeFailure) as error:
        return replace(found, history_error=wording_of(error))
