"""Starts a debugger on the user's terminal, with the case as the program's standard input.

A debugger needs the terminal and the user's own files, so there is no sandbox and no limit.
"""

import json
import os
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from itertools import product
from pathlib import Path
from typing import BinaryIO

from msgspec import Struct
from msgspec.structs import replace

from judge.judging.programs import BuiltSolution, Judge
from judge.judging.python_source import is_python
from judge.judging.rebuild import build_with_flags
from judge.model.data import read_data
from judge.model.errors import BadInput, MissingToolchain
from judge.model.problem import Case
from judge.model.source import Solution, standards_of
from judge.runner.program import Job

_DEBUGGEE = Path(__file__).with_name("debuggee.py")
_GDB_SETUP = (
    "set confirm off",
    "set debuginfod enabled off",
    "skip -rfunction ^(std|__gnu_cxx|judge_harness)::",  # `step` stays in the user's own code
)

# Leaves us a moment to show what the program printed, before gdb prompts again.
_AT_EACH_STOP = "define hook-stop\nshell sleep 0.03\nend\n" if os.name == "posix" else ""


class Terminal(Struct, frozen=True):
    commands: BinaryIO  # what the user types
    show: Callable[[bytes], None]  # for the output of a compiled program, as it comes


def require_debugger(judge: Judge, solution: Solution, port: int | None) -> None:
    if judge.problem.interactive:
        raise BadInput.saying(
            "{slug} is interactive, and --debug needs a fixed input", slug=judge.problem.slug
        )
    if is_python(solution):
        if port and not find_spec("debugpy"):
            from judge.installation import install_line

            raise MissingToolchain.saying(
                "--debug-port needs debugpy. Run: {install}", install=install_line("debug")
            )
    elif port:
        raise BadInput.saying(
            "--debug-port is for Python, and {solution} is not", solution=solution.name
        )
    elif not standards_of(solution.entry):
        raise BadInput.saying(
            "--debug is for Python, C and C++, and {solution} is none of them",
            solution=solution.name,
        )
    elif not shutil.which("gdb"):
        raise MissingToolchain.saying("--debug needs 'gdb', which is not installed or on PATH")


def build_for_debugger(judge: Judge, solution: Solution) -> BuiltSolution:
    if is_python(solution):
        return judge.build(solution)
    # We compile copies. This makes gdb name, and list, the user's own files.
    files = {name: _as_at(solution, name) + text for name, text in solution.files.items()}
    return build_with_flags(judge, replace(solution, files=files), ("-O0", "-g"))


def debug(built: BuiltSolution, case: Case, terminal: Terminal, port: int | None) -> int:
    """Returns the debugger's exit status. `built` must compile."""
    job = built.job(case)
    with tempfile.TemporaryDirectory(dir=built.runner.pool.folder) as temporary:
        folder = Path(temporary)
        _write(folder / "work", {name: read_data(data) for name, data in job.files.items()})
        (folder / "input").write_bytes(read_data(job.stdin))
        if is_python(built.solution):
            return _run(_python_command(built, job, folder, port), job, folder, terminal)
        with _relayed(folder, terminal.show) as output:
            return _run(_gdb_command(built, job, folder, output), job, folder, terminal)


def _python_command(built: BuiltSolution, job: Job, folder: Path, port: int | None) -> list[str]:
    """Runs the user's own files, where an editor sets breakpoints, or copies if there are none."""
    program, copies = job.program, folder / "program"
    own = {
        name: os.path.abspath(path if os.path.isfile(path) else copies / name)
        for name, path in program.shown.items()
    }
    files = dict(program.files)
    if program.entry not in own:  # the entry is our caller, which names the file that it loads
        for name, quote in product(own, "'\""):
            quoted, path = f"{quote}{name}{quote}".encode(), ascii(own[name]).encode()
            files[program.entry] = files[program.entry].replace(quoted, path)
    _write(copies, files)
    beside = [built.solution.folder] if len(own) > 1 and built.solution.folder else []
    debugpy = find_spec("debugpy") if port else None
    request = {
        "script": own.get(program.entry, str(copies / program.entry)),
        "own": list(own.values()),
        "path": list(map(os.path.abspath, [*beside, copies])),
        "input": str(folder / "input"),
        "is_function": built.is_called,
        "port": port,
        "debugpy": debugpy and debugpy.origin and str(Path(debugpy.origin).parents[1]),
    }
    return [str(program.toolchain.tool), str(_DEBUGGEE), json.dumps(request)]


def _gdb_command(built: BuiltSolution, job: Job, folder: Path, output: str) -> list[str]:
    assert job.program.built
    executable, *arguments = job.program.expand(job.program.built, job.limits)
    redirection = f"< ../input > {output} 2>&1"
    called = built.definition and built.definition.method.name
    (folder / "hooks.gdb").write_text(_AT_EACH_STOP, "utf-8")
    commands = (
        *_GDB_SETUP,
        "source ../hooks.gdb",
        f"set args {shlex.join(arguments)} {redirection}",
        f"tbreak {called or 'main'}",
        "run",
    )
    return ["gdb", "-quiet", *(word for one in commands for word in ("-ex", one)), executable]


def _run(command: list[str], job: Job, folder: Path, terminal: Terminal) -> int:
    # gdb hands the redirections to $SHELL, and not every shell knows them.
    shell = {"SHELL": "/bin/sh"} if os.name == "posix" else {}
    environment = os.environ | job.environment(folder / "work") | shell
    # Ctrl-C is for the debugger. Unlike SIG_IGN, a handler is not passed on to it.
    usual = signal.signal(signal.SIGINT, lambda *_: None)
    try:
        return subprocess.call(
            command, stdin=terminal.commands, cwd=folder / "work", env=environment
        )
    finally:
        signal.signal(signal.SIGINT, usual)


@contextmanager
def _relayed(folder: Path, show: Callable[[bytes], None]) -> Iterator[str]:
    """Yields the path to print to: a terminal if possible, to which C writes each line at once."""
    if sys.platform == "win32":
        (folder / "output").touch()
        yield "../output"
        show((folder / "output").read_bytes())
        return
    ours, theirs = os.openpty()

    def relay() -> None:
        with suppress(OSError):  # on Linux, how the end shows
            while chunk := os.read(ours, 1 << 16):
                show(chunk.replace(b"\r\n", b"\n"))

    relaying = threading.Thread(target=relay, daemon=True)
    relaying.start()
    try:
        yield os.ttyname(theirs)
    finally:
        os.close(theirs)
        relaying.join(1)
        os.close(ours)


def _as_at(solution: Solution, name: str) -> bytes:
    is_a_file = len(solution.files) == 1 and solution.path and solution.path.is_file()
    path = solution.path if is_a_file else solution.folder and solution.folder / name
    if not path or (not standards_of(name) and not name.endswith((".h", ".hpp"))):
        return b""
    spelled = "".join(f"\\{byte:03o}" for byte in os.fsencode(path.absolute()))
    return f'#line 1 "{spelled}"\n'.encode()


def _write(folder: Path, files: dict[str, bytes]) -> None:
    folder.mkdir()
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
