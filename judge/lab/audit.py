"""Checks a problem's cases against its description of the input."""

from msgspec import Struct

from judge.inputs.parse import InvalidInput, parse
from judge.judging.judge import Judge
from judge.model.data import read_data


class Audit(Struct, frozen=True):
    errors: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()


def audit(judge: Judge) -> Audit:
    errors = []
    if described := judge.problem.input_format:
        for case in judge.problem.cases:
            try:
                parse(described, read_data(case.input))
            except InvalidInput as error:
                errors.append(f"{case.path}:{error.line}: {error.message}")
    return Audit(tuple(errors))
