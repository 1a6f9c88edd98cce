"""Replay a Tower of Hanoi solution, and name its first bad move.

Called as `checker.py input answer feedback_dir/ < output`. Exits 42 to accept, or 43 to reject with
the reason in feedback_dir/judgemessage.txt. The rules decide, so the answer file is not read.
"""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from io import BufferedIOBase

ACCEPT, REJECT = 42, 43
MOVES = {f"{a} -> {b}".encode(): (a, b) for a in "ABC" for b in "ABC" if a != b}
MOVE_BYTES = len(b"A -> B\n")
BLANKS = b" \t\r\n"
PIECE_BYTES = 4096  # A line is read in pieces, so that an endless one cannot fill memory.
QUOTED_CHARACTERS = 40


def shortest_solution(n: int) -> bytes:
    """There is only one. Each half of it is the solution for n - 1 with two pegs swapped."""
    moves = b""
    for _ in range(n):
        clear_away = moves.translate(bytes.maketrans(b"BC", b"CB"))
        bring_back = moves.translate(bytes.maketrans(b"AC", b"CA"))
        moves = clear_away + b"A -> B\n" + bring_back
    return moves


def lines(output: BufferedIOBase) -> Iterator[bytes]:
    """Each line without its trailing blanks. One that is too long to keep is the last, clipped."""
    while line := output.readline(PIECE_BYTES):
        piece = line
        while piece and not piece.endswith(b"\n"):
            piece = output.readline(PIECE_BYTES)
            if piece.strip(BLANKS):
                yield line
                return
        yield line.rstrip(BLANKS)


def quote(line: bytes) -> str:
    text = line.decode(errors="replace")
    return repr(text[:QUOTED_CHARACTERS]) + ("..." if len(text) > QUOTED_CHARACTERS else "")


def find_fault(n: int, output: BufferedIOBase) -> str | None:
    shortest = shortest_solution(n)
    if output.seekable():  # The usual correct output needs no replay.
        if output.read(len(shortest) + 1) == shortest:
            return None
        output.seek(0)

    pegs = {"A": list(range(n, 0, -1)), "B": [], "C": []}
    made = 0
    detour = ""
    for number, line in enumerate(lines(output), start=1):
        if not line:
            continue
        if number != made + 1:
            return f"line {made + 1} is empty: expected a move such as 'A -> B'"
        if line not in MOVES:
            return f"line {number} is not a move such as 'A -> B': {quote(line)}"
        source, target = MOVES[line]
        if not pegs[source]:
            return f"move {number} ({line.decode()}) takes from an empty peg: {source} has no disk"
        disk = pegs[source].pop()
        if pegs[target] and pegs[target][-1] < disk:
            return (
                f"move {number} ({line.decode()}) puts a larger disk on a smaller one: "
                f"disk {disk} on disk {pegs[target][-1]}"
            )
        pegs[target].append(disk)
        if not detour and not shortest.startswith(line, made * MOVE_BYTES):
            detour = f"; move {number} ({line.decode()}) is the first off the shortest path"
        made += 1

    if len(pegs["B"]) < n:
        return f"unfinished: peg B holds {len(pegs['B'])} of {n} disks after {made} moves{detour}"
    if detour:
        return f"not shortest: {made} moves, where the least is {2**n - 1}{detour}"
    return None


def main() -> int:
    input_path, _, feedback_dir = sys.argv[1:4]
    with open(input_path, encoding="utf-8") as case:
        n = int(case.read())
    fault = find_fault(n, sys.stdin.buffer)
    if fault is None:
        return ACCEPT
    with open(os.path.join(feedback_dir, "judgemessage.txt"), "w", encoding="utf-8") as message:
        print(fault, file=message)
    return REJECT


if __name__ == "__main__":
    sys.exit(main())
