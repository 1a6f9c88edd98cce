"""Finds a language's real compiler or interpreter, and the files it needs to read."""

import glob
import os
import shutil
import subprocess
from pathlib import Path

from msgspec import Struct

from judge.model.errors import MissingToolchain
from judge.model.source import Language

_SYSTEM = (
    *("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store"),
    *("/etc/ld.so.cache", "/etc/localtime", "/etc/ssl/openssl.cnf"),
    *("/dev/zero", "/dev/random", "/dev/urandom", "/proc", "/sys/devices/system/cpu"),
)
# Only these parts of an installation, since its root may be a project or a home folder.
_INSTALLED = ("bin", "lib", "lib64", "libexec", "include", "conf", "pyvenv.cfg", "*-linux-*")
_LOCATE_TIMEOUT_S = 60


class Toolchain(Struct, frozen=True):
    language: Language
    tool: Path
    bin: Path  # where the tool really lies, with its siblings
    readable: tuple[str, ...]
    environment: tuple[str, ...]
    forks: bool  # whether its cases can start from a warm interpreter

    @property
    def fingerprint(self) -> str:
        """Changes when the tool is upgraded or its flags are edited."""
        installed = self.tool.stat()
        return f"{self.tool} {installed.st_size} {installed.st_mtime_ns} {self.language}"


def find_toolchain(language: Language) -> Toolchain:
    found = next(filter(None, map(shutil.which, language.tool)), None)
    if not found:
        wanted = language.tool[0]
        raise MissingToolchain(
            f"{language.name} needs '{wanted}', which is not installed or on PATH"
        )
    located, *needs = _locate(language, found) if language.locate else [found]
    tool = Path(located).absolute()
    runtime = [need for need in needs if os.path.isabs(need)]
    variables = [need for need in needs if "=" in need and need not in runtime]
    if tool.is_dir():
        tool = tool / "bin" / Path(found).name
    patterns = list(language.readable)
    for root in {tool.parent.parent, tool.resolve().parent.parent} - {Path.home(), Path("/usr")}:
        patterns += [os.path.join(glob.escape(str(root)), part) for part in _INSTALLED]
    matches = [match for pattern in patterns for match in glob.glob(pattern)]
    readable = (*_SYSTEM, str(tool), *runtime, *sorted(matches))
    forks = language.warm and "cold" not in needs
    environment = (*language.environment, *variables)
    return Toolchain(language, tool, tool.resolve().parent, readable, environment, forks)


def _locate(language: Language, found: str) -> list[str]:
    """Sees through a version manager's shim, which would cost more than a run and need HOME."""
    try:
        asked = subprocess.run(
            [found, *language.locate],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=_LOCATE_TIMEOUT_S,
            check=False,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise MissingToolchain(f"'{found}' does not run: {error}") from None
    lines = os.fsdecode(asked.stdout).splitlines()
    if asked.returncode or not lines or not os.path.exists(lines[0]):
        said = asked.stderr.decode(errors="replace").strip()[:300]
        raise MissingToolchain(f"'{found}' is not a working {language.name}. {said}".strip())
    return lines
