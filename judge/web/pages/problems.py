"""The list of problems. Until something is asked for, it starts with suggestions and progress."""

from collections.abc import Iterable
from functools import partial

from django.http import HttpResponse

from judge.features.choosing.listed import Listed, every_problem, list_names
from judge.features.choosing.listing import submissions_of
from judge.features.choosing.progress import by_topic
from judge.features.choosing.query import SORTS, STATES, Query, found_by
from judge.features.choosing.suggest import Practice, can_be_judged, suggest
from judge.model.errors import BadInput
from judge.model.levels import level_of
from judge.storage.archives.lookup import ADD_BAEKJOON
from judge.web.rendering import page_of, render, translated
from judge.web.request import Request

_SEARCH_CHARACTERS = 200


def show(request: Request) -> HttpResponse:
    request.service.library.refresh()
    workspace, query = request.service.library.workspace, _query(request)
    problems = every_problem(workspace)
    with request.service.history() as history:
        practice = Practice.read(history, submissions_of(workspace, request.viewer.user))
    try:
        found, refusal = found_by(query, problems, practice.statuses), ""
    except BadInput as error:
        found, refusal = [], translated(error.message)
    is_home = query == Query() and "page" not in request.GET
    topics = by_topic(problems, practice.statuses)
    is_allowed = partial(can_be_judged, workspace)
    return render(
        request,
        "problems.html",
        page=page_of(request, found),
        query=query,
        refusal=refusal,
        statuses=practice.statuses,
        is_home=is_home,
        suggestions=suggest(problems, practice, query, is_allowed) if is_home else [],
        topics=topics,
        tags={tag.english: tag.name for tag in sorted(topics, key=lambda tag: tag.name.casefold())},
        levels=_levels(problems),
        lists={name: name for name in list_names(problems)},
        add_archive="" if workspace.catalogue.archives else ADD_BAEKJOON,
    )


def _query(request: Request) -> Query:
    text, tag, level, in_list, state, sort = (
        request.GET.get(name, "")[:_SEARCH_CHARACTERS].strip()
        for name in ("q", "tag", "level", "list", "state", "sort")
    )
    return Query(
        text=text,
        tags=(tag,) if tag else (),
        levels=(level,) if level else (),
        in_list=in_list,
        state=state if state in STATES else "",
        sort=sort if sort in SORTS else "",
    )


def _levels(problems: Iterable[Listed]) -> dict[str, str]:
    """Returns the levels to choose from, site by site. A whole tier comes before its levels."""
    used = {level for one in problems if (level := one.level)}
    ordered = sorted(used, key=lambda one: (not one.scale, one.scale, one.rank, one.english))
    choices = (one for level in ordered for one in (level_of(level.tier), level) if one)
    return {one.english: one.name for one in choices}
