"""Step two: a solution on one case becomes a Result. Only this file accepts an output."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, BinaryIO

from msgspec.structs import replace

from judge.judging import explain
from judge.judging.checks.checker import ACCEPTED, NEXT_PASS, CheckerReply, checker_job, read_reply
from judge.judging.checks.compare import find_mismatch
from judge.judging.execute import Execution, execute, executed, is_plain_file
from judge.judging.hints.crashes import thread_hint
from judge.judging.hints.recursion import recursion_hint
from judge.judging.programs import BuiltSolution
from judge.model.check import BuiltInCheck, Checker, Doctest
from judge.model.data import Data, is_damaged, open_data
from judge.model.errors import JudgeFailure
from judge.model.messages import Hint, Reason
from judge.model.problem import Case
from judge.model.result import Result
from judge.model.run import Run
from judge.model.verdict import Verdict
from judge.model.wording import Message
from judge.runner.pool import Finished
from judge.runner.program import CompileError

if TYPE_CHECKING:
    from judge.runner.conversation import Conversation

Carried = dict[str, Data]  # the files that a checker leaves for the next pass


def judge_case(built: BuiltSolution, case: Case) -> Result:
    check = case.check or built.problem.check
    try:
        if isinstance(check, Checker):
            result = _by_program(built, case, check)
        else:
            result = _by_comparison(built, case, check)
        files = (case.input, case.answer) if result.verdict is not Verdict.AC else ()
        if any(is_damaged(file) or built.judge.has_changed(file) for file in files):
            raise JudgeFailure.saying("this case was changed or damaged meanwhile. Try again.")
        return result
    except (CompileError, JudgeFailure, OSError) as error:
        return _not_run(built, case, error)


def run_unchecked(
    built: BuiltSolution,
    case: Case,
    *,
    output_bytes: int = -1,
    report: str = "",
    cold: bool = False,
) -> Execution | Result:
    """Runs a case to get its answer or time. A failure is the Result that `judge_case` gives.

    `report` names a file that a Python function's harness fills with the time of the call.
    """
    try:
        job = replace(built.job(case), arguments=(report,) if report else (), cold=cold)
        execution = execute(
            built.runner,
            job,
            output_file=built.problem.io.output,
            output_bytes=output_bytes,
            report=report,
        )
        return execution if execution.run.succeeded else _failed(built, case, execution.run)
    except (CompileError, JudgeFailure, OSError) as error:
        return _not_run(built, case, error)


@contextmanager
def _run(built: BuiltSolution, case: Case) -> Iterator[Finished]:
    with executed(built.runner, built.job(case), built.problem.io.output) as finished:
        if built.on_run:
            built.on_run(finished)
        yield finished


def _by_comparison(built: BuiltSolution, case: Case, check: BuiltInCheck) -> Result:
    with _run(built, case) as finished, open_data(case.answer) as answer:
        if finished.run.succeeded:
            mismatch = find_mismatch(check, answer, finished.stdout)
            if not mismatch:
                return _accepted(case, finished.run, {})
            if isinstance(check, Doctest):
                from judge.judging.statements import wrong_statement

                return wrong_statement(built.problem, case, check, answer, finished)
            result = explain.wrong_output(case, finished.run, mismatch, answer, finished.stdout)
            return _with_hint(built, result, answer, finished)
    return _failed(built, case, finished.run)


def _by_program(built: BuiltSolution, case: Case, checker: Checker) -> Result:
    one_pass = _interact if checker.interactive else _run_and_check
    stage = case
    runs: list[Run] = []
    carried: Carried = {}
    for number in range(1, checker.passes + 1):
        result, carried = one_pass(built, stage, checker, carried)
        runs += filter(None, [result.run])
        if carried and result.verdict is Verdict.WA:
            raise JudgeFailure.saying(
                "{source} both rejected and wrote {next_pass}",
                source=checker.source.name,
                next_pass=NEXT_PASS,
            )
        if not carried or result.verdict is not Verdict.AC:
            return explain.over_passes(result, case, runs, number if checker.passes > 1 else None)
        stage = replace(case, input=carried.pop(f"feedback/{NEXT_PASS}"))
    raise JudgeFailure.saying(
        "{source} asked for more than {passes} pass(es)",
        source=checker.source.name,
        passes=checker.passes,
    )


def _run_and_check(
    built: BuiltSolution, case: Case, checker: Checker, carried: Carried
) -> tuple[Result, Carried]:
    with _run(built, case) as finished, open_data(case.answer) as answer:
        run, output = finished.run, finished.stdout
        if not run.succeeded:
            return _failed(built, case, run), {}
        job = checker_job(checker, built.judge.tool(checker.source), case, output, carried)
        with executed(built.runner, job) as checked:
            reply = read_reply(checker, checked.run, checked.scratch)
        result = _as_replied(case, run, reply, Reason.CHECKER_REJECTED)
        if not reply.accepted:
            result = explain.beside_answer(result, answer, output)
            result = _with_hint(built, result, answer, finished)
        return result, reply.carried


def _interact(
    built: BuiltSolution, case: Case, checker: Checker, carried: Carried
) -> tuple[Result, Carried]:
    interactor = checker_job(checker, built.judge.tool(checker.source), case, b"", carried)
    with built.runner.converse(built.job(case), interactor, accepting_status=ACCEPTED) as talk:
        result, carried = _of_conversation(built, case, checker, talk)
    return explain.with_transcript(result, talk), carried


def _of_conversation(
    built: BuiltSolution, case: Case, checker: Checker, talk: "Conversation"
) -> tuple[Result, Carried]:
    try:
        reply = read_reply(checker, talk.interactor, talk.interactor_scratch)
    except JudgeFailure as error:
        return explain.interactor_error(case, error, talk), {}
    # If the interactor rejected and left first, that explains what happens to the solution next.
    rejected_first = talk.interactor_ended_first and not reply.accepted
    if talk.solution.succeeded or (rejected_first and talk.solution.exceeded != "output"):
        return _as_replied(case, talk.solution, reply, Reason.INTERACTOR_REJECTED), reply.carried
    return _failed(built, case, talk.solution), {}


def _as_replied(case: Case, run: Run, reply: CheckerReply, rejected: Reason) -> Result:
    if reply.accepted:
        return _accepted(case, run, reply.feedback)
    message = reply.message or rejected()
    return Result(
        case,
        Verdict.WA,
        run,
        message,
        detail=run.stderr,
        feedback=reply.feedback,
        share=reply.share,
    )


def _accepted(case: Case, run: Run, feedback: dict[str, str]) -> Result:
    """Drops standard error, which nobody reads here and which adds up over thousands of runs."""
    return Result(case, Verdict.AC, replace(run, stderr=""), feedback=feedback)


def _not_run(built: BuiltSolution, case: Case, error: Exception) -> Result:
    if built.breach:
        return Result(case, Verdict.CE, message=built.breach.reason, detail=built.breach.place)
    if isinstance(error, CompileError):
        if built.problem.is_doctest(case) and not built.is_python:
            return Result(case, Verdict.CE, None, Reason.NOT_PYTHON(), Hint.NOT_PYTHON())
        result = _as_failed_call(built, explain.compile_error(built.solution, case, str(error)))
        flags = " ".join(built.problem.rules.flags.get(built.language.name, ()))
        return (
            replace(result, hint=result.hint or Hint.RULE_FLAGS(flags=flags)) if flags else result
        )
    return explain.judge_error(case, error)


def _failed(built: BuiltSolution, case: Case, run: Run) -> Result:
    if not run.exceeded and built.syntax_error:
        return explain.compile_error(built.solution, case, built.syntax_error)
    if not run.exceeded and built.fault_of_given:
        return explain.judge_error(case, built.fault_of_given)
    result = explain.failed_run(case, run, built.limits)
    hint, name = result.hint, built.problem.io.input
    if name and isinstance(hint, Message) and hint.template == Hint.MISSING_FILE.value:
        return replace(result, hint=Hint.NAMED_INPUT(name=name, **hint.arguments))
    return _as_failed_call(built, replace(result, hint=hint or recursion_hint(built, case, run)))


def _with_hint(
    built: BuiltSolution, result: Result, answer: BinaryIO, finished: Finished
) -> Result:
    from judge.judging.hints.outputs import output_hint

    output, files = finished.stdout, built.problem.io
    if files.output and not is_plain_file(finished.scratch / files.output):
        return replace(result, hint=Hint.NO_OUTPUT_FILE(name=files.output))
    result = replace(result, hint=thread_hint(finished.run))
    if built.definition:
        from judge.judging.calls import wrong_call

        result = wrong_call(built.problem, built.solution, built.definition, result, output)
    elif built.lacks_function:
        return _as_failed_call(built, result)
    hint = result.hint or output_hint(
        built.solution,
        answer,
        output,
        returned=built.definition is not None,
        on_streams=not (files.input or files.output),
        check=result.case.check or built.problem.check,
    )
    return replace(result, hint=hint)


def _as_failed_call(built: BuiltSolution, result: Result) -> Result:
    if not (built.definition or built.lacks_function) or built.problem.is_doctest(result.case):
        return result
    from judge.judging.calls import failed_call, missing_call

    if not built.definition:
        return missing_call(built.problem, result)
    return failed_call(built.problem, built.definition, result)
