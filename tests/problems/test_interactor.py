"""The interactor of guess-number, against scripted players."""

import os
import random
import subprocess
import sys
from pathlib import Path

import pytest

PROBLEM = Path(__file__).parents[2] / "problems" / "guess-number"


def play(guesses, feedback, replies_to=subprocess.PIPE):
    """Exit status, replies and message, when the secret is 7 of 10."""
    case = PROBLEM / "cases" / "sample-1.in"
    command = [sys.executable, PROBLEM / "interactor.py", case, os.devnull, f"{feedback}/"]
    done = subprocess.run(
        command, input=guesses, stdout=replies_to, stderr=subprocess.PIPE, timeout=30
    )
    assert done.stderr == b""
    message = feedback / "judgemessage.txt"
    return done.returncode, done.stdout, message.read_text("utf-8") if message.exists() else ""


@pytest.mark.parametrize("guesses", [b"5\n8\n7\n", b"5\r\n 8 \r\n7", b"5\n8\n7\n\n \n"])
def test_replies_and_accepts(guesses, tmp_path):
    assert play(guesses, tmp_path) == (42, b"10\nhigher\nlower\ncorrect\n", "")


def test_the_thirtieth_guess_may_be_the_right_one(tmp_path):
    assert play(b"1\n" * 29 + b"7\n", tmp_path)[0] == 42


REJECTED = {
    "too many guesses": b"1\n" * 30 + b"7\n",
    "output ended before guess 1": b"",
    "output ended before guess 2": b"5\n",
    "guess 1 is not a whole number from 1 to 10: '0'": b"0\n",
    "guess 2 is not a whole number from 1 to 10: '11'": b"5\n11\n",
    "guess 1 is not a whole number from 1 to 10: '0_7'": b"0_7\n",
    "guess 1 is not a whole number from 1 to 10: ''": b"\n7\n",
    "guess 1 is a line of 1024 bytes or more": b"7" * 100_000,
    "output goes on after the correct guess: 'done'": b"7\ndone\n",
}


@pytest.mark.parametrize("reason", REJECTED)
def test_rejects(reason, tmp_path):
    status, _, message = play(REJECTED[reason], tmp_path)
    assert status == 43
    assert reason in message


@pytest.mark.parametrize("seed", range(5))
def test_random_bytes_are_rejected_with_a_short_printable_reason(seed, tmp_path):
    status, _, message = play(random.Random(seed).randbytes(2000), tmp_path)
    assert status == 43
    assert message.strip().isprintable()
    assert len(message) < 300


@pytest.mark.parametrize(("guesses", "status"), [(b"5\n", 43), (b"5\n7\n", 42)])
def test_a_closed_pipe_leaves_the_verdict_to_the_guesses(guesses, status, tmp_path):
    read_end, write_end = os.pipe()
    os.close(read_end)
    with open(write_end, "wb") as nobody_listening:
        assert play(guesses, tmp_path, nobody_listening)[0] == status
