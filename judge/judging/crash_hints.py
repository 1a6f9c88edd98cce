"""Names the mistake behind a crash, a failed build or a passed limit."""

import re
import signal

from judge.model.limits import Limits, format_bytes, format_seconds
from judge.model.run import Run
from judge.model.source import Source
from judge.model.verdict import Verdict
from judge.runner.meter import MAX_PROCESSES, MAX_THREADS

# Each pattern is matched against the line that names the error.
_CRASHES = {
    r"^RecursionError": (
        "The recursion went too deep. Check its base case; if the depth is needed, raise "
        "sys.setrecursionlimit or use a loop."
    ),
    r"StackOverflowError|Maximum call stack size|overflowed its stack": (
        "The recursion went too deep. Check its base case, or use a loop."
    ),
    r"^EOFError(?:: EOF when reading|$)": (
        "input() was called after the input had ended: the program reads more lines than there are."
    ),
    r"^ValueError: .* int\(\) with base 10: b?'\s*(-?\d+(?:(?: |\\t)+-?\d+)+)[\s\\nr-]*'?$": (
        "int() was given a line with several numbers ({0:.30}). "
        "Split it first: map(int, input().split())."
    ),
    r"^FileNotFoundError: .*?: '(.+)'$|ENOENT: .*open '(.+)'|NotFoundException: (.+) \(No such": (
        "The program needs the file '{0}', which is not here. A solution reads standard input "
        "and writes standard output."
    ),
    r"^NameError: name '(raw_input|xrange)'": (
        "{0} belongs to Python 2, and this is Python 3. Use input and range."
    ),
    r"^ModuleNotFoundError: No module named '([\w.]+)'|^Error: Cannot find module '(.+)'": (
        "The module '{0}' is not installed for this interpreter. A solution is one file, and "
        "cannot import those beside it."
    ),
}
_DENIED = r"(?i)Permission denied|Operation not permitted|\b(EACCES|EPERM)\b[: ]|AccessDenied"
_ERROR_LINE = (
    r"(?m)^(?:Exception in thread \S+ )?"
    r"([\w.$]*(?:Error|Exception|Interrupt|Iteration)\b.*"
    r"|thread .* (?:overflowed.*|panicked at .*\n.*))$"
)
_PASTED = {
    "\u00a0": "no-break spaces (U+00A0)",
    "\u200b": "zero-width spaces (U+200B)",
    "\u3000": "full-width spaces (U+3000)",
    "\u201c": "curly quotes (U+201C)",
    "\u201d": "curly quotes (U+201D)",
    "\u2018": "curly quotes (U+2018)",
    "\u2019": "curly quotes (U+2019)",
}
_SIGNALS = {
    "SIGSEGV": "an access outside its memory, or a stack overflow",
    "SIGFPE": "an integer division by zero",
    "SIGABRT": "a failed assertion or an uncaught exception",
}


def describe_failure(run: Run, limits: Limits) -> tuple[Verdict, str]:
    """For a run that did not succeed."""
    match run.exceeded:
        case "cpu":
            return Verdict.TLE, f"used more than {format_seconds(limits.cpu_s)} of CPU time"
        case "wall":
            return Verdict.TLE, f"had not ended after {format_seconds(limits.wall_s)}"
        case "memory":
            return Verdict.MLE, f"needed more than {format_bytes(limits.memory_bytes)} of memory"
        case "output":
            return Verdict.OLE, f"printed more than {format_bytes(limits.output_bytes)}"
        case "processes":
            most = f"{MAX_PROCESSES} processes or {MAX_THREADS} threads"
            return Verdict.RE, f"started more than {most}"
        case "scratch":
            return Verdict.RE, "wrote more files than its scratch folder holds"
    if run.status >= 0:
        return Verdict.RE, error_line(run.stderr) or f"exited with status {run.status}"
    name = next(
        (known.name for known in signal.Signals if known == -run.status), f"signal {-run.status}"
    )
    return Verdict.RE, f"killed by {name}" + (f": {_SIGNALS[name]}" if name in _SIGNALS else "")


def error_line(stderr: str) -> str:
    return "".join(re.findall(_ERROR_LINE, stderr)[-1:]).replace("\n", " ").strip()[:300]


def crash_hint(run: Run) -> str | None:
    if run.exceeded == "wall":
        return (
            f"It was idle, waiting and not computing ({format_seconds(run.cpu_s)} of CPU time). "
            "Look for a sleep, a lock or a queue that nothing fills."
        )
    if run.exceeded:
        return None
    error = error_line(run.stderr)
    if run.confined and re.search(_DENIED, error or run.stderr):
        return (
            "The sandbox denied this: a solution may only use its standard streams, and read and "
            "write in its working folder. --no-sandbox lifts it."
        )
    for pattern, hint in _CRASHES.items():
        if match := re.search(pattern, error):
            return hint.format(*filter(None, match.groups()))
    return None


def thread_hint(run: Run) -> str | None:
    """A crash in a thread leaves the exit status at 0, so it shows only as a wrong output."""
    if not re.search(r"(?m)^Exception in thread ", run.stderr):
        return None
    return f"A thread crashed: {error_line(run.stderr)}. {crash_hint(run) or ''}".strip()


def compile_hint(source: Source, message: str) -> str | None:
    try:
        lines = source.files[source.entry].decode().split("\n")
    except UnicodeDecodeError:
        blamed = re.search(r"(?i)utf-?8|encoding|codec", message)
        return (
            "The file is not UTF-8 (Korean Windows saves as CP949). Save it as UTF-8."
            if blamed
            else None
        )
    for character, name in _PASTED.items():
        code = f"{ord(character):04x}"
        # The compiler must name it: in a string or a comment it is harmless.
        named = re.search(rf"(?i)U\+{code}|\\u\{{?0*{code.lstrip('0')}\b", message)
        pointed_at = any(character in line and line.strip() in message for line in lines)
        if named or (
            pointed_at
            and re.search(r"stray .\\\d|extended character|invalid character in", message)
        ):
            numbers = [str(number) for number, line in enumerate(lines, 1) if character in line]
            where = f"line {', '.join(numbers[:5])}{', ...' if numbers[5:] else ''}"
            return f"The file has {name}, as pasted from a web page, on {where}. Retype them."
    return None
