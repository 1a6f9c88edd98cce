"""A class of 500 files on 20 cases, beside one file on as many cases in all."""

import shutil
import statistics
import subprocess
import time
from contextlib import suppress
from pathlib import Path

import psutil

from benchmarks.harness import ADD, JUDGE, environment, print_table, timed, tiny

FILES, CASES, ROUNDS = 500, 20, 3
FEWER_FILES = 50


def write_class(folder: Path, files: int) -> Path:
    """No two sources are the same, so that nothing built for one serves another."""
    for number in range(files):
        (folder / f"student-{number}").mkdir(parents=True)
        (folder / f"student-{number}/sol.py").write_text(f"{ADD}# by student {number}\n")
    return folder


def peak_megabytes(command: list[str], cwd: Path) -> tuple[float, float]:
    """Resident memory of the judge alone, and of its whole tree, sampled ten times a second."""
    own = tree = 0
    with psutil.Popen(command, cwd=cwd, env=environment(), stdout=subprocess.DEVNULL) as judge:
        while judge.poll() is None:
            with suppress(psutil.Error):
                own = max(own, resident := judge.memory_info().rss)
                below = sum(one.memory_info().rss for one in judge.children(recursive=True))
                tree = max(tree, resident + below)
            time.sleep(0.1)
    if judge.returncode:
        raise SystemExit(f"{command} ended with {judge.returncode}")
    return own / 2**20, tree / 2**20


def measure(folder: Path) -> None:
    (folder / "problems").mkdir()
    few, many = tiny(folder, CASES), tiny(folder, FILES * CASES)

    def grading(files: int) -> list[str]:
        students = str(write_class(folder / f"class-{files}", files))
        return [JUDGE, "submit", f"{few}/test", students, "--csv", "grades.csv", "--again", "-j2"]

    alone = [JUDGE, "run", f"{many}/test", f"{many}/sol.py", "-j2"]
    classes = {files: grading(files) for files in (FEWER_FILES, FILES)}
    rates: dict[str, list[float]] = {"one file": [], "class": []}
    for _ in range(ROUNDS):
        shutil.rmtree(folder / ".judge", ignore_errors=True)
        rates["one file"].append(FILES * CASES / timed(alone, folder))
        rates["class"].append(FILES * CASES / timed(classes[FILES], folder))
    single, together = map(statistics.median, rates.values())
    rows = [
        [f"1 file on {FILES * CASES:,} cases", f"{single:.0f}", "100%"],
        [f"{FILES} files on {CASES} cases", f"{together:.0f}", f"{together / single:.0%}"],
    ]
    print_table(["Work", "Cases a second", "Share"], rows)

    peaks = {files: peak_megabytes(command, folder) for files, command in classes.items()}
    rows = [[str(files), *(f"{size:.1f} MB" for size in peak)] for files, peak in peaks.items()]
    print_table(["Files", "Peak of the judge", "With its children"], rows)
