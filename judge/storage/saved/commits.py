"""What git knows of a saved folder. The extensions commit each solution as the site accepts it."""

import os
import re
import subprocess
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from io import BytesIO
from pathlib import Path

_SCORE = re.compile(r", Score: (\d+(?:\.\d+)?) point")
FULL_SCORE = 100


def committed(root: Path, paths: Sequence[Path]) -> dict[Path, bytes]:
    """Returns the files as they were last committed, since a user may be solving one again."""
    paths = [path for path in paths if "\n" not in str(path)]
    names = b"".join(b"HEAD:./%s\n" % os.fsencode(_name(root, path)) for path in paths)
    reply, found = BytesIO(_git(root, "cat-file", "--batch", input=names)), {}
    for path in paths:
        if header := re.fullmatch(rb"[0-9a-f]+ \w+ (\d+)\n", reply.readline()):
            found[path] = reply.read(int(header[1]) + 1)[:-1]
    return found


def partly_accepted(root: Path, paths: Sequence[Path]) -> set[Path]:
    """For a Baekjoon problem with subtasks, only the commit's subject has the score."""
    options = ("--min-parents=1", "--relative", "--name-only", "--no-renames", "-z")
    log = _git(root, "log", "--no-show-signature", "--format=%x01%s", *options)
    scores: dict[str, float] = {}
    for commit in unicodedata.normalize("NFC", log.decode(errors="replace")).split("\x01"):
        subject, *names = commit.split("\0")
        for name in names if "BaekjoonHub" in subject else ():
            score = _SCORE.search(subject)
            scores.setdefault(name.strip(), float(score[1]) if score else FULL_SCORE)
    return {path for path in paths if scores.get(_name(root, path), FULL_SCORE) < FULL_SCORE}


def _name(root: Path, path: Path) -> str:
    return unicodedata.normalize("NFC", path.relative_to(root).as_posix())


def _git(root: Path, *arguments: str, input: bytes = b"") -> bytes:
    """Returns nothing where there is no repository, or no git."""
    with suppress(OSError, subprocess.CalledProcessError):
        command = ["git", "-C", str(root), *arguments]
        return subprocess.run(command, input=input, capture_output=True, check=True).stdout
    return b""
