"""Whether measuring shows what the bundled problems are there to teach."""

import json
from pathlib import Path

from benchmarks.harness import JUDGE, print_table, run
from judge.model.limits import format_bytes

EXPECTED = {
    "perfect-crime": {"dfs_naive.py": "exp", "dp_table.py": "n"},
    "hanoi-count": {"counting_recursion.py": "exp", "dp_table.py": "n"},
    "tree-bfs": {"list_pop_front.py": "n^2", "deque.py": "n"},
}


def solutions(folder: Path, *arguments: str) -> list[dict]:
    return json.loads(run([JUDGE, *arguments, "--json"], folder).stdout)["solutions"]


def measure(folder: Path) -> None:
    rows = [
        [problem, one["name"], classes[one["name"]], one["time_class"], one["time_formula"]]
        for problem, classes in EXPECTED.items()
        for one in solutions(folder, "scale", problem, *classes)
    ]
    print_table(["problem", "solution", "class", "named", "in every size"], rows)
    files = ["iddfs.py", "bfs_whole_chains.py"]
    rows = [
        [
            one["name"],
            one["verdict"],
            format_bytes(max(case["memory_bytes"] for case in one["cases"])),
        ]
        for one in solutions(folder, "compare", "addition-chain", *files)
    ]
    print_table(["addition-chain", "verdict", "peak memory"], rows)
