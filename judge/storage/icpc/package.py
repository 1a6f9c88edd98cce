"""A package as a `Problem`."""

from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from judge.model.errors import BadInput
from judge.model.problem import Case, Probe, Problem
from judge.model.spec.value import optional
from judge.model.wording import Wording, message
from judge.storage.icpc.contents import listing, require_contained, unsupported
from judge.storage.icpc.groups import read_groups
from judge.storage.icpc.locate import contest_packages, package_folder
from judge.storage.icpc.metadata import read_metadata, words
from judge.storage.icpc.programs import Programs
from judge.storage.icpc.statement import read_statement, read_translations
from judge.storage.icpc.submissions import read_submissions
from judge.storage.icpc.testdata import JUDGED, DataReader, Folder
from judge.storage.icpc.validators import read_checker, read_input_validators
from judge.storage.index import Entry, Scan, scan_each

_PROBES = ("invalid_input", "invalid_output", "valid_output")


def scan(root: Path, name: str) -> Scan:
    def entry(package: Path) -> Entry:
        place, folder = package.relative_to(root), package_folder(package)
        metadata = read_metadata(folder)
        title, statement = read_statement(folder, metadata, folder.name)
        return Entry(
            f"{name}/{(place if package.is_dir() else place.with_suffix('')).as_posix()}",
            title,
            place.as_posix(),
            metadata.source,
            None if metadata.timing else metadata.limits.cpu_s,
            metadata.limits.memory_bytes,
            has_statement=bool(statement),
        )

    return scan_each(contest_packages(root) if root.is_dir() else [], entry)


def read_problem(path: Path) -> Problem:
    """Reads the problem together with its cases, since its groups and expectations name them."""
    folder = package_folder(path)
    require_contained(folder)
    metadata = read_metadata(folder)
    if listing(folder / "static_validator"):
        raise unsupported(message("a static validator"), folder / "static_validator")
    programs = Programs(metadata)
    validators = read_input_validators(folder, programs)
    checker = read_checker(folder, metadata, programs)
    reader = DataReader(folder / "data", metadata, checker, validators)
    data = reader.read(*JUDGED)
    cases = tuple(data.cases())
    if not cases:
        raise BadInput.saying(
            "has no cases: there is no .in file in data/sample or data/secret", path
        )
    names = [case.name for case in cases]
    submissions = read_submissions(folder / "submissions", metadata, programs, names)
    accepted = [one for one in submissions.variants if not one.expectation.permitted]
    warnings = [*metadata.warnings, *submissions.warnings, *_unused_data(data)]
    if not accepted:
        warnings.append(message("there is no accepted submission, so nothing confirms the answers"))
    warnings += [
        message(
            "{stray} is ignored: the format does not allow its name",
            stray=stray.relative_to(folder),
        )
        for stray in reader.stray
    ]
    if reader.converted:
        first, others = reader.converted[0].relative_to(folder), len(reader.converted) - 1
        files = (
            message("{first} and {others} more", first=first, others=others) if others else first
        )
        warnings.append(
            message(
                "read as plain LF text, despite CRLF or a byte-order mark: {files}", files=files
            )
        )
    root = read_groups(data, metadata)
    slug = folder.resolve().name
    title, statement = read_statement(folder, metadata, slug)
    return Problem(
        slug=slug,
        title=title,
        folder=folder,
        cases=cases,
        limits=metadata.limits,
        check=reader.check,
        statement=statement,
        translations=read_translations(folder, metadata, title),
        source=metadata.source,
        variants=submissions.variants,
        reference=max(accepted, key=lambda one: one.entry.endswith((".cpp", ".cc")), default=None),
        validators=validators,
        valid_statuses=(42,),
        groups=(root,),
        ignores_samples="ignore_sample"
        in (word.value for word in words(optional(data.settings, "grader_flags"))),
        margins=metadata.margins,
        included=programs.included(folder / "include"),
        timing=metadata.timing and replace(metadata.timing, cases=submissions.timed),
        probes=tuple(map(_probe, reader.read(*_PROBES).cases())),
        warnings=tuple(warnings),
        read_only=True,
    )


def _probe(case: Case) -> Probe:
    kind = case.name.partition("/")[0]
    if kind == "invalid_input" or not case.path:
        return Probe(case, None, valid=False)
    output = case.path.with_suffix(".out")
    if not output.is_file():
        raise BadInput.saying("has no .out file beside it", case.path)
    return Probe(case, output, valid=kind == "valid_output")


def _unused_data(data: Folder) -> Iterator[Wording]:
    for path in listing(data.path):
        holds_cases = any(one.suffix == ".in" for one in [path, *listing(path)])
        if holds_cases and path.name not in JUDGED + _PROBES:
            yield message(
                "data/{path} is not judged: it is outside data/sample and data/secret",
                path=path.name,
            )
    for folder in data.walk():
        if folder.name.startswith("secret") and not any(folder.cases()):
            yield message("data/{folder} has no cases", folder=folder.name)
    if not (data.path / "secret").is_dir():
        yield message("there is no data/secret, so only the samples are judged")
