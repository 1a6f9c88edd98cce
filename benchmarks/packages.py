"""`judge verify` beside `verifyproblem -p submissions`, on the folders in $PACKAGES.

Both get the same interpreter, compiler flags and 2 jobs. Only judge also validates the inputs.
"""

import json
import os
import shutil
from pathlib import Path

from benchmarks.harness import JUDGE, PYTHON, interleaved, peer, print_table

INTERPRETER = shutil.which("pypy3") or PYTHON  # juries write their Python for PyPy
LANGUAGES = {
    "python3": {
        "compile": f"{INTERPRETER} -m py_compile {{files}}",
        "run": f'{INTERPRETER} "{{mainfile}}"',
    },
    "c": {"compile": "gcc -O2 -DONLINE_JUDGE -o {binary} {files} -lm -pthread"},
    "cpp": {"compile": "g++ -O2 -std=gnu++20 -DONLINE_JUDGE -o {binary} {files} -pthread"},
    "java": {"compile": "javac -encoding UTF-8 -sourcepath {path} -d {path} {files}"},
}
WITH_EMPTY_CACHE = ["sh", "-c", 'XDG_CACHE_HOME=$(mktemp -d "$PWD/cache-XXXXXX") exec "$@"', "sh"]
# As for a package that is new to a machine on which judge has built some C++ before.
_FORGET_BUILDS = """for build in "$XDG_CACHE_HOME"/judge/builds/*/; do
  [ -d "$build/bits" ] || rm -rf "$build"
done; exec "$@" """
WITH_ONLY_THE_HEADER = ["sh", "-c", _FORGET_BUILDS, "sh"]


def measure(folder: Path) -> None:
    named = os.environ.get("PACKAGES", "").split(os.pathsep)
    packages = [Path(name).resolve() for name in named if name]
    if not packages:
        print(f"Not measured: set PACKAGES to package folders, joined by '{os.pathsep}'.")
        return
    verifyproblem = peer("problemtools", "problemtools==1.20260907") / "verifyproblem"
    (folder / "problemtools").mkdir()
    (folder / "problemtools/languages.yaml").write_text(json.dumps(LANGUAGES))
    configured = ["env", f"XDG_CONFIG_HOME={folder}"]

    rows = []
    for package in map(str, packages):
        ours = [*configured, JUDGE, "verify", package, "-j", "2", "--python", INTERPRETER]
        commands = {
            "theirs": [*configured, str(verifyproblem), package, "-j", "2", "-p", "submissions"],
            "first": [*WITH_EMPTY_CACHE, *ours],
            "new": [*WITH_ONLY_THE_HEADER, *ours],
            "again": ours,
        }
        theirs, *seconds = interleaved(commands, folder, rounds=3).values()
        cells = [f"{one:.2f} s, {theirs / one:.1f}x" for one in seconds]
        rows.append([Path(package).name, f"{theirs:.2f} s", *cells])
    print(f"Python is {INTERPRETER}.\n")
    print_table(["Package", "verifyproblem", "Empty cache", "Header cached", "Builds cached"], rows)
