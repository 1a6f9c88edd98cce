"""Writes the JSON of `list` and `next`."""

from typing import TYPE_CHECKING

from msgspec.structs import asdict

from judge.features.choosing.listed import Listed
from judge.features.choosing.listing import ProblemList
from judge.features.choosing.progress import by_list, by_topic
from judge.model.limits import Limits
from judge.model.submission import ProblemStatus
from judge.report.archives import archive_json
from judge.report.as_json import Json, limits_json

if TYPE_CHECKING:
    from judge.features.choosing.suggest import Suggestion

_NEW = ProblemStatus(0, False, None, None)


def problems_json(found: ProblemList) -> Json:
    listed = [
        {"problem": one.id, "error": one.error}
        if one.error
        else _stored_json(one) | _facts_json(one) | asdict(found.statuses.get(one.id, _NEW))
        for one in found.problems
    ]
    return {"problems": listed, "archives": list(map(archive_json, found.archives))}


def topics_json(found: ProblemList) -> Json:
    tallies = by_topic(found.problems, found.statuses).items()
    return {"tags": [{"tag": tag.english, **asdict(one)} for tag, one in tallies]}


def lists_json(found: ProblemList) -> Json:
    tallies = by_list(found.problems, found.statuses).items()
    return {"lists": [{"list": name, **asdict(one)} for name, one in tallies]}


def suggestions_json(suggestions: "list[Suggestion]") -> Json:
    return {
        "problems": [
            {"problem": one.problem.id, "title": one.problem.entry.title, "why": one.why}
            | _facts_json(one.problem)
            for one in suggestions
        ]
    }


def _facts_json(one: Listed) -> Json:
    entry = one.entry
    return {
        "tags": entry.tags,
        "topics": [tag.english for tag in one.tags],
        "level": entry.level or None,
        "lists": dict(entry.lists),
        "has_statement": entry.has_statement,
        "has_reference": entry.has_reference,
    }


def _stored_json(one: Listed) -> Json:
    home = {"archive": one.archive.name} if one.archive else {}
    if one.problem:
        from judge.report.show import summary_json  # which imports a Markdown renderer

        return summary_json(one.problem) | home
    entry = one.entry  # an index has no function and no variants
    limits = {"cpu_s": entry.cpu_s, "memory_bytes": entry.memory_bytes}
    return {
        "problem": entry.id,
        "title": entry.title,
        "source": entry.source,
        "limits": limits_json(Limits()) | limits,
        "function": None,
        "variants": [],
        **home,
    }
