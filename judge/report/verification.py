"""What `judge verify` found."""

import click

from judge.lab.verify import Verification
from judge.report import text
from judge.report.as_json import Json
from judge.report.failure import print_failure
from judge.report.judgement import usage_columns


def print_verification(verification: Verification) -> None:
    state = (
        click.style("ok", fg="green")
        if verification.ok
        else click.style("FAILED", fg="red", bold=True)
    )
    cases = text.dim(text.counted(verification.cases, "case")) if verification.cases else ""
    click.echo(f"{click.style(text.visible(verification.slug), bold=True)}   {state}   {cases}")
    for label, colour, findings in (
        ("error", "red", verification.audit.errors),
        ("warning", "yellow", verification.audit.warnings),
    ):
        for finding in findings:
            click.echo(
                f"  {click.style(label, fg=colour)}  " + "\n    ".join(text.visible_lines(finding))
            )
    names = [text.visible(judgement.solution.name) for judgement in verification.judgements]
    for name, judgement in zip(names, verification.judgements, strict=True):
        column = text.padded(name, max(map(text.cells, names)))
        line = f"  {text.badge(judgement.verdict)} {column}  {usage_columns(judgement)}"
        if not judgement.as_expected:
            line += click.style(f"  expected {judgement.solution.expectation}", fg="red", bold=True)
        elif judgement.first_failure:
            line += text.dim("  as expected")
        click.echo(line)
    for skipped in verification.skipped:
        click.echo(
            text.dim(text.visible(f"  --  {skipped.solution.name}  skipped: {skipped.reason}"))
        )
    for judgement in verification.judgements:
        if judgement.first_failure and not judgement.as_expected:
            click.echo(f"\n{text.visible(judgement.solution.name)}")
            print_failure(judgement.first_failure)
    click.echo()


def verification_json(verification: Verification) -> Json:
    judged = [
        {
            "name": one.solution.name,
            "verdict": one.verdict,
            "ok": one.as_expected,
            "expected": str(one.solution.expectation),
        }
        for one in verification.judgements
    ]
    skipped = [
        {"name": one.solution.name, "verdict": None, "ok": None, "skipped": one.reason}
        for one in verification.skipped
    ]
    return {
        "problem": verification.slug,
        "ok": verification.ok,
        "errors": verification.audit.errors,
        "warnings": verification.audit.warnings,
        "solutions": [*judged, *skipped],
    }
