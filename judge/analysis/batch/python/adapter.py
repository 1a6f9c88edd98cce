"""Puts the driver beside a Python program, with an instrumented copy of its first file."""

import marshal
import re
import sys
from collections.abc import Mapping
from functools import cache
from importlib.util import MAGIC_NUMBER, source_hash
from pathlib import Path, PurePosixPath

from msgspec.structs import replace

from judge.analysis.batch.python.instrument import Instrumented, instrumented
from judge.judging.harness.doctests.adapter import STATEMENTS
from judge.judging.harness.python import adapter as harness
from judge.judging.programs import BuiltSolution
from judge.judging.python_source import imported_by, is_library, parse_python, python_nodes
from judge.model.source import Source
from judge.runner.needs import needs_of
from judge.runner.program import Program

STEP_S = 1e-7
RUN_S = 1e-4

_DRIVER = Path(__file__).with_name("driver")
_ENTRY = "judge_batch_start.py"
# These start other processes, take our signals, or act where the driver cannot see.
_NEEDS_OWN_PROCESS = re.compile(
    rb"(?:import|from)\b[\w ,]*\b(?:multiprocessing|subprocess|concurrent|signal|ctypes|_thread)\b"
    rb"|\bos\.(?:fork|exec)"
)
_UNCHECKED_HASH = (1).to_bytes(4, "little")  # the flags of a .pyc file, from PEP 552


def build(built: BuiltSolution) -> Program | None:
    tree = parse_python(built.source)
    copy = (tree and instrumented(tree)) or Instrumented("", 0, [])
    settings = {"branches": copy.branches, "comparisons": copy.comparisons}
    return with_driver(built, copy.text, settings)


def with_driver(
    built: BuiltSolution, text: str, own_settings: Mapping[str, object], package: str = ""
) -> Program | None:
    """Starts `main` of the driver, or of a package inside it, on the instrumented text."""
    program, source = built.program, built.source
    if needs_of(program).output_pipe or any(map(_NEEDS_OWN_PROCESS.search, source.files.values())):
        return None
    imports = (name for node in python_nodes(source) for name in imported_by(node))
    settings: dict[str, object] = {
        "entry": source.entry if source.entry in program.shown else next(iter(program.shown)),
        "instrumented": text,
        **own_settings,
        "libraries": [name for name in imports if is_library(name, source)],
        "own_modules": ["__main__", "solution", *_own_modules(source)],
        "is_function": built.is_called,
        "is_doctest": built.problem.has_only_doctests,
    }
    files = program.files | _driver_files("") | _driver_files(package)
    if built.definition and built.problem.function:
        settings["preloaded"] = harness.preloaded_for(
            source, built.definition, built.problem.function
        )
        files |= _module("judge_call.py", harness.CALL.read_bytes())
    if built.problem.has_only_doctests:
        files |= _module("judge_statements.py", STATEMENTS.read_bytes())
    main = ".".join(filter(None, ["judge_batch", package, "main"]))
    files[_ENTRY] = f"from {main} import main\nmain({settings!a})\n".encode()
    # A warm interpreter imports these once for all batches.
    environment = (*program.toolchain.environment, "JUDGE_IMPORTS=json signal __future__")
    toolchain = replace(program.toolchain, environment=environment)
    return replace(program, files=files, entry=_ENTRY, toolchain=toolchain)


def _own_modules(source: Source) -> list[str]:
    """Returns each name by which one of its files may be imported."""
    names: set[str] = set()
    for file in source.files if len(source.files) > 1 else ():
        parts = PurePosixPath(file).with_suffix("").parts
        ends = range(len(parts) + 1)
        names.update(".".join(parts[start:end]) for end in ends for start in range(end))
    return sorted(names)


@cache
def _driver_files(package: str) -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    for path in sorted((_DRIVER / package).glob("*.py")):
        files |= _module(str(PurePosixPath("judge_batch", package, path.name)), path.read_bytes())
    return files


@cache
def _module(name: str, text: bytes) -> dict[str, bytes]:
    """Adds a compiled form, which saves a Python of our own version some milliseconds a batch."""
    path = PurePosixPath(name)
    cached = path.parent / "__pycache__" / f"{path.stem}.{sys.implementation.cache_tag}.pyc"
    code = marshal.dumps(compile(text, name, "exec", dont_inherit=True))
    return {name: text, str(cached): MAGIC_NUMBER + _UNCHECKED_HASH + source_hash(text) + code}
