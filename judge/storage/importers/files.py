"""Tells what kind of thing the user gave to import, and reads it."""

import re
import tempfile
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from msgspec.structs import replace

from judge.model.errors import BadInput
from judge.model.limits import MB
from judge.model.wording import message
from judge.storage.files import find_spec, is_clutter, read_text, require_at_most
from judge.storage.importers.draft import NO_SAMPLES, Draft
from judge.storage.importers.saved_folder import with_saved_files
from judge.storage.problems.pairs import is_case_file, read_cases

MAX_TEXT_BYTES = 2 * MB

_READMES = ("readme_en.md", "readme.md")  # doocs/leetcode has both, and the second is in Chinese
_HTML_OR_LINK = re.compile(r"<(table|h[1-6]|p)[\s>]|\[문제 링크\]", re.IGNORECASE)
_SITE_LINK = re.compile(r'(?m)\[문제 링크\]\(|^(# \[.{1,300}\]\(|<h2><a href=")https://leetcode\.')
# A browser copies these, and nobody can see them.
_SPACES = str.maketrans("\xa0\u2007\u202f", "   ", "\u200b\u2060\ufeff")
_LEETCODE_HTML = re.compile(r"<(strong|b)>Input\b")


@contextmanager
def open_draft(path: Path, name_encoding: str = "utf-8") -> Iterator[Draft]:
    """Yields a draft. Its cases may be temporary files, which last until the block ends."""
    if path.is_dir():
        yield _from_folder(path, _title(path.resolve().name))
    elif not path.is_file():
        raise BadInput.saying("no such file or folder", path)
    elif path.suffix.lower() == ".zip":
        from judge.storage.zip_file import extract

        with tempfile.TemporaryDirectory() as folder:
            extract(path, Path(folder), name_encoding)
            with _errors_naming(path, Path(folder)):
                draft = _from_folder(_unwrapped(Path(folder)), _title(path.stem))
            yield draft
    else:
        yield _from_text(path)


def read_stream(stream: BinaryIO, title: str) -> Draft:
    with (
        tempfile.TemporaryDirectory() as folder,
        _errors_naming(Path("<pasted>"), Path(folder, "-")),
    ):
        Path(folder, "-").write_bytes(stream.read(MAX_TEXT_BYTES + 1))
        return _from_text(Path(folder, "-"), title)


def _from_folder(folder: Path, title: str) -> Draft:
    named = {path.name.lower(): path for path in folder.iterdir()}
    if find_spec(folder):
        raise BadInput.saying(
            "is a whole problem already, and its cases alone would lose its limits and "
            "checker. Give it to `judge run` as it is, or put its folder under "
            "problems/.",
            folder,
        )
    if "problems" in named:
        raise BadInput.saying("is a workspace, whose problems need no importing", folder)
    readme = next((named[name] for name in _READMES if name in named), None)
    is_saved = readme and _SITE_LINK.search(_start_of(readme))
    if not is_saved and (cases := read_cases(folder)):
        return Draft(title=title, cases=tuple(cases))
    if readme:
        return _from_text(readme)
    raise BadInput.saying(
        "holds no pairs of files such as 1.in and 1.out, and no README.md", folder
    )


def read_page_text(path: Path) -> str:
    require_at_most(path.stat().st_size, MAX_TEXT_BYTES, message("a page"), path)
    return unicodedata.normalize("NFC", read_text(path)).translate(_SPACES)


def _from_text(path: Path, title: str | None = None) -> Draft:
    text = read_page_text(path)
    is_readme = path.name.lower() in _READMES
    title = title or _title(path.resolve().parent.name if is_readme else path.stem)
    try:
        draft = _reader_for(text)(text, title)
    except BadInput as error:
        raise BadInput(error.message, path, error.line) from None
    if is_readme and draft.source.startswith("http"):
        draft = with_saved_files(draft, path.parent)
    if draft.cases:
        return draft
    if not (is_readme and any(is_case_file(one.name) for one in path.parent.iterdir())):
        raise BadInput.saying(
            "BaekjoonHub saves no samples for a Baekjoon problem. Save them beside it as "
            "input1.txt and output1.txt, or paste the problem's page into `judge import -`.",
            path,
        )
    return replace(draft, notes=(*draft.notes, NO_SAMPLES))


def _reader_for(text: str) -> Callable[[str, str], Draft]:
    from judge.storage.importers import baekjoon
    from judge.storage.importers import leetcode_page as page
    from judge.storage.importers.programmers import pasted
    from judge.storage.leetcode import examples

    if baekjoon.LINK.search(text):
        return baekjoon.read_readme
    if baekjoon.has_samples(text):
        return baekjoon.read_page
    if not _HTML_OR_LINK.search(re.sub(r'"[^"\n]*"', "", text)):
        return page.read_page if examples.has_examples(text) else pasted.read_pasted
    if "[문제 링크]" not in text and (page.LINK.search(text) or _LEETCODE_HTML.search(text)):
        return page.read_readme
    from judge.storage.importers.programmers import readme

    return readme.read_readme


def _start_of(path: Path) -> str:
    """A README that is no site's may be of any size and encoding."""
    with path.open("rb") as file:
        return file.read(MAX_TEXT_BYTES).decode(errors="replace")


def _unwrapped(folder: Path) -> Path:
    """Skips a folder that wraps the whole zip file, to keep its name out of the cases' names."""
    shown = [path for path in folder.iterdir() if not is_clutter(path.name)]
    is_wrapper = len(shown) == 1 and shown[0].is_dir() and not shown[0].is_symlink()
    return _unwrapped(shown[0]) if is_wrapper and "sample" not in shown[0].name else folder


def _title(file_name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", file_name).split()) or "Problem"


@contextmanager
def _errors_naming(given: Path, copy: Path) -> Iterator[None]:
    try:
        yield
    except BadInput as error:
        inner = error.path.relative_to(copy) if error.path else ""
        raise BadInput(error.message, given / inner, error.line) from None
