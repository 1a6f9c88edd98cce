"""Which problem of an archive a solution is for, by the names of its file and folders."""

import re
import unicodedata
from collections.abc import Callable
from pathlib import Path

from judge.model.errors import BadInput
from judge.storage.index import Entry

_LEVELS = 4  # as in 1260/src/main/Main.java
_BAEKJOON = r"boj|baek_?joon|back_?joon|acmicpc|백준|(?<![a-z])bj"
_LEETCODE = r"leet.?code|리트코드"
_PROGRAMMERS = r"programmers|프로그래머스"
_OTHER_SITES = re.compile(
    rf"{_LEETCODE}|{_PROGRAMMERS}|swea|sw.?expert|codeforces|atcoder|codeup|코드업"
    r"|goorm|구름|jungol|정올|softeer|codetree|코드트리|kattis|hackerrank|(?<![a-z])cf(?![a-z])"
)
_NUMBER = r"([1-9]\d{3,4})(?!\d)"
_LONGEST_NUMBER = 5  # digits. Only Baekjoon has so many problems.
_YEAR = re.compile(r"boj/20[1-3]\d")
_END_OF_A_RANGE = re.compile(r"(boj/\d+?)(00+|99+)")
_DATE = r"20\d\d[-_.년 ]+\d\d?[-_.월 ]+\d\d?"
_SAVED_BY_BAEKJOONHUB = re.compile(r"(\d{4,5})\.\s")
_SAVED_BY_LEETHUB = re.compile(r"(\d{4})((?=.*[a-z])(?:-[a-z0-9]+){2,})")

Lookup = Callable[[str], Entry | None]


def archive_id(path: Path, entry_of: Lookup) -> str | None:
    """Returns the id that the path names, or raises BadInput if a name could mean two ids."""
    names = [unicodedata.normalize("NFKC", part).casefold() for part in path.absolute().parts[::-1]]
    if entry := _named_by_id(names[0].rpartition(".")[0], entry_of):
        return entry.id
    # What follows a number is a title, which may be any word.
    heads = (re.split(_NUMBER, name)[0] for name in names)
    site = next((one for one in heads if re.search(_BAEKJOON, one) or _OTHER_SITES.search(one)), "")
    nearest = [re.sub(r"\.\w+$", "", name) for name in names[:2]]
    if not re.search(_BAEKJOON, site):
        if re.search(_PROGRAMMERS, site):
            numbers = re.findall(r"(?<!\d)\d{4,6}(?!\d)", " ".join(nearest[::-1]))
            return next(filter(entry_of, (f"programmers/{one}" for one in numbers)), None)
        is_leetcode = bool(re.search(_LEETCODE, site))
        if (is_leetcode or not site) and (id := _leetcode_id(path, nearest, entry_of, is_leetcode)):
            return id
        if site or any(_may_be_leetcode(name, entry_of) for name in nearest):
            return None
    # Such a folder holds a file named by the title, which may have a number of its own.
    for name in names[:2]:
        if saved := _SAVED_BY_BAEKJOONHUB.match(name):
            return f"boj/{saved[1]}"
    ids: list[str] = []
    for level, name in enumerate(names[:_LEVELS]):
        if not ids and (marked := re.search(rf"(?:{_BAEKJOON})[\W_]*{_NUMBER}", name)):
            return f"boj/{marked[1]}"
        found = [f"boj/{one}" for one in re.findall(rf"(?<!\d){_NUMBER}", re.sub(_DATE, " ", name))]
        ids += [id for id in found if not (level and _only_sorts(id, ids, bool(site)))]
        if ids and level:
            break
    known = list(dict.fromkeys(filter(entry_of, ids)))
    if len(known) > 1:
        raise _ambiguous(path, known[0], known[1])
    return next(iter(known or ids), None)


def file_stem(id: str) -> str:
    """Returns the name that `judge new` gives a problem's file, such as `boj_1260`."""
    return id.replace("/", "_")


def _named_by_id(stem: str, entry_of: Lookup) -> Entry | None:
    """The last part of an id may have underscores of its own."""
    ids = (stem.replace("_", "/", count) for count in range(1, stem.count("_") + 1))
    return next(filter(None, map(entry_of, ids)), None)


def _ambiguous(path: Path, known: str, other_known: str) -> BadInput:
    return BadInput.saying(
        "could be for {known} or {other_known}. Use: judge run PROBLEM FILE",
        path,
        known=known,
        other_known=other_known,
    )


def _leetcode_id(
    path: Path, names: list[str], entry_of: Lookup, names_the_site: bool
) -> str | None:
    """Goes by the title, since the number before it may be one of the site's internal ones."""
    for name in names:
        words = re.findall(r"[^\W_]+", name.replace("'", ""))
        is_numbered = bool(words) and words[0].isdecimal()
        titles = [words[1:]] if is_numbered else []
        if names_the_site:
            titles.append(words)
        for title in titles:
            # A number alone is an id too, but it is no title.
            is_title = not "".join(title).isdecimal() or title == words
            if not (is_title and (entry := entry_of(f"leetcode/{'-'.join(title)}"))):
                continue
            if names_the_site or _is_leetcodes_number(path, name, words[0], entry, entry_of):
                return entry.id
    return None


def _is_leetcodes_number(
    path: Path, name: str, number: str, entry: Entry, entry_of: Lookup
) -> bool:
    """People also name Baekjoon's problems in English, as in `1920_binary_search.py`."""
    if len(number) == _LONGEST_NUMBER:
        return False
    rival = entry_of(f"boj/{number}")
    if not rival or entry_of(f"leetcode/{number}") == entry:
        return True
    if entry.number:
        return False
    if not _SAVED_BY_LEETHUB.fullmatch(name):
        raise _ambiguous(path, rival.id, entry.id)
    return True


def _may_be_leetcode(name: str, entry_of: Lookup) -> bool:
    """Says whether it is like `1025-divisor-game`, and is not Baekjoon's title in English."""
    if not (saved := _SAVED_BY_LEETHUB.fullmatch(name)):
        return False
    entry = entry_of(f"boj/{saved[1]}")
    title = re.findall(r"[a-z]+", entry.title.casefold()) if entry else []
    return not title or not set(title) <= set(saved[2].split("-"))


def _only_sorts(folder: str, inside: list[str], names_the_site: bool) -> bool:
    """Returns whether a folder's number only groups solutions by year, hundreds or thousands."""
    if _YEAR.fullmatch(folder) and (inside or not names_the_site):
        return True
    end = _END_OF_A_RANGE.fullmatch(folder)
    return bool(end and inside and inside[0].startswith(end[1]))


def names_baekjoon(path: Path) -> bool:
    return bool(
        re.search(_BAEKJOON, unicodedata.normalize("NFKC", str(path.absolute())).casefold())
    )
