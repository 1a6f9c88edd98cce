"""Each step of making cases is broken in turn. No fault gives a wrong verdict, or outlasts its run.

The runs of one test share a cache, so each shows that the one before it left nothing there.
"""

import json
import os
import secrets
import shutil
import signal
import subprocess
import sys

import pytest
from fixtures.archives import needs_compiler
from fixtures.faults import judge_after, limit, needs_linux, on_writing, signalled

from judge.features.prepare.problem import prepare
from judge.features.session import open_session
from judge.features.settings import Settings
from judge.judging.grade import grade
from judge.storage.sources import read_solution
from judge.storage.workspace import Workspace

pytestmark = needs_linux

PROBLEM = "testcase/koi/1"
# The sandbox hides files and variables, but every program inherits a limit that nothing else uses.
KILL, HANG, FLOOD = 1, 2, 3
IN_PYTHON = f"""
import os, resource, time
def break_down():
    fault = resource.getrlimit(resource.RLIMIT_MSGQUEUE)[0]
    if fault == {KILL}: os.kill(os.getpid(), 9)
    if fault == {HANG}: time.sleep(30)
    if fault == {FLOOD}: print(" " * 400_000, flush=True)
"""
IN_C = f"""
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>
static void break_down() {{
    struct rlimit fault;
    getrlimit(RLIMIT_MSGQUEUE, &fault);
    if (fault.rlim_cur == {KILL}) raise(SIGKILL);
    if (fault.rlim_cur == {HANG}) sleep(30);
    if (fault.rlim_cur == {FLOOD}) printf("%400000s", ""), fflush(stdout);
}}
"""
# A program of the problem's has 10 to 60 seconds, which is too long to wait for.
IMPATIENT = """
from msgspec.structs import force_setattr
from judge.cases import generators, validated
from judge.model.limits import TOOL_LIMITS
force_setattr({}, "cpu_s", 0.2)
"""
FAULTS = {
    KILL: limit("MSGQUEUE", KILL),
    HANG: limit("MSGQUEUE", HANG),
    FLOOD: limit("MSGQUEUE", FLOOD) + limit("FSIZE", 300_000),
}
REFERENCE = "n = int(input())\nif n == 100: break_down()\nprint(n)"
ENGINE = """
#include "testlib.h"
int main(int argc, char** argv) {
#ifdef JUDGE_TESTLIB_H
    registerValidation(argc, argv);
    break_down();
    inf.readInt(1, 100, "n");
    inf.readEoln();
    inf.readEof();
#endif
}
"""
CHECKER = """
int main(int, char** files) {
    int output = 0, answer = 0;
    break_down();
    fscanf(fopen(files[2], "r"), "%d", &output);
    fscanf(fopen(files[3], "r"), "%d", &answer);
    return output != answer;
}
"""


@pytest.fixture
def echo(write):
    """The answer is the input, and only a case that has to be made shows that wrong.py is wrong."""

    def write_problem(changes):
        files = {
            "metadata.yaml": "timeLimitMs: 100",
            "sample_1.in": "1\n",
            "sample_1.out": "1\n",
            "correct.py": f"print(input())  # {secrets.token_hex()} is new to the cache",
            "singlegen_large.py": "print(100)",
        } | changes
        kept = {f"{PROBLEM}/{name}": text for name, text in files.items() if text}
        return write(kept | {"wrong.py": "print(int(input()) % 100)"})

    return write_problem


def run(root, prelude="", env=None):
    return judge_after(prelude, "run", PROBLEM, "wrong.py", "-j1", cwd=root, env=env)


def assert_failed(outcome, reason):
    status, printed = outcome
    assert (status, list(printed)) == (3, ["format", "error"]) and reason in printed["error"]


def assert_cut_short(outcome):
    _, printed = outcome
    assert printed["coverage"] != "full" and "ran out of time" in printed["warnings"][0]


def assert_whole(outcome):
    status, printed = outcome
    assert (status, printed["solutions"][0]["verdict"]) == (1, "WA")
    assert (printed["dropped"], printed["warnings"]) == ([], [])


def break_in_turn(root, impatience=""):
    assert_failed(run(root, FAULTS[KILL]), "SIGKILL")
    assert_cut_short(run(root, FAULTS[HANG] + impatience))
    assert_failed(run(root, FAULTS[FLOOD]), "limits a file")
    assert_whole(run(root))


def test_a_generator_that_is_stopped(echo):
    root = echo({"singlegen_large.py": f"{IN_PYTHON}break_down()\nprint(100)"})
    break_in_turn(root, IMPATIENT.format("generators.ARCHIVE_LIMITS"))


def test_a_reference_that_is_stopped(echo):
    break_in_turn(echo({"correct.py": f"{IN_PYTHON}{REFERENCE}#{secrets.token_hex()}"}))


def test_a_reference_that_is_stopped_on_inputs_from_a_description(write):
    root = write(
        {
            f"{PROBLEM}/problem.yaml": """
                limits: {time: 100ms}
                reference: right.py
                input: {fields: {n: {min: 1, max: 100}}}
            """,
            f"{PROBLEM}/cases/sample-1.in": "1\n",
            f"{PROBLEM}/cases/sample-1.out": "1\n",
            f"{PROBLEM}/solutions/right.py": (f"{IN_PYTHON}{REFERENCE}#{secrets.token_hex()}"),
            "wrong.py": "print(int(input()) % 100)",
        }
    )
    break_in_turn(root)


@needs_compiler
def test_a_validator_that_is_stopped(echo):
    """It breaks down on an input that starts with two digits, and so not on the sample."""
    root = echo(
        {"validator.cpp": IN_C + "int main() { if (getchar() + getchar() > 90) break_down(); }"}
    )
    break_in_turn(root, IMPATIENT.format("TOOL_LIMITS"))


@needs_compiler
def test_a_checker_that_is_stopped(echo):
    root = echo({"checker.cpp": IN_C + CHECKER})
    assert_failed(run(root, FAULTS[KILL]), "SIGKILL")
    assert_failed(run(root, FAULTS[HANG] + IMPATIENT.format("TOOL_LIMITS")), "checker.cpp failed")
    assert_failed(run(root, FAULTS[FLOOD]), "limits a file")
    assert_whole(run(root))


@needs_compiler
def test_an_input_engine_that_is_stopped(echo):
    """The engine is the validator as it is built with our own testlib.h."""
    root = echo({"validator.cpp": IN_C + ENGINE, "testlib.h": "\n", "singlegen_large.py": None})
    break_in_turn(root, IMPATIENT.format("validated._LIMITS"))


@needs_compiler
def test_a_build_that_is_stopped(echo, write):
    generator = f'int puts(const char*); int main() {{ puts("100"); }} // {secrets.token_hex()}'
    root = echo({"singlegen_large.py": None, "singlegen_large.c": generator})
    env = os.environ | {"PATH": f"{root / 'bin'}:{os.environ['PATH']}"}
    faults = {"kill -9 $$": "", "sleep 30": IMPATIENT.format("TOOL_LIMITS"), "ulimit -f 4": ""}
    for fault, prelude in faults.items():
        script = f'if grep -qs 100 main.c; then {fault}; fi; exec {shutil.which("gcc")} "$@"'
        write({"bin/gcc": f"#!/bin/sh\n{script}\n"})
        (root / "bin/gcc").chmod(0o755)
        assert_failed(run(root, prelude, env), "the compiler")
    assert_whole(run(root))


def test_a_cache_that_is_left_half_written(echo, monkeypatch, tmp_path):
    """Writing has no time limit of its own. A caller's time-out ends in one of these signals."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    root, made = echo({}), tmp_path / "cache/judge/made-cases"
    for name, status in ("SIGKILL", -signal.SIGKILL), ("SIGTERM", 130):
        assert run(root, on_writing("cases.json", signalled(name))) == (status, {})
    assert_whole(run(root, on_writing("cases.json", limit("FSIZE", 50))))
    assert not list(made.iterdir())
    assert_whole(run(root))
    assert len(list(made.iterdir())) == 1


@needs_compiler
def test_a_linker_that_cannot_write_is_not_the_solutions_fault(doubling, write):
    write({"a.c": f"int main() {{}} // {secrets.token_hex()}"})
    _, printed = judge_after(limit("FSIZE", 8000), "run", "double", "a.c", cwd=doubling)
    assert printed["solutions"][0]["verdict"] == "JE"


def judge_on_a_small_disk(root, size, *arguments):
    (root / "disk").mkdir()
    mount = f'mount -t tmpfs -o size={size} none disk && "$@"'
    mounted = ["unshare", "-rm", "sh", "-c", mount, "sh"]
    if subprocess.run([*mounted, "true"], cwd=root).returncode:
        pytest.skip("no small disk can be mounted here")
    command = [*mounted, sys.executable, "-m", "judge", "run", ".", "a.py", *arguments]
    small_disk = os.environ | {"TMPDIR": str(root / "disk")}
    return subprocess.run(command, cwd=root, env=small_disk, capture_output=True)


def test_output_that_a_full_disk_cut_short_is_no_wrong_answer(write):
    careless = "import os\nos.write(1, b'3\\n' * 2_000_000)"
    root = write({"1.in": "", "1.out": "3\n" * 2_000_000, "a.py": careless})
    done = judge_on_a_small_disk(root, "2m", "--output-limit", "100MB")
    assert done.returncode == 3 and b"the disk is full" in done.stdout


@pytest.mark.parametrize("io, target", [("{}", "1"), ("{output: o}", "os.open('o', 65)")])
def test_a_full_disk_counts_after_another_run_has_freed_it(io, target, write):
    """Each output fits alone. The second case writes after the first, and ends after it."""
    careless = f"""import os, time
turn = int(input())
time.sleep(0.3 * turn)
os.write({target}, b"3\\n" * 2_000_000)
time.sleep(0.6)
"""
    cases = {f"cases/{turn}.in": str(turn) for turn in (0, 1)}
    answers = {f"cases/{turn}.out": "3\n" * 2_000_000 for turn in (0, 1)}
    root = write({**cases, **answers, "a.py": careless, "problem.yaml": f"io: {io}"})
    done = judge_on_a_small_disk(root, "6m", "--output-limit", "100MB", "-j", "2", "--json")
    verdicts = {case["verdict"] for case in json.loads(done.stdout)["solutions"][0]["cases"]}
    assert verdicts <= {"JE", "AC"}  # AC if the machine ran them one after the other


def test_a_disk_of_no_stated_size_is_not_full(write):
    root = write({"1.in": "", "1.out": "3\n", "a.py": "print(3)"})
    assert judge_on_a_small_disk(root, "0", "--output-limit", "100MB").returncode == 0


@pytest.mark.parametrize("kind", ["made", "converted", "unpacked"])
def test_a_cached_case_that_is_cut_short_is_no_wrong_answer(kind, write, package, monkeypatch):
    """Long cases with CRLF are converted into the cache, and a zipped package is unpacked there."""
    answer = "3\n" * 40_000
    root = write({"right.py": 'print(end="3\\n" * 40_000)'})
    monkeypatch.setenv("XDG_CACHE_HOME", str(root / "cache"))
    problem = root / PROBLEM
    if kind == "made":
        shutil.copy(
            root / "right.py", write({f"{PROBLEM}/testcase_1.txt": "1"}) / PROBLEM / "correct.py"
        )
    elif kind == "converted":
        problem = write({"p/1.in": "1", "p/1.out": answer.replace("\n", "\r\n").encode()}) / "p"
    else:
        answers = dict.fromkeys(["data/sample/1.ans", "data/secret/big.ans"], answer)
        problem = shutil.make_archive(root / "zipped", "zip", package(answers))

    with open_session(Workspace(None, root), Settings()) as session:

        def prepared():
            judge = prepare(session, session.workspace.load(str(problem)))
            return judge.build(read_solution(root / "right.py"))

        under_way = prepared()
        os.truncate(under_way.judge.suite.cases[-1].answer, 10)
        assert (grade(under_way).verdict, grade(prepared()).verdict) == ("JE", "AC")
