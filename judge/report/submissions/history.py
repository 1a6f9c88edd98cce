"""Reports on submissions. It does without rich, whose import would be most of the time."""

from collections.abc import Sequence
from datetime import datetime
from pathlib import Path

import click
from msgspec.structs import asdict

from judge.model.result import GroupGrade
from judge.model.submission import CaseRecord, Details, Submission
from judge.model.verdict import Verdict
from judge.model.wording import tr
from judge.report.as_json import Json, case_flags, limits_json
from judge.report.points import score, score_in_words
from judge.report.terminal import text

_NAME_CELLS = 40
_USAGE_CELLS = 16


def print_submissions(submissions: Sequence[Submission], total: int) -> None:
    """On a narrow terminal, time and memory are left out."""
    rows = [
        [
            f"@{one.id}",
            text.dim(_moment(one).strftime("%Y-%m-%d %H:%M")),
            text.clipped(_place(one)[::-1], _NAME_CELLS)[::-1],
            text.clipped(text.visible(one.name), _NAME_CELLS),
            text.badge(one.verdict),
            score(one.points, one.max_points),
            usage(one),
            text.dim(_remark(one)),
        ]
        for one in submissions
    ]
    lines = text.aligned(rows)
    if any(text.styled_cells(line) > text.terminal_width() for line in lines):
        lines = text.aligned([*start, rejudged] for *start, _usage, rejudged in rows)
    for line in lines:
        click.echo(line)
    if total > len(submissions):
        note = tr(
            "The newest {count:,} of {total:,}. -n shows more.", count=len(submissions), total=total
        )
        text.say(note, dim=True)


def print_submission(submission: Submission, details: Details) -> None:
    name = text.bold(submission.name)
    moment = _moment(submission).strftime("%Y-%m-%d %H:%M:%S")
    click.echo(f"@{submission.id}  {name}  {_place(submission)}  {text.dim(moment)}")
    cases = tr(
        "{cases} (hash {cases_hash})",
        cases=text.counted(submission.cases, "case"),
        cases_hash=submission.cases_hash[:12],
    )
    options = f", {submission.options}" if submission.options else ""
    click.echo(text.dim(text.visible(f"{cases}, {details.limits}{options}")) + "\n")
    names = text.column((case.name for case in details.cases), _NAME_CELLS)
    for name, case in zip(names, details.cases, strict=True):
        used = text.usage_columns(case.cpu_s, case.memory_bytes)
        line = text.case_columns(name, case.verdict, used, case.checked, case.counted)
        click.echo(f"  {line}  {text.visible(case.message)}".rstrip())
    failure = details.shown_failure
    if input := _doubtful_input(details):
        click.echo("\n    " + tr("Not counted, since this input may be invalid:"))
        click.echo("\n".join(f"    {line}" for line in text.visible_lines(input)))
    for remark in filter(None, [details.error_output.strip(), failure.hint if failure else None]):
        click.echo("".join(f"\n    {line}" for line in text.visible_lines(remark)))
    click.echo()
    print_groups(details.groups)
    passed = tr(
        "{passed} of {cases} passed",
        passed=submission.passed,
        cases=text.counted(submission.cases, "case"),
    )
    facts = [score_in_words(submission.points, submission.max_points), passed]
    if submission.verdict is Verdict.AC and submission.coverage == "samples":
        facts.append(tr("samples only"))
    if submission.worker:
        facts.append(tr("judged on {worker}", worker=text.visible(submission.worker)))
    if submission.rejudged_as:
        facts.append(replacement(submission))
    click.echo(f"{text.badge(submission.verdict)} {', '.join(filter(None, facts))}")


def replacement(submission: Submission) -> str:
    """Says which submission counts in its place. A failed rejudging leaves the earlier one."""
    other = submission.rejudged_as or 0
    return tr("now @{id}", id=other) if other > submission.id else tr("@{id} stands", id=other)


def _remark(one: Submission) -> str:
    if one.rejudged_as:
        return replacement(one)
    is_weak = one.verdict is Verdict.AC and one.coverage == "samples"
    return text.visible(one.options) or (tr("samples only") if is_weak else "")


def _place(submission: Submission) -> str:
    is_path = submission.place != submission.problem and Path(submission.place) != Path.cwd()
    return text.visible(text.short_path(Path(submission.place)) if is_path else submission.problem)


def _doubtful_input(details: Details) -> str | None:
    """Returns the start of the input of a failure that does not count."""
    input = details.evidence and not details.first_failure and details.evidence.input
    return "".join(f"{line}\n" for line in (input.text, *input.after)) if input else None


def print_groups(groups: Sequence[GroupGrade]) -> None:
    for name, group in zip(text.column(one.name for one in groups), groups, strict=True):
        click.echo(
            f"  {text.badge(group.verdict)} {name}  {score(group.points, group.max_points):>7}"
        )
    if groups:
        click.echo()


def usage(submission: Submission) -> str:
    if submission.verdict is Verdict.CE:
        return " " * _USAGE_CELLS
    return text.usage_columns(submission.cpu_s, submission.memory_bytes)


def submission_json(submission: Submission, details: Details | None = None) -> Json:
    document: Json = {
        "id": submission.id,
        "problem": submission.problem,
        "name": submission.name,
        "verdict": submission.verdict,
        "points": submission.points,
        "max_points": submission.max_points,
        "submitted_at": _moment(submission).isoformat(timespec="seconds"),
        "cpu_s": submission.cpu_s,
        "memory_bytes": submission.memory_bytes,
        "cases_hash": submission.cases_hash,
        "rejudged_as": submission.rejudged_as,
        "worker": submission.worker or None,
        "location": submission.location,
        "options": submission.options,
        "passed": submission.passed,
        "coverage": submission.coverage,
    }
    if details:
        document["limits"] = limits_json(details.limits)
        document["groups"] = [
            {key: value for key, value in asdict(group).items() if key != "is_case"}
            for group in details.groups
        ]
        document["cases"] = [_case_json(case, details) for case in details.cases]
        document["detail"] = details.error_output
    return document


def _case_json(case: CaseRecord, details: Details) -> Json:
    document = asdict(case)
    flags = {key: document.pop(key) for key in ("drawn", "checked", "counted")}
    document |= case_flags(**flags)
    if case is details.shown_failure and not case.counted:
        document |= {"input": _doubtful_input(details), "detail": details.error_output}
    return document


def _moment(submission: Submission) -> datetime:
    return datetime.fromtimestamp(submission.submitted_at).astimezone()
