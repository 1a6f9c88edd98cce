"""Reads users' files, within the limits that we set on them."""

import codecs
import re
from collections.abc import Iterable, Iterator
from io import IncrementalNewlineDecoder
from itertools import islice
from pathlib import Path
from typing import TypeVar

from judge.folders import atomic_writer
from judge.model.data import Data, is_damaged
from judge.model.errors import BadInput
from judge.model.limits import MB
from judge.model.wording import Wording, message
from judge.storage.cache import needed_entry

Entry = TypeVar("Entry")

# For any tree of users' files: a folder of cases, a package, an archive, a class.
MAX_DEPTH = 32
MAX_ENTRIES = 200_000
TOO_DEEP = message("is more than {max_depth} folders deep", max_depth=MAX_DEPTH)

SPEC_NAMES = ("problem.yaml", "problem.yml")
BYTE_ORDER_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)

_CLUTTER = {"__macosx", "__pycache__", "node_modules", "site-packages", "thumbs.db", "desktop.ini"}
_NOT_TEXT = message(
    "is not UTF-8 text. It may be in another encoding, such as CP949 (EUC-KR). Save it as UTF-8."
)
_CHUNK = 1 << 18
_KEPT_IN_MEMORY = 1 << 16


def clean_data(path: Path, *, adds_newline: bool = True) -> Data:
    """Returns a case as UTF-8 with LF and a final newline. It is copied only if it is not so."""
    if _is_clean_ascii(path):
        return path
    if path.stat().st_size <= _KEPT_IN_MEMORY:
        return b"".join(_cleaned(path, adds_newline))
    import hashlib

    digest = hashlib.sha256()
    for chunk in _cleaned(path, adds_newline):
        digest.update(chunk)

    def ensure(copy: Path) -> None:
        if not copy.is_file() or is_damaged(copy):
            with atomic_writer(copy) as file:
                file.writelines(_cleaned(path, adds_newline))

    return needed_entry("clean", digest.hexdigest(), ensure)


def read_text(path: Path) -> str:
    return b"".join(_cleaned(path)).decode()


def bounded_list(walk: Iterable[Entry], folder: Path) -> list[Entry]:
    entries = list(islice(walk, MAX_ENTRIES + 1))
    if len(entries) > MAX_ENTRIES:
        fault = message("holds more than {max_entries:,} files", max_entries=MAX_ENTRIES)
        raise BadInput(fault, folder)
    return entries


def require_at_most(size: int, most_bytes: int, what: Wording, path: Path) -> None:
    if size > most_bytes:
        fault = message(
            "is larger than the {mb} MB that {what} may be", mb=most_bytes // MB, what=what
        )
        raise BadInput(fault, path)


def find_spec(folder: Path) -> Path | None:
    return next((file for file in folder.iterdir() if file.name.lower() in SPEC_NAMES), None)


def is_clutter(name: str) -> bool:
    """Returns whether a system, an editor or a package manager left it among a user's files."""
    return name.startswith(".") or name.endswith("~") or name.lower() in _CLUTTER


def natural_key(name: str) -> list[tuple[str, int]]:
    return [
        (text, int(digits or -1)) for text, digits in re.findall(r"(\D*)(\d*)", name.casefold())
    ]


def _is_clean_ascii(path: Path) -> bool:
    last = b"\n"
    for last in _chunks(path):
        if not last.isascii() or b"\r" in last or b"\0" in last:
            return False
    return last.endswith(b"\n")


def _cleaned(path: Path, adds_newline: bool = True) -> Iterator[bytes]:
    import webencodings

    newlines = IncrementalNewlineDecoder(None, translate=True)
    line, last = 1, "\n"
    try:
        for decoded in map(str, webencodings.iter_decode(_chunks(path), "utf-8", "strict")[0]):
            if "\0" in decoded:
                raise BadInput(_NOT_TEXT, path, line + decoded.partition("\0")[0].count("\n"))
            text = newlines.decode(decoded)
            line, last = line + text.count("\n"), text[-1:] or last
            yield text.encode()
    except UnicodeDecodeError as error:
        raise BadInput(_NOT_TEXT, path, line + error.object.count(b"\n", 0, error.start)) from None
    if newlines.decode("", final=True) or (adds_newline and last != "\n"):
        yield b"\n"


def _chunks(path: Path) -> Iterable[bytes]:
    with path.open("rb", buffering=0) as file:
        while chunk := file.read(_CHUNK):
            yield chunk


def without_byte_order_mark(data: bytes) -> bytes:
    """Removes the mark from source code. Unmarked code is unchanged: it may declare an encoding."""
    if not data.startswith(BYTE_ORDER_MARKS):
        return data
    import webencodings

    return webencodings.decode(data, "utf-8")[0].encode()
