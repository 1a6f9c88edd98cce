"""Checks a problem's cases against its description of the input, its validators and its plan."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from judge.inputs.parse import InvalidInput, parse, unreached
from judge.inputs.tokens import Reached
from judge.judging.judge import Judge
from judge.lab.authoring import objection, planned_input
from judge.lab.probes import probe_fault
from judge.model.data import read_data
from judge.model.errors import MissingToolchain
from judge.model.problem import Case, Problem
from judge.storage.checktestdata import as_program
from judge.storage.generated import digest, read_manifest

_NAMES_SHOWN = 5


class Audit(Struct, frozen=True):
    errors: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()


def audit(judge: Judge) -> Audit:
    judge, unrun = _with_runnable_validators(judge)
    problem = judge.problem
    reached: Reached = set()

    def fault(case: Case) -> str | None:
        place = case.path or case.name
        if problem.input_format:
            try:
                parse(problem.input_format, read_data(case.input), reached)
            except InvalidInput as error:
                return f"{place}:{error.line}: {error.message}"
        reason = objection(judge, case.input, case.validator_arguments)
        return reason and f"{place}: {reason}"

    probes = [probe for probe in problem.probes if probe.output is not None or not unrun]
    faults = (
        *judge.runner.map(fault, problem.cases),
        *judge.runner.map(lambda probe: probe_fault(judge, probe), probes),
    )
    errors = tuple(filter(None, faults))
    digests = {case.name: digest(case.input) for case in problem.cases if not _is_link(case)}
    warnings = (*_unreached(problem, reached), *_duplicates(digests), *_stale(judge, digests))
    return Audit(errors, (*problem.warnings, *unrun, *warnings))


def _with_runnable_validators(judge: Judge) -> tuple[Judge, list[str]]:
    """And a warning for each of the others."""
    builder, runnable, unrun = judge.runner.builder, [], []
    for validator in judge.problem.validators:
        try:
            builder.toolchain_of(as_program(validator))
            runnable.append(validator)
        except MissingToolchain as error:
            unrun.append(f"the validator {validator.name} is skipped: {error.message}")
    return Judge(replace(judge.problem, validators=tuple(runnable)), judge.runner), unrun


def _is_link(case: Case) -> bool:
    """A duplicate on purpose: it is how one case is put into several groups."""
    return case.path is not None and case.path.is_symlink()


def _unreached(problem: Problem, reached: Reached) -> Iterator[str]:
    missed: dict[str, list[str]] = {}
    for field, bound in unreached(problem.input_format, reached) if problem.input_format else ():
        missed.setdefault(field, []).append(bound)
    for field, bounds in missed.items():
        yield f"{field}: no case reaches {_listed(bounds)}"


def _duplicates(digests: dict[str, str]) -> Iterator[str]:
    alike: dict[str, list[str]] = {}
    for name, input in digests.items():
        alike.setdefault(input, []).append(name)
    for names in alike.values():
        if len(names) > 1:
            yield f"duplicate cases, with the same input: {_listed(names)}"


def _stale(judge: Judge, digests: dict[str, str]) -> Iterator[str]:
    problem = judge.problem
    records = read_manifest(problem.testcases)
    plan = {planned.name: planned for planned in (problem.plan.cases if problem.plan else ())}
    missing = [name for name, case in plan.items() if case.is_explicit and name not in digests]
    made = [plan[name] for name in records if name in plan and name in digests]
    now = judge.runner.map(lambda planned: digest(planned_input(judge, planned)), made)
    differing = [
        planned.name
        for planned, input in zip(made, now, strict=True)
        if input != digests[planned.name]
    ]
    for names, complaint in (
        (missing, "planned but not generated"),
        (differing, "not what the plan now gives"),
        ([name for name in records if name not in plan], "generated but no longer planned"),
    ):
        if names:
            yield f"{complaint}: {_listed(names)}. Run `judge gen {problem.slug}`."


def _listed(names: list[str]) -> str:
    more = f" and {len(names) - _NAMES_SHOWN} more" if len(names) > _NAMES_SHOWN else ""
    return ", ".join(names[:_NAMES_SHOWN]) + more
