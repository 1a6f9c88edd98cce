"""`archive add`, `update` and `remove`, for a folder, a file or a git URL."""

import os
import re
import subprocess
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from judge.model.errors import BadInput
from judge.model.progress import OnProgress
from judge.model.wording import joined, message
from judge.storage.archives import registry
from judge.storage.archives.registry import Archive
from judge.storage.formats import scan
from judge.storage.importers.draft import slug_of
from judge.storage.index import Scan

_GIT_URL = re.compile(r"(https?|ssh|git|file)://.+|[\w.-]+@[\w.-]+:.+", re.IGNORECASE)
# It must fail rather than ask for a password, or wait for ever on a dead connection.
_GIT_ENVIRONMENT = {
    "GIT_TERMINAL_PROMPT": "0",
    "GIT_HTTP_LOW_SPEED_LIMIT": "1",
    "GIT_HTTP_LOW_SPEED_TIME": "60",
}

Git = Callable[..., str]


class Indexed(Struct, frozen=True):
    archive: Archive
    scan: Scan


def add_archive(source: str, name: str | None, on_progress: OnProgress) -> Indexed:
    is_clone = bool(_GIT_URL.fullmatch(source))
    source = source if is_clone else str(Path(source).expanduser().resolve())
    last = re.split(r"[/\\:]", source.rstrip("/"))[-1]
    if name and slug_of(name) != name.lower():
        raise BadInput.saying(
            "'{name}' cannot name an archive. Try '{other_name}'.",
            name=name,
            other_name=slug_of(name),
        )
    name = name or slug_of(re.sub(r"\.(git|jsonl(\.gz)?)$", "", last))
    added = Archive(name, source, is_clone, 0, (), added_at=time.time())
    with registry.adding(name) as folder:
        if not is_clone:
            return _index(folder, Path(source), added, on_progress)
        on_progress(message("cloning {source}", source=source))
        clone, options = folder / registry.CLONE, ("--depth=1", "--config", "core.autocrlf=false")
        _git(source, "clone", *options, "--", source, str(clone))
        return _index(folder, clone, added, on_progress)


def update_archive(name: str, on_progress: OnProgress) -> Indexed:
    """Updates and indexes an archive, and keeps the user's edits. If it fails, nothing changes."""
    archive, folder = registry.archive_named(name), registry.folder_of(name)
    if not archive.is_clone:
        return _index(folder, archive.path, archive, on_progress)
    on_progress(message("fetching {source}", source=archive.source))
    git = _git_in(archive.path, archive.source)
    git("fetch", "--depth=1", "origin", "HEAD")
    _require_no_loss(archive, git)
    git("reset", "--keep", "FETCH_HEAD")
    try:
        return _index(folder, archive.path, archive, on_progress)
    except BaseException:
        git("reset", "--keep", "ORIG_HEAD")
        raise


def remove_archive(name: str) -> None:
    clone = registry.folder_of(name) / registry.CLONE
    git, has_edits = _git_in(clone, name), False
    with suppress(BadInput):  # it is no clone, or a damaged one, which must stay removable
        has_edits = clone.is_dir() and (_has_own_commits(git) or bool(_edited(git)))
    if has_edits:
        raise BadInput.saying(
            "has changes of your own. Move that folder elsewhere or delete it, and then remove "
            "the archive.",
            clone,
        )
    registry.remove_archive(name)


def _git_in(clone: Path, source: str) -> Git:
    # Named in full: if it were missing, git would act on a repository around our folder.
    return partial(_git, source, f"--git-dir={clone / '.git'}", f"--work-tree={clone}")


def _has_own_commits(git: Git) -> bool:
    """We fetch one commit with no history, so any other is the user's."""
    return int(git("rev-list", "--count", "HEAD")) > 1


def _edited(git: Git) -> set[str]:
    status = git("status", "--porcelain", "--untracked-files=all", "-z", "--no-renames")
    return {line[3:] for line in status.split("\0") if line}


def _require_no_loss(archive: Archive, git: Git) -> None:
    if _has_own_commits(git):
        raise BadInput.saying(
            "has commits of your own, which an update would drop. Undo them with `git reset`, "
            "which keeps the edits, and update again.",
            archive.path,
        )
    new = git("diff", "--name-only", "-z", "--no-renames", "HEAD", "FETCH_HEAD").split("\0")
    if both := sorted(_edited(git).intersection(new)):
        raise BadInput.saying(
            "was changed both by you and in the archive, so nothing was updated. Keep a copy of "
            "it elsewhere, undo your change with git, and update again.",
            archive.path / both[0],
        )


def _index(folder: Path, path: Path, archive: Archive, on_progress: OnProgress) -> Indexed:
    on_progress(message("reading the problems"))
    is_clone, source = archive.is_clone, archive.source
    try:
        found = scan(path, archive.name)
    except BadInput as error:
        raise BadInput(joined(": ", [source, error.message])) if is_clone else error from None
    if is_clone:  # its folder may be a temporary one
        found = replace(
            found, broken=[str(error).replace(f"{path}{os.sep}", "") for error in found.broken]
        )
    return Indexed(registry.write_archive(folder, archive, found), found)


def _git(source: str, *arguments: str) -> str:
    try:
        done = subprocess.run(
            ["git", "-c", "core.longpaths=true", *arguments],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            env=os.environ | _GIT_ENVIRONMENT,
            check=False,
        )
    except FileNotFoundError:
        raise BadInput.saying(
            "git is not installed. Install it, or download {source} and add its folder.",
            source=source,
        ) from None
    if done.returncode:
        lines = done.stderr.decode(errors="replace").splitlines()
        said = next(
            (line for line in lines if line.startswith(("fatal", "error"))), "".join(lines[-1:])
        )
        raise BadInput.saying("git could not get {source}\n{said}", source=source, said=said)
    return done.stdout.decode(errors="replace")
