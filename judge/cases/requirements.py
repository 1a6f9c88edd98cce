"""Checks inputs against `require:`. It is a stranger's code, so it runs only in the sandbox."""

import json
import sys
from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path

import msgspec
from msgspec.structs import replace

from judge.inputs.parse.arguments import as_argument
from judge.inputs.parse.parser import InvalidInput, parse
from judge.inputs.spec.requirements import MODULES
from judge.judging.execute import tool_failure
from judge.judging.programs import Judge
from judge.model.doctests import Calls, Function
from judge.model.errors import ToolFailure
from judge.model.limits import TOOL_LIMITS
from judge.model.source import Source
from judge.model.spec.input_format import InputFormat
from judge.model.wording import message
from judge.runner.program import Job

TOO_SLOW = ""  # in place of an expression
_NAME = "require"
_SHOWN_BYTES = 200

_CPU_S, _BYTES_A_SECOND = 2, 1_000_000

_Reply = tuple[int, str] | None
# By the expressions, once they have run out of time. Each longer input would do so again.
_longest_checked: dict[tuple[str, ...], int] = {}


def false_expressions(judge: Judge, inputs: Sequence[bytes]) -> list[str | None]:
    """Returns, for each input, the first expression that is false on it. It takes one run.

    An input gets `TOO_SLOW` if there was no time to check it. One that does not fit the format has
    no fields to ask about, and gets None.
    """
    found: dict[bytes, str] = {}
    if format := judge.problem.input_format:
        found |= _false(judge, format.require, inputs, partial(_fields_of, format))
    if calls := judge.problem.calls:
        for one in filter(lambda function: function.require, calls.functions):
            found |= _false(judge, one.require, inputs, partial(_arguments_of, calls, one))
    return [found.get(input) for input in inputs]


def _false(
    judge: Judge,
    require: tuple[str, ...],
    inputs: Sequence[bytes],
    fields_of: Callable[[bytes], str | None],
) -> dict[bytes, str]:
    longest = _longest_checked.get(require, sys.maxsize)
    found = {input: TOO_SLOW for input in inputs if len(input) > longest}
    wanted = sorted((input for input in inputs if input not in found), key=len)
    lines = {input: line for input in wanted if (line := fields_of(input))}
    replies = _replies(judge, require, list(lines.values())) if lines else []
    found |= dict.fromkeys(list(lines)[len(replies) :], TOO_SLOW)
    if lines and not replies:
        _longest_checked[require] = min(map(len, lines)) // 2
    for input, reply in zip(lines, replies, strict=False):
        if reply:
            found[input], error = require[reply[0]], reply[1]
            if error:
                raise ToolFailure(
                    message(
                        "the requirement `{expression}` raised {error}. The input begins:\n{input}",
                        expression=found[input],
                        error=error,
                        input=input[:_SHOWN_BYTES].decode(errors="replace").rstrip(),
                    )
                )
    return found


def _arguments_of(calls: Calls, function: Function, input: bytes) -> str | None:
    """JSON has no tuples or sets, so it holds them as Python's text."""
    from judge.inputs.calls.known import only_call

    call = only_call(calls, input)
    if not call or call.function is not function:
        return None
    return json.dumps(repr(dict(zip(function.parameters, call.arguments, strict=False))))


def _fields_of(format: InputFormat, input: bytes) -> str | None:
    try:
        values = parse(format, input)
    except InvalidInput:
        return None
    return json.dumps({name: as_argument(one, values[name]) for name, one in format.fields.items()})


def _replies(judge: Judge, require: tuple[str, ...], lines: list[str]) -> list[_Reply]:
    request = "\n".join([json.dumps([MODULES, require]), *lines, ""])
    limits = replace(TOOL_LIMITS, cpu_s=_CPU_S + len(request) // _BYTES_A_SECOND)
    job = Job(judge.tool(_script()), limits, request.encode())
    # Not `execute`, which drops the replies that came before a limit was passed.
    with judge.runner.run(job) as finished:
        run, output = finished.run, finished.stdout.read()
    is_late = run.exceeded == "cpu"
    if not (run.succeeded or is_late):
        raise tool_failure(_NAME, job, run)
    try:
        replies: list[_Reply] = msgspec.json.Decoder(_Reply).decode_lines(output)
    except msgspec.DecodeError:
        replies = []
    indices = {reply[0] for reply in replies if reply}
    has_all = len(replies) == len(lines) or (is_late and len(replies) < len(lines))
    if not has_all or not indices.issubset(range(len(require))):
        raise ToolFailure(message("an expression under `require:` disturbed the check of inputs"))
    return replies


@cache
def _script() -> Source:
    code = Path(__file__).with_name("check_requirements.py").read_bytes()
    return Source(_NAME, {"require.py": code}, "require.py")
