"""Puts our files beside a solution's own, and builds them together."""

import re
from collections.abc import Callable
from pathlib import Path

from msgspec.structs import replace

from judge.model.rules import CodeRules
from judge.model.source import Source
from judge.runner.build.builder import Builder
from judge.runner.program import CompileError, Program


def started_by(program: Program, script: bytes, suffix: str, own_suffix: str = "") -> Program:
    """An interpreted program that starts at our script, in which SOLUTION_FILE names its own."""
    is_alone = len(program.files) == 1
    own = f"solution{own_suffix or suffix}" if is_alone else program.entry
    entry = f"main{suffix}" if is_alone else f"judge_harness{suffix}"
    files = {own if name == program.entry else name: text for name, text in program.files.items()}
    files[entry] = script.replace(b'"SOLUTION_FILE"', ascii(own).encode())
    shown = {own if name == program.entry else name: path for name, path in program.shown.items()}
    return replace(program, files=files, entry=entry, shown=shown)


def build_with(
    builder: Builder,
    source: Source,
    own: Program,
    ours: dict[str, bytes],
    tidy: Callable[[str], str],
) -> Program:
    """Starts at the first of `ours`. `tidy` takes what we added out of a compiler's message."""
    whole = Source(
        source.name,
        own.files | ours,
        next(iter(ours)),
        language=own.toolchain.language.name,
        standard=source.standard,
    )
    try:
        return replace(builder.build(whole), shown=own.shown)
    except CompileError as error:
        said, relaxed = str(error), CodeRules(flags=dict(builder.flags)).relaxed().flags
        # A problem's -Werror is meant for the solution, and not for our files.
        if relaxed != builder.flags and not (said := _about(own, said)):
            return build_with(builder.with_flags(relaxed), source, own, ours, tidy)
        # The builder has taken its own folder out of the message already.
        raise CompileError(own.in_users_terms(tidy(said), Path(source.name))) from None


def _about(own: Program, said: str) -> str:
    """Returns the errors in the solution's own files, with the lines they quote."""
    kinds = "error|warning" if own.entry.endswith(".java") else "error"  # GCC renames a warning
    found = re.finditer(rf"(?m)^(?:\./)?(.+?):\d+[:\d]* (?:{kinds}):.*(?:\n .*)*", said)
    return "\n".join(one[0] for one in found if one[1] in own.files)
