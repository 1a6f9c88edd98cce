"""Writes a problem's check and its rules for inputs as validators that mean the same."""

import json
from pathlib import Path
from typing import Any

from msgspec import Struct, structs

from judge.inputs.counters import counters
from judge.inputs.spec.requirements import MODULES
from judge.model.check import Check, Checker, Exact, JsonValues, Lines, Tokens, Tolerance
from judge.model.errors import BadInput
from judge.model.problem import Problem
from judge.model.spec.input_format import Bound, InputFormat
from judge.model.wording import message
from judge.storage.icpc.writing.programs import Files, behind_script, program_files

_STANDALONE = Path(__file__).with_name("standalone")
_SHEBANG = b"#!/usr/bin/env python3\n"  # without it, older systems take a file for Python 2

_RUN_TESTLIB = """\
# The checker speaks testlib's protocol: input, output and answer, and 0 to accept.
cat > "$3/output"
program "$1" "$3/output" "$2" 2> "$3/judgemessage.txt"
case $? in
  0) exit 42 ;;
  1 | 2) exit 43 ;;
esac
exit 1
"""
_RUN_VALIDATOR = """\
# The validator may exit with 0 for a valid input, where the format wants 42.
program
case $? in
  0 | 42) exit 42 ;;
esac
exit 43
"""


class OutputValidator(Struct, frozen=True):
    validation: str
    flags: tuple[str, ...] = ()
    files: Files = {}  # in output_validators/


def output_validator(check: Check) -> OutputValidator:
    match check:
        case Checker(protocol="icpc"):
            validation = "custom interactive" if check.interactive else "custom"
            return OutputValidator(validation, (), program_files(check.source, "checker"))
        case Checker(protocol="testlib"):
            role = message("a checker in testlib's protocol")
            files = behind_script(check.source, "checker", _RUN_TESTLIB, role)
            return OutputValidator("custom", (), files)
        case Tokens(tolerance=None):
            return OutputValidator("default", ("case_sensitive",))
        case Tokens():  # the default validator would let integers be near each other too
            return _ours("check_values", "tokens", check.tolerance)
        case Lines():
            return _ours("check_text", "joinable" if check.joinable else "lines")
        case Exact():  # the default validator would reject every program on Windows
            return _ours("check_text", "exact")
        case JsonValues():
            return _ours("check_values", check.order, check.tolerance)
    raise BadInput.saying("A package cannot hold {what}.", what=f"`{type(check).__name__}`")


def _ours(name: str, comparison: str, tolerance: Tolerance | None = None) -> OutputValidator:
    bounds = (repr(tolerance.absolute), repr(tolerance.relative)) if tolerance else ()
    program = _SHEBANG + (_STANDALONE / f"{name}.py").read_bytes()
    return OutputValidator("custom", (comparison, *bounds), {f"{name}/main.py": program})


def input_validators(problem: Problem) -> Files:
    """Returns the files of input_validators/."""
    files = {}
    if problem.input_format:
        start = (
            f"\n\nFORMAT = r'''\n{description(problem.input_format)}\n'''\n\n"
            'if __name__ == "__main__":\n    sys.exit(main(FORMAT))\n'
        )
        program = (_STANDALONE / "validate_input.py").read_bytes()
        files["described.py"] = _SHEBANG + program + start.encode()
    for number, validator in enumerate(problem.validators, 1):
        role = message("an input validator")
        files |= behind_script(validator, f"validator{number}", _RUN_VALIDATOR, role)
    return files


def description(format: InputFormat) -> str:
    """Returns the format as validate_input.py reads it. It has no `'` to end a string."""
    whole = _plain(format) | {"counters": _plain(counters(format)), "modules": MODULES}
    return json.dumps(whole, indent=1).replace("'", r"\u0027")


def _plain(value: Any) -> Any:
    if isinstance(value, Bound):
        return value.expression
    if isinstance(value, Struct):
        return {"kind": type(value).__name__} | _plain(structs.asdict(value))
    if isinstance(value, dict):
        return {name: _plain(one) for name, one in value.items()}
    return list(map(_plain, value)) if isinstance(value, tuple) else value
