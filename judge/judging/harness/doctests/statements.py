"""Runs a Python file and then a case's statements, and writes what each of them shows.

It runs in the user's interpreter, anew for each case, so it imports little. It is never told what
a statement should show. The driver in analysis/batch/ uses its parts too.
"""

import builtins
import io
import json
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType
    from typing import Any

GIVEN = os.path.join(os.path.dirname(__file__), "judge_given.py")


def compiled(path: str) -> "CodeType":
    with open(path, "rb") as source:
        return compile(source.read(), path, "exec", dont_inherit=True)


def load(code: "CodeType") -> "dict[str, Any]":
    """Runs the file as a module, up to where it asks for input or exits."""
    module = sys.modules["solution"] = type(sys)("solution")
    vars(module).update(__file__=code.co_filename)
    if os.path.exists(GIVEN):
        exec(compiled(GIVEN), vars(module))
    try:
        exec(code, vars(module))
    except (EOFError, SystemExit) as error:
        report(error)
    return vars(module)


def no_line(*_: object) -> None:
    """Many write `input = sys.stdin.readline`, which then ends the file as `input` does."""
    raise EOFError("EOF when reading a line")


def answer(code: "CodeType") -> bytes:
    statements = json.loads(sys.stdin.read())
    for stream in sys.stdin, sys.stdin.buffer:
        vars(stream)["readline"] = no_line
    namespace = load(code)
    shown = [run(statement, namespace, keeps_prints) for statement, keeps_prints in statements]
    return ">>>\n".join(shown).encode(errors="backslashreplace")


def run(statement: str, namespace: "dict[str, Any]", keeps_prints: bool) -> str:
    """Returns what Python's own prompt would show for the statement."""
    screen, values, stdout = io.StringIO(), [], sys.stdout

    def display(value: object) -> None:
        if value is not None:
            vars(builtins)["_"] = value
            values.append(in_full(value) + "\n")
            screen.write(values[-1])

    sys.displayhook, sys.stdout = display, screen if keeps_prints else stdout
    try:
        exec(compile(statement + "\n", "<test>", "single", dont_inherit=True), namespace)
    except MemoryError:
        raise
    except (Exception, SystemExit) as error:
        report(error)
        raised = type(error).__name__ + (f": {error}" if str(error) else "")
        return "Traceback (most recent call last):\n" + as_lines(raised)
    finally:
        sys.displayhook, sys.stdout = sys.__displayhook__, stdout
    text = screen.getvalue()
    return as_lines(text or "None") if text == "".join(values) else "# printed\n" + as_lines(text)


def in_full(value: object) -> str:
    """Python's limit on an integer's digits holds for the solution, but not for what we show."""
    limit_digits = getattr(sys, "set_int_max_str_digits", int)
    usual_digits = getattr(sys, "get_int_max_str_digits", int)()
    limit_digits(0)
    try:
        return repr(value)
    finally:
        limit_digits(usual_digits)


def as_lines(text: str) -> str:
    """Writes them as a doctest holds them. No line may pass for the separator."""
    lines = (text[:-1] if text.endswith("\n") else text).split("\n")
    escaped = {"": "<BLANKLINE>", ">>>": " >>>"}
    return "".join([escaped.get(line, line) + "\n" for line in lines])


def report(error: BaseException) -> None:
    """Prints the traceback without our own frames."""
    frames, ours = error.__traceback__, (report.__code__.co_filename, "<test>")
    while frames and frames.tb_frame.f_code.co_filename in ours:
        frames = frames.tb_next
    sys.stdout.flush()
    sys.__excepthook__(type(error), error.with_traceback(frames), frames)


def reopen_stdout(source: bytes) -> None:
    """The old stream believes that it can seek, so to wrap or reconfigure it would now fail."""
    if b"stdout" in source:  # a new one makes a warm interpreter end slowly
        stream = open(1, "w", 1, sys.stdout.encoding, sys.stdout.errors, closefd=False)  # noqa: SIM115
        vars(sys).update(stdout=stream, __stdout__=stream)


def main(path: str, _: object) -> None:
    output = os.dup(1)
    os.dup2(2, 1)  # what the file prints by itself is no part of its answer
    try:
        with open(path, "rb") as source:
            reopen_stdout(source.read())
        text = answer(compiled(path))
    except Exception as error:
        report(error)
        sys.exit(1)
    with open(output, "wb") as file:
        file.write(text)
    sys.modules.pop("solution", None)  # or a warm interpreter ends slowly
