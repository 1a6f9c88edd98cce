"""The temporary folder of one judge process, and the removal of those that dead ones left."""

import os
import tempfile
from contextlib import suppress
from pathlib import Path

_PREFIX = "judge-run-"


def make_session_folder() -> Path:
    for folder in Path(tempfile.gettempdir()).glob(f"{_PREFIX}*"):
        if _is_abandoned(folder):
            remove_tree(folder)
    return Path(tempfile.mkdtemp(prefix=f"{_PREFIX}{os.getpid()}-")).resolve()


def empty(folder: Path | str) -> None:
    """Removes everything in a folder, however deep, and whatever modes a program gave it."""
    while entries := list(os.scandir(folder)):
        for entry in entries:
            if not entry.is_dir(follow_symlinks=False):
                os.unlink(entry)
                continue
            # Lifting its contents up a level needs no recursion and no long paths.
            os.chmod(entry, 0o700)
            for child in list(os.scandir(entry)):
                if child.is_dir(follow_symlinks=False):
                    os.chmod(child, 0o700)
                    os.rename(child, os.path.join(folder, os.urandom(8).hex()))
                else:
                    os.unlink(child)
            os.rmdir(entry)


def remove_tree(folder: Path | str) -> None:
    with suppress(OSError):  # another judge is removing it too, or will at its next start
        empty(folder)
        os.rmdir(folder)


def _is_abandoned(folder: Path) -> bool:
    import psutil

    pid = folder.name.removeprefix(_PREFIX).partition("-")[0]
    try:
        ours = not hasattr(os, "getuid") or folder.lstat().st_uid == os.getuid()
    except OSError:
        return False
    return ours and not folder.is_symlink() and pid.isdecimal() and not psutil.pid_exists(int(pid))
