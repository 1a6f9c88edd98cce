"""Adds testcase-ac and a BaekjoonHub folder, and asks what the joined problems can show and judge.

The saved solution is most often the reference, so its AC shows only that there is a verdict. A
program that prints one wrong word shows that the answers are compared.
"""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from benchmarks.field import archives, sets
from benchmarks.field.command import Judge
from benchmarks.field.sample import Sample
from benchmarks.field.survey import Trial, in_parallel
from benchmarks.field.verdicts import run_miss

_WRONG = {"boj": "print('wrong')\n", "programmers": "def solution(*given):\n    return 'wrong'\n"}


def joined(judge: Judge, sample: Sample, baekjoonhub: Path, archive: Path) -> Iterator[Trial]:
    answerable = archives.add(judge, archive)
    archives.add(judge, baekjoonhub)
    listed = {one["problem"]: one for one in judge.ask("list", "/").json["problems"]}
    folders = sets.baekjoon_folders(baekjoonhub)
    for folder in folders:
        miss = _lack(listed.get(_id("boj", folder), {}), "has_statement")
        yield Trial("Layers: it is listed with its statement, tier and tags", folder, miss)
    for folder in sample.of(folders):
        miss = _lack(judge.ask("show", _id("boj", folder)).json, "statement")
        yield Trial("Layers: `show` gives all three", folder, miss)
    unanswered = [
        folder
        for folder in folders
        if _id("boj", folder) not in answerable
        and (archive / "testcase" / _id("boj", folder) / "validator.cpp").is_file()
    ]
    functions = [one for one in sets.programmers_folders(baekjoonhub) if not sets.is_sql(one)]
    for site, name, some in (
        ("boj", "a validator and no reference", unanswered),
        ("programmers", "Programmers", functions),
    ):
        chosen = sample.of(filter(sets.solutions, some))
        yield from in_parallel(partial(_judged, judge, site, f"Layers, {name}"), chosen)


def _id(site: str, folder: Path) -> str:
    return f"{site}/{sets.number(folder)}"


def _lack(problem: dict[str, Any], statement: str) -> str | None:
    return next((f"no {key}" for key in (statement, "level", "tags") if not problem.get(key)), None)


def _judged(judge: Judge, site: str, row: str, folder: Path) -> list[Trial]:
    with judge.copy() as user:
        reply = user.ask_once("run", sets.solutions(folder)[0], "-j1")
        trials = [Trial(f"{row}: `run FILE` accepts the saved solution", folder, run_miss(reply))]
        if "coverage" not in reply.json:
            return trials
        wrong = user.write("wrong.py", _WRONG[site])
        outcome = user.ask_once("run", _id(site, folder), wrong, "-j1", "--fail-fast").miss or "AC"
    coverage = "samples only" if reply.json["coverage"] == "samples" else None
    miss = None if outcome == "rejected" else outcome
    return [
        *trials,
        Trial(f"{row}: hidden cases count", folder, coverage),
        Trial(f"{row}: a wrong program is rejected", folder, miss),
    ]
