"""Compares an output with the answer as text.

Usage: check_text.py input answer feedback_dir COMPARISON < output

    exact       Byte for byte.
    lines       Line by line, without blanks at the end of a line and empty lines at the end.
    joinable    As `lines`, and a line end is the same as one space.
"""

import os
import sys

ACCEPT, REJECT = 42, 43


def is_right(comparison: str, answer: bytes, output: bytes) -> bool:
    if answer == output:
        return True
    if comparison == "exact":
        # On Windows, print() and printf write each line end as CRLF.
        return os.linesep == "\r\n" and answer == output.replace(b"\r\n", b"\n")
    between = b"\n" if comparison == "lines" else b" "
    return trimmed(answer, between) == trimmed(output, between)


def trimmed(text: bytes, between: bytes) -> bytes:
    return between.join([line.rstrip() for line in text.rstrip().split(b"\n")])


if __name__ == "__main__":
    with open(sys.argv[2], "rb") as file:
        sys.exit(ACCEPT if is_right(sys.argv[4], file.read(), sys.stdin.buffer.read()) else REJECT)
