"""Exports the students' programs as JPlag and Dolos read them.

Both compare one language at a time. JPlag takes each folder in a root for one student's work.
Dolos takes the files that an info.csv lists, by their paths from that file.
"""

import codecs
from collections import defaultdict
from pathlib import Path, PurePosixPath

from judge.folders import atomic_writer
from judge.model.errors import BadInput
from judge.model.source import Solution
from judge.report.hand_ins.file_names import distinct_names
from judge.report.submissions.grades import csv_sheet
from judge.storage.hand_ins import HandIns
from judge.storage.languages import load_languages


def export_sources(folder: Path, hand_ins: HandIns, names: list[str]) -> None:
    """Writes nothing if a file that is there would change."""
    files: dict[Path, bytes] = {}
    rows: dict[Path, list[list[str]]] = defaultdict(lambda: [["filename", "full_name"]])
    students = distinct_names(one.student.label for one in hand_ins.students)
    languages = {suffix: one.name for one in load_languages()[::-1] for suffix in one.extensions}
    for name, problem in zip(names, distinct_names(names), strict=True):
        for student, hand_in in zip(students, hand_ins.students, strict=True):
            if program := hand_in.programs.get(name):
                root = folder / problem / languages[PurePosixPath(program.entry).suffix.lower()]
                for file, text in _flattened(program).items():
                    files[root / "students" / student / file] = text
                    rows[root].append([f"students/{student}/{file}", hand_in.student.label])
    for root, listed in rows.items():
        # Dolos would take a byte-order mark for a part of the first heading.
        files[root / "info.csv"] = csv_sheet(listed).removeprefix(codecs.BOM_UTF8)
    for path, content in files.items():
        if path.exists() and not (path.is_file() and path.read_bytes() == content):
            raise BadInput.saying("would be replaced. Remove it, or choose another folder.", path)
    for path, content in files.items():
        with atomic_writer(path) as written:
            written.write(content)


def _flattened(program: Solution) -> dict[str, bytes]:
    return dict(zip(distinct_names(program.files), program.files.values(), strict=True))
