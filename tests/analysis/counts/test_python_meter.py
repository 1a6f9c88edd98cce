from math import log2
from textwrap import dedent, indent

import pytest
from fixtures.batched import built_for

from judge.analysis.counts.meters import meter_of
from judge.analysis.counts.profile import profile_of
from judge.model.function import Signature
from judge.model.problem import Case

N = 1000
LOG = log2(N)
# What a statement costs, where `a` is a list of N numbers and `s` a text of N letters.
COSTS = {
    "sorted(a)": {"sorted": N * LOG},
    "sorted(x for x in a)": {"sorted": N * LOG},
    "order = a.sort; order(key=abs)": {"list.sort": N * LOG},
    "heapq.heappush(a, 0)": {"heappush": LOG},
    "heapq.nlargest(7, a)": {"nlargest": N * 3},
    "bisect.bisect_left(a, 5)": {"bisect_left": LOG},
    "a.pop(0)": {"list.pop": N},
    "a.pop(); a.append(s); {1: s}.get(1); len(a); max(1, 2); isinstance(a, list)": {},
    "a.insert(n // 2, 0)": {"list.insert": N / 2},
    "del a[0]": {"list del": N},
    "a[:0] = [1]": {"list slice": N},
    "a.index(99)": {"list.index": 100},
    "99 in a": {"list in": 100},
    "-1 not in a": {"list in": N},
    "-1 in iter(a)": {"list_iterator in": N},
    "n in range(n); n in {1: 2}": {},
    "'b' in s": {"str in": N},
    "s.startswith('aaa', 5)": {"str.startswith": 3},
    "s[1:]": {"str slice": N},
    "a == a": {"list ==": N},
    "[0] * n + a": {"list *": N, "list +": 2 * N},
    "a += [1]": {"list +=": 1},
    "any(a)": {"any": 2},
    "list(itertools.accumulate(a))": {"list": N},
    "max(map(sum, [a, a]))": {"sum": 2 * N, "max": 2},
    "[*itertools.combinations(a[:50], 2)]": {"list slice": 50, "list": 50 * 49 / 2},
    "collections.Counter(s)": {"Counter": N},
    "set(a) & {1, 2}": {"set": N, "set &": 2},
    "'-'.join(s)": {"str.join": 2 * N},
    "pow(3, 2**100, 7)": {"pow": 100},
    "(1 << 30 * n) % 7": {"int <<": N, "int %": 4 * N},
    "t = ''\nfor c in s: t += c": {"str +=": N},
    "t = ''\nfor c in s: kept = t; t = t + c": {"str +": N * N / 2},
    "t = ['']\nfor c in s: t[0] += c": {"str +=": N * N / 2},
}


def cases(*inputs):
    return [Case(str(one), f"{one}\n".encode(), b"0\n") for one in inputs]


def measure(code, *inputs, most_s=1, function=None, memory=False):
    with built_for("a.py", dedent(code), function) as built:
        return meter_of(built).measure(cases(*inputs), most_s, memory=memory)


def profile(code, *inputs, most_s=1):
    with built_for("a.py", dedent(code)) as built:
        return profile_of(built, meter_of(built), cases(*inputs), most_s)


def branches(bodies, opening):
    """Returns a script that runs the body whose number it reads, inside a function."""
    arms = (f"if way == {at}:\n{indent(body, ' ')}" for at, body in enumerate(bodies))
    return f"{opening}\ndef main(way, n, a, s):\n{indent(chr(10).join(arms), ' ')}\n"


def test_work_inside_a_built_in_is_counted_from_its_arguments():
    code = branches(COSTS, "import bisect, collections, heapq, itertools")
    last_line = code.count("\n")
    code += f"main(int(input()), {N}, list(range({N})), 'a' * {N})"
    for (statement, costs), work in zip(
        COSTS.items(), measure(code, *range(len(COSTS))), strict=True
    ):
        own = (place for place in work.steps if place.built_in and place.line <= last_line)
        counted = {place.built_in: work.steps[place] for place in own}
        assert (work.ending, counted) == ("returned", pytest.approx(costs, rel=0.02)), statement


def test_a_number_that_grows_big_is_noticed():
    [work] = measure("x = 1\nfor _ in range(10_000): x *= 2", 0)
    [steps] = [steps for place, steps in work.steps.items() if place.built_in == "int *="]
    assert steps == pytest.approx(10_000**2 / 2 / 30, rel=0.02)


def test_reading_and_printing_are_marked():
    [work] = measure("a = sorted(map(int, input().split()))\nprint(sum(a))", "3 1 2")
    marks = {place.built_in: place.is_io for place in work.steps if place.built_in}
    assert marks == {"input": True, "str.split": True, "print": True, "sorted": False, "sum": False}


def test_the_lines_that_a_run_reached_are_known():
    code = """\
        def sign(n):
            if n < 0:
                return -1
            elif n == 0:
                exit()
                print("never")
            return (1 if n < 9 else
                    2)
        sign(int(input()))
        print()
    """
    reached = [work.lines - {1, 2, 9} for work in measure(code, -1, 0, 1, 9)]
    assert reached == [{3, 10}, {4, 5}, {4, 7, 10}, {4, 7, 8, 10}]


def test_a_run_is_stopped_by_its_counts_wherever_the_work_is():
    hangs = [
        "while True: pass",
        "while True:\n try:\n  while True: pass\n except: pass",
        "sum(range(10**18))",
        "list(itertools.permutations(range(20)))",
        "0 in itertools.count(1)",
        "a = [0] * 10**12",
        "7 ** 10**12",
    ]
    code = branches(hangs, "import itertools") + "main(int(input()), 0, 0, 0)"
    ways = range(len(hangs))
    *stopped, last = measure(code, *ways, *ways, -1, most_s=0.002)
    assert all(work.ending == "stopped" and work.spent_s > 0.002 for work in stopped)
    assert stopped[: len(hangs)] == stopped[len(hangs) :]
    assert last.ending == "returned"


def test_a_large_input_and_output_are_counted_whole():
    [work] = measure("print(input())", "a" * 3_000_000)
    assert (work.ending, max(work.steps.values())) == ("returned", 3_000_000)


def test_memory_has_heap_and_stack_but_no_buffers():
    bodies = [
        "for _ in range(n): print(input())",
        "a = [0] * n",
        "def down(k): return k and down(k - 1)\ndown(n)",
    ]
    code = branches(bodies, "import sys; sys.setrecursionlimit(9999)")
    code += "main(*map(int, input().split()), 0, 0)"
    inputs = (f"{way} {n}" + "\nword" * n for way in range(3) for n in (400, 800))
    peaks = [work.memory_bytes for work in measure(code, *inputs, memory=True)]
    printing, listing, recursing = (peaks[at + 1] - peaks[at] for at in (0, 2, 4))
    assert abs(printing) < 500
    assert listing == pytest.approx(3200, abs=500)
    assert recursing > 50 * 400


def test_a_functions_memory_leaves_out_its_arguments_and_tells_its_answer_apart():
    code = """
        class Solution:
            def f(self, a, way):
                if way == 0:
                    for i in range(len(a)): a[i] += 1000
                self.kept = a[:] if way else []
                return self.kept if way == 2 else 0
    """
    inputs = (f"{[0] * 10_000}\n{way}" for way in range(3))
    works = measure(code, *inputs, function=Signature("f", ("a", "way")), memory=True)
    sizes = [size for work in works for size in (work.memory_bytes, work.answer_bytes)]
    assert sizes == pytest.approx([0, 0, 80_000, 0, 80_000, 80_000], abs=10_000)


def test_the_hot_line_comes_from_the_whole_run():
    code = "def main(n):\n for _ in range(n): pass\n for _ in range(9 * n): pass\nmain(120_000)"
    found = profile(code, 0)
    assert found.complete
    shares = [(one.line, one.runs, round(one.share, 1)) for one in found.hot[:2]]
    assert shares == [(3, 1_080_000, 0.9), (2, 120_000, 0.1)]


def test_a_profile_takes_the_first_case_that_ends():
    code = "for _ in range(int(input())): pass"
    found = [profile(code, 10**9, other, most_s=0.002) for other in (100, 10**8)]
    assert [(one.case.name, one.complete) for one in found] == [("100", True), (str(10**9), False)]


def test_the_hot_line_may_be_one_that_runs_least_often():
    code = "a = [0] * 30_000\nfor _ in range(3000):\n a.pop(0)\n for _ in range(5): pass"
    hottest = profile(code, 0).hot[0]
    assert (hottest.line, hottest.runs, hottest.built_in) == (3, 3000, "list.pop")


def test_a_profile_counts_calls_and_says_what_to_memoize():
    code = """\
        def fib(n):
            return n if n < 2 else fib(n - 1) + fib(n - 2)
        def show(n):
            if n > 1: show(n - 1), show(n - 2)
        def each(n):
            yield from range(n)
        print(fib(15), show(16), *each(2))
    """
    found = profile(code, 0)
    counts = [(one.name, one.calls, one.distinct_arguments, one.deepest) for one in found.functions]
    assert counts == [("fib", 1973, 16, 15), ("show", 3193, 17, 16), ("each", 1, 1, 1)]
    assert (found.memoize.name, found.deepest) == ("fib", 16)
