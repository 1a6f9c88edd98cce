"""Tells the parts of one program from several solutions that lie in one folder."""

import os
import re
from pathlib import Path

from judge.model.errors import BadInput
from judge.model.source import PYTHON_EXTENSIONS
from judge.storage.sources import STARTS_HERE, read_program

SCRIPTS = (*PYTHON_EXTENSIONS, ".js", ".cjs", ".mjs")  # Any of their files can start a program.
# A statement of Python or JavaScript, and not a comment that has the word "from".
_IMPORTING = re.compile(
    rb"(?m)(?:^|[;:\r])[ \t]*(?:from\s+\S+\s+)?import\b[^#\r\n]*"
    rb"|\b(?:from|import|require)\s*\(?\s*['\"`].*"
)


def is_one_program(folder: Path) -> bool:
    """Whether one file starts it, and each of the others is named in another."""
    if any(path.is_symlink() for path in folder.rglob("*")):
        return False
    try:
        program = read_program(folder)
    except (BadInput, OSError):
        return False
    return len(program.files) > 1 and _unnamed(program.files) <= {program.entry}


def entry_of(sources: dict[str, bytes]) -> str | None:
    """Returns the file that starts them, if they are one program and cannot be several tries."""
    [suffix, *other_languages] = {Path(name).suffix.lower() for name in sources}
    if suffix in SCRIPTS:
        imports = {name: b" ".join(_IMPORTING.findall(text)) for name, text in sources.items()}
        starts = _unnamed(imports)
    else:
        starts = _unnamed(sources) | {name for name in sources if STARTS_HERE.search(sources[name])}
    return starts.pop() if len(starts) == 1 and not other_languages else None


def _unnamed(files: dict[str, bytes]) -> set[str]:
    """Returns the files that no other one names."""
    words = {name: set(re.findall(rb"\w+", text)) for name, text in files.items()}
    return {
        part
        for part in files
        if not any(os.fsencode(Path(part).stem) in words[name] for name in files if name != part)
    }
