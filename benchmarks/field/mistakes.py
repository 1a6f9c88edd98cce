"""Asks `why` about classic mistakes. A reader checks each cause against the file's first line."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.field import archives
from benchmarks.field.command import Judge
from benchmarks.field.sample import Sample
from benchmarks.field.survey import Trial, in_parallel

MISTAKES = Path(__file__).parents[1] / "mistakes"  # Each file is named for its Baekjoon problem.


def classic(judge: Judge, sample: Sample, archive: Path) -> Iterator[Trial]:
    def tried(file: Path) -> list[Trial]:
        reply = judge.ask_once("why", f"boj/{file.stem}", file, "-j1")
        cause = reply.json.get("cause")
        miss = None if cause else "silent" if reply.miss == "rejected" else reply.miss or "AC"
        label = file.read_text("utf-8").partition("\n")[0].lstrip("#/ ")
        evidence = f"label: {label}\nsaid:  {cause}"
        return [Trial("Classic mistakes: `why` gives a cause", file, miss, evidence)]

    archives.add(judge, archive)
    yield from in_parallel(tried, sorted(one for one in MISTAKES.iterdir() if one.is_file()))
