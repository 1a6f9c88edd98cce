"""The files of LeetCodeDataset: JSON Lines, gzipped or not, with a problem on each line."""

import gzip
import zlib
from collections.abc import Iterator
from pathlib import Path

import msgspec
from msgspec import Struct

from judge.model.errors import BadInput
from judge.model.limits import MB
from judge.model.wording import wording_of
from judge.storage.archives.recognise import DATASET_SUFFIXES, if_unambiguous
from judge.storage.files import natural_key
from judge.storage.index import Entry, Scan
from judge.storage.leetcode.answers import has_many_answers

MAX_LINE_BYTES = 32 * MB
MAX_BYTES = 2048 * MB


class Pair(Struct, frozen=True):
    input: str
    output: str | None = None


class _Meta(Struct, frozen=True):
    """Where versions before 0.3.1 keep these."""

    question_id: int | str = ""
    question_title: str = ""  # the whole statement
    lang_code: str = ""
    difficulty: str = ""
    tags: tuple[str, ...] = ()
    estimated_date: str | None = None  # from version 0.3.0 on


class Record(Struct, frozen=True):
    task_id: str
    completion: str
    input_output: list[Pair]
    question_id: int | str = ""
    problem_description: str = ""
    starter_code: str = ""
    difficulty: str = ""
    tags: tuple[str, ...] = ()
    meta: _Meta = _Meta()

    @property
    def id(self) -> str:
        return f"leetcode/{self.task_id}"

    @property
    def number(self) -> str:
        """The number on the site, if known. Before version 0.3 the files hold an internal one."""
        given = str(self.question_id or self.meta.question_id)
        return given if self.question_id or self.meta.estimated_date else if_unambiguous(given)

    @property
    def title(self) -> str:
        return self.task_id.replace("-", " ").title()

    @property
    def link(self) -> str:
        return f"https://leetcode.com/problems/{self.task_id}"

    @property
    def statement(self) -> str:
        return self.problem_description or self.meta.question_title

    @property
    def starter(self) -> str:
        return self.starter_code or self.meta.lang_code

    def entry(self, place: str) -> Entry:
        return Entry(
            self.id,
            self.title,
            place,
            self.link,
            number=self.number,
            tags=self.tags or self.meta.tags,
            level=self.difficulty or self.meta.difficulty,
            has_statement=bool(self.statement),
            needs_checker=has_many_answers(self.statement),
        )


def dataset_files(path: Path) -> list[Path]:
    """Returns the file itself, or the dataset files in a repository, newest version first."""
    if path.is_file():
        return [path] if path.name.lower().endswith(DATASET_SUFFIXES) else []
    found = [*path.glob("LeetCodeDataset*.jsonl*"), *path.glob("data/LeetCodeDataset*.jsonl*")]
    found = [one for one in found if one.name.endswith(DATASET_SUFFIXES)]
    return sorted(found, key=lambda one: natural_key(one.name), reverse=True)


def scan_files(files: list[Path], root: Path) -> Scan:
    """Lists the problems. The place of each is FILE/SLUG, as if the file were a folder."""
    entries: dict[str, Entry] = {}
    broken = []
    for path in files:
        for number, line in _lines(path):
            try:
                record = _record(line, path, number)
            except BadInput as error:
                broken.append(wording_of(error))
                continue
            place = (path.relative_to(root) / record.task_id).as_posix()
            if record.id not in entries:
                entries[record.id] = record.entry(place)
    in_order = sorted(entries.values(), key=lambda one: natural_key(one.number or one.id))
    return Scan(in_order, broken)


def find_record(place: Path) -> Record:
    quoted = msgspec.json.encode(place.name)
    for number, line in _lines(place.parent):
        if quoted in line and (record := _record(line, place.parent, number)).task_id == place.name:
            return record
    raise BadInput.saying(
        "no longer has {place}. Run `judge archive update`.", place.parent, place=place.name
    )


def _record(line: bytes, path: Path, number: int) -> Record:
    try:
        record = msgspec.json.decode(line.removeprefix(b"\xef\xbb\xbf"), type=Record)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise BadInput.saying(
            "is not a problem of LeetCodeDataset: {error}", path, number, error=error
        ) from None
    slug = record.task_id
    if not (slug.isascii() and slug.replace("-", "").isalnum() and len(slug) <= 200):
        raise BadInput.saying(
            "its task_id is not a slug of letters, digits and hyphens", path, number
        )
    return record


def _lines(path: Path) -> Iterator[tuple[int, bytes]]:
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            for number, line in enumerate(iter(lambda: file.readline(MAX_LINE_BYTES + 1), b""), 1):
                if len(line) > MAX_LINE_BYTES or file.tell() > MAX_BYTES:
                    raise BadInput.saying(
                        "holds more than {max_line_bytes} MB a line or {max_bytes:,} MB in all",
                        path,
                        number,
                        max_line_bytes=MAX_LINE_BYTES // MB,
                        max_bytes=MAX_BYTES // MB,
                    )
                if line.strip():
                    yield number, line
    except (gzip.BadGzipFile, zlib.error, EOFError) as error:
        raise BadInput.saying(
            "is not a gzip file, or is damaged ({error})", path, error=error
        ) from None
