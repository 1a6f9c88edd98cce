"""How often `judge compare` ties two copies of a file, and ranks 1.5 times the work lower."""

import json
import statistics
import time
from pathlib import Path

from benchmarks.harness import JUDGE, print_table, run

TRIALS = 20
PROGRAM = """n = int(input())
total = 0
for step in range(int(n * {work})):
    total += step % 7
print(n)
"""


def measure(folder: Path) -> None:
    (folder / "cases").mkdir()
    for suffix in ("in", "out"):
        (folder / f"cases/1.{suffix}").write_text("300000\n")
    files = {"one.py": 1, "copy.py": 1, "more.py": 1.5}
    for name, work in files.items():
        (folder / name).write_text(PROGRAM.format(work=work))
    tied = lower = 0
    seconds, ratios = [], []
    for _ in range(TRIALS):
        started = time.perf_counter()
        done = run([JUDGE, "compare", "./cases", *files, "--json"], folder)
        seconds.append(time.perf_counter() - started)
        one, copy, more = json.loads(done.stdout)["solutions"]
        tied += one["rank"] == copy["rank"]
        lower += more["rank"] > max(one["rank"], copy["rank"])
        ratios.append(more["ratio"]["value"])
    print_table(
        ["copies tied", "1.5 times the work ranked lower", "its ratio", "median seconds"],
        [
            [
                f"{tied} of {TRIALS}",
                f"{lower} of {TRIALS}",
                f"{min(ratios):.2f} to {max(ratios):.2f}",
                f"{statistics.median(seconds):.1f}",
            ]
        ],
    )
