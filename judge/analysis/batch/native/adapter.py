"""Builds a C or C++ program for the search, which wants its branches and its comparisons."""

import json
from pathlib import PurePath

from judge.analysis.batch.native.linking import can_link, with_driver, with_variable
from judge.judging.programs import BuiltSolution
from judge.runner.program import Program

STEP_S = 5e-9
RUN_S = 3e-4

_PARTS = ("coverage.c", "undefined.c")
# -Og inlines little, which keeps the library's functions apart from the program's own.
_FLAGS = ("-Og", "-fsanitize-coverage=trace-pc,trace-cmp", "-D_GLIBCXX_ASSERTIONS")
# Each is used where the toolchain can link with it.
_OPTIONAL_FLAGS = (
    # Those that undefined.c reports. The checks of pointers would slow the build most.
    "-fsanitize=signed-integer-overflow,integer-divide-by-zero,shift,bounds,return",
    "-static",  # a fork then has few mappings to copy
)


def build(built: BuiltSolution) -> Program | None:
    if not can_link(built.program):
        return None
    program = with_driver(built.program, _PARTS, _FLAGS, _OPTIONAL_FLAGS, built.runner.pool)
    return with_variable(program, _own_files(built))


def _own_files(built: BuiltSolution) -> str:
    """Returns the variable that tells undefined.c which files are the user's, and their names."""
    own = built.program.shown
    if len(built.source.files) == 1:
        names = dict.fromkeys(own, PurePath(built.solution.entry).name)
    else:
        names = {name: name for name in own if name in built.solution.files}
    lines = (f"{name}\t{json.dumps(shown)[1:-1]}\n" for name, shown in names.items())
    return f"JUDGE_OWN_FILES={''.join(lines)}"
