"""Runs `stress --each` on programs that their course marked correct."""

import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from benchmarks.field import c_pack
from benchmarks.field.command import Judge
from benchmarks.field.exercises import refactory_question
from benchmarks.field.sample import Sample
from benchmarks.field.survey import Trial

_PROGRAMS = 400
_MOST_S = 900  # far beyond the aim of three minutes, so that a slow run still gives its time
_QUESTIONS = ("question_1", "question_3", "question_5")
# The largest of three integers. The bounds are model-written, as the statement gives none.
_LAB, _EXERCISE = "lab02", "ex01"
_C_SPEC = """\
check: exact
reference: reference.c
input:
  lines: [a b c]
  fields:
    a: {min: -100000, max: 100000}
    b: {min: -100000, max: 100000}
    c: {min: -100000, max: 100000}
"""


def refactory(judge: Judge, sample: Sample, root: Path) -> Iterator[Trial]:
    for question in _QUESTIONS:
        exercise = refactory_question(judge, root / question)
        programs = _chosen(sample, (root / question).glob("code/correct/*.py"))
        texts = {one: exercise.completed(one) for one in programs}
        yield from _trials(judge, f"Refactory {question}", exercise.slug, texts)


def c_pack_exercise(judge: Judge, sample: Sample, root: Path) -> Iterator[Trial]:
    slug = c_pack.write_problem(judge, root, _LAB, _EXERCISE)
    judge.write(f"problems/{slug}/problem.yaml", _C_SPEC)
    programs = _chosen(sample, root.glob(f"correct_submissions/*/{_LAB}/{_EXERCISE}/*.c"))
    texts = {one: one.read_bytes().decode(errors="replace") for one in programs}
    yield from _trials(judge, f"C-Pack-IPAs {slug}", slug, texts)


def _chosen(sample: Sample, programs: Iterator[Path]) -> list[Path]:
    return replace(sample, size=_PROGRAMS).for_site("each").of(programs)


def _trials(judge: Judge, title: str, slug: str, texts: dict[Path, str]) -> Iterator[Trial]:
    paths = {f"{number}{path.suffix}": path for number, path in enumerate(texts)}
    for name, path in paths.items():
        folder = judge.write(f"class/{slug}/{name}", texts[path]).parent
    started = time.monotonic()
    reply = judge.ask_once("stress", slug, folder, "--each", seconds=_MOST_S)
    seconds, miss = time.monotonic() - started, None if reply.json.get("accepted") else reply.miss
    row = f"{title}: the time of `stress --each` on {len(paths)} programs"
    yield Trial(row, folder, miss, seconds=seconds)
    if miss:
        return
    exposed = {one["name"]: one["after"]["verdict"] for one in reply.json["changes"]}
    for name, path in paths.items():
        yield Trial(f"{title}: nothing exposes a correct program", path, exposed.get(name))
    for found in filter(None, [*reply.json["inputs"], reply.json["disputed"]]):
        path = paths[found["solutions"][0]["name"]]
        miss = "most disagree" if found["most_disagree"] else None
        row = f"{title}: most programs agree with the reference on a found input"
        yield Trial(row, path, miss, _evidence(found, path))


def _evidence(found: dict[str, Any], program: Path) -> str:
    lines = [f"It exposes {len(found['solutions'])}. This one: {found['solutions'][0]['message']}"]
    lines += [f"{key}: {found[key]!r}" for key in ("input", "expected", "actual")]
    return "\n".join([*lines, program.read_bytes().decode(errors="replace").strip()])
