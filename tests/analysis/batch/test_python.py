import shutil
from textwrap import dedent

import pytest

from judge.analysis.batch.observation import COUNT_CLASSES
from judge.analysis.batch.run import driver_of
from judge.analysis.counts.meters import meter_of
from judge.features.session import open_runner
from judge.features.settings import Settings
from judge.judging.execute import execute
from judge.judging.programs import Judge
from judge.model.function import Signature
from judge.model.problem import Case, Problem
from judge.model.source import Solution

PYTHONS = [
    "python",
    pytest.param("pypy", marks=pytest.mark.skipif(not shutil.which("pypy3"), reason="no PyPy")),
]
# Each is a way for a script to go on after it has read its first line.
WAYS = [
    "print(input())",
    "sys.stdout.write(sys.stdin.readline())",
    "sys.stdout.buffer.write(sys.stdin.buffer.read())",
    "print(open(0).read())",
    "source = open(0)\ndef first(): return source.readline()\nprint(first())",
    "os.write(1, os.read(0, os.fstat(0).st_size))",
    "print(io.BytesIO(os.read(0, os.fstat(0).st_size)).readline().decode())",
    "with open(1, 'w') as out: out.write(input())",
    "sys.stdout = io.TextIOWrapper(sys.stdout.detach(), 'utf-8'); print(input())",
    "sys.stdin = io.StringIO('other'); print(input()); sys.stdout.close()",
    "print(1, flush=True); os.close(0); os.close(1)",
    "sys.stdout = kept = io.StringIO(); print(input())\n"
    "atexit.register(lambda: sys.__stdout__.write(kept.getvalue()))",
    "atexit.register(print, 1); atexit.register(print, 2); print(3); exit()",
    "print(1); sys.exit(3)",
    "print(1); sys.exit('no')",
    "print(1); print(1 // 0)",
    "print(1, flush=True); print(2); os._exit(0)",
    'print(\'{"ending": "returned"}\'); print("noise", file=sys.stderr)',
    "def deep(n): return n and deep(n - 1) + 1\n"
    "sys.setrecursionlimit(10**5); threading.stack_size(1 << 26)\n"
    "threading.Thread(target=lambda: print(deep(3000), input())).start()",
    "def deep(n): return n and deep(n - 1) + 1\nprint(deep(30_000))",
    "threading.Thread(target=lambda: 1 // 0).start(); print(1)",
    "if __name__ == '__main__': print(sys.modules['__main__'].way, __doc__)",
    "print(globals().get('left'), hasattr(builtins, 'left')); left = builtins.left = 1",
    "print(input()); builtins.input = lambda: 'changed'",
    "print(decimal.Decimal(1) / 3); decimal.getcontext().prec = 3",
    "def f(x): print(x); return x\nprint(f(1) < f(2) < f(0) < f(3), f(0) or f([]) and f(4))",
    "def f():\n 'Text.'\n yield (yield 1) == 2\nprint(f.__doc__, list(f()))",
    "print([y for x in range(5) if (y := x * x) > 3 if y not in {9}], f'{1 if way > 0 else 2}')",
    "class A:\n def __lt__(self, other): return 'less'\n b = [x < 1 for x in (0, 1)]\n"
    "print(A() < 1, A.b)",
    "for x in 1, 2:\n if x == 2: break\nelse: print('all')\nwhile x < 4: x += 1\nelse: print(x)",
    "print('\\ud800' == 'a', 10**5000 > 1, float('inf') > 1.0, float('nan') == 1)",
    "class A(list):\n def pop(self):\n"
    "  self.__n = 1; self.__n *= 2; return super().pop(0), vars(self)\n"
    "def f(x): return eval('x'), sorted(locals()), dict(key=len)\nprint(A([1]).pop(), f(2))",
    "def f(x): print(x); return x\na = [[1], 2]; f(a)[f(0)] += f([2]) * f(2) + f([3])\n"
    "f(a)[f(1):] = f('ab'); del f(a)[f(-1)]; print(a, f(1) not in f(a * 9))",
    "it = iter(range(9)); print(any(it), 4 in it, next(it), max(it, key=str), [*it], sum(it, 1))",
    "def f(n): return n and max(map(f, [n - 1])) + 1\nprint(f(200), sys.getrecursionlimit())",
]


@pytest.fixture(scope="module")
def build(tmp_path_factory):
    folder = tmp_path_factory.mktemp("p")
    with open_runner(Settings()) as runner:

        def built(code, language="python", function=None, **others):
            texts = {"a": dedent(code), **others}
            files = {f"{name}.py": text.encode() for name, text in texts.items()}
            problem = Problem(slug="p", title="p", folder=folder, function=function)
            return Judge(problem, runner).build(Solution("a.py", files, "a.py", language=language))

        yield built


def cases(*inputs):
    return [Case("1", f"{one}\n".encode(), b"0\n") for one in inputs]


def batch(built, *inputs, run_s=0.05):
    return driver_of(built).run(cases(*inputs), run_s)


def outcomes(observed):
    return [(one.ending, one.output) for one in observed]


def ordinary(built, *inputs):
    done = [execute(built.runner, built.job(case)) for case in cases(*inputs)]
    return [("returned" if one.run.succeeded else "crashed", one.output) for one in done]


@pytest.fixture(scope="module")
def script_of_all_ways(build):
    """Returns its code, an input for each way, and what an ordinary run does with each."""
    lines = ["import atexit, builtins, decimal, io, os, sys, threading", "way = int(os.read(0, 3))"]
    for number, way in enumerate(WAYS):
        lines += [f"if way == {number}:", *(f" {line}" for line in way.splitlines())]
    code = "\n".join(lines)
    inputs = [f"{number:02}\n한글 {number}\nmore" for number in range(len(WAYS))]
    return code, inputs, ordinary(build(code), *inputs)


@pytest.mark.parametrize("language", PYTHONS)
def test_a_script_does_what_it_does_in_an_ordinary_run(build, script_of_all_ways, language):
    code, inputs, expected = script_of_all_ways
    observed = batch(build(code, language), *inputs, *reversed(inputs))
    assert outcomes(observed) == expected + expected[::-1]
    assert all(one.steps for one in observed)


@pytest.mark.parametrize("language", PYTHONS)
def test_a_measured_script_does_what_it_does_in_an_ordinary_run(
    build, script_of_all_ways, language
):
    code, inputs, expected = script_of_all_ways
    measured = meter_of(build(code, language)).measure(cases(*inputs), 0.2)
    assert outcomes(measured) == expected
    assert all(one.steps for one in measured)


def test_a_function_is_called_with_new_globals(build):
    code = """
        class Solution:
            seen = []
            def f(self, root: Optional[TreeNode]) -> List[int]:
                print("noise")
                self.seen.append(reduce(gcd, [root.val, root.left.val]))
                return self.seen
    """
    built = build(code, function=Signature("f", ("root",)))
    inputs = "[4, 6]", "[1]", "[9, 6, 1]"
    expected = [("returned", b"[2]\n"), ("crashed", b""), ("returned", b"[3]\n")]
    assert outcomes(batch(built, *inputs)) == ordinary(built, *inputs) == expected


def test_other_files_of_the_program_are_loaded_anew(build):
    built = build("import b; b.seen.append(input()); print(*b.seen)", b="seen = []")
    assert [one.output for one in batch(built, 1, 2)] == [b"1\n", b"2\n"]


@pytest.mark.parametrize(
    "hang",
    [
        "while True: pass",
        "while True:\n  try:\n   while True: pass\n  except: pass",
        "def f():\n  try: f()\n  except: f()\n f()",
        "sum(1 for _ in iter(int, 1))",
        "threading.Thread(target=lambda: [0 for _ in iter(int, 1)]).start()",
        "threading.Thread(target=time.sleep, args=[5], daemon=True).start()",
        "print('x' * 100_000)",
        "exec('while True: pass')",
    ],
)
def test_a_run_that_passes_a_limit_is_stopped_and_the_next_is_not(build, hang):
    built = build(f"import threading, time\nif input() == 'hang':\n {hang}\nprint(1)")
    before, hung, after = batch(built, "go", "hang", "go", run_s=0.001)
    assert hung.ending == "stopped"
    assert outcomes([before, after]) == [("returned", b"1\n")] * 2


def test_only_a_new_branch_or_a_new_class_of_count_is_reported(build):
    built = build("for i in range(int(input())):\n print(i > 5 and 1)")
    observed = batch(built, 2, 3, 4, 7)
    classes = [[branch % COUNT_CLASSES for branch in one.branches] for one in observed]
    assert classes == [[2, 1], [], [3], [1]]
    assert [one.steps for one in observed] == [3, 4, 5, 9]


def test_only_a_closer_comparison_is_reported(build):
    code = "word, n = input().split(); n = int(n)\nword == 'yes', 0 < n / 1 < 50, n in (7, -9)"
    observed = batch(build(code), "no 20", "no 20", "yet 45", "yes -9")
    pairs = [[(one.distance, one.left, one.right) for one in run.comparisons] for run in observed]
    assert pairs == [
        [(3, "no", "yes"), (20, 0, 20), (30, 20, 50), (29, 20, -9), (13, 20, 7)],
        [],
        [(1, "yet", "yes"), (5, 45, 50)],
        [(0, "yes", "yes"), (9, 0, -9), (0, -9, -9)],
    ]


def test_a_program_that_is_too_deep_to_rewrite_runs_as_it_is(build):
    arms = "".join(f"elif n == {n}: print({n})\n" for n in range(600))
    [observed] = batch(build(f"n = int(input())\nif n < 0: pass\n{arms}"), 599)
    assert (observed.ending, observed.output, observed.steps) == ("returned", b"599\n", 0)


@pytest.mark.parametrize("code", ["import sys, multiprocessing", "open('/dev/stdout', 'w')"])
def test_a_program_that_needs_its_own_process_has_no_driver(build, code):
    assert driver_of(build(code)) is None
