"""The sites' levels of difficulty, the ways to spell them, and one order for them all."""

import re
from functools import cache

from msgspec import Struct

from judge.model.tags import squeezed
from judge.model.wording import tr

_TIERS = {
    "Bronze": ("브론즈", "브"),
    "Silver": ("실버", "실"),
    "Gold": ("골드", "골"),
    "Platinum": ("플래티넘", "플레티넘", "플래", "플레", "플", "plat"),
    "Diamond": ("다이아몬드", "다이아", "다"),
    "Ruby": ("루비", "루"),
}
_STEPS = ("V", "IV", "III", "II", "I")
# No site compares its levels with another's, so these ranks are our own rough estimates.
_PROGRAMMERS_RANKS = (2, 5, 9, 12, 16, 19)
_LEETCODE = (("Easy", "쉬움", 5), ("Medium", "보통", 10), ("Hard", "어려움", 15))
_RANGE = re.compile(r"(.*?)(?:\.\.+|[~\uff5e\u2013-])(.*)")


class Level(Struct, frozen=True, cache_hash=True):
    """A level that no site has keeps its own text as both names, and has no rank."""

    english: str
    korean: str
    rank: int | None = None  # from 1 for Bronze V to 30 for Ruby I, as on solved.ac
    scale: str = ""  # the site whose level it is
    tier: str = ""  # such as Silver

    @property
    def name(self) -> str:
        """Returns its name in the language in force."""
        return self.korean if tr("en") == "ko" else self.english


@cache
def level_of(spelled: str) -> Level | None:
    if not (text := spelled.strip()):
        return None
    found = _by_spelling().get(squeezed(text), [])
    if len(found) > 1:  # a whole tier, which counts as its middle
        middle = found[len(found) // 2]
        return Level(middle.tier, _TIERS[middle.tier][0], middle.rank, middle.scale, middle.tier)
    return found[0] if found else Level(text, text)


def known_levels(text: str) -> frozenset[Level]:
    """Reads a level, a whole tier, or a range on one site's scale, such as `s3..g5` or `gold..`."""
    found = _by_spelling().get(squeezed(text), [])
    if (ends := _RANGE.fullmatch(text.strip())) and not (found and all(ends.groups())):
        found = _between(*ends.groups())
    # A problem may name only its tier. It matches where the whole of that tier does.
    whole = (tier for tier in _TIERS if {*_by_spelling()[squeezed(tier)]} <= {*found})
    return frozenset(filter(None, [*found, *map(level_of, whole)]))


def known_spellings() -> list[str]:
    tiers = (name for english, korean in _TIERS.items() for name in (english, korean[0]))
    return [*tiers, *(name for one, _ in _levels() for name in (one.english, one.korean))]


def _between(first: str, last: str) -> list[Level]:
    ends = [_by_spelling().get(squeezed(one), []) for one in (first, last) if one.strip()]
    scales = {level.scale for end in ends for level in end}
    if not all(ends) or len(scales) != 1:
        return []
    scale = [one for one, _ in _levels() if one.scale in scales]
    places = [scale.index(level) for end in ends for level in end]
    return scale[min(places) if first.strip() else 0 : max(places) + 1 if last.strip() else None]


@cache
def _by_spelling() -> dict[str, list[Level]]:
    found: dict[str, list[Level]] = {}
    for level, others in _levels():
        for spelling in set(map(squeezed, [level.english, level.korean, *others])):
            found.setdefault(spelling, []).append(level)
    return found


@cache
def _levels() -> list[tuple[Level, list[str]]]:
    """Returns each level with its other spellings, the easiest of each site first."""
    levels: list[tuple[Level, list[str]]] = []
    for tier, korean in _TIERS.items():
        for number, step in zip("54321", _STEPS, strict=True):
            level = Level(f"{tier} {step}", f"{korean[0]} {number}", len(levels) + 1, "boj", tier)
            words = [word for word in (tier, *korean) if len(word) > 1]
            numbered = (word + number for word in (tier, tier[0], *korean))
            levels.append((level, [*words, *numbered, *(word + step for word in words)]))
    for digit, rank in enumerate(_PROGRAMMERS_RANKS):
        level = Level(f"Level {digit}", f"레벨 {digit}", rank, "programmers")
        levels.append((level, [f"lv{digit}", str(digit)]))
    for english, name, rank in _LEETCODE:
        levels.append((Level(english, name, rank, "leetcode"), []))
    return levels
