"""Runs the `judge` command as a new user would, and records each time that it fails itself."""

import json
import os
import shlex
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

# A command may have one core for all its builds, and a slow solution uses its limit many times.
TIME_LIMIT_S = 180

_MISSES = {0: None, 1: "rejected", 2: "refused"}  # by exit status; any other is a fault
_TRACEBACK = "Traceback (most recent call last)"


@dataclass(frozen=True)
class Reply:
    miss: str | None  # None is exit status 0.
    json: dict[str, Any] = field(default_factory=dict)  # It is empty after a fault or a time-out.
    text: str = ""  # This is the output of a command without `--json`.


class Judge:
    """A user, who begins with an empty workspace, no archives and no settings."""

    def __init__(self, program: Path, home: Path, cache: Path) -> None:
        self.faults: list[str] = []
        self._program, self._home, self._cache = program, home, cache
        self._workspace = home / "workspace"
        (self._workspace / "problems").mkdir(parents=True, exist_ok=True)
        inherited = {
            name: value for name, value in os.environ.items() if not name.startswith("PYTHON")
        }
        self._environment = inherited | {
            "PATH": f"{program.parent}{os.pathsep}{os.environ['PATH']}",
            "XDG_CACHE_HOME": str(cache),
            **{f"XDG_{kind}_HOME": str(home / kind) for kind in ("CONFIG", "DATA", "STATE")},
        }

    @contextmanager
    def copy(self) -> Iterator["Judge"]:
        """Yields a user with the same problems and archives. What it keeps is thrown away."""
        with tempfile.TemporaryDirectory(dir=self._home.parent) as home:
            shutil.copytree(self._home, home, dirs_exist_ok=True)
            other = Judge(self._program, Path(home), self._cache)
            other.faults = self.faults
            yield other

    def write(self, name: str, text: str) -> Path:
        """Saves a file in the workspace, with its line ends as they are."""
        path = self._workspace / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())
        return path

    def copy_in(self, file: Path, name: str) -> Path:
        """Copies a file into the workspace, byte for byte."""
        return Path(shutil.copyfile(file, self.write(name, "")))

    def ask(self, *arguments: str | Path) -> Reply:
        """Runs one command with `--json`.

        JSON leaves out the code that explains and translates a failure. So a command that
        rejects or refuses something is run again for a reader of Korean, to try that code too.
        """
        reply = self.ask_once(*arguments)
        if reply.miss in ("rejected", "refused"):
            self._run(["--lang", "ko", *map(str, arguments)])
        return reply

    def ask_once(self, *arguments: str | Path, seconds: float = TIME_LIMIT_S) -> Reply:
        """As `ask`, for a command that costs too much to run twice."""
        return self._run(["--lang", "en", *map(str, arguments), "--json"], seconds)

    def read(self, *arguments: str | Path) -> str:
        """Returns what a command prints for a reader of English."""
        return self._run(["--lang", "en", *map(str, arguments)]).text

    def _run(self, words: list[str], seconds: float = TIME_LIMIT_S) -> Reply:
        try:
            done = subprocess.run(
                [self._program, *words],
                cwd=self._workspace,
                env=self._environment,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                encoding="utf-8",
                errors="replace",
                timeout=seconds,
            )
        except subprocess.TimeoutExpired:
            return Reply("timed out")
        if done.returncode not in _MISSES or _TRACEBACK in done.stderr:
            return self._fault(words, done)
        if "--json" not in words:
            return Reply(_MISSES[done.returncode], text=done.stdout)
        try:
            return Reply(_MISSES[done.returncode], json.loads(done.stdout))
        except json.JSONDecodeError:
            return self._fault(words, done)

    def _fault(self, words: list[str], done: subprocess.CompletedProcess[str]) -> Reply:
        output = done.stderr or done.stdout[-2000:]
        self.faults.append(f"judge {shlex.join(words)}\nexited with {done.returncode}:\n{output}")
        return Reply("fault")
