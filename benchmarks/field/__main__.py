"""Runs every survey, or those named: `python -m benchmarks.field programmers-pages`."""

import os
import sys
import tempfile
import textwrap
import time
from pathlib import Path

from benchmarks.field import (
    accepted,
    c_course,
    c_pack,
    class_cases,
    comparing,
    export,
    fixes,
    formats,
    growth,
    hand_ins,
    layers,
    mistakes,
    pages,
    refactory,
    wrong,
)
from benchmarks.field.command import Judge
from benchmarks.field.install import install_wheel
from benchmarks.field.sample import Sample
from benchmarks.field.survey import Survey, Trial
from benchmarks.field.table import Table

SURVEYS = (
    Survey("programmers-pages", ("BAEKJOONHUB",), pages.programmers),
    Survey("baekjoon-pages", ("BAEKJOONHUB",), pages.baekjoon),
    Survey("leetcode-pages", ("DOOCS",), pages.leetcode),
    Survey("baekjoon-solutions", ("BAEKJOONHUB", "ARCHIVE"), accepted.baekjoon),
    Survey("layers", ("BAEKJOONHUB", "ARCHIVE"), layers.joined),
    Survey("leetcode-solutions", ("DOOCS", "LEETCODE_DATASET"), accepted.leetcode),
    Survey("missing-test-cases", ("REPORTS", "DOOCS", "LEETCODE_DATASET"), wrong.reports),
    Survey("formats", ("ARCHIVE",), formats.formats),
    Survey("rejected-files", ("ARCHIVE",), wrong.rejected_files),
    Survey("growth", ("DOOCS", "LEETCODE_DATASET"), growth.classes),
    Survey("slow-pairs", ("ARCHIVE", "LEETCODE_DATASET"), comparing.slow_pairs),
    Survey("four-solutions", ("DOOCS", "LEETCODE_DATASET"), comparing.four_solutions),
    Survey("classic-mistakes", ("ARCHIVE",), mistakes.classic),
    Survey("refactory-grades", ("REFACTORY",), refactory.grades),
    Survey("refactory", ("REFACTORY",), fixes.refactory),
    Survey("refactory-held-out", ("REFACTORY",), fixes.refactory_held_out),
    Survey("hand-ins", ("REFACTORY",), hand_ins.moodle),
    Survey("class-cases", ("REFACTORY",), class_cases.refactory),
    Survey("c-class-cases", ("CPACK",), class_cases.c_pack_exercise),
    Survey("quixbugs", ("QUIXBUGS",), fixes.quixbugs),
    Survey("c-pack", ("CPACK",), c_pack.lines),
    Survey("c-course", ("CPACK",), c_course.agreement),
    Survey("export", ("VERIFYPROBLEM",), export.bundled),
)


def main(names: list[str]) -> None:
    surveys = _chosen(names)
    sample = Sample.from_environment()
    table, faults = Table(), []
    with tempfile.TemporaryDirectory(prefix="judge-field-") as scratch:
        program = install_wheel(Path(scratch))
        cache = Path(os.environ.get("CACHE") or Path(scratch, "cache")).absolute()
        for survey in surveys:
            if survey.unset:
                table.skip(survey.name, survey.unset)
                continue
            print(f"{survey.name}...", file=sys.stderr)
            started = time.monotonic()
            judge = Judge(program, Path(scratch, survey.name), cache)
            for trial in survey.trials(judge, sample, *survey.paths):
                table.count(trial)
                if trial.miss or trial.evidence:
                    _print_trial(trial)
            faults += judge.faults
            print(f"  It took {time.monotonic() - started:.0f} s.", file=sys.stderr)
    print(f"\nSEED={sample.seed} SAMPLE={sample.size}\n")
    table.print()
    if faults:
        sys.exit("\n\n".join([*faults, f"judge itself failed in {len(faults)} command(s)."]))


def _print_trial(trial: Trial) -> None:
    print(f"  {trial.row}: {trial.miss or 'yes'}: {trial.subject}", file=sys.stderr)
    if trial.evidence:
        print(textwrap.indent(trial.evidence, "    "), file=sys.stderr)


def _chosen(names: list[str]) -> list[Survey]:
    """Exits if there is nothing to measure, before the slow install."""
    known = [survey.name for survey in SURVEYS]
    if unknown := [name for name in names if name not in known]:
        sys.exit(f"There is no survey {', '.join(unknown)}. Choose from: {', '.join(known)}.")
    surveys = [survey for survey in SURVEYS if survey.name in (names or known)]
    variables = sorted({variable for survey in surveys for variable in survey.needs})
    for variable in variables:
        if (path := os.environ.get(variable)) and not os.path.exists(path):
            sys.exit(f"{variable} names {path}, which does not exist.")
    if all(survey.unset for survey in surveys):
        sys.exit(f"Nothing to measure. Set {', '.join(variables)}: see docs/field.md.")
    return surveys


if __name__ == "__main__":
    main(sys.argv[1:])
