"""Says how far a counterexample can be trusted, and what to do about one that is invalid."""

from judge.cases import many_tests
from judge.cases.doubts import doubts_about
from judge.inputs.draft.promises import is_promise
from judge.model.problem import Case, Problem
from judge.model.result import Result
from judge.model.verdict import Verdict
from judge.model.wording import joined, tr, worded
from judge.report.run.coverage import dispute, how_to_require, may_be_right, may_be_wrong, may_break
from judge.report.terminal import text
from judge.report.terminal.commands import shell_word
from judge.storage.problems.set_aside import can_set_aside, counterexample_name, set_aside_inputs


def conditions_in_doubt(problem: Problem, case: Case) -> list[str]:
    if case.doubtful and problem.calls:
        return doubts_about(problem, case.input)
    if not (case.doubtful and problem.input_format):
        return []
    return doubts_about(problem, case.input) or list(
        filter(is_promise, problem.input_format.unchecked)
    )


def print_certainty(problem: Problem, failure: Result) -> None:
    case = failure.case
    if case.disputed:
        text.say_wrapped(dispute(problem), fg="yellow")
    elif case.name == many_tests.MANY_TESTS:
        text.say_wrapped(worded(many_tests.DOUBT), fg="yellow")
    elif case.doubtful:
        doubt = tr(
            "This is only a possible fault. The input may break: {conditions}",
            conditions=joined("; ", conditions_in_doubt(problem, case)),
        )
        text.say_wrapped(doubt, fg="yellow")
    elif not problem.input_format:
        text.say_wrapped(may_break(problem), dim=True)
    _print_remedies(problem, failure)
    print_if_may_be_right(problem, failure)


def print_if_may_be_right(problem: Problem, failure: Result) -> None:
    if failure.verdict is Verdict.WA:
        text.say_wrapped(may_be_right(problem, [failure.case.name]), fg="yellow")


def _print_remedies(problem: Problem, failure: Result) -> None:
    """A line with a command is not wrapped, so that the command can be copied."""
    case, slug = failure.case, problem.slug
    which = f"--case {counterexample_name(case.input)}"
    if problem.calls and case.doubtful:
        advice = tr(
            "Those are the ranges of the problem's own cases. To allow more, add a case, or "
            "describe the arguments under `input:`."
        )
        text.say_wrapped(advice, dim=True)
    if not problem.input_format:
        is_wrong = failure.verdict is Verdict.WA and problem.in_archive
        if is_wrong and (doubt := may_be_wrong(problem, which)):
            text.say(worded(doubt), dim=True)
        return
    if not can_set_aside(problem):
        return
    if case.doubtful or set_aside_inputs(problem):
        text.say_wrapped(how_to_require(problem), dim=True)
    remedy = tr(
        "To reject this one input: `{command}`",
        command=f"judge archive set-aside {shell_word(slug)} {which}",
    )
    text.say(remedy, dim=True)
