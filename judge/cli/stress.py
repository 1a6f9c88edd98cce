import random
import sys
from typing import NoReturn

import click

from judge.cli.options import file_argument, problem_argument
from judge.cli.output import Output
from judge.cli.session import pass_session
from judge.cli.status import Status
from judge.features.disagreement import find_disagreement
from judge.features.session import Session
from judge.features.stress import stress
from judge.model.wording import tr
from judge.report.disagreement import disagreement_json, print_disagreement
from judge.report.stress import finding_json, print_finding
from judge.report.terminal.commands import submit_command
from judge.report.undefined import print_undefined, undefined_json


@click.command("stress")
@problem_argument()
@file_argument("files", "FILE...", nargs=-1, required=True)
@click.option("--against", metavar="FILE", help="The solution to trust. [default: the reference]")
@click.option("--seed", type=int, metavar="N", help="Repeat a search. [default: a new one]")
@click.option(
    "--runs",
    type=click.IntRange(min=1),
    metavar="N",
    help="Give up after this many inputs. [default: about ten seconds' worth]",
)
@click.option("--each", is_flag=True, help="Search against each accepted program of a class.")
@click.option("--save", is_flag=True, help="Keep the failing input as a case.")
@pass_session
def command(
    session: Session,
    output: Output,
    problem_name: str,
    files: tuple[str, ...],
    against: str | None,
    seed: int | None,
    runs: int | None,
    each: bool,
    save: bool,
) -> None:
    """Find a failing input and shrink it.

    Inputs come from the problem's `input:` description, validator or generators, smallest first.
    With several FILEs, or with no reference, it looks for an input on which solutions disagree.
    Ctrl-C shows the smallest failure so far.
    """
    if each:
        # The seed is fixed, so that --save keeps the inputs that the teacher has just seen.
        _stress_each(session, output, problem_name, files, against, seed or 0, runs, save=save)
    if files[1:] and (against or save):
        raise click.UsageError(tr("--against and --save need a single FILE."))
    seed = random.randrange(10**6) if seed is None else seed
    among = (
        None
        if against or save
        else find_disagreement(session, problem_name, files, seed=seed, runs=runs)
    )
    finding = (
        among.finding
        if among
        else stress(session, problem_name, files[0], against, seed=seed, runs=runs, save=save)
    )
    output.progress.clear()
    if output.as_json:
        document = disagreement_json(among) if among else finding_json(finding)
        document["undefined"] = undefined_json(finding)
        output.json(document | {"seed": seed, "saved": finding.saved and str(finding.saved)})
    elif among:
        print_disagreement(among, seed)
    else:
        print_finding(finding, seed)
        print_undefined(finding)
    if finding.interrupted:
        sys.exit(Status.INTERRUPTED)
    is_certain = finding.failure and finding.failure.counts
    sys.exit(Status.SOLUTION_FAILED if is_certain else Status.OK)


def _stress_each(
    session: Session,
    output: Output,
    problem_name: str,
    files: tuple[str, ...],
    against: str | None,
    seed: int,
    runs: int | None,
    *,
    save: bool,
) -> NoReturn:
    from judge.features.stress_each import stress_each
    from judge.report.stress_each import class_findings_json, print_class_findings

    found = stress_each(session, problem_name, files, against, seed=seed, runs=runs, save=save)
    output.progress.clear()
    if output.as_json:
        output.json(class_findings_json(found) | {"seed": seed})
    else:
        print_class_findings(found, seed, submit_command(problem_name, files, session.settings))
    sys.exit(Status.SOLUTION_FAILED if found.inputs or found.disputed else Status.OK)
