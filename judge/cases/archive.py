"""Gathers the inputs of an archive's problem, and keeps those that are fair to judge on."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain
from typing import TypeVar

from msgspec.structs import replace

from judge.cases.answer import (
    Answerer,
    TooSlow,
    confirmed_case,
    failure_of,
    not_validated,
)
from judge.cases.covering import covering_cases
from judge.cases.find import validator_inputs
from judge.cases.generators import ARCHIVE_LIMITS, printed_by, seed_of
from judge.cases.validity import rejection
from judge.judging.programs import Judge
from judge.model.check import Checker
from judge.model.data import Data, data_size, digest
from judge.model.errors import MissingToolchain, ToolFailure
from judge.model.limits import MB
from judge.model.problem import LARGE_BYTES, Case, CaseSources, DroppedCase
from judge.model.progress import OnProgress
from judge.model.source import Solution, Source
from judge.model.suite import Suite
from judge.model.wording import Wording, first_line, message, wording_of

_REFERENCES = 2  # one answers, and one must agree
_GENERATOR_RUNS, _FEWEST_RUNS = 30, 5  # for all generators together, and for each
_GENERATED_BYTES = 8 * MB  # once a generator has printed this much, it is run no more
_NO_BOOST = r"boost/\S+(?:: No such file|' file not found)"

Done = TypeVar("Done")
Made = Case | DroppedCase


class ArchiveMaker:
    """A program of the archive's that fails only costs cases. Any other fault is raised."""

    def __init__(self, judge: Judge, on_progress: OnProgress) -> None:
        self._judge, self._on_progress = judge, on_progress
        self._problem = judge.problem
        self._sources = judge.problem.case_sources or CaseSources()
        self._drawing = validator_inputs(judge)
        self._dropped: list[DroppedCase] = []
        self.references: list[Solution] = []  # those that build here and give the fixed answers
        self.lacks_toolchain = False

    def make(self) -> Suite:
        """The cases that have a fixed answer come first, then the others from the smallest up."""
        self._build_programs()
        can_validate = self._validators_work()
        cases = list(self._problem.cases)
        if can_validate:
            singles = [partial(self._printed, *one) for one in self._sources.programs if one[1]]
            cases += self._kept(self._side_by_side(message("making inputs"), singles))
            cases = self._kept(self._judge.runner.map(self._validated, cases))
        own = [case for case in cases if case.name not in self._sources.saved_examples]
        for reference in self._sources.references:
            if len(self.references) < _REFERENCES and self._is_trusted(reference, own):
                self.references.append(reference)
        cases = self._kept(map(self._if_confirmed, cases))
        if self.references and can_validate:
            sources = replace(self._sources, references=tuple(self.references))
            answerer = Answerer(self._judge.changed(case_sources=sources), self.references[0])
            work = [
                partial(confirmed_case, answerer, case) for case in _unlike(cases, self._inputs())
            ]
            made = self._kept(self._side_by_side(message("making answers"), work))
            cases += sorted(made, key=lambda case: data_size(case.input))
        return Suite(_named_apart(cases), tuple(self._dropped))

    def _build_programs(self) -> None:
        """Builds all at once, since that is most of the wait. A failure is reported on use."""
        problem, judge = self._problem, self._judge
        checkers = [problem.check.source] if isinstance(problem.check, Checker) else []
        for checker in checkers:
            if "<boost/" in checker.text:  # without it nothing can be judged, so we try it first
                with suppress(ToolFailure):
                    self._tool(checker)
        builds: list[Callable[[], object]] = [
            partial(judge.tool, one) for one in (*checkers, *problem.validators)
        ]
        if self._sources.references:
            builds += [partial(judge.tool, one) for one in problem.generators]
            builds += [
                partial(judge.build_own, one) for one in self._sources.references[:_REFERENCES]
            ]
            builds += self._drawing.builds() if self._drawing else []

        def attempt(build: Callable[[], object]) -> None:
            with suppress(ToolFailure, MissingToolchain):
                build()

        self._side_by_side(
            message("building the archive's programs"), [partial(attempt, one) for one in builds]
        )

    def _validators_work(self) -> bool:
        """Builds the validators. If that fails, only cases with a fixed answer are used."""
        try:
            for validator in self._problem.validators:
                self._tool(validator)
        except (ToolFailure, MissingToolchain) as error:
            self._dropped.append(self._failed(message("every generated case"), error))
            return False
        return True

    def _validated(self, case: Case) -> Made:
        try:
            reason = rejection(self._judge, case.input)
        except ToolFailure as error:
            return not_validated(case, error)
        is_own = case.name not in self._sources.saved_examples
        return DroppedCase(case.name, reason, is_fault=is_own) if reason else case

    def _if_confirmed(self, case: Case) -> Made:
        """A pair of files beside a learner's solution may be left from a failed attempt."""
        if not (self.references and case.name in self._sources.saved_examples):
            return case
        failure = failure_of(self._judge.build_own(self.references[0]), case)
        return DroppedCase(case.name, failure.reason) if failure else case

    def _is_trusted(self, reference: Solution, fixed: Sequence[Case]) -> bool:
        try:
            built = self._judge.build_own(reference)
            if not built.compiles:
                with suppress(ToolFailure):
                    self._tool(reference)
        except MissingToolchain as error:
            self._dropped.append(self._failed(reference.name, error))
            return False
        for failure in self._judge.runner.map(partial(failure_of, built), fixed or [Case("", b"")]):
            if failure and not isinstance(failure, TooSlow) and (fixed or not built.compiles):
                case = failure.result.case.name
                reason = message("on {case}, {reason}", case=case, reason=failure.reason)
                self._dropped.append(
                    DroppedCase(reference.name, reason if fixed else failure.reason, is_fault=True)
                )
                return False
        return True

    def _inputs(self) -> list[Case]:
        """Lists the archive's inputs first, so that one we also draw counts as the archive's."""
        singles = [partial(self._printed, *one) for one in self._sources.programs if not one[1]]
        made = self._side_by_side(message("making inputs"), singles)
        series: list[Callable[[], Sequence[Made]]] = [
            *(partial(self._generated, one) for one in self._problem.generators),
            *([self._drawing.edge_cases] if self._drawing else []),
        ]
        made += chain(*self._side_by_side(message("making inputs"), series))
        if drawing := self._drawing:
            self._on_progress(message("looking for inputs that take each branch"))
            made += covering_cases(self._judge, self.references[0], drawing)
            large = list(drawing.bound_cases().values())
            made += filter(None, self._side_by_side(message("making inputs at the bounds"), large))
            if drawing.has_timed_out:
                reason = message("drawing them from the validator ran out of time")
                made.append(DroppedCase("drawn-*", reason, is_temporary=True))
        # With no input at all, one case is all there can be.
        given = [one if one.name == "no-input" else _with_size(one) for one in self._sources.inputs]
        return given + self._kept(made)

    def _generated(self, generator: Source) -> list[Made]:
        """A generator that hangs, floods or crashes is not run again."""
        runs = max(_FEWEST_RUNS, _GENERATOR_RUNS // len(self._problem.generators))
        made: list[Made] = []
        size = 0
        while len(made) < runs and size <= _GENERATED_BYTES:
            made.append(case := self._printed(generator, None, len(made) + 1))
            if isinstance(case, DroppedCase):
                break
            size += data_size(case.input)
        return made

    def _printed(self, program: Source, answer: Data | None, number: int = 0) -> Made:
        """Makes a case from the program's output. With a number, the program is given a seed."""
        name = program.name.rpartition(".")[0] + (f"-{number}" if number else "")
        seed = [str(seed_of(name))] if number else []
        try:
            self._tool(program)
            input = printed_by(self._judge, program, ARCHIVE_LIMITS, seed)
        except (ToolFailure, MissingToolchain) as error:
            return self._failed(name, error)
        return _with_size(Case(name, input, answer or b""))

    def _tool(self, source: Source) -> None:
        """Builds it. The archive's runner has Boost, so to lack that is this machine's fault."""
        try:
            self._judge.tool(source)
        except ToolFailure as error:
            if re.search(_NO_BOOST, str(error)):
                raise MissingToolchain.saying(
                    "{program} of {slug} needs the Boost headers, which are not installed. Install "
                    "libboost-dev (Debian, Ubuntu), boost-devel (Fedora) or boost (Homebrew).",
                    program=source.name,
                    slug=self._problem.slug,
                ) from None
            raise

    def _failed(self, name: Wording, error: ToolFailure | MissingToolchain) -> DroppedCase:
        if isinstance(error, MissingToolchain):
            self.lacks_toolchain = True
            return DroppedCase(name, error.message)
        return DroppedCase(name, first_line(wording_of(error)), True, error.is_temporary)

    def _side_by_side(self, doing: Wording, work: Sequence[Callable[[], Done]]) -> list[Done]:
        done: list[Done] = []
        self._on_progress(doing, 0, len(work))
        for outcome in self._judge.runner.map(lambda one: one(), work):
            done.append(outcome)
            self._on_progress(doing, len(done), len(work))
        return done

    def _kept(self, made: Iterable[Made | None]) -> list[Case]:
        made = list(made)
        self._dropped += [one for one in made if isinstance(one, DroppedCase)]
        return [one for one in made if isinstance(one, Case)]


def _with_size(case: Case) -> Case:
    return replace(case, small=data_size(case.input) < LARGE_BYTES)


def _named_apart(cases: Sequence[Case]) -> tuple[Case, ...]:
    """Numbers the cases that share a name, as those of gen_a.py and gen_a.cpp do."""
    uses: Counter[str] = Counter()
    named = []
    for case in cases:
        uses[case.name] += 1
        named.append(
            replace(case, name=f"{case.name}~{uses[case.name]}") if uses[case.name] > 1 else case
        )
    return tuple(named)


def _unlike(fixed: Sequence[Case], inputs: Iterable[Case]) -> list[Case]:
    """Returns each new input once. It counts as at the bounds if any of its copies does."""
    known = {digest(case.input) for case in fixed}
    kept: dict[str, Case] = {}
    for case in inputs:
        if (key := digest(case.input)) not in known:
            first = kept.get(key, case)
            kept[key] = replace(first, small=first.small and case.small)
    return list(kept.values())
