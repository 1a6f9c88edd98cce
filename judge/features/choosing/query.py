"""Which problems the user asks for, and in what order."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import Any

from msgspec import Struct

from judge.features.choosing.listed import Listed, list_names
from judge.features.search import Search
from judge.model import levels, tags
from judge.model.errors import BadInput, did_you_mean, suggestion
from judge.model.levels import Level, known_levels
from judge.model.submission import ProblemStatus
from judge.model.tags import Tag, known_tags, spellings_in, squeezed, tags_of
from judge.model.wording import joined, message

STATES = ("new", "tried", "solved", "unsolved")
SORTS = ("level", "hardest", "tag", "list", "state", "number", "title")
_LONGEST_NAME = 7  # words, in the name of a tag or a level
_LAST = 1 << 30

Statuses = Mapping[str, ProblemStatus]


class Query(Struct, frozen=True, kw_only=True):
    text: str = ""
    tags: tuple[str, ...] = ()  # a problem must have all of these
    levels: tuple[str, ...] = ()  # and one of these
    in_list: str = ""
    state: str = ""  # one of STATES
    sort: str = ""  # one of SORTS


def state_of(status: ProblemStatus | None) -> str:
    return "new" if not status else "solved" if status.solved else "tried"


def found_by(query: Query, problems: list[Listed], statuses: Statuses) -> list[Listed]:
    return _in_order(matching(problems, query, statuses), query, statuses)


def matching(problems: list[Listed], query: Query, statuses: Statuses) -> list[Listed]:
    """Refuses a tag, a level or a list that means nothing, since that is likely a slip."""
    used_tags = {tag for one in problems for tag in one.tags}
    used_levels = {level for one in problems if (level := one.level)}
    found = problems
    for text in query.tags:
        named = _tags_meant(text, used_tags)
        found = [one for one in found if not named.isdisjoint(one.tags)]
    if query.levels:
        allowed = {level for text in query.levels for level in _levels_meant(text, used_levels)}
        found = [one for one in found if one.level in allowed]
    if query.in_list:
        lists = lists_meant(query.in_list, problems)
        found = [one for one in found if any(name in lists for name, _ in one.entry.lists)]
    if query.state:
        states = ("new", "tried") if query.state == "unsolved" else (query.state,)
        found = [one for one in found if state_of(statuses.get(one.id)) in states]
    for term in _terms(query.text.split(), used_tags):
        search, named, allowed = Search(term), _tags_named(term, used_tags), _levels_in_text(term)
        found = [
            one
            for one in found
            if not named.isdisjoint(one.tags)
            or one.level in allowed
            or search.finds(*one.names, source=one.entry.source)
        ]
    return found


def _in_order(problems: list[Listed], query: Query, statuses: Statuses) -> list[Listed]:
    """Sorts as asked. Among equals, those that can be judged and read come first."""
    search = Search(query.text)
    lists = lists_meant(query.in_list, problems) if query.in_list and problems else None
    keys: dict[str, Callable[[Listed], Any]] = {
        "": lambda one: bool(query.text) and not search.is_exactly(*one.names),
        "level": lambda one: one.rank or _LAST,
        "hardest": lambda one: -(one.rank or 0),
        "tag": lambda one: (not one.tags, [tag.name.casefold() for tag in one.tags[:1]]),
        "list": lambda one: _place_in_lists(one, lists),
        "state": lambda one: ("tried", "new", "solved").index(state_of(statuses.get(one.id))),
        "number": _number,
        "title": lambda one: one.title.casefold(),
    }
    key = keys[query.sort or ("list" if lists else "")]
    return sorted(sorted(problems, key=usual_order), key=key)


def usual_order(one: Listed) -> tuple[Any, ...]:
    """The workspace's problems keep the order of their slugs, and an archive's go by level."""
    return (one.drawbacks, one.rank or _LAST, _number(one)) if one.archive else (one.drawbacks,)


def _number(one: Listed) -> tuple[str, int, str]:
    number = one.number
    return one.id.rpartition("/")[0], len(number) if number.isdecimal() else _LAST, number


def _place_in_lists(one: Listed, among: Collection[str] | None) -> tuple[bool, tuple[str, int]]:
    places = [(name, place) for name, place in one.entry.lists if not among or name in among]
    return not places, min(places, default=("", 0))


def _terms(words: Sequence[str], used: Collection[Tag]) -> Iterator[str]:
    """Keeps together the words that name one tag or level, such as `binary search`."""
    while words:
        runs = (words[:count] for count in range(min(len(words), _LONGEST_NAME), 1, -1))
        names = (one for one in map(" ".join, runs) if _tags_named(one, used) or known_levels(one))
        yield (term := next(names, words[0]))
        words = words[len(term.split()) :]


def _levels_in_text(term: str) -> set[Level]:
    """Among other words, a bare number belongs to a problem and not to a level."""
    return set(known_levels(term)) if any(map(str.isalpha, term)) else set()


def _tags_named(text: str, used: Collection[Tag]) -> set[Tag]:
    typed, others = squeezed(text), (tag for tag in used if not tag.is_known)
    return {*known_tags(text), *(tag for tag in others if typed in spellings_in(tag.english))}


def _tags_meant(text: str, used: Collection[Tag]) -> set[Tag]:
    search = Search(text)
    partly_named = {tag for tag in used if search.finds(tag.english, tag.korean)}
    if found := _tags_named(text, used) or partly_named:
        return found
    known = [*sorted(tag.name for tag in used), *tags.known_spellings()]
    advice = did_you_mean(text, known) or message("`judge list --tags` shows them all.")
    raise BadInput.saying("there is no tag '{tag}'. {advice}", tag=text, advice=advice)


def _levels_meant(text: str, used: Collection[Level]) -> set[Level]:
    spelled_so = (level for level in used if squeezed(level.english) == squeezed(text))
    if found := {*known_levels(text), *spelled_so}:
        return found
    known = [*levels.known_spellings(), *sorted(level.name for level in used)]
    examples = message("Write one like silver, s1, lv2 or medium, or a range like s3..g5.")
    advice = joined(" ", [did_you_mean(text, known), examples])
    raise BadInput.saying("there is no level '{level}'. {advice}", level=text, advice=advice)


def lists_meant(text: str, problems: list[Listed]) -> set[str]:
    """Finds lists by their name, or else by their topic, or else by a part of their name."""
    names = list_names(problems)
    topics, search = set(known_tags(text)), Search(text)
    if found := (
        {name for name in names if squeezed(name) == squeezed(text)}
        or {name for name in names if not topics.isdisjoint(tags_of([name]))}
        or set(filter(search.finds, names))
    ):
        return found
    raise BadInput.saying(
        "there is no list '{name}'. {suggestion}", name=text, suggestion=suggestion(text, names)
    )
