"""Unpacks a zip file that anyone may have made."""

import os
import shutil
import stat
import unicodedata
import zipfile
import zlib
from pathlib import Path, PurePosixPath, PureWindowsPath

from judge.folders import temporary_folder
from judge.model.errors import BadInput
from judge.model.limits import MB, format_bytes
from judge.model.wording import message
from judge.storage.files import MAX_DEPTH, MAX_ENTRIES

MAX_BYTES = 2048 * MB

_MAX_LINK_BYTES = 4096
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800  # flag bits of the zip format
_NAME_ENCODINGS = ["utf-8", "cp949", "cp437"]  # of macOS, Korean Windows, and the format itself


class Unpacked:
    """Counts what has been unpacked, so that several archives can share the limits of one."""

    def __init__(self) -> None:
        self._entries = self._bytes = 0

    def add(self, entries: list[zipfile.ZipInfo]) -> None:
        if self._entries + len(entries) > MAX_ENTRIES:
            raise BadInput.saying(
                "holds more than the {max_entries:,} entries that an archive may",
                max_entries=MAX_ENTRIES,
            )
        # zipfile stops at the size that an entry declares, so no entry can lie its way past this.
        size = sum(entry.file_size for entry in entries)
        if self._bytes + size > MAX_BYTES:
            raise BadInput.saying(
                "unpacks to more than the {size} that an archive may", size=format_bytes(MAX_BYTES)
            )
        self._entries += len(entries)
        self._bytes += size


def extract(
    archive: Path, into: Path, name_encoding: str | None = "utf-8", so_far: Unpacked | None = None
) -> None:
    """Fills `into`, a new or empty folder, with the whole archive, or else raises BadInput.

    `name_encoding` is that of the names which the archive does not mark as UTF-8. None is for
    an archive whose maker cannot be asked.
    """
    into.mkdir(parents=True, exist_ok=True)
    # Under a name that no link in the archive can know, so none can leave and come back in.
    with temporary_folder(into) as folder:
        (staging := folder / "files").mkdir()
        try:
            with zipfile.ZipFile(archive) as zipped:
                (so_far or Unpacked()).add(zipped.infolist())
                _unpack(zipped, staging, name_encoding or _likeliest_encoding(zipped))
        except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError) as error:
            raise BadInput.saying(
                "is not a zip file, or is damaged ({error})", archive, error=error
            ) from None
        except BadInput as error:
            raise BadInput(error.message, archive) from None
        for child in list(staging.iterdir()):
            child.rename(into / child.name)


def _unpack(zipped: zipfile.ZipFile, root: Path, encoding: str) -> None:
    named = [(entry, _name(entry, encoding)) for entry in zipped.infolist()]
    for entry, name in named:
        _require_safe(entry, name)

    links = []
    try:
        for entry, name in named:
            path = root / name
            (path if name.endswith("/") else path.parent).mkdir(parents=True, exist_ok=True)
            mode = entry.external_attr >> 16
            if stat.S_ISLNK(mode):
                with zipped.open(entry) as packed:
                    links.append((name, _decoded(packed.read(_MAX_LINK_BYTES), encoding)))
            elif not name.endswith("/"):
                with zipped.open(entry) as packed, path.open("xb") as file:
                    shutil.copyfileobj(packed, file)
                if mode & stat.S_IXUSR:
                    path.chmod(0o755)
        # Last, when every folder exists, so that nothing is ever written through a link.
        for name, target in links:
            (root / name).symlink_to(target)
    except (FileExistsError, NotADirectoryError):
        raise BadInput.saying("'{name}' clashes with another of its entries", name=name) from None
    for name, target in links:
        if not Path(os.path.realpath(root / name)).is_relative_to(root):
            raise BadInput.saying(
                "'{name}' is a link to '{target}', which is outside the archive",
                name=name,
                target=target,
            )


def _require_safe(entry: zipfile.ZipInfo, name: str) -> None:
    parts = PurePosixPath(name).parts
    has_drive = any(PureWindowsPath(part).drive for part in parts)
    if name.startswith("/") or ".." in parts or has_drive or "\0" in name:
        raise BadInput.saying("'{name}' would be written outside the folder", name=name)
    if len(parts) > MAX_DEPTH:
        raise BadInput.saying(
            "'{name:.100}' is more than {max_depth} folders deep", name=name, max_depth=MAX_DEPTH
        )
    if entry.header_offset < 0:
        raise zipfile.BadZipFile(message("an entry lies before the start of the file"))
    if entry.flag_bits & _ENCRYPTED:
        raise BadInput.saying("needs a password. Unpack it yourself, and give the folder.")
    # zipfile puts no bound on the memory that the other methods take.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise BadInput.saying(
            "is not compressed with Deflate. Unpack it yourself, and give the folder."
        )


def _likeliest_encoding(zipped: zipfile.ZipFile) -> str:
    from bs4 import UnicodeDammit

    unmarked = (one.orig_filename for one in zipped.infolist() if not one.flag_bits & _UTF8_NAME)
    names = "\n".join(unmarked).encode("cp437")
    return (UnicodeDammit(names, _NAME_ENCODINGS).original_encoding if names else None) or "utf-8"


def _name(entry: zipfile.ZipInfo, encoding: str) -> str:
    name = entry.orig_filename
    if not entry.flag_bits & _UTF8_NAME:
        name = _decoded(name.encode("cp437"), encoding)
    return unicodedata.normalize("NFC", name).replace("\\", "/")


def _decoded(name: bytes, encoding: str) -> str:
    """Decodes a file name that is not marked as UTF-8. macOS writes UTF-8 without the mark."""
    try:
        return unicodedata.normalize("NFC", name.decode(encoding))
    except UnicodeError:
        raise BadInput.saying(
            "has file names in an encoding other than {encoding}. Korean Windows writes "
            "CP949: give `judge import` the option `--encoding cp949`, or unpack it "
            "yourself.",
            encoding=encoding.upper(),
        ) from None
