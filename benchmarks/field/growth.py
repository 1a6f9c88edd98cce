"""Scales doocs's solutions, and compares each class with the one that its authors state."""

import math
import os
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from benchmarks.field import archives, sets
from benchmarks.field.command import Judge
from benchmarks.field.sample import Sample
from benchmarks.field.stated import Stated, stated_in
from benchmarks.field.survey import Trial, in_parallel

LANGUAGES = {"Python": "Solution.py", "C++": "Solution.cpp"}
_TWO_SIZES = 0.3  # of the sample


def classes(judge: Judge, sample: Sample, doocs: Path, dataset: Path) -> Iterator[Trial]:
    def tried(folder: Path) -> list[Trial]:
        problem = f"leetcode/{sets.leetcode_slug(folder)}"
        with judge.copy() as user:
            if problem not in known:
                problem = f"page-{sets.number(folder)}"
                user.ask_once("import", folder / "README_EN.md", f"--slug={problem}")
            return [
                trial
                for language in LANGUAGES
                for trial in _trials(user, problem, folder, language, pages[folder])
            ]

    known = archives.add(judge, dataset)
    pages = drawn(sample, doocs)
    yield from in_parallel(tried, pages)


def drawn(sample: Sample, doocs: Path) -> dict[Path, Stated]:
    """Change the product for even numbers only: `PARITY=odd` draws those that are held out."""
    parity = int(os.environ.get("PARITY") == "odd")
    pages = {
        folder: stated
        for folder in sets.leetcode_folders(doocs)
        if sets.number(folder) % 2 == parity and _has_functions(folder)
        if (stated := stated_in(folder))
    }
    several = [folder for folder in pages if len(pages[folder].time.names) > 1]
    chosen = sample.of(several)[: math.ceil(_TWO_SIZES * sample.size)]
    chosen += sample.of(set(pages) - set(several))[: sample.size - len(chosen)]
    return {folder: pages[folder] for folder in chosen}


def _has_functions(folder: Path) -> bool:
    """A class to design has a cost for each of its methods, and no one cost."""
    files = [folder / name for name in LANGUAGES.values()]
    return all(one.exists() and "class Solution" in one.read_text("utf-8") for one in files)


def _trials(
    judge: Judge, problem: str, folder: Path, language: str, stated: Stated
) -> Iterator[Trial]:
    solution, started = folder / LANGUAGES[language], time.monotonic()
    reply = judge.ask_once("scale", problem, solution, "-j1")
    seconds = time.monotonic() - started
    for kind in ("time", "memory") if stated.memory else ("time",):
        miss, evidence = (reply.miss, "") if reply.miss else compared(kind, stated, reply.json)
        yield Trial(f"{language}: `scale` names the stated {kind}", solution, miss, evidence)
        if kind == "time" and len(stated.time.names) > 1:
            yield Trial(f"{language}: of those, a time in two sizes or more", solution, miss)
    if not reply.miss:
        yield Trial(f"{language}: `scale` takes, at the median", solution, None, seconds=seconds)


def compared(kind: str, stated: Stated, report: dict[str, Any]) -> tuple[str | None, str]:
    """Returns the miss, if it is one, with what a reader needs to check it."""
    [found], sizes = report["solutions"], report["sizes"]
    cost = stated.time if kind == "time" else stated.memory
    assert cost

    def agrees(named: str | None) -> bool:
        return bool(named and stated.agrees(cost, named, sizes, [*map(tuple, found["forced"])]))

    key = "working_memory" if kind == "memory" and stated.leaves_out_answer else kind
    if agrees(named := found[f"{key}_formula"]):
        return None, ""
    miss = "wrong" if named else "undecided"
    if kind == "memory" and agrees(found["working_memory_formula"]):
        miss = "right only without the answer"
    bounds = (f"{one['letter']} = {one['name']} <= {one['most']}" for one in sizes)
    lines = [
        f"stated: {cost.text({name: name for name in sorted(cost.names)}, '*')}",
        f"named:  {named or 'undecided'}, where {', '.join(bounds)}",
        f"page:   {stated.sentence}",
        f"notes:  {found['shape']}. {' '.join(found['notes'])}",
    ]
    return miss, "\n".join(lines)
