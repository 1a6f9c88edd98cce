"""One file of submissions. A line is never removed. Only its rejudging and username can change."""

import os
import sqlite3
from collections.abc import Callable, Collection, Sequence
from functools import wraps
from pathlib import Path, PurePosixPath
from typing import Any, Concatenate, ParamSpec, TypeVar

from msgspec import Struct
from msgspec.structs import asdict, replace

from judge.model.problem import Problem
from judge.model.result import Judgement
from judge.model.source import Solution
from judge.model.submission import Conditions, Details, ProblemStatus, Queued, Submission
from judge.model.suite import Suite
from judge.model.verdict import Verdict
from judge.storage.history.database import Damaged, errors_naming, transaction
from judge.storage.history.details import as_json, converted, details_of, read_details
from judge.storage.history.fingerprints import source_hash

MAX_ID = 2**63 - 1
_OWN_LIMITS = "options NOT LIKE '%-limit %'"

Record = TypeVar("Record", Submission, Queued)
Value = TypeVar("Value")
Given = ParamSpec("Given")


class Judged(Struct, frozen=True):
    """A judgement, with all that the history keeps about how it came about."""

    problem: Problem
    suite: Suite
    conditions: Conditions
    judgement: Judgement
    worker: str = ""  # empty for this machine


class Filter(Struct, frozen=True, kw_only=True):
    problem: str | None = None
    among: Collection[str] | None = None  # slugs, one of which is its problem
    location: str | None = None
    verdicts: Sequence[Verdict] = ()
    name: str | None = None  # a glob, or else a part of the name
    since: float | None = None
    after: int | None = None  # a number
    current_only: bool = False  # leaves out those that were rejudged
    user: str | None = None
    assignment: int | None = None
    not_under: Conditions | None = None  # judged on other cases, or by other rules
    copy_of: Solution | None = None  # the very same source, under the same name
    replaced: Collection[str] = ()  # slugs that in the user's own file mean other problems


def _naming_its_file(
    method: "Callable[Concatenate[Store, Given], Value]",
) -> "Callable[Concatenate[Store, Given], Value]":
    """Makes the method's errors name its own file, since two files may be open."""

    @wraps(method)
    def wrapped(store: "Store", /, *given: Given.args, **named: Given.kwargs) -> Value:
        with errors_naming(store.path):
            return method(store, *given, **named)

    return wrapped


class Store:
    def __init__(
        self, path: Path, database: sqlite3.Connection, above: "Store | None" = None
    ) -> None:
        """Its lists skip numbers that `above` also has, which can happen with old releases."""
        self.path, self._database = path, database
        self._listed = "id NOT IN (SELECT value FROM json_each(taken_numbers()))" if above else "1"
        if above:
            database.create_function("taken_numbers", 0, above.numbers_as_json)

    @_naming_its_file
    def numbers_as_json(self) -> str:
        query = (
            "SELECT json_group_array(id)"
            " FROM (SELECT id FROM queue UNION ALL SELECT id FROM submissions)"
        )
        return str(self._database.execute(query).fetchone()[0])

    @_naming_its_file
    def has(self, id: int) -> bool:
        query = (
            "SELECT 1 FROM queue WHERE id = ?1 UNION ALL SELECT 1 FROM submissions WHERE id = ?1"
        )
        return 0 < id <= MAX_ID and bool(self._database.execute(query, [id]).fetchall())

    @_naming_its_file
    def last_number(self) -> int:
        (last,) = self._database.execute(
            "SELECT max(last, ifnull((SELECT max(id) FROM submissions), 0),"
            " ifnull((SELECT max(id) FROM queue), 0)) FROM numbers"
        ).fetchone()
        return int(last)

    @_naming_its_file
    def reserve(self, after: int, count: int = 1) -> int:
        """Reserves numbers above `after` for another file, and returns the last of them."""
        with transaction(self._database):
            last = max(after, self.last_number()) + count
            self._database.execute("UPDATE numbers SET last = ?", [last])
        return last

    @_naming_its_file
    def add(
        self, new: Queued, solution: Solution, number: Callable[[int], int], judged: Judged | None
    ) -> Submission | Queued | None:
        """Adds a submission, or returns None if its original cannot be rejudged again.

        `number` is given this file's last number, and returns the next one.
        """
        with transaction(self._database):
            if new.rejudges and not (judged or self._can_rejudge(new.rejudges)):
                return None
            texts = {key: _text(getattr(new, key)) for key in ("problem", "location", "name")}
            new = replace(new, id=number(self.last_number()), **texts)
            source = self._keep_source(solution)
            if judged:
                return self._insert(new, judged)
            self._insert_into("queue", new, source)
            return new

    @_naming_its_file
    def finish(self, queued: Queued, judged: Judged) -> Submission | None:
        with transaction(self._database):
            if not self._database.execute("DELETE FROM queue WHERE id = ?", [queued.id]).rowcount:
                return None
            return self._insert(queued, judged)

    @_naming_its_file
    def queued(self) -> list[Queued]:
        return self._select(Queued, self._listed, [])

    @_naming_its_file
    def get(self, id: int) -> Submission | Queued:
        # The queue first: it may leave there between the two questions, but never come back.
        if waiting := self._select(Queued, "id = ?", [id]):
            return waiting[0]
        return self._line(id)

    @_naming_its_file
    def search(self, wanted: Filter, limit: int | None) -> list[Submission]:
        condition, values = _condition(wanted)
        return self._select(Submission, f"{condition} AND {self._listed}", values, limit)

    @_naming_its_file
    def count(self, wanted: Filter) -> int:
        condition, values = _condition(wanted)
        query = f"SELECT count(*) FROM submissions WHERE {condition} AND {self._listed}"
        return int(self._database.execute(query, values).fetchone()[0])

    @_naming_its_file
    def statuses(self, wanted: Filter) -> dict[str, ProblemStatus]:
        """Returns statuses by location. SQLite takes `max_points` from the highest-scoring row."""
        condition, values = _condition(replace(wanted, current_only=True))
        rows = self._database.execute(
            "SELECT location, count(*),"
            f" sum(verdict = 'AC' AND coverage IS NOT 'samples' AND {_OWN_LIMITS}) > 0,"
            f" max(CASE WHEN {_OWN_LIMITS} THEN points END), max_points"
            f" FROM submissions WHERE {condition} GROUP BY location"
            " HAVING sum(verdict != 'JE')",  # our own failure is no try
            values,
        )
        return {
            location: ProblemStatus(count, bool(solved), *points)
            for location, count, solved, *points in rows.fetchall()
        }

    @_naming_its_file
    def latest(self, wanted: Filter) -> list[Submission]:
        """Returns the last one that was handed in for each problem."""
        condition, values = _condition(replace(wanted, current_only=True))
        last = (
            "SELECT id, max(ifnull(first_submitted_at, submitted_at)) FROM submissions"
            f" WHERE {condition} AND verdict != 'JE' GROUP BY location"
        )
        return self._select(Submission, f"id IN (SELECT id FROM ({last}))", values)

    @_naming_its_file
    def problems(self) -> list[str]:
        return [
            slug for (slug,) in self._database.execute("SELECT DISTINCT problem FROM submissions")
        ]

    @_naming_its_file
    def details(self, id: int) -> Details:
        (text,) = self._only_row("SELECT json FROM details WHERE id = ?", id)
        try:
            return read_details(text)
        except (ValueError, TypeError, LookupError, AttributeError, RecursionError):
            raise Damaged(f"the details of @{id} are unreadable") from None

    @_naming_its_file
    def source(self, submission: Submission | Queued) -> Solution:
        hash, entry, language = self._only_row(
            "SELECT hash, entry, language FROM sources JOIN"
            " (SELECT id, source FROM submissions UNION ALL SELECT id, source FROM queue)"
            " ON source = hash WHERE id = ?",
            submission.id,
        )
        rows = self._database.execute("SELECT path, content FROM files WHERE source = ?", [hash])
        stored = converted(rows.fetchall(), list[tuple[bytes, bytes]])
        files = {os.fsdecode(path): content for path, content in stored}
        entry = os.fsdecode(converted(entry, bytes))
        solution = Solution(submission.name, files, entry, language=language)
        # The files are written out to be run, and a history may have come from anywhere.
        leaves = any({"/", ".."} & set(PurePosixPath(path).parts) for path in files)
        if leaves or source_hash(solution) != hash:
            raise Damaged(f"the source of @{submission.id} is not what was submitted")
        return solution

    def _can_rejudge(self, id: int) -> bool:
        is_waiting = self._select(Queued, "rejudges = ?", [id])
        return not (is_waiting or self._line(id).rejudged_as)

    def _line(self, id: int) -> Submission:
        if not (found := self._select(Submission, "id = ?", [id])):
            raise Damaged(f"a part of @{id} is missing")
        return found[0]

    def _insert(self, queued: Queued, judged: Judged) -> Submission:
        old = self._line(queued.rejudges) if queued.rejudges else None
        while old and old.rejudged_as:  # by another judge, meanwhile: only one line may count
            old = self._line(old.rejudged_as)
        author, judgement = old or queued, judged.judgement
        failed = (one for one in judgement.results if one.counts and one.case.is_advisory)
        # Our own failure is recorded, but the verdict that it was to replace still stands.
        stands = old if judgement.judge_failed and old and old.verdict is not Verdict.JE else None
        line = Submission(
            id=queued.id,
            submitted_at=queued.submitted_at,
            problem=queued.problem,
            location=queued.location,
            name=queued.name,
            verdict=judgement.verdict,
            points=judgement.points,
            max_points=judgement.max_points,
            passed=judgement.passed,
            cases=len(judged.suite.counted) + len(list(failed)),
            cpu_s=round(judgement.cpu_s, 6),
            memory_bytes=judgement.memory_bytes,
            cases_hash=judged.conditions.cases_hash,
            rules_hash=judged.conditions.rules_hash,
            options=_text(judged.conditions.options),
            rejudged_as=stands.id if stands else None,
            user=author.user,
            assignment=author.assignment,
            first_submitted_at=old.handed_in_at if old else None,
            worker=_text(judged.worker),
            coverage=judged.suite.coverage,
        )
        self._insert_into("submissions", line, source_hash(judgement.solution))
        execute, details = self._database.execute, details_of(judged.problem, judgement)
        execute("INSERT INTO details VALUES (?, ?)", (line.id, as_json(details)))
        if old and not stands:
            execute("UPDATE submissions SET rejudged_as = ? WHERE id = ?", (line.id, old.id))
        return line

    def _insert_into(self, table: str, record: Struct, source: str) -> None:
        row = asdict(record) | {"source": source}
        self._database.execute(
            f"INSERT INTO {table} ({', '.join(row)}) VALUES ({_marks(row)})", list(row.values())
        )

    def _keep_source(self, solution: Solution) -> str:
        hash = source_hash(solution)
        self._database.execute(
            "INSERT OR IGNORE INTO sources VALUES (?, ?, ?)",
            (hash, os.fsencode(solution.entry), solution.language),
        )
        self._database.executemany(
            "INSERT OR IGNORE INTO files VALUES (?, ?, ?)",
            [(hash, os.fsencode(path), content) for path, content in solution.files.items()],
        )
        return hash

    def _select(
        self, kind: type[Record], condition: str, values: Sequence[object], limit: int | None = None
    ) -> list[Record]:
        """Returns the records, newest first. Each field is read from the column of its name."""
        names, table = kind.__struct_fields__, "queue" if kind is Queued else "submissions"
        rows = self._database.execute(
            f"SELECT {', '.join(names)} FROM {table} WHERE {condition} ORDER BY id DESC LIMIT ?",
            [*values, min(limit or MAX_ID, MAX_ID)],
        )
        return [converted(dict(zip(names, row, strict=True)), kind) for row in rows]

    def _only_row(self, query: str, id: int) -> Any:
        if (row := self._database.execute(query, [id]).fetchone()) is None:
            raise Damaged(f"a part of @{id} is missing")
        return row


def _condition(wanted: Filter) -> tuple[str, list[object]]:
    is_glob = any(mark in (wanted.name or "") for mark in "*?")
    tests = {
        "problem = ?": wanted.problem,
        "location = ?": wanted.location,
        "name GLOB ?" if is_glob else "instr(name, ?)": wanted.name,
        "submitted_at >= ?": wanted.since,
        "id > ?": wanted.after,
        "user = ?": wanted.user,
        "assignment = ?": wanted.assignment,
        "source = ?": wanted.copy_of and source_hash(wanted.copy_of),
        "name = ?": wanted.copy_of and wanted.copy_of.name,
    }
    clauses = [clause for clause, value in tests.items() if value is not None]
    values: list[object] = [
        _text(value) if isinstance(value, str) else value
        for value in tests.values()
        if value is not None
    ]
    if wanted.verdicts:
        clauses.append(f"verdict IN ({_marks(wanted.verdicts)})")
        values += [verdict.value for verdict in wanted.verdicts]
    if wanted.not_under:
        clauses.append("(cases_hash != ? OR rules_hash != ?)")
        values += [wanted.not_under.cases_hash, wanted.not_under.rules_hash]
    if wanted.among is not None:
        clauses.append(f"problem IN ({_marks(wanted.among)})")
        values += wanted.among
    if wanted.replaced:
        clauses.append(f"location NOT IN ({_marks(wanted.replaced)})")
        values += wanted.replaced
    if wanted.current_only:
        clauses.append("rejudged_as IS NULL")
    return " AND ".join(clauses) or "1", values


def _marks(values: Collection[object]) -> str:
    return ", ".join("?" * len(values))


def _text(name: str) -> str:
    """Escapes the bytes of a file name that are not UTF-8, since SQLite takes only Unicode."""
    return os.fsencode(name).decode(errors="backslashreplace")
