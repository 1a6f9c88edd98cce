"""Adds cases to a problem that has been graded, and says first what they would change."""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from judge.cases.answer import Answerer, failure_of
from judge.cases.chosen import ChosenInput, InputChoice, choose_input
from judge.cases.screen import NEW_CASE, accepts
from judge.judging.programs import Judge
from judge.model.data import digest, read_data, with_clean_lines
from judge.model.doctests import statements_in, with_prompts
from judge.model.errors import BadInput
from judge.model.problem import Case, Problem
from judge.model.result import Result
from judge.model.wording import message
from judge.storage.problems.generated import save_counterexample
from judge.storage.problems.set_aside import counterexample_name, set_aside_inputs
from judge.storage.workspace import Workspace


def typed_case(judge: Judge, input: bytes, answer: bytes | None) -> Case:
    """Checks the input as `try` does. With no answer, the reference gives it."""
    problem, check = judge.problem, None
    if problem.has_only_doctests:  # whose prompts may have been left out
        statements = statements_in(with_clean_lines(input))
        input, check = "".join(map(with_prompts, statements)).encode(), problem.check
    chosen = _chosen(judge, input)
    case, key = chosen.case, digest(chosen.case.input)
    for one in *problem.cases, *judge.suite.counted:
        if digest(one.input) == key:
            raise BadInput.saying("The case {name} has this input already.", name=one.name)
    if key in set_aside_inputs(problem):
        raise BadInput.saying("This input was set aside as invalid.")
    if failure := chosen.reference_failure:
        raise _reference_fails(failure)
    if problem.interactive:
        return Case(NEW_CASE, case.input)
    if answer is None and not case.is_checked:
        raise BadInput.saying("No reference can answer this input. Type the answer.")
    if answer is None:
        if refusal := Answerer(judge, problem.reference).confirm(case):
            raise BadInput(refusal.reason)
        return Case(NEW_CASE, case.input, read_data(case.answer), check=check)
    case = Case(NEW_CASE, case.input, with_clean_lines(answer), check=check)
    if problem.reference and (failed := failure_of(judge.build_own(problem.reference), case)):
        raise _reference_fails(failed.result)
    if not accepts(judge, case, read_data(case.answer)):
        raise BadInput.saying("The problem's check does not accept this answer as an output.")
    return case


def with_cases(judge: Judge, cases: Sequence[Case]) -> Judge:
    """Returns the judge as it will be when they are saved. Nothing is written."""
    taken = {digest(case.input) for case in judge.suite.counted}
    new = [
        Case(counterexample_name(case.input), case.input, case.answer, check=case.check)
        for case in cases
        if digest(case.input) not in taken
    ]
    new.sort(key=lambda case: case.name)
    return judge.with_suite(replace(judge.suite, cases=(*judge.suite.cases, *new)))


def keep_cases(workspace: Workspace, problem: Problem, cases: Sequence[Case]) -> list[Path]:
    """Saves them as `stress --save` does. A bundled or an archive's problem gets a layer."""
    testcases = workspace.own_folder(problem, "testcases")
    if cases:
        workspace.create_for(problem)
    return [save_counterexample(testcases, case) for case in cases]


def _chosen(judge: Judge, input: bytes) -> ChosenInput:
    """The error names no file, since the input was typed."""
    try:
        return choose_input(judge, InputChoice(input))
    except BadInput as error:
        reason = error.message
        if error.line:
            reason = message("line {line}: {reason}", line=error.line, reason=reason)
        raise BadInput.saying("This input is refused: {reason}", reason=reason) from None


def _reference_fails(result: Result) -> BadInput:
    return BadInput.saying(
        "The reference gets {verdict} on this case ({reason}). Correct the case or the reference.",
        verdict=result.verdict,
        reason=result.message,
    )
