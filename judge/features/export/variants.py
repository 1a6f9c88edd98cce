"""Judges a problem's variants in its package, and files each under the verdict that it gets."""

from collections.abc import Iterator
from itertools import chain, count
from pathlib import PurePosixPath

from msgspec import Struct
from msgspec.structs import replace

from judge.features.authoring.expectations import shortfalls
from judge.judging.grade import OnResult, grade
from judge.judging.programs import Judge
from judge.judging.stopping import AT_FAILURE
from judge.model.errors import BadInput, JudgeFailure, MissingToolchain
from judge.model.result import Judgement
from judge.model.source import Solution, Source
from judge.model.verdict import Verdict
from judge.model.wording import Wording, joined, message
from judge.runner.program import CompileError, Program
from judge.storage.icpc.writing.programs import (
    Files,
    is_in_known_language,
    legal_name,
    program_files,
    with_comment,
)

_FOLDERS = {
    Verdict.AC: "accepted",
    Verdict.WA: "wrong_answer",
    Verdict.TLE: "time_limit_exceeded",
    Verdict.RE: "run_time_error",
    Verdict.MLE: "run_time_error",
}
_PARTIAL = "partially_accepted"


class Filed(Struct, frozen=True):
    name: str  # of the variant
    path: str  # of its file or folder, under submissions/
    files: Files  # likewise
    verdict: Verdict
    points: float | None


class LeftOut(Struct, frozen=True):
    name: str
    reason: Wording


def file_variants(own: Judge, packaged: Judge, on_result: OnResult) -> Iterator[Filed | LeftOut]:
    """Raises BadInput for a variant that does not get there what its author expects."""
    stems: set[str] = set()
    for variant in own.problem.variants:
        try:
            _require_place(variant)
            source = _as_script(own, variant)
            built = packaged.build(Solution(variant.name, source.files, source.entry))
        except CompileError:
            raise _unexpected(variant, message("it does not compile")) from None
        except BadInput as error:
            yield LeftOut(variant.name, error.message)
            continue
        judgement = grade(built, None, AT_FAILURE, on_result=on_result)
        _require_expected(variant, judgement)
        yield _filed(source, judgement, _free_stem(variant, stems))


def _require_place(variant: Solution) -> None:
    if not variant.expectation.required <= _FOLDERS.keys():
        raise BadInput.saying(
            "the format has no folder for {verdict}", verdict=variant.expectation.name
        )
    if not is_in_known_language(variant):
        raise MissingToolchain.saying("contest systems do not know its kind of file")


def _as_script(own: Judge, variant: Solution) -> Source:
    built = own.build(variant) if own.problem.function else None
    if built and built.definition:
        from judge.features.export.whole.program import whole_program

        return whole_program(built)
    program = Program.of(variant, own.runner.builder.toolchain_of(variant))
    return Source(variant.name, program.files, program.entry)


def _require_expected(variant: Solution, judgement: Judgement) -> None:
    failures = [one for one in judgement.results if one.verdict is not Verdict.AC]
    for failure in failures:
        if failure.verdict is Verdict.JE:
            raise JudgeFailure(joined(": ", [variant.name, failure.case.name, failure.message]))
    # Each group stops at a failure of its own, and the format orders the cases by group.
    expected = variant.expectation.required
    if not (any(one.verdict in expected for one in failures) if expected else not failures):
        got = message(
            "it gets {verdict}, not {expected}",
            verdict=failures[0].verdict if failures else Verdict.AC,
            expected=variant.expectation.name,
        )
        where = [joined(" ", [one.case.name, one.message]) for one in failures[:1]]
        raise _unexpected(variant, joined(": ", [got, *where]))
    for shortfall in shortfalls(replace(judgement, solution=variant)):
        raise _unexpected(variant, shortfall)


def _unexpected(variant: Solution, how: Wording) -> BadInput:
    return BadInput.saying(
        "in the package, {how}\nCorrect it or `expect:`, or add `--without {name}`.",
        variant.path,
        how=how,
        name=variant.name,
    )


def _free_stem(variant: Solution, taken: set[str]) -> str:
    """No two programs may have one name, whatever their extensions and letter case."""
    own = legal_name(PurePosixPath(variant.name).stem, "solution")
    stems = chain([own], (f"{own}-{number}" for number in count(2)))
    stem = next(one for one in stems if len(one) > 1 and one.lower() not in taken)
    taken.add(stem.lower())
    return stem


def _filed(source: Source, judgement: Judgement, stem: str) -> Filed:
    """DOMjudge's comment says that only the first failure is meant, as `expect:` does."""
    folder = _FOLDERS.get(judgement.verdict, "run_time_error")
    if judgement.first_failure and judgement.points is not None and judgement.passed_as_whole:
        folder = _PARTIAL
        source = with_comment(source, f"@EXPECTED_SCORE@: {judgement.points:g}")
    elif judgement.first_failure:
        source = with_comment(source, f"@EXPECTED_RESULTS@: {folder.upper()}")
    files = {f"{folder}/{name}": text for name, text in program_files(source, stem).items()}
    path = "/".join(next(iter(files)).split("/")[:2])
    return Filed(source.name, path, files, judgement.verdict, judgement.points)
