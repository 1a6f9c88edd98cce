"""One run of a solution, with all that it printed. It needs no problem."""

import re
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from judge.cases.chosen import ChosenInput, InputChoice, choose_input
from judge.features.prepare.problem import prepare_to_watch
from judge.features.session import Session
from judge.judging.programs import BuiltSolution, Judge
from judge.model.errors import BadInput
from judge.model.problem import Case, Problem
from judge.model.result import Result
from judge.model.run import Run
from judge.model.source import Solution
from judge.model.verdict import Verdict
from judge.model.wording import message
from judge.runner.pool import Finished
from judge.storage.problems import generated
from judge.storage.workspace import Workspace

_STOPPED_BYTES = 4096  # a program that passed a limit was often printing in an endless loop


class Attempt(Struct, frozen=True):
    input: ChosenInput
    result: Result | None  # None: it ran to its end, and there is no answer to compare with
    run: Run | None = None  # with its standard error, which an accepted result leaves out
    output: bytes = b""
    is_cut: bool = False  # it printed more
    finding: str | None = None  # a sanitizer's

    @property
    def failed(self) -> bool:
        return bool(self.finding or (self.result and self.result.verdict is not Verdict.AC))


def judge_for(
    session: Session, problem: Problem, solution: Solution, *, needs_suite: bool
) -> Judge:
    judge = prepare_to_watch(session, problem, needs_suite=needs_suite)
    judge.runner.builder.toolchain_of(solution)  # a missing one is told before the user types
    return judge


def attempt(built: BuiltSolution, input: ChosenInput) -> Attempt:
    """Runs the solution only once, so that the run that is shown is the run that is judged."""
    seen = Attempt(input, None)

    def keep(finished: Finished) -> None:
        nonlocal seen
        output = finished.stdout.read(_STOPPED_BYTES if finished.run.exceeded else -1)
        seen = Attempt(input, None, finished.run, output, bool(finished.stdout.read(1)))
        finished.stdout.seek(0)

    built.on_run = keep
    result = input.result_of(built)
    return replace(seen, result=result, run=seen.run or (result and result.run))


def require_free_name(workspace: Workspace, problem: Problem, name: str) -> Path:
    """Returns the folder in which the case would be saved."""
    folder = workspace.own_folder(problem, "testcases")
    if not re.fullmatch(r"[\w-]{1,70}", name):
        raise BadInput.saying(
            "'{name:.80}' cannot name a case. Use up to 70 letters, digits, - and _.", name=name
        )
    planned = problem.plan.cases if problem.plan else ()
    taken = [case.name for case in problem.cases] + [one.name for one in planned if one.is_explicit]
    if name.casefold() in map(str.casefold, taken) or not generated.is_ours(folder, name):
        raise BadInput.saying(
            "{slug} has a case or a file named '{name}'. Choose another name.",
            slug=problem.slug,
            name=name,
        )
    return folder


def chosen_input(judge: Judge, choice: InputChoice, *, to_save: bool) -> ChosenInput:
    input = choose_input(judge, choice)
    if to_save and not input.case.is_checked:
        failure = input.reference_failure
        why = (
            message("the reference gets {verdict} on it", verdict=failure.verdict)
            if failure
            else message("there is no reference")
        )
        raise BadInput.saying(
            "the input cannot be saved, since {why} and so it has no answer", why=why
        )
    return input


def save_case(workspace: Workspace, problem: Problem, name: str, case: Case) -> Path:
    """Saves the case with the reference's answer, whatever the solution printed."""
    folder = require_free_name(workspace, problem, name)
    workspace.create_for(problem)
    generated.write_case(folder, Case(name, case.input, case.answer))
    return generated.files_of(folder, name)[0]
