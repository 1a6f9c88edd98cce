"""Checks a problem's cases against its description of the input, its validators and its plan."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from judge.cases.build import uses_testlib
from judge.cases.generators import planned_input
from judge.cases.validity import SLOW_REQUIREMENT, rejection, unmet
from judge.features.authoring.probes import probe_fault
from judge.inputs.parse.parser import InvalidInput, parse, unreached
from judge.inputs.parse.tokens import Reached
from judge.judging.groups import cases_by_group, ungrouped_cases
from judge.judging.programs import Judge
from judge.model.data import digest, read_data
from judge.model.errors import MissingToolchain
from judge.model.group import Group
from judge.model.problem import Case, Problem
from judge.model.wording import Wording, joined, message
from judge.storage.files import BYTE_ORDER_MARKS
from judge.storage.problems.checktestdata import as_program
from judge.storage.problems.generated import read_manifest

_NAMES_SHOWN = 5
_START_BYTES = 1 << 16


class Audit(Struct, frozen=True):
    errors: tuple[Wording, ...] = ()
    warnings: tuple[Wording, ...] = ()


def audit(judge: Judge) -> Audit:
    judge, skipped = _with_runnable_validators(judge)
    problem, suite = judge.problem, judge.suite
    reached: Reached = set()

    def fault(case: Case) -> Wording | None:
        place = case.path or case.name
        if problem.input_format:
            try:
                parse(problem.input_format, read_data(case.input), reached)
            except InvalidInput as error:
                return joined(": ", [f"{place}:{error.line}", error.message])
        # A case that has no file of its own was validated when it was made.
        reason = rejection(judge, case.input, case.validator_arguments) if case.path else None
        return reason and joined(": ", [place, reason])

    probes = [probe for probe in problem.probes if probe.output is not None or not skipped]
    faults = (
        *judge.runner.map(fault, suite.cases),
        *judge.runner.map(lambda probe: probe_fault(judge, probe), probes),
    )
    dropped = {
        message("{name} is dropped: {reason}", name=one.name, reason=one.reason): one.is_fault
        for one in suite.dropped
    }
    errors = (
        *problem.faults,
        *filter(None, faults),
        *(() if any(faults) else _out_of_bounds(judge)),
        *(finding for finding, is_fault in dropped.items() if is_fault),
    )
    skipped += [finding for finding, is_fault in dropped.items() if not is_fault]
    digests = {case.name: digest(case.input) for case in suite.cases if not case.is_link}
    warnings = (
        *_reference_breach(judge),
        *_saved_on_windows(problem),
        *_unreached(problem, reached),
        *_duplicates(digests),
        *_stale(judge, digests),
    )
    return Audit(
        errors,
        (*problem.check_warnings, *problem.warnings, *_ungrouped(judge), *skipped, *warnings),
    )


def _with_runnable_validators(judge: Judge) -> tuple[Judge, list[Wording]]:
    builder, runnable = judge.runner.builder, []
    skipped: list[Wording] = []
    for validator in judge.problem.validators:
        try:
            builder.toolchain_of(as_program(validator))
            runnable.append(validator)
        except MissingToolchain as error:
            skipped.append(
                message(
                    "the validator {validator} is skipped: {reason}",
                    validator=validator.name,
                    reason=error.message,
                )
            )
    return judge.changed(validators=tuple(runnable)), skipped


def _out_of_bounds(judge: Judge) -> Iterator[Wording]:
    for group, cases in cases_by_group(judge.problem, judge.suite.cases):
        reasons = judge.runner.map(partial(_why_not_in, judge, group), cases)
        for case, reason in zip(cases, reasons, strict=True):
            if reason:
                yield message(
                    "{place}: is in group '{group}', but {reason}",
                    place=case.path or case.name,
                    group=group.name,
                    reason=reason,
                )


def _why_not_in(judge: Judge, group: Group, case: Case) -> Wording | None:
    """Asks the group's `bounds`, and each testlib validator that knows of groups."""
    if group.bounds and (format := judge.problem.input_format):
        bounded = judge.changed(input_format=replace(format, require=group.bounds))
        [bound] = unmet(bounded, [read_data(case.input)])
        if bound is not None:
            return message("`{bound}` is false", bound=bound) if bound else SLOW_REQUIREMENT
    aware = [one for one in judge.problem.validators if uses_testlib(one) and "group" in one.text]
    arguments = {one.name: ("--group", group.name) for one in aware}
    validating = judge.changed(validators=tuple(aware), input_format=None)
    return rejection(validating, case.input, arguments)


def _reference_breach(judge: Judge) -> Iterator[Wording]:
    reference = judge.problem.reference
    if not (judge.problem.rules and reference):
        return
    with suppress(MissingToolchain):  # told when the variants are built
        if not judge.build(reference).compiles and judge.build_own(reference).compiles:
            yield message(
                "the reference {name} breaks the rules. It gives the answers all the same.",
                name=reference.name,
            )


def _saved_on_windows(problem: Problem) -> Iterator[Wording]:
    kept = problem.cases if problem.keeps_final_newline else ()
    starts = ((case.name, read_data(case.input, _START_BYTES)) for case in kept)
    names = [name for name, start in starts if b"\r" in start or start.startswith(BYTE_ORDER_MARKS)]
    if names:
        yield message(
            "programs get a carriage return or a byte-order mark in these inputs: {names}",
            names=_listed(names),
        )


def _unreached(problem: Problem, reached: Reached) -> Iterator[Wording]:
    missed: dict[str, list[str]] = {}
    for field, bound in unreached(problem.input_format, reached) if problem.input_format else ():
        missed.setdefault(field, []).append(bound)
    for field, bounds in missed.items():
        yield message("{field}: no case reaches {bounds}", field=field, bounds=_listed(bounds))


def _ungrouped(judge: Judge) -> Iterator[Wording]:
    if names := ungrouped_cases(judge.problem, judge.suite.cases):
        yield message(
            "named by no group, so they count in the widest one: {names}", names=_listed(names)
        )


def _duplicates(digests: dict[str, str]) -> Iterator[Wording]:
    alike: dict[str, list[str]] = {}
    for name, input in digests.items():
        alike.setdefault(input, []).append(name)
    for names in alike.values():
        if len(names) > 1:
            yield message("duplicate cases, with the same input: {names}", names=_listed(names))


def _stale(judge: Judge, digests: dict[str, str]) -> Iterator[Wording]:
    problem = judge.problem
    records = read_manifest(problem.testcases).cases
    plan = {planned.name: planned for planned in (problem.plan.cases if problem.plan else ())}
    missing = [name for name, case in plan.items() if case.is_explicit and name not in digests]
    made = [plan[name] for name in records if name in plan and name in digests]
    now = judge.runner.map(lambda planned: digest(planned_input(judge, planned)), made)
    differing = [
        planned.name
        for planned, input in zip(made, now, strict=True)
        if input != digests[planned.name]
    ]
    for names, finding in (
        (missing, message("planned but not generated")),
        (differing, message("not what the plan now gives")),
        (
            [name for name in records if name not in plan],
            message("generated but no longer planned"),
        ),
    ):
        if names:
            yield message(
                "{finding}: {names}. Run `judge gen {slug}`.",
                finding=finding,
                names=_listed(names),
                slug=problem.slug,
            )


def _listed(names: list[str]) -> Wording:
    shown, more = ", ".join(names[:_NAMES_SHOWN]), len(names[_NAMES_SHOWN:])
    return message("{names} and {count} more", names=shown, count=more) if more else shown
