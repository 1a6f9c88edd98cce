"""How often `judge scale` names the class of a known program, beside big_O."""

import inspect
import json
import re
import time
from pathlib import Path

from benchmarks import known_classes
from benchmarks.harness import JUDGE, peer, print_table, run

# Every program gets the same bounds: finding its range is the judge's job.
SPECS = {
    "n": "input: {size: n, fields: {n: {type: int, min: 1, max: 1e9}}}",
    "a": """input:
  size: n
  fields:
    n: {type: int, min: 1, max: 200000}
    a: {type: list, length: n, min: 1, max: 1e6}""",
}
READERS = {"n": "n = int(input())", "a": "input()\na = list(map(int, input().split()))"}
IMPORTS = "import bisect, heapq, math\nfrom collections import Counter\n"

BIG_O = """
import inspect, json, big_o
from benchmarks.known_classes import PROGRAMS
NAMES = {"Constant": "1", "Logarithmic": "log n", "Linear": "n", "Linearithmic": "n log n",
         "Quadratic": "n^2", "Cubic": "n^3", "Exponential": "exp"}
def can_fit(complexity, points):  # on large sizes some of its fits are singular, and raise
    try:
        complexity().fit(*points)
    except IndexError:
        return False
    return True
named = {}
for function, (_, largest) in PROGRAMS.items():
    is_list = "a" in inspect.signature(function).parameters
    data = (lambda n: big_o.datagen.integers(int(n), 1, 10**6)) if is_list else int
    least = max(4, largest // 100)
    points = big_o.measure_execution_time(function, data, least, largest, n_timings=3)
    fitting = [one for one in big_o.complexities.ALL_CLASSES if can_fit(one, points)]
    best, _ = big_o.infer_big_o_class(*points, fitting)
    name = NAMES.get(type(best).__name__)
    if not name:  # a polynomial counts as the class nearest to its exponent
        powers = {0: "1", 0.5: "sqrt n", 1: "n", 2: "n^2", 3: "n^3"}
        name = powers[min(powers, key=lambda power: abs(power - best.coeff[1]))]
    named[function.__name__] = name
print(json.dumps(named))
"""


def write_program(folder: Path, function) -> list[str]:
    """Returns the arguments that scale it."""
    (kind,) = inspect.signature(function).parameters
    (folder / kind).mkdir(exist_ok=True)
    (folder / kind / "problem.yaml").write_text(SPECS[kind])
    name, body = function.__name__, re.sub(r"^@.*\n", "", inspect.getsource(function))
    (folder / f"{name}.py").write_text(f"{IMPORTS}{body}{READERS[kind]}\nprint({name}({kind}))\n")
    return [f"./{kind}", f"{name}.py"]


def measure(folder: Path) -> None:
    python = peer("big_o", "big_O==0.11.0") / "python"
    theirs = json.loads(run([str(python), "-c", BIG_O], Path(__file__).parents[1]).stdout)
    rows = []
    for function, (truth, _) in known_classes.PROGRAMS.items():
        started = time.perf_counter()
        done = run([JUDGE, "scale", *write_program(folder, function), "--json"], folder)
        ours = json.loads(done.stdout)["solutions"][0]["time_class"]
        seconds = f"{time.perf_counter() - started:.1f}"
        rows.append([function.__name__, truth, ours, theirs[function.__name__], seconds])
    right = [f"{sum(row[at] == row[1] for row in rows)} of {len(rows)}" for at in (2, 3)]
    header = ["program", "class", "judge scale", "big_O", "judge's seconds"]
    print_table(header, [*rows, ["named rightly", "", *right, ""]])
