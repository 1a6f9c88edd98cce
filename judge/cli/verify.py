import sys
from pathlib import Path

import click

from judge.cli.options import json_option, judging_options, junit_option, problem_argument
from judge.cli.status import Status, status_of
from judge.lab.session import Settings
from judge.lab.verify import Verification, verify
from judge.report.as_json import print_json
from judge.report.progress import Progress
from judge.report.verification import print_totals, print_verification, verification_json
from judge.storage.workspace import Workspace


@click.command("verify")
@problem_argument("problem_names", "[PROBLEM]...", nargs=-1)
@judging_options
@json_option
@junit_option
def command(
    problem_names: tuple[str, ...], settings: Settings, as_json: bool, junit: Path | None
) -> None:
    """Check problems: spec, cases and expected verdicts.

    PROBLEM may also be a contest: a folder of ICPC packages.
    With no PROBLEM: those of the workspace or, outside one, the bundled ones.
    """
    workspace = Workspace.around()
    paths = [path for name in problem_names for path in workspace.locate_all(name)]
    verifications = []
    for path in paths or workspace.folders_in_use():
        with Progress(path.name) as progress:
            verifications.append(verify(workspace, path, settings, progress.on_result))
        if not as_json:
            print_verification(verifications[-1])
    if as_json:
        print_json({"problems": list(map(verification_json, verifications))})
    elif len(verifications) > 1:
        print_totals(verifications)
    if junit:
        from judge.report.junit import verification_suite, write_junit

        write_junit(junit, map(verification_suite, verifications))
    sys.exit(max(map(_status, verifications)))


def _status(verification: Verification) -> Status:
    if verification.tool_failed:
        return Status.JUDGE_FAILED
    judged = status_of(verification.judgements, against_expectations=True)
    return max(judged, Status.BAD_INPUT if verification.audit.errors else Status.OK)
