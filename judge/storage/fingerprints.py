"""Hashes that tell whether a source, or what it was judged on, is still the same."""

import hashlib
from collections.abc import Set
from enum import Enum
from pathlib import Path

from msgspec import Struct
from msgspec.structs import asdict

from judge.model.problem import Problem
from judge.model.source import Source


def source_hash(source: Source) -> str:
    return _hash([source.entry, source.language, sorted(source.files.items())])


def cases_hash(problem: Problem) -> str:
    from judge.storage.generated import digest

    return _hash([(case.name, digest(case.input), digest(case.answer)) for case in problem.cases])


def rules_hash(problem: Problem) -> str:
    calling = problem.function and (problem.function, problem.input_format)
    own_checks = [(case.name, case.check) for case in problem.cases if case.check]
    limits = problem.limits, problem.timing
    rules = [limits, problem.check, own_checks, problem.groups, problem.included, calling]
    return _hash(_plain(rules))


def _plain(value: object) -> object:
    """The same on any machine: where a file lies does not count, nor the order of a set."""
    match value:
        case Source():
            return source_hash(value)
        case Struct():
            return type(value).__name__, _plain(asdict(value))
        case dict():
            return [(key, _plain(item)) for key, item in value.items()]
        case list() | tuple():
            return [_plain(item) for item in value]
        case Set():
            return sorted(map(ascii, map(_plain, value)))
        case Enum():
            return value.value
        case Path():
            return None
    return value


def _hash(plain: object) -> str:
    return hashlib.sha256(ascii(plain).encode()).hexdigest()[:32]
