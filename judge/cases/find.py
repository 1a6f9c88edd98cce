"""Picks a problem's sources of inputs."""

from functools import partial

from judge.cases.build import uses_testlib
from judge.cases.described import DescribedInputs
from judge.cases.generators import GeneratorInputs
from judge.cases.source import InputSource, StructuredSource
from judge.cases.validated import ValidatorInputs
from judge.cases.validity import allowed
from judge.judging.programs import Judge
from judge.model.errors import BadInput
from judge.model.problem import Problem


def has_structured_source(problem: Problem) -> bool:
    return bool(problem.input_format or problem.calls) or any(map(uses_testlib, problem.validators))


def can_make_inputs(problem: Problem) -> bool:
    return has_structured_source(problem) or bool(problem.generator or problem.generators)


def require_inputs(problem: Problem) -> None:
    if problem.has_only_doctests and not can_make_inputs(problem):
        raise BadInput.saying(
            "{slug} has no inputs to try. Add a doctest that begins with a call on literals, such "
            "as `>>> search(3, (1, 5))`.",
            slug=problem.slug,
        )
    if not can_make_inputs(problem):
        raise BadInput.saying(
            "{slug} has no inputs to try. Describe them under `input:` in problem.yaml, "
            "or add a generator.py or a testlib validator.",
            slug=problem.slug,
        )


def structured_source(judge: Judge) -> StructuredSource | None:
    """Prefers the input description to a validator, since it was written for this purpose."""
    if calls := judge.problem.calls:
        from judge.cases.called import CalledInputs

        return CalledInputs(judge.problem.slug, calls)
    if format := judge.problem.input_format:
        return DescribedInputs(judge.problem.slug, format, partial(allowed, judge))
    return validator_inputs(judge)


def with_generators(judge: Judge, source: StructuredSource | None) -> list[InputSource]:
    return [*filter(None, [source]), GeneratorInputs(judge)]


def validator_inputs(judge: Judge) -> ValidatorInputs | None:
    validator = next(filter(uses_testlib, judge.problem.validators), None)
    return ValidatorInputs(judge, validator) if validator else None
