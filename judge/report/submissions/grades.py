"""Reports what `submit` or a rejudging found, on a terminal, in JSON and as a sheet of grades."""

import csv
import io
import unicodedata
from collections.abc import Iterable, Sequence

import click

from judge.features.submissions.grading import NotJudged
from judge.features.submissions.rejudge import Rejudging
from judge.features.submissions.submitter import Outcome, Recorded
from judge.model.errors import BadInput
from judge.model.limits import MB
from judge.model.result import Judgement
from judge.model.submission import Submission
from judge.model.suite import Suite
from judge.model.verdict import Verdict
from judge.model.wording import Wording, in_english, tr
from judge.report.as_json import Json
from judge.report.points import score, score_in_words
from judge.report.run.terminal import print_heading, print_judgement
from judge.report.submissions.history import print_groups, replacement, submission_json, usage
from judge.report.submissions.search import search_json
from judge.report.terminal import text
from judge.report.terminal.errors import print_error
from judge.report.terminal.progress import Progress
from judge.storage.history.history import History

_NAME_CELLS = 48
_FORMULA_STARTS = ("=", "+", "-", "@")
HEADINGS = (
    "file",
    "verdict",
    "points",
    "max points",
    "passed",
    "judged",
    "cases",
    "cpu seconds",
    "memory MB",
    "failed case",
    "message",
    "submission",
)


def print_grade(judgement: Judgement, suite: Suite, submission: Submission, rerun: str) -> None:
    print_judgement(judgement, len(suite.cases), rerun)
    if judgement.groups and submission.verdict is not Verdict.CE:
        click.echo()
        print_groups(judgement.groups)
        if not judgement.passed_as_whole and any(group.points for group in judgement.groups):
            click.echo(
                tr("By this problem's rules, a solution that fails as a whole earns nothing.")
            )
        if judgement.first_failure and judgement.points == judgement.max_points:
            failed = judgement.first_failure.case.name
            text.say(
                tr("By this problem's groups, failing {failed} costs no points.", failed=failed)
            )
    points = score_in_words(submission.points, submission.max_points)
    lead = click.style(points and f"{points}. ", bold=True)
    click.echo(lead + tr("Recorded as @{id}.", id=submission.id))
    if submission.options:
        text.say(tr("Judged with {options}.", options=submission.options), dim=True)


def follow(pending: Iterable[Outcome], names: Sequence[str], quiet: bool) -> list[Outcome]:
    """Prints a line for each as it is recorded, or if `quiet`, shows a progress bar."""
    outcomes: list[Outcome] = []
    width = min(_NAME_CELLS, max((text.cells(text.visible(name)) for name in names), default=0))
    if not quiet:
        click.echo()
    with Progress() as progress:
        for name, outcome in zip(names, pending, strict=True):
            outcomes.append(outcome)
            if quiet:
                progress(name, len(outcomes), len(names))
            else:
                _print_outcome(outcome, width)
    if not quiet:
        _print_totals(outcomes)
    return outcomes


def follow_rejudgings(rejudgings: Iterable[Rejudging], quiet: bool) -> list[Outcome]:
    outcomes: list[Outcome] = []
    for one in rejudgings:
        if isinstance(one.judge, BadInput):
            print_error(
                tr("cannot rejudge {location}: {error}", location=one.location, error=one.judge)
            )
            outcomes += one.outcomes
            continue
        if not quiet:
            print_heading(one.judge.problem, one.judge.suite)
        outcomes += follow(one.outcomes, one.names, quiet)
    if not (outcomes or quiet):
        click.echo(tr("Nothing to rejudge: no submission's cases or rules have changed."))
    return outcomes


def _print_outcome(outcome: Outcome, width: int) -> None:
    if isinstance(outcome, NotJudged):
        name, reason = text.padded(text.visible(outcome.name), width), text.visible(outcome.reason)
        click.echo(
            f"  --  {name}  " + click.style(tr("not judged: {reason}", reason=reason), fg="yellow")
        )
        return
    one, old = outcome.submission, outcome.replaces
    notes = [f"@{one.id}"]
    if outcome.earlier:
        notes.append(tr("judged before"))
    if one.rejudged_as:
        notes.append(replacement(one))
    if old:
        grade = f"{old.verdict} {score(old.points, old.max_points)}".strip()
        notes.append(tr("was {grade} as @{id}", grade=grade, id=old.id))
    points = score(one.points, one.max_points).rjust(7 if one.max_points else 0)
    parts = [
        text.padded(text.visible(one.name), width),
        points,
        usage(one),
        text.dim(", ".join(notes)),
    ]
    click.echo(f"  {text.badge(one.verdict)} {'  '.join(filter(None, parts))}")


def _print_totals(outcomes: Sequence[Outcome]) -> None:
    verdicts = [one.submission.verdict if isinstance(one, Recorded) else None for one in outcomes]
    click.echo(f"\n{text.verdict_totals(verdicts)}")
    if earlier := sum(one.earlier for one in outcomes if isinstance(one, Recorded)):
        note = tr(
            "{earlier:,} unchanged since judged before. --again redoes them.", earlier=earlier
        )
        text.say(note, dim=True)


def outcomes_json(outcomes: Sequence[Outcome], history: History, key: str) -> Json:
    return {
        key: [
            submission_json(one.submission, history.details(one.submission))
            | {"judged_before": one.earlier, "replaces": one.replaces and one.replaces.id}
            | {"search": search_json(one.search)}
            for one in outcomes
            if isinstance(one, Recorded)
        ],
        "not_judged": [
            {"name": one.name, "reason": one.reason}
            for one in outcomes
            if isinstance(one, NotJudged)
        ],
    }


@in_english()
def grade_sheet(outcomes: Sequence[Outcome], history: History) -> bytes:
    rows = [sheet_row(outcome, history) for outcome in outcomes]
    headings = list(dict.fromkeys([*HEADINGS, *(heading for row in rows for heading in row)]))
    return csv_sheet([headings, *(map(row.get, headings) for row in rows)])


def csv_sheet(rows: Iterable[Iterable[object]]) -> bytes:
    """Returns CSV with the byte-order mark that Excel needs to read it as UTF-8."""
    sheet = io.StringIO()
    csv.writer(sheet, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_as_cell, row) for row in rows)
    return sheet.getvalue().encode("utf-8-sig")


def sheet_row(outcome: Outcome, history: History) -> dict[str, object]:
    if isinstance(outcome, NotJudged):
        return {"file": outcome.name, "message": tr("not judged: {reason}", reason=outcome.reason)}
    one, details = outcome.submission, history.details(outcome.submission)
    failure = details.first_failure
    cells = (
        one.name,
        one.verdict.value,
        one.points,
        one.max_points,
        one.passed,
        sum(case.counted for case in details.cases),
        one.cases,
        round(one.cpu_s, 3),
        round(one.memory_bytes / MB, 1),
        failure.name if failure and one.verdict is not Verdict.CE else None,
        failure.message if failure else None,
        one.id,
    )
    row: dict[str, object] = dict(zip(HEADINGS, cells, strict=True))
    if one.points is not None:
        for group in details.groups:
            row[f"{'case' if group.is_case else 'group'} {group.name}"] = group.points
    return row


def _as_cell(cell: object) -> object:
    """Adds an apostrophe to text that looks like a formula, even one with full-width signs."""
    if isinstance(cell, float) and cell.is_integer():
        return int(cell)
    if not isinstance(cell, Wording):
        return cell
    shown = text.visible(cell)
    is_formula = unicodedata.normalize("NFKC", shown).lstrip().startswith(_FORMULA_STARTS)
    return "'" * is_formula + shown
