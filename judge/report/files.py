"""Writes the files that options name. A slip in a name must never cost users a file of theirs."""

import re
from pathlib import Path

from msgspec import Struct

from judge.folders import atomic_writer
from judge.model.errors import BadInput
from judge.model.wording import Wording, message

_OPENING_BYTES = 1 << 20


class ReportFile(Struct, frozen=True):
    """One kind of file. It replaces only an earlier one of ours, or an empty file."""

    opening: str  # a pattern for how ours begin, and those of other programs do not
    refusal: Wording

    def require_free(self, path: Path) -> None:
        if path.exists() and not (path.is_file() and self._can_replace(path)):
            raise BadInput(self.refusal, path)

    def save(self, path: Path, content: bytes) -> None:
        self.require_free(path)
        with atomic_writer(path.resolve()) as file:
            file.write(content)

    def _can_replace(self, path: Path) -> bool:
        with path.open("rb") as file:
            start = file.read(_OPENING_BYTES).decode("utf-8-sig", "replace")
        return not start or bool(re.match(self.opening, start.replace("\r\n", "\n")))


PAGE = ReportFile(
    r'<!doctype html>\n<html lang="\w+" data-written-by="judge">\n',
    message("is not a page that judge wrote. Remove it, or choose another name."),
)
JUNIT = ReportFile(
    r"<\?xml version='1.0' encoding='utf-8'\?>\n"
    r'<testsuites tests="\d+" failures="\d+" errors="\d+"( /)?>\n',
    message("is not a JUnit report that judge wrote. Remove it, or choose another name."),
)
# One of a problem's columns in the students' sheet. With several problems, its name comes first.
_COLUMN = (
    r'"(([^"]|"")*: )?(file|verdict|points|max points|passed|judged|cases|cpu seconds|memory MB'
    r'|failed case|message|submission|(group|case) ([^"]|"")*)"'
)
# A spreadsheet drops these quotes when it saves, so a sheet that was worked on is kept too.
SHEET = ReportFile(
    '"file","verdict","points","max points","passed","judged","cases","cpu seconds",'
    r'"memory MB","failed case","message","submission"(,"(group|case) ([^"]|"")*")*\n'
    '|"student","id","late"(,"solved")?(,"total points")?'
    rf'(,(?={_COLUMN})"([^"]|"")*")+,"not placed"\n',  # Looking ahead spares the backtracking.
    message("is not a sheet as judge wrote it. Remove it, or choose another name."),
)
