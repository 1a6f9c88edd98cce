"""Grades a Moodle download that is made of real students' programs, from Refactory."""

import csv
import html
import io
import re
import time
import zipfile
from collections.abc import Iterator, Mapping
from pathlib import Path

from benchmarks.field.command import Judge
from benchmarks.field.exercises import refactory_question
from benchmarks.field.sample import Sample
from benchmarks.field.survey import Trial

_QUESTIONS = ("question_1", "question_3", "question_5")
_STUDENTS = 10  # for each unit of the sample's size
_NAMES = ("김 철수", "Ann Lee", "=1+1", "<i>Zoë")  # Each is shared by many students.
_TIME_LIMIT_S = 1200
_TITLE = "Hand-ins"


def moodle(judge: Judge, sample: Sample, root: Path) -> Iterator[Trial]:
    exercises = [refactory_question(judge, root / name, with_rules=True) for name in _QUESTIONS]
    drawn = [sample.of((root / name).glob("code/[cw]*/*.py"), _STUDENTS) for name in _QUESTIONS]
    students = dict(enumerate(zip(*drawn, strict=False), 1))
    files: dict[str, bytes] = {}
    for id, programs in students.items():
        own = {}
        for exercise, program in zip(exercises, programs, strict=True):
            text = exercise.completed(program)
            judge.write(f"plain/{exercise.slug}/{id}.py", text)
            own[f"과제_{exercise.slug}.py"] = text.encode()
        own = own if id % 3 else {"과제.zip": _zipped(own)}
        files |= {f"{_name(id)}_{id}_assignsubmission_file/{name}": own[name] for name in own}
    download = judge.write("download.zip", "")
    download.write_bytes(_zipped(files))

    started = time.monotonic()
    slugs = [one.slug for one in exercises]
    options = "--csv", "grades.csv", "--feedback", "pages"
    reply = judge.ask_once("submit", *slugs, download, *options, seconds=_TIME_LIMIT_S)
    seconds = time.monotonic() - started
    miss = None if reply.miss == "rejected" else reply.miss
    yield Trial(f"{_TITLE}: the command ends", download, miss)
    yield Trial(f"{_TITLE}: the time for {len(students)} students", download, None, seconds=seconds)
    if miss:
        return

    sheet = download.with_name("grades.csv").read_text("utf-8-sig")
    rows = {int(row["id"]): row for row in csv.DictReader(io.StringIO(sheet))}
    alone = {slug: _verdicts_of_folder(judge, slug) for slug in slugs}
    for id, programs in students.items():
        row, subject = rows.get(id, {}), Path(f"student {id}")
        wanted = {f"{slug}: verdict": alone[slug].get(f"{id}.py") for slug in slugs}
        wanted["student"] = "'" * _name(id).startswith("=") + _name(id)
        wrong = next((key for key in wanted if row.get(key) != wanted[key]), None)
        yield Trial(f"{_TITLE}: a row has the name, and its files' verdicts", subject, wrong)
        fault = _fault_of_page(download.with_name("pages"), id)
        yield Trial(f"{_TITLE}: a student has a page, which names nobody else", subject, fault)
        for slug, program in zip(slugs, programs, strict=True):
            verdict = row.get(f"{slug}: verdict") or "none"
            agrees = (verdict == "AC") == (program.parent.name == "correct")
            yield Trial(f"{_TITLE}: the course agrees", program, None if agrees else verdict)
    for problem in reply.json["problems"]:
        for mistake in problem["mistakes"]:
            miss = mistake["verdict"] if mistake["case"] or mistake["input"] is None else None
            for name in mistake["solutions"]:
                yield Trial(f"{_TITLE}: a failing program gets a small input", Path(name), miss)


def _name(id: int) -> str:
    return _NAMES[id % len(_NAMES)]


def _fault_of_page(folder: Path, id: int) -> str | None:
    page = "".join(one.read_text("utf-8") for one in folder.glob(f"students/*_{id}.html"))
    if page.count(f"<h1>{html.escape(_name(id))}</h1>") != 1:
        return "no page"
    others = set(re.findall(r"_(\d+)/", page)) - {str(id)}
    return "a classmate" if others else "markup" if "<i>" in page else None


def _verdicts_of_folder(judge: Judge, slug: str) -> dict[str, str]:
    reply = judge.ask_once("submit", slug, f"plain/{slug}", seconds=_TIME_LIMIT_S)
    return {one["name"]: one["verdict"] for one in reply.json.get("solutions", [])}


def _zipped(files: Mapping[str, bytes]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()
