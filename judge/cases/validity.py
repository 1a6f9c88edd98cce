"""Whether a problem's description and validators allow an input."""

from collections.abc import Mapping, Sequence

from judge.cases.complaints import in_plain_words
from judge.judging.execute import execute, tool_failure
from judge.judging.failures import error_line
from judge.judging.programs import Judge, own_files
from judge.model.data import Data, read_data
from judge.model.limits import TOOL_LIMITS
from judge.model.problem import Problem
from judge.model.wording import Wording, message, wording_of
from judge.runner.program import Job
from judge.storage.problems.checktestdata import as_program

_SHORT_BYTES = 100_000  # a longer input takes more time to check than its run takes to start
SLOW_REQUIREMENT = message(
    "`require:` takes too long on so large an input. Avoid a loop in a loop, such as `count` for "
    "each item."
)


def rejection(
    judge: Judge, input: Data, arguments: Mapping[str, tuple[str, ...]] | None = None
) -> Wording | None:
    if has_requirements(judge.problem):
        [expression] = unmet(judge, [read_data(input)])
        if expression:
            return message("it does not meet the requirement `{expression}`", expression=expression)
        if expression is not None:
            return SLOW_REQUIREMENT
    for validator in judge.problem.validators:
        words = (arguments or {}).get(validator.name, ())
        program = as_program(validator)
        job = Job(judge.tool(program), TOOL_LIMITS, input, words, files=own_files(program))
        execution = execute(judge.runner, job, output_bytes=1000)
        run, printed = execution.run, execution.output.decode(errors="replace")
        if run.exceeded or run.was_killed:
            raise tool_failure(validator.name, job, run)
        if run.status not in judge.problem.valid_statuses:
            said = (run.stderr.strip() or printed.strip()).rpartition("\n")[2]
            reason = (
                error_line(run.stderr)
                or in_plain_words(said[:300], input)
                or message("exit status {status}", status=run.status)
            )
            return message(
                "{validator} rejects it: {reason}", validator=validator.name, reason=reason
            )
    return None


def are_valid(judge: Judge, inputs: Sequence[bytes]) -> list[bool]:
    """Agrees with `rejection`. Where it can, it runs each validator once for all short inputs."""
    from judge.analysis.batch.native.status import exit_statuses

    short = [input for input in inputs if len(input) <= _SHORT_BYTES]
    passed = short if len(short) > 1 and not has_requirements(judge.problem) else []
    for program in map(as_program, judge.problem.validators):
        job = Job(judge.tool(program), TOOL_LIMITS, files=own_files(program))
        statuses = exit_statuses(judge.runner.pool, job, passed) if passed else []
        passed = [
            input
            for input, status in zip(passed, statuses, strict=True)
            if status in judge.problem.valid_statuses
        ]
    known = set(passed)
    return [input in known or not rejection(judge, input) for input in inputs]


def allowed(judge: Judge, inputs: Sequence[bytes]) -> list[bool]:
    """Says which inputs meet `require:`, in one run for all. It does not ask the validators."""
    return [expression is None for expression in unmet(judge, inputs)]


def unmet(judge: Judge, inputs: Sequence[bytes]) -> list[str | None]:
    """Returns the first requirement that each input breaks, or "" if that took too long."""
    if not has_requirements(judge.problem):
        return [None] * len(inputs)
    from judge.cases.requirements import false_expressions

    return false_expressions(judge, inputs)


def has_requirements(problem: Problem) -> bool:
    described = problem.calls.functions if problem.calls else [problem.input_format]
    return any(one and one.require for one in described)


def misfit(problem: Problem, input: bytes) -> Wording | None:
    from judge.inputs.parse.parser import InvalidInput, parse

    if problem.calls:
        from judge.inputs.calls.known import only_call

        call = only_call(problem.calls, input)
        return call.misfit() if call else None
    try:
        if problem.input_format:
            parse(problem.input_format, input)
    except InvalidInput as error:
        return wording_of(error)
    return None
