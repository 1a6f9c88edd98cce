"""Shows an archive's problems, and counts those that have a format and examples."""

import os
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.field import archives
from benchmarks.field.command import Judge
from benchmarks.field.sample import Sample
from benchmarks.field.survey import Trial, in_parallel

_PARTIAL = "The rest is not described here"


def formats(judge: Judge, sample: Sample, archive: Path) -> Iterator[Trial]:
    """`READ=30` prints the first 30 formats, each beside its validator and examples."""

    def tried(folder: Path) -> list[Trial]:
        started = time.monotonic()
        reply = judge.ask_once("show", f"boj/{folder.name}")
        seconds = time.monotonic() - started
        format, examples = reply.json.get("input_format"), reply.json.get("examples")
        no_format = reply.miss or _why_no_format(folder, format)
        no_examples = reply.miss or (None if examples else _why_no_examples(folder))
        evidence = ""
        if format and folder in to_read:
            validator = (folder / "validator.cpp").read_text("utf-8", errors="replace")
            evidence = "\n\n".join([format, *map(str, examples or ()), validator])
        trials = [
            Trial("`show` gives a whole format", folder, no_format, evidence),
            Trial("`show` gives examples", folder, no_examples),
            Trial("`show` gives both", folder, no_format or no_examples),
        ]
        if reply.json.get("examples_are_made"):
            trials.append(Trial("Making examples takes, at the median", folder, None, "", seconds))
        return trials

    archives.add(judge, archive)
    folders = drawn(sample, archive)
    with_validator = [one for one in folders if (one / "validator.cpp").exists()]
    to_read = with_validator[: int(os.environ.get("READ") or 0)]
    yield from in_parallel(tried, folders)


def drawn(sample: Sample, archive: Path) -> list[Path]:
    """Change the product for even numbers only: `PARITY=odd` draws those that are held out."""
    parity = int(os.environ.get("PARITY") == "odd")
    folders = (one for one in (archive / "testcase/boj").iterdir() if one.name.isdecimal())
    return sample.of(one for one in folders if int(one.name) % 2 == parity)


def _why_no_format(folder: Path, format: str | None) -> str | None:
    if format:
        return "partial" if _PARTIAL in format else None
    return "not read" if (folder / "validator.cpp").exists() else "no validator"


def _why_no_examples(folder: Path) -> str:
    return "none made" if any(folder.glob("correct*")) else "no reference"
