"""Generated cases on disk: their files, the manifest that marks them as ours, and the cache."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from judge.folders import atomic_writer
from judge.model.check import Doctest
from judge.model.data import digest, read_data
from judge.model.doctests import SUFFIX, as_doctest
from judge.model.errors import BadInput
from judge.model.problem import Case, Problem
from judge.storage.cache import cache_folder, mark_used
from judge.storage.files import clean_data, read_text
from judge.storage.problems.pairs import read_cases, unfinished_mark
from judge.storage.problems.set_aside import counterexample_name

FORMAT = 1
MANIFEST = "generated.json"
MAX_MANIFEST_BYTES = 1 << 20

# Both become file names, so neither may hold a path.
_Digest = Annotated[str, Meta(pattern=r"\A[0-9a-f]{64}\Z")]
_Name = Annotated[str, Meta(pattern=r"\A[\w-]{1,70}\Z")]


class Record(Struct, frozen=True, omit_defaults=True):
    """The SHA-256 of a case's two files."""

    input: _Digest
    answer: _Digest
    on_demand: bool = False


class _Version(Struct):
    format: int


class Manifest(Struct, omit_defaults=True):
    format: int
    cases: dict[_Name, Record]
    unfinished: list[tuple[_Name, Record]] = []  # what a `gen` that did not end may have written


def writable_testcases(problem: Problem) -> Path:
    if problem.read_only or not problem.testcases:
        raise BadInput.saying(
            "cases cannot be added to {slug}, which is bundled, a package or a bare "
            "folder. Copy it into a workspace of your own, under problems/.",
            slug=problem.slug,
        )
    return problem.testcases


def read_manifest(folder: Path | None) -> Manifest:
    if not folder or not (path := folder / MANIFEST).is_file():
        return Manifest(FORMAT, {})
    if path.stat().st_size > MAX_MANIFEST_BYTES:
        raise BadInput.saying("is larger than the 1 MB that a manifest may be", path)
    text = read_text(path)
    try:
        if msgspec.json.decode(text, type=_Version).format > FORMAT:
            raise BadInput.saying(
                "this judge reads format {format}. Upgrade it.", path, format=FORMAT
            )
        return msgspec.json.decode(text, type=Manifest)
    except (msgspec.DecodeError, RecursionError) as error:
        raise BadInput.saying(
            "is damaged: {error}. Delete it and run `judge gen`.", path, error=error
        ) from None


def write_manifest(folder: Path, manifest: Manifest) -> None:
    encoded = msgspec.json.encode(manifest)
    _write(folder / MANIFEST, msgspec.json.format(encoded) + b"\n")


def written_cases(problem: Problem) -> list[Case]:
    """Reads the cases under cases/. Unlike testcases/, we never leave that folder half written."""
    return read_cases(problem.folder / "cases", answers_needed=False)


def files_of(folder: Path, name: str) -> tuple[Path, Path]:
    return folder / f"{name}.in", folder / f"{name}.out"


def is_ours(folder: Path, name: str, *records: Record) -> bool:
    """Returns whether the records describe every file of that name, so that none would be lost."""
    input, answer = files_of(folder, name)
    allowed = {
        input.name: {record.input for record in records},
        answer.name: {record.answer for record in records},
    }
    present = folder.iterdir() if folder.is_dir() else ()
    return all(
        path.is_file() and digest(clean_data(path)) in allowed.get(path.name, ())
        for path in present
        if path.name.partition(".")[0].casefold() == name.casefold()
    )


def write_case(folder: Path, case: Case) -> None:
    """Writes the case. A hidden mark lies beside it meanwhile, so that half a case is not read."""
    if isinstance(case.check, Doctest):
        _write(folder / f"{case.name}{SUFFIX}", as_doctest(case.input, case.answer).encode())
        return
    input, answer = files_of(folder, case.name)
    if all(
        path.is_file() and digest(path) == digest(data)
        for path, data in [(input, case.input), (answer, case.answer)]
    ):
        return
    mark = unfinished_mark(input)
    _write(mark, b"")
    answer.unlink(missing_ok=True)  # so that a new input never lies beside an old answer
    _write(input, read_data(case.input))
    _write(answer, read_data(case.answer))
    mark.unlink()


def remove_case(folder: Path, name: str) -> None:
    input, answer = files_of(folder, name)
    if input.exists() or answer.exists():
        _write(unfinished_mark(input), b"")
    for path in answer, input, unfinished_mark(input):
        path.unlink(missing_ok=True)


def save_cases(folder: Path, cases: Sequence[Case]) -> None:
    """Saves the cases but not in the manifest, so that `gen` treats them as hand-written."""
    for case in cases:
        if not _is_free_for(folder, case):
            raise BadInput.saying(
                "is already there with another input or answer. Move it first.",
                files_of(folder, case.name)[0],
            )
    for case in cases:
        write_case(folder, case)


def _is_free_for(folder: Path, case: Case) -> bool:
    path = folder / f"{case.name}{SUFFIX}"
    if path.is_file():
        return read_text(path) == as_doctest(case.input, case.answer)
    return is_ours(folder, case.name, Record(digest(case.input), digest(case.answer)))


def save_counterexample(folder: Path, case: Case) -> Path:
    """Saves the case under the hash of its input, so that saving it twice keeps one copy."""
    name = counterexample_name(case.input)
    save_cases(folder, [Case(name, case.input, case.answer, check=case.check)])
    return (
        folder / f"{name}{SUFFIX}" if isinstance(case.check, Doctest) else files_of(folder, name)[0]
    )


def from_cache(name: str, record: Record) -> Case | None:
    """Checks the hashes on every read, since a damaged answer would fail a correct solution."""
    input, answer = (cache_folder("cases") / part for part in (record.input, record.answer))
    if all(path.is_file() and digest(path) == path.name for path in (input, answer)):
        return Case(name, mark_used(input), mark_used(answer), path=input)
    return None


def put_in_cache(case: Case) -> None:
    with suppress(OSError):  # without a cache, the case is built again next time
        for data in case.input, case.answer:
            _write(cache_folder("cases") / digest(data), read_data(data))


def _write(path: Path, data: bytes) -> None:
    if not (path.is_file() and path.read_bytes() == data):
        with atomic_writer(path) as file:
            file.write(data)
