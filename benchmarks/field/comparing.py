"""Compares pairs whose true order is known, and times the comparing of four real solutions."""

import math
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.field import archives, sets
from benchmarks.field.command import Judge
from benchmarks.field.sample import Sample
from benchmarks.field.survey import Trial, in_parallel

# Each folder is a problem's id, and has a quick solution and one that is slow only on a pattern.
PAIRS = Path(__file__).parents[1] / "slow_pairs"
_FOUR = ("Solution.py", "Solution2.py", "Solution.cpp", "Solution2.cpp")


def slow_pairs(judge: Judge, sample: Sample, archive: Path, dataset: Path) -> Iterator[Trial]:
    def tried(folder: Path) -> list[Trial]:
        row, problem = "Slow pairs: the quick one ranks first", folder.relative_to(PAIRS).as_posix()
        files = sorted(one for one in folder.iterdir() if one.is_file())
        reply = judge.ask_once("compare", problem, *files, "-j1")
        if "solutions" not in reply.json:
            return [Trial(row, folder, reply.miss)]
        ranks = {Path(one["name"]).stem: one["rank"] or math.inf for one in reply.json["solutions"]}
        quick, slow = ranks["quick"], ranks["slow"]
        miss = None if quick < slow else "tied" if quick == slow else "the wrong way round"
        return [Trial(row, folder, miss, reply.json["conclusion"])]

    archives.add(judge, archive)
    archives.add(judge, dataset)
    yield from in_parallel(tried, sorted(PAIRS.glob("*/*")))


def four_solutions(judge: Judge, sample: Sample, doocs: Path, dataset: Path) -> Iterator[Trial]:
    """Runs one command at a time, on all the cores."""
    known = archives.add(judge, dataset)
    problems = {
        folder: problem
        for folder in sets.leetcode_folders(doocs)
        if all((folder / name).exists() for name in _FOUR)
        if (problem := f"leetcode/{sets.leetcode_slug(folder)}") in known
    }
    for folder in sample.of(problems):
        judge.ask_once("run", problems[folder], folder / _FOUR[0])  # This makes the cases.
        started = time.monotonic()
        reply = judge.ask_once("compare", problems[folder], *(folder / name for name in _FOUR))
        seconds = time.monotonic() - started
        yield Trial("Four solutions: `compare` accepts them all", folder, reply.miss)
        if "solutions" in reply.json:
            row = "Four solutions: `compare` takes, at the median"
            yield Trial(row, folder, None, seconds=seconds)
