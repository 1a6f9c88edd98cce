"""Reads whose a file is from the name that Moodle or Canvas gives it in a download."""

import re
from collections.abc import Sequence

from msgspec import Struct

# From Moodle's mod/assign/classes/downloader.php. A folder's name ends after the plugin, in older
# versions with one more underscore. The default group has no id.
_MOODLE = re.compile(
    r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_"
    r"(?:(?P<text>onlinetext)|[a-z0-9]+)(?:_(?P<file>.*))?"
)
# From Canvas's lib/content_zipper.rb. An anonymous student has no name. The second number is the
# file's own id.
_CANVAS = re.compile(
    r"(?:(?P<name>[a-z0-9_\x80-\U0010ffff]*?)_)??(?P<late>LATE_)?"
    r"(?P<id>(?<=_)\d+|anon_[A-Za-z0-9]{5})_"
    r"(?:(?P<file_id>\d+)_(?P<file>.+)|(?P<text>(?:text|link)\.html))"
)


class Student(Struct, frozen=True):
    """A person, or a group that handed in together."""

    name: str
    id: str = ""  # the site's own, which is no student number
    is_late: bool | None = None  # None: the download does not say

    @property
    def label(self) -> str:
        return "_".join(filter(None, [self.name, self.id]))


class Owned(Struct, frozen=True):
    """A file or folder at the top of a download."""

    student: Student
    name: str  # as the student gave it. Empty for a folder that the site made
    is_typed: bool = False  # text or a link, typed into the site


def owners(names: Sequence[str]) -> dict[str, Owned]:
    """Returns the names that a site made. It is empty if they are no site's download."""
    if moodle := _matches(_MOODLE, names):
        return {one.string: _owned(one, is_late=None) for one in moodle}
    canvas = _matches(_CANVAS, names)
    # A name like Canvas's may come about by chance, so a few of them prove nothing. Nor do many
    # with the same numbers, such as `hw_1_2024_kim.py` and `hw_1_2024_lee.py`.
    if 2 * len({one.group("id", "file_id") for one in canvas}) < len(names):
        return {}
    return {one.string: _owned(one, is_late=bool(one["late"])) for one in canvas}


def _matches(pattern: re.Pattern[str], names: Sequence[str]) -> list[re.Match[str]]:
    return list(filter(None, map(pattern.fullmatch, names)))


def _owned(match: re.Match[str], is_late: bool | None) -> Owned:
    student = Student(match["name"] or "", match["id"] or "", is_late)
    return Owned(student, match["file"] or match["text"] or "", is_typed=bool(match["text"]))
