"""Keep the secret and answer guesses.

Called as `interactor.py input answer feedback_dir/`, with standard input and output connected to
the solution. Exits 42 to accept, or 43 to reject with the reason in feedback_dir/judgemessage.txt.
"""

from __future__ import annotations

import os
import sys

ACCEPT, REJECT = 42, 43
MOST_GUESSES = 30
LINE_BYTES = 1024  # Far more than a guess needs, and few enough digits for int().
QUOTED_CHARACTERS = 40


def send(reply: object) -> None:
    """Unbuffered, so that nothing is left to flush into a closed pipe at exit."""
    try:
        os.write(sys.stdout.fileno(), f"{reply}\n".encode())
    except BrokenPipeError:
        return  # The solution has stopped listening. What it wrote decides the verdict.


def quote(line: bytes) -> str:
    text = line.strip().decode(errors="replace")
    return repr(text[:QUOTED_CHARACTERS]) + ("..." if len(text) > QUOTED_CHARACTERS else "")


def find_extra_output() -> str | None:
    os.close(sys.stdout.fileno())  # A solution that reads on gets an end of file, not a deadlock.
    while line := sys.stdin.buffer.readline(LINE_BYTES):
        if line.strip():
            return f"output goes on after the correct guess: {quote(line)}"
    return None


def find_fault(n: int, secret: int) -> str | None:
    send(n)
    for number in range(1, MOST_GUESSES + 1):
        line = sys.stdin.buffer.readline(LINE_BYTES)
        if not line:
            return f"output ended before guess {number}, with the secret not found"
        if len(line) == LINE_BYTES:
            return f"guess {number} is a line of {LINE_BYTES} bytes or more: {quote(line)}"
        if not line.strip().isdigit() or not 1 <= int(line) <= n:
            return f"guess {number} is not a whole number from 1 to {n}: {quote(line)}"
        guess = int(line)
        if guess == secret:
            send("correct")
            return find_extra_output()
        if number < MOST_GUESSES:
            send("higher" if secret > guess else "lower")
    return f"too many guesses: {MOST_GUESSES} did not find the secret, {secret}"


def main() -> int:
    input_path, _, feedback_dir = sys.argv[1:4]
    with open(input_path, encoding="utf-8") as case:
        n, secret = map(int, case.read().split())
    fault = find_fault(n, secret)
    if fault is None:
        return ACCEPT
    with open(os.path.join(feedback_dir, "judgemessage.txt"), "w", encoding="utf-8") as message:
        print(fault, file=message)
    return REJECT


if __name__ == "__main__":
    sys.exit(main())
