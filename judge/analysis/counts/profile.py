"""Says which lines take the time of a whole run. No figure depends on the machine."""

import ast
from collections import Counter, defaultdict
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from judge.analysis.batch.python import counting as python
from judge.analysis.batch.python.calls import first_line
from judge.analysis.batch.run import folder_of
from judge.analysis.counts.counted import CountingMeter
from judge.analysis.counts.work import FunctionCounts, Meter, Work
from judge.judging.programs import BuiltSolution
from judge.judging.python_source import python_nodes
from judge.model.problem import Case
from judge.model.source import Source

_MANY_CALLS = 1000
_MANY_REPEATS = 4


class HotLine(Struct, frozen=True):
    line: int
    share: float  # of the run's time, from 0 to 1
    runs: int
    built_in: str = ""  # such as `list.pop`, if that takes most of the line's time


class Profile(Struct, frozen=True):
    case: Case
    complete: bool  # or else the run was stopped, and every count is a lower bound
    hot: tuple[HotLine, ...]  # every line of the first file that ran, the hottest first
    # Only for Python:
    deepest: int = 0
    functions: tuple[FunctionCounts, ...] = ()
    memoize: FunctionCounts | None = None
    elsewhere: tuple[HotLine, ...] = ()  # the lines of its other files

    @property
    def lines(self) -> int:
        return sum(one.runs for one in (*self.hot, *self.elsewhere))


def profile_of(
    built: BuiltSolution, meter: Meter, cases: Sequence[Case], most_s: float
) -> Profile | None:
    """Takes the first of the cases whose run ends within `most_s`, or else the first, cut short.

    Returns None if its steps cannot be counted.
    """
    if folder_of(built) and (counting := python.build(built, watches_calls=True)):
        meter = CountingMeter(built, counting)
    if not meter.is_exact:
        return None
    stopped: tuple[Case, Work] | None = None
    for case in cases:
        [work] = meter.measure([case], most_s)
        if work.steps and work.ending != "stopped":
            return _profile(built, case, work)
        if work.steps and not stopped:
            stopped = case, work
    return _profile(built, *stopped) if stopped else None


def _profile(built: BuiltSolution, case: Case, work: Work) -> Profile:
    lines = hot_lines(work)
    functions = tuple(
        one if _is_in_first_file(one.line) else replace(one, line=None) for one in work.functions
    )
    return Profile(
        case,
        complete=work.ending != "stopped",
        hot=tuple(one for one in lines if _is_in_first_file(one.line)),
        deepest=work.deepest,
        functions=functions,
        memoize=_worth_memoizing(built.source, functions),
        elsewhere=tuple(one for one in lines if not _is_in_first_file(one.line)),
    )


def _is_in_first_file(line: int | None) -> bool:
    return line is not None and line < python.FILE_LINES


def hot_lines(work: Work) -> tuple[HotLine, ...]:
    # For each line, the seconds of each built-in. Those of its own code are under "".
    parts: defaultdict[int, defaultdict[str, float]] = defaultdict(lambda: defaultdict(float))
    runs: Counter[int] = Counter()
    for place, steps in work.steps.items():
        lines = place.lines or (place.line,)
        weights = place.weights or [1] * len(lines)
        for line, weight in zip(lines, weights, strict=True):
            parts[line][place.built_in] += work.seconds.get(place, 0) * weight / sum(weights)
            if not place.built_in:
                runs[line] = max(runs[line], steps)
    hot = []
    for line, seconds in parts.items():
        line_s = sum(seconds.values())
        built_in = next((name for name in seconds if seconds[name] > line_s / 2), "")
        hot.append(HotLine(line, line_s / (work.cost_s or 1), runs[line], built_in))
    return tuple(sorted((one for one in hot if one.line), key=lambda one: (-one.share, one.line)))


def _worth_memoizing(source: Source, functions: Sequence[FunctionCounts]) -> FunctionCounts | None:
    """Finds a recursive function that computes the same results again, and has no side effect."""
    pure_lines = {
        first_line(node)
        for node in python_nodes(source)
        if isinstance(node, ast.FunctionDef) and not any(map(_has_effect, ast.walk(node)))
    }
    wasteful = (
        function
        for function in functions
        if function.repeatable
        and function.deepest > 1
        and function.line in pure_lines
        and function.calls >= max(_MANY_CALLS, _MANY_REPEATS * (function.distinct_arguments or 0))
    )
    return max(wasteful, key=lambda function: function.calls, default=None)


def _has_effect(node: ast.AST) -> bool:
    """Detects side effects, such as backtracking, printing, or keeping a memo."""
    match node:
        case ast.Global() | ast.Nonlocal() | ast.Expr(value=ast.Call()):
            return True
        case ast.Subscript(ctx=context) | ast.Attribute(ctx=context):
            return not isinstance(context, ast.Load)
    return False
