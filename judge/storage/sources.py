"""Programs from disk."""

from pathlib import Path

from judge.model.errors import BadInput
from judge.model.limits import MB
from judge.model.source import Solution
from judge.storage.files import natural_key, without_byte_order_mark
from judge.storage.languages import source_extensions

MAX_SOURCE_BYTES = 16 * MB


def read_solution(path: Path) -> Solution:
    if not path.is_file():
        raise BadInput("is a folder, not a source file" if path.is_dir() else "no such file", path)
    if path.stat().st_size > MAX_SOURCE_BYTES:
        raise BadInput(f"is larger than the {MAX_SOURCE_BYTES // MB} MB that a source may be", path)
    return Solution(
        path.name, {path.name: without_byte_order_mark(path.read_bytes())}, path.name, path
    )


def is_source(path: Path) -> bool:
    return path.suffix.lower() in source_extensions() and not path.name.startswith((".", "__"))


def source_files(folder: Path, pattern: str = "*") -> list[Path]:
    """Those in a language we know, in natural order."""
    extensions = source_extensions()
    found = [
        path
        for path in folder.glob(pattern)
        if path.suffix.lower() in extensions
        and not any(part.startswith((".", "__")) for part in path.relative_to(folder).parts)
        and not path.is_dir()
    ]
    return sorted(found, key=lambda path: (natural_key(path.as_posix()), path))
