"""Exports the bundled problems, reads each back, and gives it to problemtools."""

import os
import re
import subprocess
import zipfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.field.command import TIME_LIMIT_S, Judge
from benchmarks.field.sample import Sample
from benchmarks.field.survey import Trial

PROBLEMS = Path(__file__).parents[2] / "problems"
_EXPORTED = "Export: a bundled problem becomes a package"
_SAME = "Export: a variant gets the same verdict and points in the package"
_VERIFIED = "Export: `verifyproblem` finds no error in the config, data, validators or submissions"
# problemtools limits a program's address space, and Node.js reserves over 256 MB for its JIT.
_LANGUAGES = """javascript: {run: 'nodejs --jitless "{mainfile}"'}"""


def bundled(judge: Judge, sample: Sample, verifyproblem: Path) -> Iterator[Trial]:
    """Runs one command at a time, since several variants are meant to run out of time."""
    config = judge.write("config/problemtools/languages.yaml", _LANGUAGES).parents[1]
    for folder in sample.of(sorted(PROBLEMS.iterdir())):
        # problemtools takes only letters and digits in a package's name.
        package = judge.write(f"{folder.name.replace('-', '')}.zip", "")
        reply = judge.ask_once("export", folder.name, package, "--force")
        yield Trial(_EXPORTED, folder, reply.miss, "" if not reply.miss else str(reply.json))
        if reply.miss:
            continue
        paths = {one["name"]: one["path"] for one in reply.json["solutions"]}
        variants = sorted(PROBLEMS.with_name("solutions").joinpath(folder.name).glob("*.*"))
        before = _grades(judge, folder.name, [one.name for one in variants])
        after = _grades(judge, package, list(paths.values()))
        for variant in variants:
            own, packaged = before.get(variant.name), after.get(paths.get(variant.name, ""))
            yield Trial(_SAME, variant, None if own and own == packaged else f"{own}, {packaged}")
        yield _verified(verifyproblem, config, package, folder)


def _grades(judge: Judge, problem: str | Path, names: list[str]) -> dict[str, tuple[str, float]]:
    reply = judge.ask_once("submit", problem, *names, "--no-search")
    return {one["name"]: (one["verdict"], one["points"]) for one in reply.json.get("solutions", [])}


def _verified(verifyproblem: Path, config: Path, package: Path, subject: Path) -> Trial:
    """The statement is not checked, since that needs LaTeX."""
    folder = package.with_suffix("")
    with zipfile.ZipFile(package) as zipped:
        for entry in zipped.infolist():
            os.chmod(zipped.extract(entry, folder), entry.external_attr >> 16)
    limit = (folder / ".timelimit").read_text().strip()
    parts = "config", "data", "validators", "submissions"
    command: list[str | Path] = [verifyproblem, folder, "-t", limit, "-p", *parts]
    # PYTHONUNBUFFERED would cure a variant that is meant to forget to flush.
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
    try:
        done = subprocess.run(
            command,
            capture_output=True,
            text=True,
            timeout=5 * TIME_LIMIT_S,
            env=inherited | {"XDG_CONFIG_HOME": str(config)},
        )
    except subprocess.TimeoutExpired:
        return Trial(_VERIFIED, subject, "timed out")
    said = done.stdout + done.stderr
    is_clean = not done.returncode and re.search(r"tested: 0 errors", said)
    return Trial(_VERIFIED, subject, None if is_clean else "errors", "" if is_clean else said)
