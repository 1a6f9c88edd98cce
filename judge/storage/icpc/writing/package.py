"""Puts the parts of a package together, and writes them as a folder or a zip."""

import math
import shutil
import stat
import zipfile
from collections.abc import Mapping, Sequence
from pathlib import Path, PurePosixPath

import yaml

from judge.folders import atomic_writer
from judge.model.data import Data, data_size, open_data
from judge.model.group import Group
from judge.model.limits import MB
from judge.model.problem import Case, Problem, Translation
from judge.storage.icpc.writing.data import data_files
from judge.storage.icpc.writing.statement import statement_files
from judge.storage.icpc.writing.validators import (
    OutputValidator,
    input_validators,
    output_validator,
)

Contents = dict[str, Data]  # by path in the package

_SCRIPTS = ("build", "run")
_UNIX = 3  # the zip format's number for the system whose file modes an entry has


def contents_of(
    problem: Problem, statements: dict[str, Translation], cases: Sequence[Case], root: Group
) -> Contents:
    """Returns all but the submissions."""
    validator = output_validator(problem.check)
    return {
        "problem.yaml": _metadata(problem, validator, root),
        ".timelimit": f"{problem.limits.cpu_s:g}\n".encode(),
        **under("problem_statement", statement_files(statements)),
        # An interactive sample needs a written conversation, which we do not have.
        **under("data", data_files(cases, root, has_samples=not problem.interactive)),
        **under("input_validators", input_validators(problem)),
        **under("output_validators", validator.files),
    }


def under(folder: str, files: Mapping[str, Data]) -> Contents:
    return {f"{folder}/{name}": data for name, data in files.items()}


def _metadata(problem: Problem, validator: OutputValidator, root: Group) -> bytes:
    limits = problem.limits
    keys = {
        "name": problem.title,
        "type": "scoring" if root.scored else "",
        "source": problem.source,
        "license": "unknown",  # only the author can grant one
        "keywords": " ".join("-".join(tag.split()) for tag in problem.tags),
        "limits": {
            "memory": math.ceil(limits.memory_bytes / MB),
            "output": math.ceil(limits.output_bytes / MB),
        },
        "validation": validator.validation,
        "validator_flags": " ".join(validator.flags),
    }
    stated = {key: value for key, value in keys.items() if value}
    return yaml.safe_dump(stated, allow_unicode=True, sort_keys=False).encode()


def write_folder(contents: Contents, folder: Path) -> None:
    for name, data in contents.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        with open_data(data) as source, (folder / name).open("wb") as file:
            shutil.copyfileobj(source, file)


def write_zip(contents: Contents, path: Path) -> None:
    """The same contents give the same bytes: entries are sorted, and have no date of their own.

    DOMjudge wants problem.yaml at the top, and finds a program of several files by its folder's
    entry.
    """
    folders = {f"{one}/" for name in contents for one in list(PurePosixPath(name).parents)[:-1]}
    with atomic_writer(path) as file, zipfile.ZipFile(file, "w") as zipped:
        for name in sorted([*folders, *contents]):
            entry, data = zipfile.ZipInfo(name), contents.get(name, b"")
            is_runnable = entry.is_dir() or PurePosixPath(name).name in _SCRIPTS
            kind = stat.S_IFDIR if entry.is_dir() else stat.S_IFREG
            entry.create_system = _UNIX
            entry.external_attr = (kind | (0o755 if is_runnable else 0o644)) << 16
            entry.file_size = data_size(data)
            entry.compress_type = zipfile.ZIP_DEFLATED if entry.file_size else zipfile.ZIP_STORED
            with open_data(data) as source, zipped.open(entry, "w") as packed:
                shutil.copyfileobj(source, packed)
