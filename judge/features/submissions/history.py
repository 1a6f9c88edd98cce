"""`history`: which past submissions the user means."""

import re
from pathlib import Path

from judge.features.search import Search
from judge.model.errors import BadInput, suggestion
from judge.storage.history.history import History
from judge.storage.history.store import Filter
from judge.storage.workspace import Workspace

_NAMED = 10


def submitted_problems(workspace: Workspace, history: History, text: str) -> list[str]:
    """Returns the slugs in the history that the text finds. Exact ones hide the others."""
    search, listed = Search(text), _found_slugs(workspace, text)
    found = sorted({one for one in history.problems() if one in listed or search.finds(one)})
    return [one for one in found if search.is_exactly(one, one.rpartition("/")[2])] or found


def _found_slugs(workspace: Workspace, text: str) -> set[str]:
    from judge.features.choosing.listed import every_problem

    search, problems = Search(text), every_problem(workspace)
    return {one.id for one in problems if search.finds(*one.names, source=one.entry.source)}


def filter_by_problem(workspace: Workspace, history: History, typed: str | None) -> Filter:
    """A problem that has since been deleted still has its history."""
    if typed is None or typed in workspace.problem_folders():
        return Filter(problem=typed)
    if Path(typed).exists() or workspace.catalogue.entry(typed):
        return Filter(location=workspace.address(typed))
    if history.search(Filter(problem=typed), 1):
        return Filter(problem=typed)
    # A bare number is more likely a submission's than the start of a problem's.
    is_number = re.fullmatch(r"@?[0-9]+", typed)
    found = submitted_problems(workspace, history, f"#{typed}" if is_number else typed)
    if len(found) > 1:
        raise BadInput.saying(
            "'{typed}' fits several problems. Name one: {slugs}",
            typed=typed,
            slugs=", ".join(found[:_NAMED]) + ", …" * (len(found) > _NAMED),
        )
    if found:
        return Filter(problem=found[0])
    if is_number:
        raise BadInput.saying(
            "there is no problem '{typed}'. For a submission, use --show {typed}.", typed=typed
        )
    if _found_slugs(workspace, typed):
        return Filter(problem=typed)  # which has no submissions
    known = [*workspace.problem_folders(), *history.problems()]
    raise BadInput.saying(
        "there is no problem '{typed}'. {suggestion}",
        typed=typed,
        suggestion=suggestion(typed, known),
    )
