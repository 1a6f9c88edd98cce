"""A package's input validators, and its output validator as one of our checks."""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from judge.model.check import Checker, Tokens, Tolerance
from judge.model.errors import BadInput
from judge.model.setting import Setting
from judge.model.source import Source
from judge.storage.icpc.contents import listing, unsupported
from judge.storage.icpc.metadata import Metadata
from judge.storage.icpc.programs import Programs

_SWITCHES = ("case_sensitive", "space_change_sensitive")
_TOLERANCES = {
    "float_absolute_tolerance": ("absolute",),
    "float_relative_tolerance": ("relative",),
    "float_tolerance": ("absolute", "relative"),
}


def read_input_validators(package: Path, programs: Programs) -> tuple[Source, ...]:
    folders = (package / "input_validators", package / "input_format_validators")
    paths = (path for folder in folders for path in listing(folder))
    return tuple(programs.validator(path) for path in paths if not _is_companion(path))


def read_checker(package: Path, metadata: Metadata, programs: Programs) -> Checker | None:
    """None where the default validator decides."""
    declared = metadata.modes & {"custom", "interactive", "multi-pass"}
    if metadata.legacy and not declared:
        return None
    path = _output_validator(package)
    if not path and declared:
        folder = "output_validators/" if metadata.legacy else "output_validator/"
        needs = f"'{min(declared)}' needs an output validator, but there is none in {folder}"
        raise BadInput(needs, package / "problem.yaml")
    if not path:
        return None
    source = programs.validator(path)
    interactive = "interactive" in metadata.modes
    if interactive and _speaks_testlib(source):
        raise unsupported("an interactor in testlib's own protocol", path)
    return Checker(
        source,
        protocol="testlib" if _speaks_testlib(source) else "icpc",
        interactive=interactive,
        passes=metadata.passes,
    )


def check_with(checker: Checker | None, flags: Sequence[Setting]) -> Checker | Tokens:
    if checker:
        return replace(checker, arguments=tuple(flag.text() for flag in flags))
    switches: set[str] = set()
    bounds: dict[str, float] = {}
    remaining = iter(flags)
    for flag in remaining:
        name = flag.choice([*_SWITCHES, *_TOLERANCES])
        if name in _SWITCHES:
            switches.add(name)
            continue
        bound = next(remaining, None)
        if not bound or bound.number() < 0:
            raise flag.error(f"{name} needs a number after it, 0 or more")
        bounds |= dict.fromkeys(_TOLERANCES[name], bound.number())
    return Tokens(
        Tolerance(**bounds) if bounds else None,
        case_sensitive="case_sensitive" in switches,
        space_sensitive="space_change_sensitive" in switches,
    )


def _output_validator(package: Path) -> Path | None:
    modern = package / "output_validator"
    if inside := listing(modern):
        # The drafts put the program in a folder of its own.
        return inside[0] if len(inside) == 1 and inside[0].is_dir() else modern
    legacy = package / "output_validators"
    found = [path for path in listing(legacy) if not _is_companion(path)]
    if len(found) > 1:
        raise unsupported("more than one output validator", legacy)
    if found and found[0].is_file() and len(listing(legacy)) > 1:
        return legacy  # with its headers
    return found[0] if found else None


def _is_companion(path: Path) -> bool:
    return path.is_file() and path.suffix.lower() in (".h", ".hpp", ".md", ".txt")


def _speaks_testlib(source: Source) -> bool:
    """Contest systems patch testlib.h to speak the ICPC protocol, which has a message file."""
    header = next((text for name, text in source.files.items() if name.endswith("testlib.h")), None)
    return header is not None and not any(b"judgemessage" in one for one in source.files.values())
