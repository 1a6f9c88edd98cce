"""Ordered lists of Baekjoon problems by topic, as tony9402/baekjoon keeps them.

Each is the table in algorithms/TOPIC/README.md. A list has no problems of its own.
"""

import html
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from judge.storage.index import Entry, Scan
from judge.storage.problems.spec import read_statement

_TOPIC = re.compile(r"(?m)^# +(?:[^(\n]{0,100}\()?(.{1,100}?)[ \d]{0,9}\)? *$")
_ROW = re.compile(
    r'(?m)^\|.{0,500}<a href="(?P<link>https://www\.acmicpc\.net/problem/(?P<number>\d{1,7}))"[^>]*>'
    r"(?P<title>.{0,200}?)</a>(?:.{0,200}?/tier_small/(?P<tier>\d\d?)\.svg)?"
)
# As solved.ac numbers them.
_LEVELS = {
    str(number): level
    for number, level in enumerate(
        (
            f"{tier} {step}"
            for tier in ("Bronze", "Silver", "Gold", "Platinum", "Diamond", "Ruby")
            for step in ("V", "IV", "III", "II", "I")
        ),
        1,
    )
}


def scan(path: Path, name: str) -> Scan:
    lists = sorted(path.glob("algorithms/*/list.md"))
    tables = filter(Path.is_file, (one.with_name("README.md") for one in lists))
    return Scan([entry for table in tables for entry in _entries(table, path)])


def _entries(table: Path, root: Path) -> Iterator[Entry]:
    text, name = unicodedata.normalize("NFKC", read_statement(table)), table.parent.name
    topic = _TOPIC.search(text)
    for place, row in enumerate(_ROW.finditer(text), 1):
        yield Entry(
            f"boj/{row['number']}",
            html.unescape(row["title"]),
            table.relative_to(root).as_posix(),
            row["link"],
            has_reference=False,
            tags=(topic[1] if topic else name,),
            level=_LEVELS.get(row["tier"], ""),
            lists=((name, place),),
            has_answers=False,
            has_inputs=False,
        )
