"""How far past a limit a program gets, and the judge's own memory under a flood of output."""

import json
import statistics
from pathlib import Path

from benchmarks.harness import JUDGE, PYTHON, print_table, run, write_problem

MB = 1 << 20
CASES = [("", "")] * 20
HOGS = {
    "CPU time, 0.25 s": ("import time\nwhile time.process_time() < 5: pass", "cpu_s", 0.25),
    "Memory, 128 MB, in small objects": (
        "x = [[0] * 99 for _ in range(10**6)]",
        "memory_bytes",
        128 * MB,
    ),
    "Memory, 128 MB, in one block": ("x = b'x' * (1 << 30)", "memory_bytes", 128 * MB),
}
# Its own peak only: that of its children is theirs.
WITH_PEAK = """
import os, sys
from judge.cli import main
peak = lambda: next(line for line in open("/proc/self/status") if "VmHWM" in line).split()[1]
end = os._exit  # by which the command ends
os._exit = lambda status: (print(peak(), file=sys.stderr, flush=True), end(status))
main()
"""


def measure(folder: Path) -> None:
    rows = []
    for number, (name, (code, key, limit)) in enumerate(HOGS.items()):
        problem = write_problem(folder / str(number), code, CASES)
        limits = ["--time-limit", "0.25" if key == "cpu_s" else "9", "--memory-limit", "128"]
        report = run([JUDGE, "run", "./test", "sol.py", "--json", *limits], problem, status=1)
        over = [case[key] - limit for case in json.loads(report.stdout)["solutions"][0]["cases"]]
        scale, unit = (1000, "ms") if key == "cpu_s" else (1 / MB, "MB")
        rows.append([name, *(f"{of(over) * scale:.0f} {unit}" for of in (statistics.median, max))])
    print_table(["Limit", "Median overshoot", "Worst of 20"], rows)

    # Each line ends in a blank that the answer lacks, so the check takes its slow path.
    flood = "for _ in range(300): print(('x' * 62 + ' \\n') * 16384, end='')"
    problem = write_problem(folder / "flood", flood, [("", ("x" * 62 + "\n") * 16384 * 300)])
    limits = ["--output-limit", "400", "--time-limit", "9"]
    peak_kb = run([PYTHON, "-c", WITH_PEAK, "run", "./test", "sol.py", *limits], problem).stderr
    print(f"With 300 MB of output the judge's own memory peaks at {int(peak_kb) / 1024:.0f} MB.")
