"""`judge history --rejudge`, apart from the rest so that a listing loads none of it."""

from collections import defaultdict
from collections.abc import Sequence

import click

from judge.cli.opening import prepared_judge
from judge.cli.submit import follow, status_after
from judge.lab.session import Settings
from judge.lab.submit import Desk, NotJudged, Outcome
from judge.model.errors import BadInput
from judge.model.submission import Submission
from judge.report.as_json import print_json
from judge.report.errors import print_error
from judge.report.grades import outcomes_json
from judge.report.judgement import print_heading
from judge.storage.history import History, open_history
from judge.storage.workspace import Workspace


def rejudge_stale(
    workspace: Workspace, past: Sequence[Submission], settings: Settings, as_json: bool
) -> int:
    """A problem that is gone or broken does not keep the others from being rejudged."""
    by_location = defaultdict(list)
    for submission in past:
        by_location[submission.location].append(submission)
    outcomes: list[Outcome] = []
    with open_history(workspace.root, writing=bool(past)) as history:
        for location, submissions in by_location.items():
            try:
                outcomes += _rejudge(workspace, history, submissions, settings, as_json)
            except BadInput as error:
                print_error(f"cannot rejudge {location}: {error}")
                outcomes += [NotJudged(one.name, str(error), "setup") for one in submissions]
        if as_json:
            print_json(outcomes_json(outcomes, history, "submissions"))
        elif not outcomes:
            click.echo("Nothing to rejudge: no submission's cases or rules have changed.")
    return status_after(outcomes)


def _rejudge(
    workspace: Workspace,
    history: History,
    submissions: Sequence[Submission],
    settings: Settings,
    quiet: bool,
) -> list[Outcome]:
    location = submissions[0].location
    problem = workspace.load(location)
    with prepared_judge(problem, settings) as judge:
        desk = Desk(judge, history, location, problem, settings)
        stale = list(filter(desk.is_stale, submissions))
        if not stale:
            return []
        if not quiet:
            print_heading(judge.problem, desk.cases)
        return follow(desk.rejudge(stale), [one.name for one in stale], quiet)
