"""Calls a function-style Python file. Runs in the user's interpreter, in place of a script.

It runs anew for each case, so it stays short and imports little. The driver in
analysis/batch/ uses its parts too.
"""

import json
import os
import sys
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType
    from typing import Any

LEETCODE_RECURSION_LIMIT = 550_000
FUTURE_FLAGS = ~0xFFFF
GIVEN = os.path.join(os.path.dirname(__file__), "judge_given.py")

# Python's limit on an integer's digits holds for the solution, but not for what we pass.
limit_digits = getattr(sys, "set_int_max_str_digits", int)


def plain(value: "Any") -> object:
    """For results that are not quite JSON: numpy's arrays and numbers, deques and nodes."""
    if hasattr(value, "tolist"):
        return value.tolist()
    if type(value).__name__ in ("deque", "SortedList"):
        return list(value)
    if hasattr(value, "val") and "judge_nodes" in sys.modules:
        return sys.modules["judge_nodes"].values_of(value)
    raise TypeError(f"the function returned a {type(value).__name__}, not a number, string or list")


def dumps(value: object) -> str:
    return json.dumps(value, default=plain, ensure_ascii=False)


def prepare(preloaded: "Any") -> "tuple[dict[str, Any], int]":
    """Returns the names that the file starts with, and the flags to compile it with.

    `preloaded` is from preloaded.py, or None for a file that is not LeetCode's.
    """
    sys.path.append(os.path.join(os.path.dirname(__file__), "judge_libraries"))
    if preloaded is None:
        return {}, 0
    given = {}
    for library_name, names in preloaded:
        library = __import__(library_name)
        known = {**vars(library), library_name: library}
        given.update({name: known[name] for name in names if name in known})
    sys.setrecursionlimit(LEETCODE_RECURSION_LIMIT)
    # Annotations are not evaluated, so `List[int]` needs no import of typing.
    future = compile("from __future__ import annotations", "", "exec")
    return given, future.co_flags & FUTURE_FLAGS


def load(code: "CodeType", names: "dict[str, Any]") -> "dict[str, Any]":
    module = sys.modules["solution"] = type(sys)("solution")
    vars(module).update(names, __file__=code.co_filename)
    if os.path.exists(GIVEN):
        with open(GIVEN, "rb") as given:
            exec(compile(given.read(), GIVEN, "exec"), vars(module))
    exec(code, vars(module))
    return vars(module)


def read_request() -> "list[Any]":
    """Returns its first line, and then the arguments."""
    usual_digits = getattr(sys, "get_int_max_str_digits", int)()
    limit_digits(0)
    values = list(map(json.loads, sys.stdin))
    limit_digits(usual_digits)
    return values


def timed(function: "Any", arguments: "list[Any]") -> "tuple[object, float]":
    began_s = clock_s()
    result = function(*arguments)
    return result, clock_s() - began_s


def answer(
    namespace: "dict[str, Any]", request: "list[Any]", arguments: "list[Any]", call: "Any" = timed
) -> "tuple[object, float]":
    """With the time that the call took."""
    _, owner, name, in_place, _, _, declared = request
    finish = None
    if not name:
        function = __import__("judge_calls").run_operations
        arguments = [namespace, request, *arguments]
    else:
        function = getattr(namespace[owner](), name) if owner else namespace[name]
        is_truth = "bool" in declared.get(name, [""])[0]
        if in_place >= 0 or is_truth or "judge_nodes" in sys.modules:
            prepared = __import__("judge_calls").prepared
            arguments, finish = prepared(namespace, request, name, arguments)
    result, call_s = call(function, arguments)
    return finish(result) if finish else result, call_s


def as_text(value: object, between: str) -> str:
    """As a script would have printed it."""
    if not isinstance(value, list):
        return value if isinstance(value, str) else dumps(value)
    if any(isinstance(item, list) for item in value):
        between = "\n"
    return between.join([as_text(item, " ") for item in value])


def written(result: object, request: "list[Any]") -> bytes:
    limit_digits(0)
    text = dumps(result)
    if request[0] != "json":
        text = as_text(json.loads(text), "\n" if request[0] == "lines" else " ")
    return text.encode(errors="backslashreplace") + b"\n"


def clock_s() -> float:
    """CPU time, fine enough for a short call, so that waiting for a core is not taken for work."""
    if sys.platform == "win32":  # where CPU time moves only in steps of 16 ms
        return time.perf_counter()
    if sys.platform == "linux":
        # Under a CPU limit the process's clock lags by up to a tick, until its thread's is read.
        time.clock_gettime(time.CLOCK_THREAD_CPUTIME_ID)
    return time.process_time()


def reopen_stdout(source: bytes) -> None:
    """The old stream believes that it can seek, so to wrap or reconfigure it would now fail."""
    if b"stdout" in source:  # a new one makes a warm interpreter end slowly
        stream = open(1, "w", 1, sys.stdout.encoding, sys.stdout.errors, closefd=False)  # noqa: SIM115
        vars(sys).update(stdout=stream, __stdout__=stream)


def main(path: str, preloaded: "Any") -> None:
    report_to, sys.argv[1:] = list(map(os.path.abspath, sys.argv[1:])), []
    request, *arguments = read_request()
    output = os.dup(1)
    os.dup2(2, 1)  # what the file prints is no part of its answer
    try:
        names, flags = prepare(preloaded)
        with open(path, "rb") as source:
            content = source.read()
        reopen_stdout(content)
        code = compile(content, path, "exec", flags)
        result, call_s = answer(load(code, names), request, arguments)
        text = written(result, request)
    except Exception as error:
        frames = error.__traceback__
        while frames and frames.tb_frame.f_code.co_filename != path:
            frames = frames.tb_next
        sys.stdout.flush()
        sys.__excepthook__(type(error), error.with_traceback(frames), frames)
        sys.exit(1)
    with open(output, "wb") as file:
        file.write(text)
    for place in report_to:  # where `scale` wants the time of the call alone
        with open(place, "w") as report:
            report.write(str(call_s))
    for name in "solution", "judge_calls", "judge_nodes":  # or a warm interpreter ends slowly
        sys.modules.pop(name, None)
