"""The Hanoi checker on right, untidy and corrupted outputs."""

import io
import random
import runpy
import subprocess
import sys
import tracemalloc
from pathlib import Path

import pytest

PROBLEM = Path(__file__).parents[2] / "problems" / "hanoi-moves"
THREE = b"A -> B\nA -> C\nB -> C\nA -> B\nC -> A\nC -> B\nA -> B\n"
find_fault = runpy.run_path(str(PROBLEM / "checker.py"))["find_fault"]


def check(output, feedback):
    """Exit status and message for three disks. The output comes down a pipe, which cannot seek."""
    case = PROBLEM / "cases" / "sample-1"
    command = [sys.executable, PROBLEM / "checker.py", f"{case}.in", f"{case}.out", f"{feedback}/"]
    done = subprocess.run(command, input=output, capture_output=True, timeout=30)
    assert (done.stdout, done.stderr) == (b"", b"")
    message = feedback / "judgemessage.txt"
    return done.returncode, message.read_text("utf-8") if message.exists() else ""


@pytest.mark.parametrize(
    "output",
    [
        THREE,
        THREE.rstrip(),
        THREE.replace(b"\n", b"\r\n"),
        THREE.replace(b"\n", b" \t\n"),
        THREE.replace(b"\n", b" " * 10_000 + b"\n"),
        THREE + b"\n \r\n\n",
    ],
    ids=["clean", "no-final-newline", "crlf", "blanks", "many-blanks", "empty-lines"],
)
def test_accepts(output, tmp_path):
    assert check(output, tmp_path) == (42, "")


REJECTED = {
    "unfinished: peg B holds 0 of 3 disks after 0 moves": b"",
    "unfinished: peg B holds 2 of 3 disks after 6 moves": THREE[:-7],
    "after 7 moves; move 1 (A -> C) is the first off": THREE.translate(
        bytes.maketrans(b"BC", b"CB")
    ),
    "move 2 (C -> A) takes from an empty peg": b"A -> B\nC -> A\nnonsense\n",
    "move 8 (A -> B) takes from an empty peg": THREE * 2,
    "move 2 (A -> B) puts a larger disk on a smaller one: disk 2 on disk 1": b"A -> B\n" * 2,
    "not shortest: 8 moves, where the least is 7; move 7 (A -> C)": THREE[:-7] + b"A -> C\nC -> B",
    "not shortest: 9 moves, where the least is 7; move 8 (B -> A)": THREE + b"B -> A\nA -> B\n",
    "line 1 is not a move such as 'A -> B': 'A -> A'": b"A -> A\n",
    "line 8 is not a move such as 'A -> B': '이동횟수: 7회'": THREE + "이동횟수: 7회".encode(),
    "line 2 is empty": THREE.replace(b"\n", b"\n\n"),
    "line 1 is not a move such as 'A -> B': 'A -> B ": THREE.replace(b"\n", b" " * 5000, 1),
    "'\\x1b[2J\\x00\ufffd'": b"\x1b[2J\x00\xff\n",
    f"'{'x' * 40}'...\n": b"x" * 100_000,
}


@pytest.mark.parametrize("reason", REJECTED)
def test_rejects_with_the_first_broken_rule(reason, tmp_path):
    status, message = check(REJECTED[reason], tmp_path)
    assert status == 43
    assert reason in message


def test_a_corrupted_output_passes_only_if_it_has_the_same_lines():
    rng = random.Random(1)
    for _ in range(3000):
        start = rng.randrange(len(THREE) + 1)
        noise = rng.choice([rng.randbytes(2), bytes(rng.choices(b"ABC \r\n", k=rng.randrange(3)))])
        output = THREE[:start] + noise + THREE[start + rng.choice([0, 1, 7]) :]
        lines = [line.rstrip(b" \t\r") for line in output.rstrip(b" \t\r\n").split(b"\n")]
        fault = find_fault(3, io.BytesIO(output))
        assert (fault is None) == (lines == THREE.splitlines()), output
        assert fault is None or fault.isprintable()


@pytest.mark.parametrize("filler", [b"x", b" "])
def test_a_huge_line_is_never_held_in_memory(filler):
    output = io.BytesIO(filler * 10_000_000)
    tracemalloc.start()
    fault = find_fault(3, output)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert fault is not None
    assert peak < 1_000_000
