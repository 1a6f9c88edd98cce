"""Builds a problem's on-demand cases, of which only the hashes are stored."""

from msgspec.structs import replace

from judge.judging.judge import Judge
from judge.model.errors import BadInput, JudgeFailure
from judge.model.limits import TOOL_LIMITS
from judge.model.plan import PlannedCase
from judge.model.problem import Case, Problem
from judge.model.verdict import Verdict
from judge.runner.runner import Runner


def complete(problem: Problem, runner: Runner) -> Problem:
    """The problem with its on-demand cases, built into the cache where they are not there yet."""
    wanted = [case for case in (problem.plan.cases if problem.plan else ()) if case.on_demand]
    if not wanted:
        return problem
    from judge.storage.generated import (
        MANIFEST,
        Record,
        digest,
        from_cache,
        put_in_cache,
        read_manifest,
    )

    records = read_manifest(problem.testcases)
    on_disk = {case.name for case in problem.cases}
    wanted = [case for case in wanted if case.name in records and case.name not in on_disk]

    def obtain(planned: PlannedCase) -> Case:
        record = records[planned.name]
        if cached := from_cache(planned.name, record):
            return cached
        case = _build(problem, runner, planned)
        if Record(digest(case.input), digest(case.answer), record.on_demand) != record:
            part = "input" if digest(case.input) != record.input else "answer"
            raise BadInput(
                f"the {part} of case {case.name} is no longer the one recorded here."
                f" If the change was meant, run `judge gen {problem.slug}`.",
                problem.testcases and problem.testcases / MANIFEST,
            )
        put_in_cache(case)
        return from_cache(case.name, record) or case

    return replace(problem, cases=(*problem.cases, *runner.map(obtain, wanted)))


def _build(problem: Problem, runner: Runner, planned: PlannedCase) -> Case:
    from judge.lab.authoring import (
        answer_by,
        as_stored,
        planned_input,
        reference_of,
    )

    # The hash vouches for the answer, so a slow or busy machine need not meet the problem's limits.
    judge = Judge(problem, runner).with_limits(TOOL_LIMITS)
    input, reference = planned_input(judge, planned), reference_of(problem)
    if not reference or problem.interactive:
        return Case(planned.name, input)
    result, answer = answer_by(judge.enter(reference), problem, planned.name, input)
    if result.verdict is not Verdict.AC:
        raise JudgeFailure(f"{reference.name} failed on case {planned.name}: {result.message}")
    return Case(planned.name, input, as_stored(answer, reference.name))
