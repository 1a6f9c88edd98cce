import os
import sys
from contextlib import ExitStack
from pathlib import Path

import click
from msgspec.structs import replace

from judge.cases.chosen import MOST_BYTES, ChosenInput, InputChoice
from judge.cli.options import (
    file_argument,
    given_input,
    implied_by,
    input_option,
    no_problem_option,
    problem_argument,
    refuse_together,
)
from judge.cli.output import Output
from judge.cli.session import pass_session
from judge.cli.status import Status
from judge.features.prepare import ad_hoc
from judge.features.session import Session
from judge.features.trying import attempt as trying
from judge.judging.programs import BuiltSolution, Judge
from judge.model.source import Solution
from judge.model.verdict import Verdict
from judge.model.wording import message, tr
from judge.report.as_json import problem_json
from judge.report.terminal.text import say, short_path
from judge.report.trying import attempt_json, output_printer, print_attempt


@click.command("try")
@problem_argument("problem_name", "[PROBLEM]")
@file_argument("file", "FILE", required=False)
@input_option("Read the input from this file. A function's arguments may be JSON.")
@click.option("--case", metavar="NAME", help="Take the input of one of the problem's cases.")
@click.option("--save", metavar="NAME", help="Keep the input and the reference's answer as a case.")
@no_problem_option
@click.option("--debug", is_flag=True, help="Step through it in pdb, or in gdb for C and C++.")
@click.option(
    "--debug-port",
    "port",
    type=click.IntRange(1, 65535),
    metavar="PORT",
    help="Debug Python from an editor, which attaches to this port, such as 5678.",
)
@click.option("--sanitize", is_flag=True, help="Check C or C++ for memory errors and overflow.")
@pass_session
def command(
    session: Session,
    output: Output,
    problem_name: str,
    file: str | None,
    input_path: Path | None,
    case: str | None,
    save: str | None,
    no_problem: bool,
    debug: bool,
    port: int | None,
    sanitize: bool,
) -> None:
    """Run a solution once, on an input that you type, pipe or name.

    It needs no PROBLEM. With one, the input is validated and the output is judged against the
    reference's answer.
    """
    debug = debug or port is not None
    refuse_together(input=input_path, case=case)
    refuse_together(save=save, case=case)
    refuse_together(debug=debug, sanitize=sanitize)
    refuse_together(debug=debug, json=output.as_json)
    name: str | None = problem_name
    if file is None:
        file = problem_name
        name = None if no_problem else implied_by(session.workspace, [file])
        if not Path(file).exists() and file in session.workspace.problem_folders():
            raise click.UsageError(tr("Missing argument 'FILE'."))
    problem, [solution] = ad_hoc.load(session, None if no_problem else name, [file])
    if problem.is_ad_hoc and (case is not None or save is not None):
        raise click.UsageError(tr("--case and --save need a PROBLEM."))
    if save is not None:
        trying.require_free_name(session.workspace, problem, save)
    judge = trying.judge_for(session, problem, solution, needs_suite=case is not None)
    output.progress(message("building"))
    built = _build(judge, solution, debug, port, sanitize)
    output.progress.clear()
    is_piped = case is None and input_path in (None, Path("-"))
    given = _standard_input(built) if is_piped else input_path and given_input(input_path)
    input = trying.chosen_input(judge, InputChoice(given, case), to_save=save is not None)
    saved = (
        trying.save_case(session.workspace, problem, save, input.case) if save is not None else None
    )
    if saved and not output.as_json:
        say(tr("Saved {saved} and its answer.", saved=short_path(saved)), dim=True, err=True)
    if debug and built.compiles and not built.syntax_error:
        sys.exit(_debug(built, input, port, is_piped))

    output.progress(message("running"))
    attempt = trying.attempt(built, input)
    if sanitize and attempt.run:
        from judge.judging.sanitize import finding_in

        attempt = replace(attempt, finding=finding_in(attempt.run.stderr, solution))
    named = {"problem": problem_json(problem), "saved": saved and str(saved)}
    output.show(attempt, lambda one: named | attempt_json(one), print_attempt)
    if attempt.result and attempt.result.verdict is Verdict.JE:
        sys.exit(Status.JUDGE_FAILED)
    sys.exit(Status.SOLUTION_FAILED if attempt.failed else Status.OK)


def _build(
    judge: Judge, solution: Solution, debug: bool, port: int | None, sanitize: bool
) -> BuiltSolution:
    if sanitize:
        from judge.judging.sanitize import build_sanitized

        return build_sanitized(judge, solution)
    if debug:
        from judge.features.trying.debug import build_for_debugger, require_debugger

        require_debugger(judge, solution, port)
        return build_for_debugger(judge, solution)
    return judge.build(solution)


def _standard_input(built: BuiltSolution) -> bytes:
    if sys.stdin.isatty():
        keys = tr("Ctrl-Z and Enter") if os.name == "nt" else "Ctrl-D"
        slug = built.problem.slug
        if not built.problem.is_ad_hoc:
            prompt = tr(
                "Type the input of {slug}, then {keys} on a line of its own.", slug=slug, keys=keys
            )
        else:
            prompt = tr("Type the input, then {keys} on a line of its own.", keys=keys)
        say(prompt, dim=True, err=True)
    return sys.stdin.buffer.read(MOST_BYTES + 1)


def _debug(built: BuiltSolution, input: ChosenInput, port: int | None, is_piped: bool) -> int:
    from judge.features.trying.debug import Terminal, debug

    with ExitStack() as opened:
        commands = sys.stdin.buffer
        if is_piped and not sys.stdin.isatty() and not port:
            try:
                commands = opened.enter_context(
                    open("CON" if os.name == "nt" else "/dev/tty", "rb")
                )
            except OSError:
                raise click.UsageError(
                    tr(
                        "There is no terminal for the debugger. Give the input by --input "
                        "or --case, and pipe its commands."
                    )
                ) from None
        say(tr("Debugging, with no sandbox and no limits."), dim=True, err=True)
        if not port:
            keys = tr(
                "n: next line, s: step in, p NAME: print, b LINE: break, c: continue, q: quit"
            )
            say(keys, dim=True, err=True)
        return debug(built, input.case, Terminal(commands, output_printer()), port)
