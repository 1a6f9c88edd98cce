"""What `judge verify` found."""

import click

from judge.lab.verify import Verification
from judge.model.limits import format_seconds
from judge.model.result import Judgement, Result
from judge.model.scoring import Grade
from judge.model.verdict import Verdict
from judge.report import text
from judge.report.as_json import Json
from judge.report.failure import print_failure
from judge.report.judgement import usage_columns


def print_verification(verification: Verification) -> None:
    click.echo(_heading(verification))
    for label, colour, findings in (
        ("error", "red", verification.audit.errors),
        ("warning", "yellow", verification.audit.warnings),
    ):
        for finding in findings:
            click.echo(
                f"  {click.style(label, fg=colour)}  " + "\n    ".join(text.visible_lines(finding))
            )
    names = [text.visible(judgement.solution.name) for judgement in verification.judgements]
    for name, grade in zip(names, verification.grades, strict=True):
        click.echo(_variant_line(text.padded(name, max(map(text.cells, names))), grade))
    for skipped in verification.skipped:
        click.echo(
            text.dim(text.visible(f"  --  {skipped.solution.name}  skipped: {skipped.reason}"))
        )
    for judgement in verification.judgements:
        if surprise := _surprise(judgement):
            click.echo(f"\n{text.visible(judgement.solution.name)}")
            print_failure(surprise)
    click.echo()


def _heading(verification: Verification) -> str:
    state = (
        click.style("ok", fg="green")
        if verification.ok
        else click.style("FAILED", fg="red", bold=True)
    )
    facts = text.counted(verification.cases, "case") if verification.cases else ""
    if verification.time_limit_s and verification.slowest_s is not None:
        limit, slowest = map(format_seconds, (verification.time_limit_s, verification.slowest_s))
        facts += f", time limit {limit} from a slowest run of {slowest}"
    return (
        f"{click.style(text.visible(verification.slug), bold=True)}   {state}   {text.dim(facts)}"
    )


def _variant_line(name: str, grade: Grade) -> str:
    judgement = grade.judgement
    line = f"  {text.badge(judgement.verdict)} {name}  {usage_columns(judgement)}"
    if grade.points is not None:
        line += f"  {grade.points:>4g} points"
    if not judgement.as_expected:
        complaint = f"  expected {judgement.solution.expectation}"
        complaint += f", but {judgement.shortfall}" if judgement.shortfall else ""
        return line + click.style(text.visible(complaint), fg="red", bold=True)
    return line + text.dim("  as expected") if judgement.first_failure else line


def _surprise(judgement: Judgement) -> Result | None:
    """The failure that best shows why it is not as expected."""
    if judgement.as_expected:
        return None
    allowed = judgement.solution.expectation.permitted | {Verdict.AC}
    forbidden = (result for result in judgement.results if result.verdict not in allowed)
    return next(forbidden, judgement.first_failure)


def verification_json(verification: Verification) -> Json:
    skipped = [
        {"name": one.solution.name, "verdict": None, "ok": None, "skipped": one.reason}
        for one in verification.skipped
    ]
    return {
        "problem": verification.slug,
        "ok": verification.ok,
        "errors": verification.audit.errors,
        "warnings": verification.audit.warnings,
        "time_limit_s": verification.time_limit_s,
        "solutions": [*map(_variant_json, verification.grades), *skipped],
    }


def _variant_json(grade: Grade) -> Json:
    judgement = grade.judgement
    document: Json = {
        "name": judgement.solution.name,
        "verdict": judgement.verdict,
        "ok": judgement.as_expected,
        "expected": str(judgement.solution.expectation),
    }
    if grade.points is not None:
        document["points"] = grade.points
    surprise = _surprise(judgement)
    if why := judgement.shortfall or (surprise and f"{surprise.case.name} is {surprise.verdict}"):
        document["why"] = why
    return document
