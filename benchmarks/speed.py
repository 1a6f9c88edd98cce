"""`judge run` beside `oj test`, with the sandbox on, the same interpreter and 2 jobs each."""

from pathlib import Path

from benchmarks.harness import JUDGE, PYTHON, interleaved, oj, print_table, tiny, write_problem

COUNT = "n = int(input())\nprint(('1234567' + '\\n') * n, end='')\n"
LINES_IN_4_MB = 1 << 19


def measure(folder: Path) -> None:
    ours = [JUDGE, "run", "./test", "sol.py", "-j", "2", "--python", PYTHON]
    commands = {"judge": ours, "oj": [oj(), "test", "-c", f"{PYTHON} sol.py", "-j", "2"]}
    large = [(f"{LINES_IN_4_MB}\n", "1234567\n" * LINES_IN_4_MB)] * 5
    works = {
        "200 tiny cases": tiny(folder, 200),
        "4 tiny cases": tiny(folder, 4),
        "5 cases of 4 MB output": write_problem(folder / "large", COUNT, large),
    }
    rows = []
    for name, problem in works.items():
        seconds = interleaved(commands, problem)
        ratio = seconds["oj"] / seconds["judge"]
        rows.append([name, f"{seconds['judge']:.3f} s", f"{seconds['oj']:.3f} s", f"{ratio:.1f}x"])
    print_table(["Work", "judge", "oj", "Faster by"], rows)

    tiny(folder, 2000)
    sizes = {
        n: [JUDGE, "run", f"./tiny-{n}/test", f"tiny-{n}/sol.py", *ours[4:]]
        for n in ("200", "2000")
    }
    seconds = interleaved(sizes, folder, rounds=3)
    print(f"2,000 cases cost {seconds['2000'] / seconds['200']:.1f} times 200.")
