"""The cases that were made for a problem on its first use, kept in the user's cache."""

import shutil
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from judge.folders import atomic_folder
from judge.model.check import Unchecked
from judge.model.data import Data, digest, is_damaged, open_data
from judge.model.problem import Case, CaseSources, DroppedCase, Problem
from judge.model.source import Language
from judge.model.suite import Suite
from judge.storage.cache import cache_folder, code_hash, mark_used, trim_if_grown
from judge.storage.history.fingerprints import cases_hash, rules_hash, source_hash

_LIST = "cases.json"
_MAKERS = (
    "analysis/batch",
    "cases",
    "inputs",
    "judging",
)  # our code that decides which cases there are
_FLAGS = ("sample", "small", "drawn", "doubtful")


class Made(Struct, frozen=True):
    suite: Suite
    references: list[str] = []  # the names of those that gave and confirmed the answers


class _StoredCase(Struct, frozen=True):
    """Its data lies in files that are named by their hashes."""

    name: str
    input: str
    answer: str
    is_checked: bool
    flags: dict[str, bool]


class _Stored(Struct, frozen=True):
    cases: list[_StoredCase]
    dropped: tuple[DroppedCase, ...]
    references: list[str]


def key_of(problem: Problem, languages: Sequence[Language]) -> str:
    sources = problem.case_sources or CaseSources()
    programs = (
        *filter(None, [problem.reference]),
        *sources.references,
        *problem.validators,
        *problem.generators,
        *(one for one, _ in sources.programs),
    )
    parts = [
        cases_hash([*problem.cases, *sources.inputs]),
        rules_hash(problem),
        *(f"{one.name} {source_hash(one)} {one.standard}" for one in programs),
        *(digest(answer or b"") for _, answer in sources.programs),
        problem.input_format or problem.calls,
        problem.case_sources and problem.statement,  # it may bound the number of tests
        languages,
        code_hash(*_MAKERS),
    ]
    return digest(ascii(parts).encode())[:32]


def cached(key: str) -> Made | None:
    """Checks the hashes on every read, since a damaged answer would fail a correct solution."""
    folder = cache_folder("made-cases") / key
    try:
        stored = msgspec.json.decode((folder / _LIST).read_bytes(), type=_Stored)
        files = {folder / name for one in stored.cases for name in (one.input, one.answer)}
        if any(map(is_damaged, files)):
            return None
    except (OSError, msgspec.DecodeError):
        return None
    mark_used(folder)
    cases = (
        replace(
            Case(one.name, folder / one.input, folder / one.answer),
            check=None if one.is_checked else Unchecked(),
            **one.flags,
        )
        for one in stored.cases
    )
    return Made(Suite(tuple(cases), stored.dropped), stored.references)


def keep(key: str, made: Made) -> Made:
    """Caches the whole suite or none of it. If it is not cached, its cases stay in memory."""
    if not made.suite.is_whole:
        return made
    with suppress(OSError):
        with atomic_folder(cache_folder("made-cases") / key, lambda: cached(key)) as folder:
            cases = [
                _StoredCase(
                    one.name,
                    _write(folder, one.input),
                    _write(folder, one.answer),
                    one.is_checked,
                    {flag: getattr(one, flag) for flag in _FLAGS},
                )
                for one in made.suite.cases
            ]
            stored = _Stored(cases, made.suite.dropped, made.references)
            (folder / _LIST).write_bytes(msgspec.json.encode(stored))
        trim_if_grown()
    return cached(key) or made


def _write(folder: Path, data: Data) -> str:
    hash = digest(data)
    with open_data(data) as original, (folder / hash).open("wb") as copy:
        shutil.copyfileobj(original, copy)
    return hash
