"""Builds C and C++ by a chosen standard, and finds one that a rejected program would pass."""

import re

from msgspec.structs import replace

from judge.model.source import DRAFT_NAMES, parse_standard, standards_of
from judge.runner.build.compiler import Build, succeeds, with_flags
from judge.runner.pool import Pool
from judge.runner.program import Program

_FLAG = r"(?<!\S)--?std=(gnu|c)\S+"
# Each try costs a C++ build's parsing, so it is made only after an error that it might cure.
_TRIED_AFTER = {
    "c++17": r"ambiguous|redeclared|conflicts|redefinition|operator>>|operator<<|invalid operands"
    r"|\b(?:requires|concept|char8_t|u8|const(?:init|eval)|random_shuffle)\b|-std=\w+\+\+17"
    r"|no matching (?:function for call to .(\w+)::\1|constructor)",
    "c++14": r"ambiguous|C\+\+17 does not allow|\b(?:random_shuffle|bind1st|bind2nd|auto_ptr)\b",
    "c++11": r"\bgets\b",
    "c++20": r"not a member|no member|not (?:been )?declared|undeclared|does not name|\+\+2[0a]",
    "c++23": r"not a member|no member|not (?:been )?declared|undeclared|does not name|\+\+2[3b]"
    r"|operator\[\]|No such file",
    **dict.fromkeys(["c17", "c23", "c99", "c89"], "error"),
}


def by_standard(program: Program, standard: str | None) -> Program:
    """It keeps the command's dialect: strict where that was strict, else with GNU's additions."""
    if not standard or standard not in standards_of(program.entry):
        return program
    year = DRAFT_NAMES.get(standard, standard).removeprefix("c")
    language = program.toolchain.language
    if any(re.search(_FLAG, word) for word in language.build):
        command = tuple(re.sub(_FLAG, rf"-std=\g<1>{year}", word) for word in language.build)
    else:
        command = with_flags(language.build, f"-std=gnu{year}")
    toolchain = replace(program.toolchain, language=replace(language, build=command))
    return replace(program, toolchain=toolchain)


def curing_standard(build: Build, message: str, pool: Pool) -> str | None:
    """A standard by which the program compiles, where the one in use gave `message`."""
    standards, in_use = standards_of(build.program.entry), _in_use(build.command)
    if build.program.flags:  # the problem's rules may fix the standard
        return None
    if not standards or with_flags(build.command, "-fsyntax-only") == build.command:
        return None
    # Not the linker's, which no standard cures and a try would not meet.
    first_error = "".join(re.findall(r":\d+: (?:fatal )?error: .*(?:\n.*){,3}", message)[:1])
    for standard, pattern in _TRIED_AFTER.items():
        if standard in standards and standard != in_use and re.search(pattern, first_error):
            other = by_standard(build.program, standard)
            command = with_flags(other.toolchain.language.build, "-fsyntax-only", "-Wfatal-errors")
            if succeeds(replace(build, program=other, command=command), pool):
                return standard
    return None


def _in_use(command: tuple[str, ...]) -> str | None:
    match = re.search(_FLAG, " ".join(command))
    try:
        return parse_standard(match[0]) if match else None
    except ValueError:
        return None
