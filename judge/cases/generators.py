"""Inputs that a program prints: the problem's own generator, or an archive's."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from itertools import count, cycle, islice
from zlib import crc32

from judge.cases.source import InputSource, Round
from judge.cases.validity import SLOW_REQUIREMENT, has_requirements, misfit, unmet
from judge.inputs.clues import NO_CONSTANTS, Constants
from judge.judging.execute import execute, tool_failure
from judge.judging.programs import Judge
from judge.model.data import with_clean_lines
from judge.model.errors import BadInput, MissingToolchain, ToolFailure
from judge.model.limits import MB, TOOL_LIMITS, Limits
from judge.model.source import Source
from judge.model.spec.plan import PlannedCase, Recipe
from judge.model.wording import Wording, message
from judge.runner.program import Job

ARCHIVE_LIMITS = Limits(cpu_s=10, memory_bytes=1024 * MB, output_bytes=64 * MB)
_SEARCH_LIMITS = Limits(cpu_s=5, memory_bytes=2048 * MB, output_bytes=32 * MB)
_ROUNDS = 100  # in a sweep
# A case that breaks a requirement is drawn again, in batches of these sizes.
_DRAWS = (1, 3, 12, 48, 136)
_DRAWN_BYTES = 500_000  # no batch starts after this, since large inputs are slow to draw


class TooRare(BadInput):
    """No input that was drawn for a planned case meets the requirements."""


class GeneratorInputs(InputSource):
    def __init__(self, judge: Judge) -> None:
        self._judge = judge

    def sweep(self, seed: str, most: int, constants: Constants = NO_CONSTANTS) -> list[Round]:
        problem = self._judge.problem
        makers: dict[str, Callable[[int], bytes | None]] = {
            one.name: partial(self._archives, one) for one in problem.generators
        }
        if problem.generator:
            sources = (case.source for case in (problem.plan.cases if problem.plan else ()))
            for words in [source for source in sources if isinstance(source, tuple)] or [()]:
                makers[f"generator {words}"] = partial(self._generated, arguments=words)
        return [
            Round(partial(make, seed_of(f"{seed} {index}")), family, may_hang=True)
            for index, (family, make) in zip(range(_ROUNDS), cycle(makers.items()))
        ]

    def why_no_input(self) -> Wording:
        return message("no generator printed an input")

    def _archives(self, generator: Source, seed: int) -> bytes | None:
        input = seeded_input(self._judge, generator, seed)
        return None if input is None or misfit(self._judge.problem, input) else input

    def _generated(self, seed: int, arguments: tuple[str, ...]) -> bytes:
        problem = self._judge.problem
        assert problem.generator
        input = printed_by(self._judge, problem.generator, TOOL_LIMITS, (str(seed), *arguments))
        if reason := misfit(problem, input):
            call = " ".join([problem.generator.name, str(seed), *arguments])
            raise BadInput.saying(
                "`{call}` printed an invalid input: {reason}", call=call, reason=reason
            )
        return input


def planned_input(judge: Judge, planned: PlannedCase) -> bytes:
    if not isinstance(planned.source, Recipe):
        if not (generator := judge.problem.generator):
            raise planned.written_at.error(
                message(
                    "there is no generator.py or generator.cpp in {folder}",
                    folder=judge.problem.folder,
                )
            )
        return printed_by(judge, generator, TOOL_LIMITS, (str(planned.seed), *planned.source))
    from judge.inputs.generate.planned import Unsatisfiable, generate

    try:
        if not has_requirements(judge.problem):
            return generate(planned.source, planned.seed)
        return _first_allowed(judge, planned, partial(generate, planned.source))
    except Unsatisfiable as error:
        raise planned.written_at.error(
            message("case {planned}: {error}", planned=planned.name, error=error)
        ) from None


def _first_allowed(judge: Judge, planned: PlannedCase, draw: Callable[[int], bytes]) -> bytes:
    seeds = count(planned.seed, 1 << 31)  # the seeds of other cases are all below this step
    broken: Counter[str] = Counter()
    drawn_bytes = 0
    for size in _DRAWS:
        inputs = list(map(draw, islice(seeds, size)))
        for input, expression in zip(inputs, unmet(judge, inputs), strict=True):
            if expression is None:
                return input
            if not expression:
                raise TooRare(SLOW_REQUIREMENT, planned.written_at.path, planned.written_at.line)
            broken[expression] += 1
        drawn_bytes += sum(map(len, inputs))
        if size > 1 and drawn_bytes > _DRAWN_BYTES:
            break
    reason = message(
        "case {planned}: `{expression}` is too rare to be met by chance, in {count} tries. "
        "Narrow the case with `set:`, or write it with a generator.",
        planned=planned.name,
        expression=broken.most_common(1)[0][0],
        count=broken.total(),
    )
    raise TooRare(reason, planned.written_at.path, planned.written_at.line)


def seeded_input(judge: Judge, generator: Source, seed: int) -> bytes | None:
    """Runs an archive's generator, which we do not trust. Returns None if it fails."""
    with suppress(ToolFailure, MissingToolchain):
        return printed_by(judge, generator, _SEARCH_LIMITS, (str(seed),))
    return None


def seed_of(name: str) -> int:
    """Hashes the name, since testlib's first values are alike for the seeds 1, 2 and 3."""
    return crc32(name.encode()) >> 1


def printed_by(judge: Judge, program: Source, limits: Limits, words: Sequence[str] = ()) -> bytes:
    # Cold, because a warm interpreter serves one command line, and each seed is another.
    job = Job(judge.tool(program), limits, arguments=tuple(words), cold=True)
    execution = execute(judge.runner, job)
    if not execution.run.succeeded:
        raise tool_failure(" ".join([program.name, *words]), job, execution.run)
    return as_stored(execution.output, program.name)


def as_stored(printed: bytes, program: str) -> bytes:
    """Ends every line with LF, as reading a case does, so that its hash is the same anywhere."""
    try:
        printed.decode()
    except UnicodeDecodeError:
        raise ToolFailure(
            message("{program} printed something that is not UTF-8 text", program=program)
        ) from None
    return with_clean_lines(printed)
