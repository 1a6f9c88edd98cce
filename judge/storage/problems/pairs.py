"""Finds the cases in a folder, however its pairs of files are named."""

import os
import re
import unicodedata
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from judge.model.doctests import SUFFIX
from judge.model.errors import BadInput
from judge.model.problem import Case
from judge.storage.files import (
    MAX_DEPTH,
    MAX_ENTRIES,
    TOO_DEEP,
    bounded_list,
    clean_data,
    is_clutter,
    natural_key,
)

_INPUT, _ANSWER = "input|in", "output|out|answer|ans|expected"
_ROLE = rf"(?:(?P<input>{_INPUT})|{_ANSWER})"
_TEXT = r"\.(?:txt|dat)"
_LAYOUTS = [
    re.compile(layout, re.IGNORECASE)
    for layout in (
        rf"(?P<folder>)(?P<name>.+)\.{_ROLE}(?:\.txt)?",  # 1.in
        rf"(?P<folder>(?:.*/)?){_ROLE}(?:[-_ .]?(?P<name>\d[^/]*))?{_TEXT}",  # input1.txt
        rf"(?P<folder>(?:.*/)?){_ROLE}[-_ .](?P<name>[^/]+){_TEXT}",  # input-big.txt
        rf"(?P<folder>)(?P<name>.+)[-_ ]{_ROLE}{_TEXT}",  # 1_input.txt
        rf"(?P<folder>.+[-_ ]){_ROLE}[-_ ]?(?P<name>\d[^/]*){_TEXT}",  # sample_input_1.txt
        rf"(?P<folder>.+\.){_ROLE}\.(?P<name>\d\w*)",  # a.in.1
        rf"(?P<folder>(?:.*/)?){_ROLE}s?/(?P<name>[^/]+){_TEXT}",  # input/1.txt
    )
]
# Names that other files have too, so they count only as a complete pair: Polygon's 01 with 01.a,
# and TASK.INP with TASK.OUT.
_PAIRED_ONLY = [(re.compile(r"(.*\d)"), ".a"), (re.compile(r"(.+)\.inp"), ".out")]
_ROLE_FOLDER = re.compile(rf"(?<![^/])(?:{_INPUT}|{_ANSWER})s?/(?=[^/]+$)", re.IGNORECASE)
_SAMPLE = re.compile(r"sample|example|예제", re.IGNORECASE)

_File = tuple[str, os.PathLike[str]]  # its relative name and its place. A Path is slow to make


def read_cases(folder: Path, *, answers_needed: bool = True, as_saved: bool = False) -> list[Case]:
    """Returns the cases in natural order. An input or an answer on its own is an error.

    With `as_saved`, an input is its file's very bytes, and an answer gains no final newline.
    """
    inputs: dict[str, tuple[str, Path]] = {}
    answers: dict[str, tuple[str, Path]] = {}
    tests: list[tuple[str, Path]] = []
    files = bounded_list(_files(folder, "", MAX_DEPTH + 1), folder)
    for relative, entry in _with_usual_names(files):
        path = Path(entry)
        if relative.count("/") > MAX_DEPTH:
            raise BadInput(TOO_DEEP, path)
        if relative.lower().endswith(SUFFIX):
            tests.append((relative[: -len(SUFFIX)], path))
        elif match := _match_layout(relative):
            name = (match["folder"] + (match["name"] or "")).strip("/") or "input"
            name = _ROLE_FOLDER.sub("", name)  # as in input/input00.txt
            side = inputs if match["input"] else answers
            if name.casefold() in side:
                other = side[name.casefold()][1].name
                raise BadInput.saying(
                    "is the same part of case '{name}' as {other}. Keep one.",
                    path,
                    name=name,
                    other=other,
                )
            side[name.casefold()] = name, path

    for key in sorted(answers.keys() - inputs.keys(), key=natural_key):
        if answers[key][1].name != "a.out":  # which a compiler leaves
            raise BadInput.saying("is an answer with no input file beside it", answers[key][1])
    cases = []
    for key in sorted(inputs, key=lambda key: (natural_key(key), key)):
        name, path = inputs[key]
        if key not in answers and unfinished_mark(path).exists():
            continue
        if key not in answers and answers_needed:
            raise BadInput.saying(
                "is an input with no answer file (.out, .ans or output) beside it", path
            )
        answer = clean_data(answers[key][1], adds_newline=not as_saved) if key in answers else b""
        is_sample, is_link = bool(_SAMPLE.match(name)), path.is_symlink()
        input = path if as_saved else clean_data(path)
        cases.append(Case(name, input, answer, is_sample, path, is_link=is_link))
    return _with_doctests(cases, tests) if tests else cases


def _with_doctests(pairs: list[Case], files: list[tuple[str, Path]]) -> list[Case]:
    from judge.storage.problems.doctests import read_doctest

    cases = {case.name.casefold(): case for case in pairs}
    for name, path in files:
        if other := cases.get(name.casefold()):
            raise BadInput.saying("has the same name as {path}. Rename one.", path, path=other.path)
        cases[name.casefold()] = read_doctest(name, path, is_sample=bool(_SAMPLE.match(name)))
    return [cases[key] for key in sorted(cases, key=lambda key: (natural_key(key), key))]


def has_doctests(folder: Path, depth: int = 0) -> bool:
    files = islice(_files(folder, "", depth), MAX_ENTRIES)
    return any(relative.lower().endswith(SUFFIX) for relative, _ in files)


def unfinished_mark(input: Path) -> Path:
    """Returns the file that lies beside an input while we write or remove its case."""
    return input.with_name(f".{input.name}.unfinished")


def has_cases(folder: Path, depth: int = 0) -> bool:
    return has_pairs(folder, depth) or has_doctests(folder, depth)


def has_pairs(folder: Path, depth: int = 0) -> bool:
    """Returns whether it has an input and an answer. A lone input.txt is often a leftover."""
    are_inputs = (bool(match["input"]) for match in _case_files(folder, depth))
    first = next(are_inputs, None)
    return any(is_input != first for is_input in are_inputs)


def has_named_case(folder: Path) -> bool:
    """Ignores input.txt, output.txt and a.out, which are often left from trying a program."""
    return any(match["input"] and match["name"] for match in _case_files(folder, 0))


def is_case_file(relative: str) -> bool:
    may_be_paired = re.search(r"(?i)\d(\.a)?$|\.inp$", relative)
    return bool(may_be_paired or _match_layout(relative)) or relative.lower().endswith(SUFFIX)


def _case_files(folder: Path, depth: int) -> Iterator[re.Match[str]]:
    files = list(islice(_files(folder, "", depth), MAX_ENTRIES))
    return filter(None, (_match_layout(relative) for relative, _ in _with_usual_names(files)))


def _with_usual_names(files: list[_File]) -> list[_File]:
    present = {relative.lower() for relative, _ in files}
    usual: dict[str, str] = {}
    for relative, _ in files:
        for pattern, answer in _PAIRED_ONLY:
            stem = (
                relative[: match.end(1)] if (match := pattern.fullmatch(relative.lower())) else ""
            )
            if stem and stem.lower() + answer in present and f"{stem.lower()}.in" not in present:
                usual |= {relative.lower(): f"{stem}.in", stem.lower() + answer: f"{stem}.out"}
    return [(usual.get(relative.lower(), relative), entry) for relative, entry in files]


def _match_layout(relative: str) -> re.Match[str] | None:
    return next(filter(None, (layout.fullmatch(relative) for layout in _LAYOUTS)), None)


def _files(folder: Path, prefix: str, depth: int) -> Iterator[_File]:
    if not folder.is_dir():
        return
    for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
        if is_clutter(entry.name):
            continue
        # macOS stores Hangul decomposed, and nobody types it so.
        relative = prefix + unicodedata.normalize("NFC", entry.name)
        if entry.is_dir():
            if depth:
                yield from _files(folder / entry.name, f"{relative}/", depth - 1)
        elif entry.is_file() or entry.is_symlink():
            yield relative, entry
