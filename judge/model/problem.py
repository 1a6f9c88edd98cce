"""A problem as it is stored, in whatever format. What is judged is its `Suite`."""

from collections.abc import Callable
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from judge.model.check import Check, Checker, Doctest, JsonValues, Lines, Tokens, Unchecked
from judge.model.data import Data
from judge.model.doctests import Calls
from judge.model.function import Signature
from judge.model.group import Group
from judge.model.limits import Allowance, Limits, TimeLimitRule, TimeMargins
from judge.model.rules import CodeRules
from judge.model.source import Solution, Source
from judge.model.spec.input_format import InputFormat
from judge.model.spec.plan import Plan
from judge.model.wording import Wording, message, tr


class Case(Struct, frozen=True):
    name: str
    input: Data
    answer: Data = b""
    sample: bool = False
    path: Path | None = None  # of the input, for messages
    check: Check | None = None  # None: the problem's
    validator_arguments: dict[str, tuple[str, ...]] = {}  # by the validator's name
    small: bool = False  # generated, and not near the bounds of the input
    drawn: bool = False  # by us, from a validator or `input:`. The author never saw it
    doubtful: bool = False  # it may break a condition of the statement that nothing checks
    disputed: bool = False  # it is doubtful because the second opinion gives another answer
    is_link: bool = False  # a duplicate on purpose: it is how one case is put into several groups
    same_as: str = ""  # on a worker: the first case that had these very files on the client

    @property
    def is_checked(self) -> bool:
        return self.check != Unchecked()

    @property
    def is_advisory(self) -> bool:
        """Whether it has no answer or may be invalid, so that it cannot be passed."""
        return self.doubtful or not self.is_checked

    @property
    def identity(self) -> str | tuple[Data | str, Data]:
        """A key that is equal for links to the same files, as in subtasks, but not for copies."""
        return self.same_as or (
            self.name if isinstance(self.input, bytes) else self.input,
            self.answer,
        )


LARGE_BYTES = 20_000  # an input of this size tests speed


class DroppedCase(Struct, frozen=True):
    """An input, or a program that makes some, that no solution is judged on."""

    name: Wording
    reason: Wording
    is_fault: bool = False  # the problem's own files contradict each other
    is_temporary: bool = False  # it ran out of time, which a quieter machine may not


class CaseSources(Struct, frozen=True):
    """What an archive has in place of finished cases."""

    references: tuple[Solution, ...] = ()
    inputs: tuple[Case, ...] = ()  # with no answer yet
    programs: tuple[tuple[Source, Data | None], ...] = ()  # each prints one input; and its answer
    needs_checker: bool = False  # many answers are right, and it has no checker
    saved_examples: tuple[str, ...] = ()  # the names of the samples that another layer gave


class Probe(Struct, frozen=True):
    """An example that the problem's own validators or check must accept, or must reject."""

    case: Case
    output: Data | None  # None: it is the case's input that is on trial
    valid: bool


class NamedFiles(Struct, frozen=True):
    """The files in its working folder that a solution uses. Empty: the standard stream."""

    input: str = ""
    output: str = ""


class Translation(Struct, frozen=True):
    title: str
    statement: str


class Problem(Struct, frozen=True, kw_only=True):
    slug: str
    title: str
    folder: Path
    cases: tuple[Case, ...] = ()
    limits: Limits = Limits()
    check: Check = Lines()
    check_is_guessed: bool = False  # from the statement, since the site's own is not known
    statement: str = ""
    translations: dict[str, Translation] = {}  # by the code of a human language
    source: str = ""
    tags: tuple[str, ...] = ()  # as their source spells them
    level: str = ""  # as its site names it, such as Silver I, level 2 or Medium
    variants: tuple[Solution, ...] = ()
    starter: Solution | None = None  # as an import wrote it. Once edited, it is a variant.
    reference: Solution | None = None
    accepted: tuple[Solution, ...] = ()  # by its site, and saved by a learner. They may be wrong
    second_opinion: Solution | None = None  # one of those, once it has passed the known answers
    function: Signature | None = None
    given: Source | None = None  # the teacher's code, which runs before a Python solution
    ignores_prints: bool = False  # in a doctest, what a solution prints is not what it shows
    calls: Calls | None = None  # set where every case is a doctest, and some are calls on literals
    input_format: InputFormat | None = None
    plan: Plan | None = None
    generator: Source | None = None
    validators: tuple[Source, ...] = ()
    valid_statuses: tuple[int, ...] = (0, 42)  # a quiet script's, and an ICPC input validator's
    probes: tuple[Probe, ...] = ()
    groups: tuple[Group, ...] = ()
    included: tuple[Source, ...] = ()  # laid over a solution in their language; None: any other
    timing: TimeLimitRule | None = None  # set until `limits.cpu_s` has been derived by it
    warnings: tuple[Wording, ...] = ()  # about its files, for `verify`
    faults: tuple[Wording, ...] = ()  # likewise. They fail `verify`, but change no verdict
    testcases: Path | None = None  # where generated cases and counterexamples live
    read_only: bool = False  # bundled or packaged: nothing may be written into it
    allowances: dict[str, Allowance] = {}  # by language
    io: NamedFiles = NamedFiles()
    standard: str | None = None  # of C++ or C, for solutions that have none of their own
    rules: CodeRules = CodeRules()
    keeps_final_newline: bool = False  # inputs are as they were saved, and no answer gains one
    margins: TimeMargins | None = None
    ignores_samples: bool = False  # in the verdict of a graded solution, as well as in its points
    generators: tuple[Source, ...] = ()  # an archive's, each taking only a seed
    case_sources: CaseSources | None = None
    dropped: tuple[DroppedCase, ...] = ()
    in_archive: bool = False
    is_ad_hoc: bool = False  # the user named no problem, so this one has only limits
    found: tuple[Case, ...] | None = None  # inputs that `submit` kept. None: it may keep none here

    @property
    def titles(self) -> tuple[str, ...]:
        return self.title, *(one.title for one in self.translations.values())

    def translated(self) -> "Problem":
        """Returns it with its title and statement in the language in force, if it has them."""
        found = self.translations.get(tr("en"))
        return replace(self, title=found.title, statement=found.statement) if found else self

    @property
    def solutions(self) -> tuple[Solution, ...]:
        """Returns those that can be given by their name alone."""
        return *self.variants, *filter(None, [self.starter])

    @property
    def samples(self) -> tuple[Case, ...]:
        return tuple(case for case in self.cases if case.sample)

    @property
    def has_saved_reference(self) -> bool:
        return self.reference in self.accepted

    def has_only_saved_answers(self, names: set[str]) -> bool:
        """Says whether a saved solution gave the answer of each of these cases."""
        return self.has_saved_reference and names.isdisjoint(case.name for case in self.cases)

    @property
    def interactive(self) -> bool:
        return isinstance(self.check, Checker) and self.check.interactive

    @property
    def has_only_doctests(self) -> bool:
        return isinstance(self.check, Doctest)

    def is_doctest(self, case: Case) -> bool:
        return self.has_only_doctests or isinstance(case.check, Doctest)

    @property
    def has_json_cases(self) -> bool:
        """Whether a case is a function's arguments, as one JSON value a line."""
        is_text = self.input_format and self.input_format.arguments is None
        return bool(self.function) and not is_text

    @property
    def check_warnings(self) -> tuple[Wording, ...]:
        """The reasons why its verdicts are unreliable. They must be shown wherever it is judged."""
        check = self.check
        tolerance = check.tolerance if isinstance(check, Tokens | JsonValues | Doctest) else None
        if not tolerance or tolerance.relative < 1:
            return ()
        given = f"{tolerance.relative:.10g}"
        return (
            message(
                "a tolerance of {given} accepts almost any number. Did you mean 1e-6?", given=given
            ),
        )

    def limits_for(self, language: str) -> Limits:
        return self.allowances.get(language, Allowance()).applied_to(self.limits)

    def included_with(self, language: str) -> Source | None:
        by_language = {source.language: source for source in self.included}
        return by_language.get(language) or by_language.get(None)

    @property
    def private_folders(self) -> tuple[Path, ...]:
        files = (one.path for some in (self.solutions, self.cases) for one in some)
        homes = {path.parent for path in files if path}
        return (self.folder, *filter(None, [self.testcases]), *homes)

    @property
    def programs(self) -> tuple[Source, ...]:
        sources = self.case_sources or CaseSources()
        printers = (program for program, _ in sources.programs)
        checker = self.check.source if isinstance(self.check, Checker) else None
        tools = (*self.validators, *self.generators, *printers, self.generator, checker)
        return (*self.variants, *self.accepted, *sources.references, *filter(None, tools))

    def with_data(self, change: Callable[[Data], Data]) -> "Problem":
        def case(old: Case) -> Case:
            return replace(old, input=change(old.input), answer=change(old.answer))

        probes = tuple(
            replace(one, case=case(one.case), output=one.output and change(one.output))
            for one in self.probes
        )
        sources = self.case_sources and replace(
            self.case_sources,
            inputs=tuple(map(case, self.case_sources.inputs)),
            programs=tuple((one, out and change(out)) for one, out in self.case_sources.programs),
        )
        cases = tuple(map(case, self.cases))
        found = self.found and tuple(map(case, self.found))
        return replace(self, cases=cases, probes=probes, case_sources=sources, found=found)
