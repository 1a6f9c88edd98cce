"""Reads a case, calls the function in SOLUTION at the end of this file, and prints its result."""

from __future__ import annotations

import json
import os
import sys
from typing import Any

number = int
words_left: list[bytes] = []  # the next one is last


def rest() -> str:
    return sys.stdin.buffer.read().decode()


def read(rows: int, columns: int, kinds: str) -> str:
    if rows >= 0:
        return f"[{','.join(read(-1, columns, kinds) for _ in range(rows))}]"
    if columns >= 0:
        return f"[{','.join(read(-1, -1, kinds[at % len(kinds)]) for at in range(columns))}]"
    if not words_left:
        words_left.extend(reversed(sys.stdin.buffer.read().split()))
    word = words_left.pop().decode()
    return json.dumps(word) if kinds == "s" else word


def arguments() -> str:
    return rest()


def main(modules: dict[str, list[str]], preloaded: Any, solution: list[str]) -> None:
    for name, lines in modules.items():
        module = sys.modules[name] = type(sys)(name)
        module.__file__ = __file__
        exec("".join(lines), vars(module))
    call = sys.modules["judge_call"]
    usual_digits = getattr(sys, "get_int_max_str_digits", int)()
    call.limit_digits(0)
    values = [json.loads(line) for line in arguments().split("\n") if line.strip()]
    call.limit_digits(usual_digits)
    request, output = json.loads("HEADER"), os.dup(1)
    os.dup2(2, 1)  # what the function prints is no part of its answer
    names, flags = call.prepare(preloaded)
    code = compile("".join(solution), "solution.py", "exec", flags, dont_inherit=True)
    result, _ = call.answer(call.load(code, names), request, values)
    with open(output, "wb") as file:
        file.write(call.written(result, request))
