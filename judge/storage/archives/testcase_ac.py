"""Problems in the format of testcase-ac, whose testcase/FORMAT.en.md is the authority."""

import os
import re
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from judge.model.check import Check, Checker, Lines
from judge.model.data import Data
from judge.model.errors import BadInput
from judge.model.limits import MAX_BYTES, MAX_SECONDS, MB, Limits
from judge.model.problem import Case, CaseSources, Problem
from judge.model.source import Solution, parse_standard
from judge.model.spec.value import SpecValue, optional
from judge.model.verdict import FAILURES, Expectation, Verdict
from judge.model.wording import message
from judge.storage.archives.recognise import (
    METADATA,
    PROBLEMS,
    followed,
    is_archive_problem,
    problems_root,
)
from judge.storage.archives.registry import archives
from judge.storage.archives.site_rules import OUTPUT_BYTES, allowances_for
from judge.storage.files import MAX_DEPTH, MAX_ENTRIES, clean_data, is_clutter, natural_key
from judge.storage.index import Entry, Scan, scan_each
from judge.storage.problems.spec import read_statement
from judge.storage.sources import read_solution
from judge.storage.yaml_file import read_yaml

_TESTLIB = "third_party/testlib/testlib.h"
_TAGS = {
    ".cpp": "cpp23",
    ".c": "c11",
    **dict.fromkeys([".py", ".java", ".js", ".go", ".kt", ".rs", ".cs"], ""),
}
_WRONG = FAILURES - {Verdict.CE, Verdict.JE}
_REJECTED = Expectation(_WRONG, _WRONG, first_failure_only=True, label=message("any failure"))


class _Metadata(Struct, frozen=True):
    id: str
    title: str
    link: str
    limits: Limits
    keys: dict[str, SpecValue]

    def says(self, key: str) -> bool:
        return key in self.keys and self.keys[key].flag()


def problem_folders(path: Path) -> list[Path]:
    """Finds the problems below the archive's root, or below any folder from `testcase` down."""
    top = path / PROBLEMS if (path / PROBLEMS).is_dir() else path
    if PROBLEMS not in top.absolute().parts or not top.is_dir():
        return []
    found, pending, seen = [], [top], 0
    while pending:
        folder = pending.pop()
        if folder != top and is_archive_problem(folder):
            found.append(folder)
        elif not folder.is_symlink() or folder == top:  # a problem may be a link, but no more
            listed = (one for one in folder.iterdir() if not is_clutter(one.name))
            pending += [one for one in listed if one.is_dir() or is_archive_problem(one)]
        seen += 1
        if seen > MAX_ENTRIES or len(folder.parts) - len(top.parts) > MAX_DEPTH:
            raise BadInput.saying(
                "has more than {max_entries:,} folders or {max_depth} levels",
                path,
                max_entries=MAX_ENTRIES,
                max_depth=MAX_DEPTH,
            )
    return sorted(found, key=lambda folder: natural_key(folder.as_posix()))


def scan(path: Path, name: str) -> Scan:
    return scan_each(problem_folders(path), lambda folder: _entry(folder, path))


def _entry(folder: Path, root: Path) -> Entry:
    metadata = _read_metadata(folder)
    limits = metadata.limits
    names = os.listdir(followed(folder))
    makers = ("generator", "singlegen", "validator.cpp")
    place = folder.relative_to(root).as_posix()
    return Entry(
        metadata.id,
        metadata.title,
        place,
        metadata.link,
        limits.cpu_s,
        limits.memory_bytes,
        has_reference=any(name.startswith("correct") for name in names),
        has_statement="description.md" in names,
        has_answers=any(".out" in name for name in names),
        has_inputs=metadata.says("outputOnly")
        or any(name.startswith(makers) or _is_input(name) for name in names),
        needs_checker=metadata.says("isSpecialJudge") and "checker.cpp" not in names,
    )


def read_problem(place: Path) -> Problem:
    """Reads the problem with the cases that have a fixed answer. Others are made on first use."""
    folder = followed(place)
    files = _files(folder, problems_root(place) or folder)
    metadata = _read_metadata(place)
    programs = _programs(folder, files, optional(metadata.keys, "codes").mapping())

    def named(start: str) -> tuple[Solution, ...]:
        return tuple(program for name, program in programs.items() if name.startswith(start))

    def answer(name: str) -> Data | None:
        return clean_data(files[name]) if name in files else None

    cases, inputs = [], [Case("no-input", b"")] if metadata.says("outputOnly") else []
    for name in filter(_is_input, files):
        given = answer(name.replace(".in", ".out", 1)) if ".in" in name else None
        case = Case(
            re.sub(r"(\.in)?(\.txt)?$", "", name), clean_data(files[name]), path=files[name]
        )
        if given is None:
            inputs.append(case)
        else:
            cases.append(replace(case, answer=given, sample=name.startswith("sample")))
    check: Check = Lines(joinable=True)
    if "checker.cpp" in programs:
        check = Checker(programs["checker.cpp"], protocol="testcase-ac")
    # C and C++ first: their answers come soonest.
    references = sorted(named("correct"), key=lambda one: not one.entry.endswith((".c", ".cpp")))
    rejected = (replace(one, expectation=_REJECTED) for one in named("rejected"))
    return Problem(
        slug=metadata.id,
        title=metadata.title,
        folder=folder,
        cases=tuple(sorted(cases, key=lambda case: not case.sample)),
        limits=metadata.limits,
        check=check,
        statement=read_statement(folder / "description.md"),
        source=metadata.link,
        variants=(*references, *rejected),
        reference=references[0] if references else None,
        validators=named("validator.cpp"),
        valid_statuses=(0,),
        read_only=True,
        allowances=allowances_for(metadata.id, metadata.limits),
        generators=named("generator"),
        case_sources=CaseSources(
            tuple(references),
            tuple(inputs),
            tuple((one, answer(f"{one.name}.out")) for one in named("singlegen")),
            needs_checker=metadata.says("isSpecialJudge") and not isinstance(check, Checker),
        ),
        in_archive=True,
    )


def _read_metadata(folder: Path) -> _Metadata:
    path = followed(followed(folder) / METADATA)
    keys = read_yaml(path).mapping() if path.is_file() else {}
    link = keys["externalLink"].text() if "externalLink" in keys else ""
    if root := problems_root(folder):
        id = Path(os.path.abspath(folder)).relative_to(root).as_posix()
    else:  # copied out of its archive
        number = re.search(r"acmicpc\.net/problem/(\d+)", link)
        id = f"boj/{number[1]}" if number else folder.resolve().name

    def amount(key: str, unit: float, most: float) -> float:
        """Returns 0 if the amount is not known, as in a problem with no input."""
        value = keys[key].integer() * unit if key in keys else 0
        if value > most:
            raise keys[key].error(
                message("is more than the {most:,.0f} that it may be", most=most / unit)
            )
        return value

    limits = Limits(
        amount("timeLimitMs", 0.001, MAX_SECONDS) or Limits().cpu_s,
        int(amount("memoryLimitMb", MB, MAX_BYTES)) or Limits().memory_bytes,
        OUTPUT_BYTES,
    )
    title = " ".join(keys["title"].text().split()) if "title" in keys else id
    return _Metadata(id, title, link, replace(limits, cpu_s=round(limits.cpu_s, 3)), keys)


def _files(folder: Path, root: Path) -> dict[str, Path]:
    """Lists the files. It refuses links out of the archive, which could expose the user's files."""
    paths = {name: followed(folder / name) for name in sorted(os.listdir(folder), key=natural_key)}
    for name, path in {"": folder, **paths}.items():
        if not Path(os.path.realpath(path)).is_relative_to(root.resolve()):
            raise BadInput.saying("is a link to something outside the archive", folder / name)
    return {name: path for name, path in paths.items() if path.is_file() and not is_clutter(name)}


def _is_input(name: str) -> bool:
    is_answer_or_program = ".out" in name or Path(name).suffix in _TAGS
    return (name.startswith("testcase") or ".in" in name) and not is_answer_or_program


def _programs(
    folder: Path, files: dict[str, Path], tags: dict[str, SpecValue]
) -> dict[str, Solution]:
    programs = {}
    for name, path in files.items():
        if path.suffix in _TAGS:
            program = replace(read_solution(path, headers=False), name=name)
            tag = tags.get(name, SpecValue(_TAGS[path.suffix]))
            if path.suffix in (".c", ".cpp"):
                program = replace(program, standard=tag.parsed(parse_standard))
            elif tag.text() == "pypy3":
                program = replace(program, language="pypy")
            if "testlib.h" in program.text and (testlib := _find_testlib(folder)):
                program = replace(
                    program, files=program.files | {"testlib.h": testlib.read_bytes()}
                )
            programs[name] = program
    return programs


def _find_testlib(folder: Path) -> Path | None:
    root = problems_root(folder)
    own = [folder / "testlib.h", *([root.parent / _TESTLIB] if root else [])]
    plain = (path for path in own if path.is_file() and not path.is_symlink())
    added = (archive.path / _TESTLIB for archive in archives())
    return next(plain, None) or next(filter(Path.is_file, added), None)
