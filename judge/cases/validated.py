"""Inputs from a problem's testlib validator. See docs/validators.md."""

import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache, partial
from itertools import islice, pairwise
from typing import TypeVar

from msgspec.structs import replace

from judge.cases.build import build_chooser, build_engine
from judge.cases.generators import seeded_input
from judge.cases.learnt import LearntStore
from judge.cases.many_tests import FEW_TESTS, MANY_TESTS, has_unstated_count
from judge.cases.source import ANY_VALUES, SMALL_VALUES, Round, StructuredSource
from judge.cases.validity import are_valid
from judge.inputs.choices import cases
from judge.inputs.choices.chooser import Chooser, Drawn, Learnt, learn
from judge.inputs.choices.edit.editor import Editor
from judge.inputs.choices.named import recorded_parts
from judge.inputs.choices.requests import Draw, Grow
from judge.inputs.choices.scale.reads import reads_of
from judge.inputs.choices.scale.scalable import ChosenScaling
from judge.inputs.choices.scale.sizes import InputSizes
from judge.inputs.choices.shrink import shrink
from judge.inputs.clues import NO_CONSTANTS, Constants, Parent
from judge.inputs.named import Part
from judge.inputs.shrink.shrinker import FirstFailing
from judge.judging.execute import tool_failure
from judge.judging.programs import Judge
from judge.model.data import data_size, read_data
from judge.model.errors import BadInput, JudgeFailure
from judge.model.limits import MB, Limits
from judge.model.problem import Case
from judge.model.source import Source
from judge.model.wording import Wording, message
from judge.runner.program import CompileError, Job, Program

Value = TypeVar("Value")

# The engine bounds its own attempts. This is for a validator that is slow or endless in one.
_LIMITS = Limits(cpu_s=15, memory_bytes=2048 * MB, output_bytes=64 * MB)
_EXAMPLES = 4  # of samples, and of generated inputs
_EXAMPLE_BYTES = 20_000
_BATCH = 100  # small inputs from one run


class ValidatorInputs(StructuredSource):
    """Nothing is built until an input is asked for."""

    def __init__(self, judge: Judge, validator: Source) -> None:
        self._judge, self._validator = judge, validator
        self._fault = message("our values never passed its checks")
        self.has_timed_out = False  # in some run, which so gave fewer inputs than it might have
        self._program = _once(self._build)
        self._unlimited = _once(self._learn)
        self._chooser = _once(self._with_few_tests)
        self._editor = _once(lambda: Editor(self._chooser()))

    def builds(self) -> list[Callable[[], object]]:
        tools = (*self._judge.problem.validators, *self._judge.problem.generators[:1])
        engine = partial(build_engine, self._judge.runner, self._validator)
        builds: list[Callable[[], object]] = [engine, self._program]
        builds += [partial(self._judge.tool, tool) for tool in tools]
        return [partial(_quietly, build) for build in builds]  # a failure shows when it is used

    def edge_cases(self) -> list[Case]:
        """Returns small cases, all different. The real validator has not checked them yet."""
        requests = cases.edge_requests()
        names: dict[bytes, str] = {}
        for name, drawn in zip(requests, self._make(list(requests.values())), strict=True):
            if drawn:
                names.setdefault(drawn.data, name)
        return [_drawn_case(name, data, is_small=True) for data, name in names.items()]

    def bound_cases(self) -> dict[str, Callable[[], Case | None]]:
        """Returns one task for each case, to be run in parallel. Two cases may be equal."""
        chooser = self._chooser()
        requests = cases.bound_requests(chooser.sites) if chooser else {}
        tasks: dict[str, Callable[[], Case | None]]
        tasks = {name: partial(self._bound_case, name, one) for name, one in requests.items()}
        if chooser is not self._unlimited():
            tasks[MANY_TESTS] = self._many_tests
        return tasks

    def sweep(self, seed: str, most: int, constants: Constants = NO_CONSTANTS) -> list[Round]:
        chooser = self._chooser()
        trials = cases.trial_requests(chooser.sites, seed, most, constants) if chooser else []
        small = [
            one for one in trials if isinstance(one, Draw) and one.recipe.size <= cases.SMALL_TRIAL
        ]
        batches: list[Sequence[Draw | Grow]]
        batches = [small[start : start + _BATCH] for start in range(0, len(small), _BATCH)]
        rounds, size = [], 0
        for batch in batches + [[request] for request in trials[len(small) :]]:
            # A large input is not kept: its round is its only user.
            made = (
                _once(partial(self._make, batch)) if len(batch) > 1 else partial(self._make, batch)
            )
            for index, request in enumerate(batch):
                family = SMALL_VALUES if cases.is_tame(request) else ANY_VALUES
                if isinstance(request, Draw):  # a full-size input counts as the last of these
                    size = request.recipe.size
                rounds.append(Round(partial(_data, made, index), family, size))
        return rounds

    def edits(
        self, parents: Sequence[Parent], each: int, seed: str, constants: Constants
    ) -> list[bytes]:
        return self._editor().edits(parents, each, seed, constants)

    def parts(self, inputs: Sequence[bytes]) -> list[list[Part] | None]:
        chooser, source = self._chooser(), self._validator.text
        records = chooser.records(inputs) if chooser else [None] * len(inputs)
        return [recorded_parts(one, source) if one and one.is_whole else None for one in records]

    def without_empty_texts(self, input: bytes) -> bytes:
        """Removes the lines that the validator reads as a text, and finds empty."""
        chooser = self._chooser()
        if not (record := chooser and chooser.record(input)):
            return input
        texts = (one for one in record.tokens if record.sites[one.site].has_free_length)
        cuts = [-1, *(one.start for one in texts if one.start == one.end), len(input)]
        return b"".join(input[before + 1 : at] for before, at in pairwise(cuts))

    def shrink(self, data: bytes, first_failing: FirstFailing) -> bytes:
        return shrink(self._chooser(), data, first_failing)

    def scaling(self) -> ChosenScaling:
        chooser = self._chooser()
        reads = reads_of(chooser, self._validator.text, self._largest) if chooser else []
        if chooser and (sizes := InputSizes(reads)).all:
            return ChosenScaling(chooser, reads, sizes, partial(are_valid, self._judge))
        no_size = message("{validator} reads no size", validator=self._validator.name)
        why = no_size if reads else self.why_no_input()
        raise BadInput.saying(
            "scale cannot make inputs for {slug}: {why}.", slug=self._judge.problem.slug, why=why
        )

    def why_no_input(self) -> Wording:
        return message(
            "no input could be drawn from {validator}, since {fault}",
            validator=self._validator.name,
            fault=self._fault,
        )

    def _largest(self, request: Grow) -> Drawn | None:
        """Returns only its sizes. They are kept, since growing can take seconds."""
        if not ((chooser := self._chooser()) and (program := self._program())):
            return None
        origins = chooser.opening, request.encoded()
        store = LearntStore(self._judge.runner.pool, program, origins, Drawn)
        if not (largest := store.load()) and (drawn := chooser.make([request])[0]):
            store.save(largest := replace(drawn, data=b""))
        return largest

    def _bound_case(self, name: str, request: Grow) -> Case | None:
        [drawn] = self._make([request])
        return _drawn_case(name, drawn.data, is_small=not drawn.is_at_bounds) if drawn else None

    def _many_tests(self) -> Case | None:
        chooser = self._unlimited()
        drawn = chooser and chooser.make([cases.many_tests_request()])[0]
        return Case(MANY_TESTS, drawn.data, drawn=True) if drawn else None

    def _make(self, requests: Sequence[Draw | Grow]) -> list[Drawn | None]:
        chooser = self._chooser()
        return chooser.make(requests) if chooser else [None] * len(requests)

    def _build(self) -> Program | None:
        try:
            return build_chooser(self._judge.runner, self._validator)
        except CompileError as error:
            lines = [line for line in str(error).splitlines() if "error" in line] or [str(error)]
            self._fault = message(
                "it does not compile with our testlib.h: {lines}", lines=lines[0][:200]
            )
            return None

    def _with_few_tests(self) -> Chooser | None:
        chooser, problem = self._unlimited(), self._judge.problem
        if not (chooser and problem.case_sources):
            return chooser
        is_unstated = has_unstated_count(chooser.sites, self._validator.text, problem.statement)
        return chooser.limited(0, FEW_TESTS) if is_unstated else chooser

    def _learn(self) -> Chooser | None:
        if not (program := self._program()):
            return None
        # No saved case but a sample is an example: a counterexample must not change what is drawn.
        problem, run = self._judge.problem, partial(self._run, program)
        short = (one.input for one in problem.samples if data_size(one.input) <= _EXAMPLE_BYTES)
        samples, generators = [*map(read_data, islice(short, _EXAMPLES))], problem.generators[:1]
        origins = _EXAMPLES, samples, [sorted(one.files.items()) for one in generators]
        store = LearntStore(self._judge.runner.pool, program, origins, Learnt)
        if not (learnt := store.load()):
            generated = [
                seeded_input(self._judge, generator, seed)
                for generator in generators
                for seed in range(1, _EXAMPLES + 1)
            ]
            if not (learnt := learn(run, [*samples, *filter(None, generated)])):
                self._fault = message("it crashed or hung on our values")
                return None
            if None not in generated:  # a generator that failed may work next time
                store.save(learnt)
        return Chooser(run, learnt.sites, learnt.opening)

    def _run(self, program: Program, requests: bytes) -> bytes:
        # Not `execute`, which drops the replies that came before a limit was passed.
        with self._judge.runner.run(job := Job(program, _LIMITS, requests)) as finished:
            if finished.run.was_killed:
                raise tool_failure(self._validator.name, job, finished.run)
            self.has_timed_out |= finished.run.exceeded in ("cpu", "wall")
            return finished.stdout.read(_LIMITS.output_bytes)


def _drawn_case(name: str, input: bytes, *, is_small: bool) -> Case:
    return Case(f"drawn-{name}", input, small=is_small, drawn=True)


def _data(made: Callable[[], list[Drawn | None]], index: int) -> bytes | None:
    drawn = made()[index]
    return drawn.data if drawn else None


def _once(make: Callable[[], Value]) -> Callable[[], Value]:
    """Caches the value. Unlike with `cache` alone, a second thread waits for the first."""
    lock, cached = threading.Lock(), cache(make)

    def get() -> Value:
        with lock:
            return cached()

    return get


def _quietly(build: Callable[[], object]) -> None:
    with suppress(CompileError, JudgeFailure, BadInput):
        build()
