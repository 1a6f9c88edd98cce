"""The causes that the counts of one run show: a costly built-in, or a recursion with no memo."""

import ast
from collections import Counter

from judge.analysis.batch.python.calls import first_line
from judge.analysis.counts.profile import hot_lines, profile_of
from judge.analysis.counts.work import Meter, Work
from judge.features.why.causes.cause import Cause
from judge.judging.programs import BuiltSolution
from judge.judging.python_source import python_nodes
from judge.model.problem import Case
from judge.model.rules import CodeRules
from judge.model.wording import joined, message

_MOST = 0.5  # of the time
_MANY_CALLS, _MANY_ITEMS = 10, 50  # items a call
_CALLS_S = 0.1

# By the names that the meters give to built-ins, with a comma between them.
_REMEDIES = {
    "list.pop,list.insert": message(
        "It moves every item behind the index. At the front of a list, use `collections.deque`."
    ),
    "list in,tuple in,deque in,list.index,list.count,list.remove,deque.remove": message(
        "It searches item by item. A set, a dict or a Counter finds an item at once."
    ),
    "str +=,str +": message(
        "It copies the whole string each time. Collect the parts in a list, and join them once."
    ),
    "list +": message("It copies the whole list each time. Use `append` or `extend`."),
    "list slice,str slice": message("Each slice is a copy. Keep indexes instead."),
    "sum,accumulate": message("It adds up the items anew each time. Keep a running or prefix sum."),
    "sorted,list.sort,sort,min,max": message(
        "It goes through all the items each time. Do it once, or keep the result up to date, as "
        "a heap does."
    ),
    "vector::erase,vector::insert,shift,unshift": message(
        "It moves every item behind the index. At the front, use a deque or keep an index."
    ),
    "strlen": message("It reads the whole string each time. Keep the length in a variable."),
}
# What a remedy suggests, by the first of its names. A problem's rules may forbid that.
_SUGGESTED = {
    "list.pop": ("collections.deque",),
    "list in": ("set", "dict", "collections.Counter"),
    "str +=": ("str.join",),
    "list +": ("list.append", "list.extend"),
    "sorted": ("heapq", "std.priority_queue"),
    "vector::erase": ("std.deque",),
}


def costly_built_in(work: Work, rules: CodeRules) -> Cause | None:
    """Finds one that takes most of the time, in many calls that each handle many items."""
    seconds: dict[str, float] = {}
    for place, place_s in work.seconds.items():
        if place.built_in and not place.is_io:
            seconds[place.built_in] = seconds.get(place.built_in, 0) + place_s
    name = next((name for name in seconds if seconds[name] > _MOST * work.cost_s), "")
    steps: Counter[int] = Counter()
    for place in (one for one in work.steps if name and one.built_in == name and one.line):
        steps[place.line] += work.steps[place]
    if not steps:
        return None
    [(line, items)] = steps.most_common(1)
    calls = next(one.runs for one in hot_lines(work) if one.line == line)
    if calls < _MANY_CALLS or items < _MANY_ITEMS * calls:
        return None
    fact = message("Most of the time goes to `{name}` on line {line}.", name=name, line=line)
    remedies = (
        remedy
        for names, remedy in _REMEDIES.items()
        if name in names.split(",") and not rules.forbids(*_SUGGESTED.get(names.split(",")[0], ()))
    )
    return Cause.at(line, joined(" ", [fact, *remedies]))


def missing_memo(built: BuiltSolution, meter: Meter, case: Case) -> Cause | None:
    functions = [one for one in python_nodes(built.source) if isinstance(one, ast.FunctionDef)]
    profile = profile_of(built, meter, [case], _CALLS_S) if functions else None
    if not (profile and (wasteful := profile.memoize)):
        return None
    function = next(one for one in functions if first_line(one) == wasteful.line)
    body = range(function.lineno, (function.end_lineno or 0) + 1)
    if sum(one.share for one in profile.hot if one.line in body) < _MOST:
        return None
    sentence = message(
        "`{name}` computes the same results again and again: {calls:,} calls had only "
        "{distinct:,} different arguments. Give it a memo, such as `{memo}`.",
        name=wasteful.name,
        calls=wasteful.calls,
        distinct=wasteful.distinct_arguments or 0,
        memo="seen = {}"
        if built.problem.rules.forbids("functools.cache", "functools.lru_cache")
        else "functools.cache",
    )
    return Cause.at(function.lineno, sentence)
