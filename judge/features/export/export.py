"""Writes a problem as a package, after reading that package back and judging its variants in it."""

import os
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from judge.features.authoring.audit import audit
from judge.features.export import fields
from judge.features.export.variants import Filed, LeftOut, file_variants
from judge.features.prepare.problem import prepare
from judge.features.session import Session
from judge.folders import temporary_folder
from judge.judging.explain import no_cases
from judge.judging.groups import group_tree
from judge.judging.programs import Judge
from judge.model.check import Checker
from judge.model.errors import BadInput, suggestion
from judge.model.problem import Case, Problem, Translation
from judge.model.verdict import Verdict
from judge.model.wording import Translate, Wording, joined, message, worded
from judge.storage.icpc.locate import is_package
from judge.storage.icpc.package import read_problem
from judge.storage.icpc.writing.package import Contents, contents_of, under, write_folder, write_zip
from judge.storage.icpc.writing.statement import by_language, has_images

Translators = Mapping[str, Translate | None]  # by the code of a human language


class Export(Struct, frozen=True):
    slug: str
    file: Path
    cases: int
    variants: tuple[Filed, ...]
    notes: tuple[Wording, ...]  # what the receiver will miss, and what the sender should check


def export(
    session: Session,
    name: str,
    file: Path,
    translators: Translators,
    left_out: Sequence[str] = (),
    *,
    force: bool = False,
) -> Export:
    """`left_out` has keys of `fields.OPTIONAL`, and names of variants."""
    _require_free(file, force)
    problem = _without(_own_problem(session, name), left_out)
    fields.require_holdable(session.settings.applied_to(problem))
    own = prepare(session, problem)
    cases = _cases_of(own)
    statements = _statements(problem, translators)
    contents = contents_of(own.problem, statements, cases, group_tree(problem, cases))
    with temporary_folder() as folder:
        packaged = _read_back(session, own.problem, contents, folder)
        outcomes = list(file_variants(own, packaged, session.counting()))
    filed = tuple(one for one in outcomes if isinstance(one, Filed))
    for one in filed:
        contents |= under("submissions", one.files)
    if own.has_changed():
        raise BadInput.saying("A case changed during the export. Run it again.")
    _require_free(file, force)
    write_zip(contents, file.resolve())
    return Export(problem.slug, file, len(cases), filed, tuple(_notes(own, cases, outcomes)))


def _require_free(file: Path, force: bool) -> None:
    if file.suffix.lower() not in (".zip", ".kpp"):
        raise BadInput.saying("must end in .zip or .kpp", file)
    if os.path.lexists(file) and not force:
        raise BadInput.saying("is already here. Choose another name, or add --force.", file)


def _own_problem(session: Session, name: str) -> Problem:
    path = session.workspace.locate(name)
    described = session.workspace.describe(path)
    if described.in_archive:
        raise BadInput.saying(
            "{slug} is in an archive, so its text, cases and programs are other people's. "
            "Tell the receiver where to get the archive.",
            slug=described.slug,
        )
    if is_package(path):
        raise BadInput.saying("is a package already. Pass it on as it is, with its licence.", path)
    return session.workspace.with_cases(described)


def _without(problem: Problem, names: Sequence[str]) -> Problem:
    known = [*fields.OPTIONAL, *(one.name for one in problem.variants)]
    for name in names:
        if name not in known:
            hint = suggestion(name, known)
            raise BadInput.saying("--without cannot take '{name}'. {hint}", name=name, hint=hint)
    variants = tuple(one for one in problem.variants if one.name not in names)
    return replace(fields.without(problem, names), variants=variants)


def _cases_of(judge: Judge) -> Sequence[Case]:
    for one in judge.suite.dropped:
        if one.is_fault or one.is_temporary:
            raise BadInput.saying("{name} is dropped: {reason}", name=one.name, reason=one.reason)
    if not judge.suite.counted:
        raise no_cases(judge.problem)
    return judge.suite.counted


def _statements(problem: Problem, translators: Translators) -> dict[str, Translation]:
    """A page about a function does not say what a whole program reads and prints, so we add it."""
    statements = by_language(problem)
    if not problem.function:
        return statements
    section = message(
        "## Input and output\n\nWrite a whole program. Its input has one JSON value a line: "
        "{parameters}. Print the result as one JSON value.",
        parameters=", ".join(f"`{name}`" for name in problem.function.parameters),
    )
    if not problem.has_json_cases:
        section = message("Here a solution must be a whole program, and not only the function.")
    return {
        language: replace(
            one, statement=f"{one.statement}\n\n{worded(section, translators.get(language) or str)}"
        )
        for language, one in (statements or {"en": Translation(problem.title, "")}).items()
    }


def _read_back(session: Session, problem: Problem, contents: Contents, folder: Path) -> Judge:
    """Raises BadInput if the package's validators reject one of its cases."""
    write_folder(contents, folder)
    package = read_problem(folder)
    if os.name == "nt":  # which has no shell for the scripts around a testlib checker
        is_wrapped = isinstance(problem.check, Checker) and problem.check.protocol != "icpc"
        package = replace(package, check=problem.check) if is_wrapped else package
    judge = Judge(package, session.runner)
    if audit(judge).errors:
        # Our own parser says it better, and names the user's own file.
        errors = audit(prepare(session, problem)).errors or audit(judge).errors
        raise BadInput(joined("\n", errors))
    return judge


def _notes(
    judge: Judge, cases: Sequence[Case], outcomes: Sequence[Filed | LeftOut]
) -> Iterator[Wording]:
    problem = judge.problem
    advisory = message("it has no answer, or may be invalid")
    for name, reason in (
        *((one.name, one.reason) for one in outcomes if isinstance(one, LeftOut)),
        *((one.name, one.reason) for one in judge.suite.dropped),
        *((case.name, advisory) for case in judge.suite.cases if case.is_advisory),
    ):
        yield message("{name} is left out: {reason}", name=name, reason=reason)
    if problem.function:
        yield message("A package takes whole programs, so solutions to it read input and print.")
    statements = [one.statement for one in by_language(problem).values()]
    if any(map(has_images, statements)):
        yield message("The statement's images are left out.")
    needs = {
        message("a statement"): any(statements),
        message("an input validator"): problem.input_format or problem.validators,
        message("an accepted solution"): any(
            isinstance(one, Filed) and one.verdict is Verdict.AC for one in outcomes
        ),
        message("a case that is not a sample"): not all(case.sample for case in cases),
    }
    if missing := [part for part, is_there in needs.items() if not is_there]:
        yield message("Kattis also wants {missing}.", missing=joined(", ", missing))
    if problem.source and not problem.read_only:
        yield message(
            "It comes from {source}, whose authors may own its statement and cases. Check that "
            "you may pass them on. `--without statement` leaves the text out.",
            source=problem.source,
        )
